// Draws one cell: letters in the system's font, and blocks, shades and box lines as rectangles.

const BASELINE = 0.75; // All three are fractions of a cell's height.
const CAPITAL_HEIGHT = 0.6;
const SMALLEST_MARGIN = 0.02;
const TRIAL_SIZE = 100;

// Each letter is made to fit inside its cell.
export class Letters {
  #context;
  #width;
  #height;
  #baseline;
  #fits = new Map();

  constructor(context, cellWidth, cellHeight, family) {
    this.#context = context;
    this.#width = cellWidth;
    this.#height = cellHeight;
    this.#baseline = Math.round(cellHeight * BASELINE);
    context.font = `bold ${TRIAL_SIZE}px ${family}`;
    const scale = (cellHeight * CAPITAL_HEIGHT) / context.measureText("H").actualBoundingBoxAscent;
    context.font = `bold ${Math.floor(TRIAL_SIZE * scale)}px ${family}`;
  }

  draw(glyph, left, top, ink) {
    if (!this.#fits.has(glyph)) this.#fits.set(glyph, this.#fit(glyph));
    const { x, scaleX, scaleY } = this.#fits.get(glyph);
    const context = this.#context;
    context.save();
    // A soft edge that strayed into the next cell would stay there when this one is rubbed out.
    context.beginPath();
    context.rect(left, top, this.#width, this.#height);
    context.clip();
    context.setTransform(scaleX, 0, 0, scaleY, left + x, top + this.#baseline);
    context.fillStyle = ink;
    context.fillText(glyph, 0, 0);
    context.restore();
  }

  // Fonts differ from one device to the next, so each glyph's ink is measured.
  #fit(glyph) {
    const size = this.#context.measureText(glyph);
    const inkLeft = Math.min(0, -size.actualBoundingBoxLeft);
    const inkRight = Math.max(size.width, size.actualBoundingBoxRight);
    const scaleX = this.#width / (inkRight - inkLeft);
    const margin = this.#height * SMALLEST_MARGIN;
    const scaleY = Math.min(
      1,
      (this.#baseline - margin) / Math.max(1, size.actualBoundingBoxAscent),
      (this.#height - this.#baseline - margin) / Math.max(1, size.actualBoundingBoxDescent),
    );
    return { x: -inkLeft * scaleX, scaleX, scaleY };
  }
}

// The left, top, right and bottom edges, as fractions of a cell.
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

// Shapes lie on whole pixels. A font's would leave seams.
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
