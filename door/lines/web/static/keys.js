// Which keys of a keyboard are the door's, and what a terminal sends for each.

export const ENTER = "\r";
export const BACKSPACE = "\b";

const NAMED_KEYS = {
  Enter: ENTER,
  Backspace: BACKSPACE,
  Delete: BACKSPACE,
  Tab: "\t",
  // A bare ESC could begin a sequence, so the door would wait. In this form it acts at once.
  Escape: "\x1b[27u",
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
};

const OTHER_ALPHABET = /[^\p{ASCII}\p{Script=Latin}]/u;
// Greek and Hebrew have too few letters for the keys, and put punctuation on these two.
const SPARE_KEYS = { KeyQ: ";:/", KeyW: "'" };
const COMPOSING = 229; // Safari marks the Enter that confirms composed text by this code alone.

// The name is a KeyboardEvent's `key`. Any that the door has no use for gives "".
export function sequenceFor(name) {
  return [...name].length === 1 ? name : (NAMED_KEYS[name] ?? "");
}

// The door's commands are digits and Latin letters, so a key that types neither goes by its place.
function commandFor(event) {
  const { key, code } = event;
  if (event.getModifierState("AltGraph")) return sequenceFor(key);
  if (/^Digit\d$/.test(code) && !event.shiftKey) return code.slice(-1);
  const isForeign = OTHER_ALPHABET.test(key) || SPARE_KEYS[code]?.includes(key);
  if (isForeign && /^(Key[A-Z]|Numpad\d)$/.test(code)) return code.slice(-1).toLowerCase();
  return sequenceFor(key);
}

function isShortcut(event) {
  // Windows reports AltGr, which types characters, as Ctrl and Alt together.
  if (event.getModifierState("AltGraph")) return false;
  return event.ctrlKey || event.metaKey || event.altKey;
}

function worksFocusedControl({ target, key }) {
  if (target.matches("a")) return key === "Enter" || key === "Tab";
  if (target.matches("button")) return key === "Enter" || key === " " || key === "Tab";
  return target.matches("[role=log]") && (key.startsWith("Arrow") || key === "Tab");
}

// Calls `onKey(event, key)` for each key that is meant for the door. The key has two sequences:
// `typed` for an answer, and `command` for any other screen.
export function listenToKeyboard(onKey, showsTab) {
  document.addEventListener("keydown", (event) => {
    // A password manager's made-up events have no key.
    if (!event.key || event.isComposing || isShortcut(event) || worksFocusedControl(event)) return;
    // Shift+Tab always leads out to the page's links.
    if (event.key === "Tab" && (event.shiftKey || !showsTab())) return;
    if (event.keyCode === COMPOSING) {
      if (event.key === "Enter") event.preventDefault();
      return;
    }
    const key = { typed: sequenceFor(event.key), command: commandFor(event) };
    // Held a little too long, these would answer the next screen as well.
    if (event.repeat && (event.key === "Enter" || event.key === "Escape")) event.preventDefault();
    else if (key.command) onKey(event, key);
  });
}
