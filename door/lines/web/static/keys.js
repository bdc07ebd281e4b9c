// What a terminal sends for a key or a click.

export const ENTER = "\r";
export const BACKSPACE = "\b";

const NAMED_KEYS = {
  Enter: ENTER,
  Backspace: BACKSPACE,
  Delete: BACKSPACE,
  // A bare ESC could begin a sequence, so the door would wait. In this form it acts at once.
  Escape: "\x1b[27u",
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
};

// The name is a KeyboardEvent's `key`. Any that the door has no use for, such as Tab, gives "".
export function sequenceFor(name) {
  return [...name].length === 1 ? name : (NAMED_KEYS[name] ?? "");
}

// This is a press of the left button and its release, in xterm's SGR form.
export function clickAt(column, row) {
  return `\x1b[<0;${column};${row}M\x1b[<0;${column};${row}m`;
}
