// Shows a grid on the canvas. A cell is a whole number of the display's own pixels.

import { Letters, Shapes } from "./glyphs.js";

// biome-ignore format: the dark colours, and then the bright ones
const EGA = [
  "#000", "#a00", "#0a0", "#a50", "#00a", "#a0a", "#0aa", "#aaa",
  "#555", "#f55", "#5f5", "#ff5", "#55f", "#f5f", "#5ff", "#fff",
];
// A cell's height over its width may vary this much to fill the window, as it did between monitors.
const SQUATTEST = 1.75;
const TALLEST = 2.4;
const ART = /[\u2500-\u25a0]/g;
const DESCRIBE_AFTER_MS = 300;

export class Picture {
  #canvas;
  #context;
  #grid;
  #shown = [];
  #size = "";
  #cellWidth = 0;
  #cellHeight = 0;
  #shapes;
  #letters;
  #frame = 0;
  #describing = 0;

  constructor(canvas, grid) {
    this.#canvas = canvas;
    this.#context = canvas.getContext("2d");
    this.#grid = grid;
    new ResizeObserver(() => this.#fit()).observe(canvas.parentElement);
    this.#followPixelRatio();
    // A phone may throw away the canvas of a tab that is not in view.
    canvas.addEventListener("contextrestored", () => this.#startAfresh());
  }

  show(grid) {
    this.#grid = grid;
    if (String(grid.size) !== this.#size) this.#fit();
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paint();
    });
    this.#describing ||= setTimeout(() => {
      this.#describing = 0;
      this.#describe();
    }, DESCRIBE_AFTER_MS);
  }

  // Returns the column and row, counted from 1, under a pointer event.
  cellAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const place = (fraction, count) => Math.max(1, Math.min(count, Math.ceil(fraction * count)));
    const [columns, rows] = this.#grid.size;
    return [place((clientX - left) / width, columns), place((clientY - top) / height, rows)];
  }

  // Tells the style sheet where a run of cells is in the window.
  locate({ x, y, width }, element) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    const [across, down] = [
      this.#cellWidth / devicePixelRatio,
      this.#cellHeight / devicePixelRatio,
    ];
    const box = {
      left: left + x * across,
      top: top + y * down,
      width: width * across,
      across,
      down,
    };
    for (const [name, pixels] of Object.entries(box)) {
      element.style.setProperty(`--${name}`, `${pixels}px`);
    }
  }

  // The ratio changes with no change of size when the window moves to another monitor.
  #followPixelRatio() {
    this.#fit();
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", () => this.#followPixelRatio(), { once: true });
  }

  #fit() {
    const [columns, rows] = this.#grid.size;
    const room = this.#canvas.parentElement.getBoundingClientRect();
    const widest = Math.floor((room.width * devicePixelRatio) / columns);
    const highest = Math.floor((room.height * devicePixelRatio) / rows);
    const width = Math.max(2, Math.min(widest, Math.floor(highest / SQUATTEST)));
    const height = Math.max(4, Math.min(highest, Math.floor(width * TALLEST)));
    const left = Math.round((room.x + room.width / 2) * devicePixelRatio - (width * columns) / 2);
    const top = Math.round((room.y + room.height / 2) * devicePixelRatio - (height * rows) / 2);
    // A size and place in CSS pixels would be rounded, and could stretch the picture by a pixel.
    this.#canvas.style.transform = `scale(${1 / devicePixelRatio}) translate(${left}px, ${top}px)`;
    this.#canvas.style.setProperty("--pixel", `${devicePixelRatio}px`);
    const size = String(this.#grid.size);
    if (width !== this.#cellWidth || height !== this.#cellHeight || size !== this.#size) {
      [this.#cellWidth, this.#cellHeight, this.#size] = [width, height, size];
      this.#startAfresh();
    }
  }

  #startAfresh() {
    const [width, height] = [this.#cellWidth, this.#cellHeight];
    const [columns, rows] = this.#grid.size;
    [this.#canvas.width, this.#canvas.height] = [width * columns, height * rows];
    const family = getComputedStyle(this.#canvas).fontFamily;
    this.#shapes = new Shapes(this.#context, width, height);
    this.#letters = new Letters(this.#context, width, height, family);
    this.#shown = [];
    this.#paint();
  }

  #paint() {
    for (const [y, row] of this.#grid.shown.entries()) {
      for (const [x, cell] of row.entries()) {
        if (cell !== this.#shown[y]?.[x]) this.#paintCell(cell, x, y);
      }
      this.#shown[y] = row;
    }
  }

  #paintCell({ glyph, foreground, background }, x, y) {
    const [left, top] = [x * this.#cellWidth, y * this.#cellHeight];
    const [ink, paper] = [EGA[foreground], EGA[background]];
    this.#context.fillStyle = paper;
    this.#context.fillRect(left, top, this.#cellWidth, this.#cellHeight);
    if (glyph !== " " && !this.#shapes.draw(glyph, left, top, ink, paper)) {
      this.#letters.draw(glyph, left, top, ink);
    }
  }

  // A screen reader reads a canvas's children, so its user can find the way to plain text.
  #describe() {
    const lines = this.#grid.lines
      .map((line) => line.replace(ART, " ").replace(/ +/g, " ").trim())
      .filter((line) => /[\p{L}\d]/u.test(line));
    if (lines.join("") === this.#canvas.textContent) return;
    const paragraph = (line) => Object.assign(document.createElement("p"), { textContent: line });
    this.#canvas.replaceChildren(...lines.map(paragraph));
  }
}
