// The terminal: what the door sends is split into tokens, which change a grid of cells.

const ESC = "\x1b";
const END_OF_TUNE = "\x0e";
const LONGEST_SEQUENCE = 256;

// What follows an ESC. The command `|` begins a tune, as it does on SyncTERM.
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

// There are cells enough for either layout. The door never uses a terminal's last column.
const COLUMNS = 79;
const ROWS = 40;

const BLACK = 0;
const BLUE = 4;
const GREY = 7;
const BRIGHT = 8;

const clamp = (value, highest) => Math.max(0, Math.min(value, highest));

// The cells, cursor and pen. It obeys only what ansi_art/escapes.py and painter.py send.
export class Grid {
  // A cell is replaced and never changed, so the picture can tell by identity what is new.
  rows = [];
  size = [COLUMNS, 24]; // Of the part that is shown.
  wantsClicks = false;
  #x = 0;
  #y = 0;
  #foreground = GREY;
  #background = BLACK;

  constructor() {
    this.#clear();
  }

  take({ text, control, command, parameters }) {
    if (text) this.#print(text);
    if (control) this.#control(control);
    if (command) this.#obey(command, parameters);
  }

  get lines() {
    return this.shown.map((row) => row.map((cell) => cell.glyph).join(""));
  }

  get shown() {
    const [columns, rows] = this.size;
    return this.rows.slice(0, rows).map((row) => row.slice(0, columns));
  }

  // Where the door has drawn a field, which is a blue run with a cursor in it.
  get field() {
    const isBlue = (cell) => cell?.background === BLUE;
    for (const [y, row] of this.shown.slice(0, -1).entries()) {
      let x = row.findIndex((cell) => cell.glyph === "_" && isBlue(cell));
      if (x < 0) continue;
      let end = x;
      while (isBlue(row[x - 1])) x -= 1;
      while (isBlue(row[end])) end += 1;
      return { x, y, width: end - x };
    }
    return null;
  }

  #cell(glyph) {
    return { glyph, foreground: this.#foreground, background: this.#background };
  }

  #clear() {
    this.rows = Array.from({ length: ROWS }, () => Array(COLUMNS).fill(this.#cell(" ")));
  }

  #moveTo(x, y) {
    this.#x = clamp(x, COLUMNS);
    this.#y = clamp(y, ROWS - 1);
  }

  #print(text) {
    for (const glyph of text) {
      if (this.#x < COLUMNS) this.rows[this.#y][this.#x++] = this.#cell(glyph);
    }
  }

  #control(character) {
    if (character === "\r") this.#moveTo(0, this.#y);
    if (character === "\n") this.#moveTo(this.#x, this.#y + 1);
    if (character === "\b") this.#moveTo(this.#x - 1, this.#y);
  }

  #obey(command, parameters) {
    const numbers = parameters.split(";").map(Number);
    const count = numbers[0] || 1;
    switch (command) {
      case "A":
        return this.#moveTo(this.#x, this.#y - count);
      case "B":
        return this.#moveTo(this.#x, this.#y + count);
      case "C":
        return this.#moveTo(this.#x + count, this.#y);
      case "D":
        return this.#moveTo(this.#x - count, this.#y);
      case "H":
        return this.#moveTo((numbers[1] || 1) - 1, count - 1);
      case "J":
        return this.#clear();
      case "K":
        return this.#eraseToEnd();
      case "m":
        return this.#setPen(numbers);
      case "h":
      case "l":
        if (parameters === "?1000") this.wantsClicks = command === "h";
    }
  }

  #eraseToEnd() {
    this.rows[this.#y].fill(this.#cell(" "), this.#x);
  }

  #setPen(codes) {
    for (const code of codes) {
      if (code === 0) [this.#foreground, this.#background] = [GREY, BLACK];
      if (code === 1) this.#foreground |= BRIGHT;
      if (code >= 30 && code <= 37) this.#foreground = (this.#foreground & BRIGHT) | (code - 30);
      if (code >= 40 && code <= 47) this.#background = code - 40;
    }
  }
}
