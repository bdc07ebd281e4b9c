// Draws characters in the system's own font, each made to fit inside its cell.

const BASELINE = 0.75; // These three are fractions of a cell's height.
const CAPITAL_HEIGHT = 0.6;
const SMALLEST_MARGIN = 0.02;
const TRIAL_SIZE = 100;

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
