// Splits what the door sends into text, control characters, commands and tunes.

const ESC = "\x1b";
const END_OF_TUNE = "\x0e";
const LONGEST_SEQUENCE = 256;

// These match what follows an ESC. The command `|` begins a tune, as it does on SyncTERM.
const COMMAND = /\[([0-?]*)([@-~])/y;
const UNFINISHED_COMMAND = /(\[[0-?]*)?$/y;
const PRINTABLE = /\P{Cc}+/uy;

function matchAt(pattern, text, index) {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

export class AnsiParser {
  #unfinished = "";

  // Returns tokens, each one of {text}, {control}, {command, parameters} and {tune}.
  parse(received) {
    const input = this.#unfinished + received;
    const tokens = [];
    let index = 0;
    while (index < input.length) {
      const next = readToken(input, index);
      if (!next) break;
      tokens.push(next.token);
      index = next.end;
    }
    this.#unfinished = input.length - index < LONGEST_SEQUENCE ? input.slice(index) : "";
    return tokens;
  }
}

// Returns null if the token's end has not arrived yet.
function readToken(input, start) {
  const printable = matchAt(PRINTABLE, input, start);
  if (printable) return { token: { text: printable[0] }, end: PRINTABLE.lastIndex };

  if (input[start] === ESC) {
    if (matchAt(UNFINISHED_COMMAND, input, start + 1)) return null;
    const [, parameters, command] = matchAt(COMMAND, input, start + 1) ?? [];
    if (command === "|") return readTune(input, COMMAND.lastIndex);
    if (command) return { token: { command, parameters }, end: COMMAND.lastIndex };
  }
  return { token: { control: input[start] }, end: start + 1 };
}

function readTune(input, start) {
  const end = input.indexOf(END_OF_TUNE, start);
  return end < 0 ? null : { token: { tune: input.slice(start, end) }, end: end + 1 };
}
