// Draws blocks, shades and box lines as rectangles on whole pixels. A font's would leave seams.

// These are the left, top, right and bottom edges, as fractions of a cell.
const BLOCKS = {
  "█": [0, 0, 1, 1],
  "▀": [0, 0, 1, 0.5],
  "▄": [0, 0.5, 1, 1],
  "▌": [0, 0, 0.5, 1],
  "▐": [0.5, 0, 1, 1],
  "■": [0.125, 0.3, 0.875, 0.7],
};

// Each shade is a tile of dots, four across and two down.
const SHADES = {
  "░": ["#   ", "  # "],
  "▒": ["# # ", " # #"],
  "▓": ["## #", " ###"],
};

// Each digit is the number of lines in one arm: up, right, down and left.
// biome-ignore format: a row holds the glyphs of one shape
const BOXES = {
  "─": "0101", "═": "0202", "│": "1010", "║": "2020",
  "┌": "0110", "╔": "0220", "╒": "0210", "╓": "0120",
  "┐": "0011", "╗": "0022", "╕": "0012", "╖": "0021",
  "└": "1100", "╚": "2200", "╘": "1200", "╙": "2100",
  "┘": "1001", "╝": "2002", "╛": "1002", "╜": "2001",
  "├": "1110", "╠": "2220", "╞": "1210", "╟": "2120",
  "┤": "1011", "╣": "2022", "╡": "1012", "╢": "2021",
  "┬": "0111", "╦": "0222", "╤": "0212", "╥": "0121",
  "┴": "1101", "╩": "2202", "╧": "1202", "╨": "2101",
  "┼": "1111", "╬": "2222", "╪": "1212", "╫": "2121",
};

export class Shapes {
  #context;
  #width;
  #height;
  #stroke;
  #patterns = new Map();

  constructor(context, cellWidth, cellHeight) {
    this.#context = context;
    this.#width = cellWidth;
    this.#height = cellHeight;
    this.#stroke = Math.max(1, Math.round(cellWidth / 8));
  }

  // Returns false if the glyph is not a shape. The cell must be filled with `paper` already.
  draw(glyph, left, top, ink, paper) {
    if (glyph in BLOCKS) this.#block(BLOCKS[glyph], left, top, ink);
    else if (glyph in SHADES) this.#shade(glyph, left, top, ink);
    else if (glyph in BOXES) this.#box([...BOXES[glyph]].map(Number), left, top, ink, paper);
    else return false;
    return true;
  }

  #block(edges, left, top, ink) {
    const [x0, y0, x1, y1] = edges.map((edge, index) =>
      Math.round(edge * (index % 2 ? this.#height : this.#width)),
    );
    this.#context.fillStyle = ink;
    this.#context.fillRect(left + x0, top + y0, x1 - x0, y1 - y0);
  }

  // A pattern is laid from the canvas's corner, so it runs on unbroken from cell to cell.
  #shade(glyph, left, top, ink) {
    const key = glyph + ink;
    if (!this.#patterns.has(key)) this.#patterns.set(key, this.#pattern(SHADES[glyph], ink));
    this.#context.fillStyle = this.#patterns.get(key);
    this.#context.fillRect(left, top, this.#width, this.#height);
  }

  #pattern(rows, ink) {
    const dot = this.#stroke;
    const tile = document.createElement("canvas");
    [tile.width, tile.height] = [rows[0].length * dot, rows.length * dot];
    const context = tile.getContext("2d");
    context.fillStyle = ink;
    for (const [y, row] of rows.entries()) {
      for (const [x, mark] of [...row].entries()) {
        if (mark === "#") context.fillRect(x * dot, y * dot, dot, dot);
      }
    }
    return this.#context.createPattern(tile, "repeat");
  }

  // A double arm is a band three strokes wide with its middle rubbed out, which joins corners too.
  #box(arms, left, top, ink, paper) {
    const sides = [0, 1, 2, 3];
    const doubles = sides.filter((side) => arms[side] === 2);
    const crossing = (side) => [arms[(side + 1) % 4], arms[(side + 3) % 4]];
    const farLine = (side) => (crossing(side).includes(2) ? 1 : 0);

    this.#context.fillStyle = ink;
    for (const side of doubles) this.#arm(side, left, top, 1, farLine(side));
    this.#context.fillStyle = paper;
    for (const side of doubles) this.#arm(side, left, top, 0, 0);
    this.#context.fillStyle = ink;
    for (const side of sides.filter((each) => arms[each] === 1)) {
      const endsAtDouble = crossing(side).every((lines) => lines === 2) && !arms[(side + 2) % 4];
      this.#arm(side, left, top, 0, endsAtDouble ? -1 : farLine(side));
    }
  }

  // Fills from one side of the cell to its middle, and then so many strokes `wider` and `further`.
  #arm(side, left, top, wider, further) {
    const stroke = this.#stroke;
    const isUpright = side % 2 === 0;
    const [length, breadth] = isUpright ? [this.#height, this.#width] : [this.#width, this.#height];
    const middleOf = (size) => Math.floor((size - stroke) / 2);
    const comesFirst = side === 0 || side === 3;
    const start = comesFirst ? 0 : middleOf(length) - further * stroke;
    const end = comesFirst ? middleOf(length) + (1 + further) * stroke : length;
    const offset = middleOf(breadth) - wider * stroke;
    const thickness = (1 + 2 * wider) * stroke;
    if (isUpright) this.#context.fillRect(left + offset, top + start, thickness, end - start);
    else this.#context.fillRect(left + start, top + offset, end - start, thickness);
  }
}
