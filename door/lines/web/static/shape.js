// The window's shape, which chooses the layout. A phone's keyboard must not count as a change to it.

const KEYBOARD_CLOSES_MS = 1000;
const WIDE_NEEDS_PIXELS = 79 * 9;
const NARROW = { columns: 39, fewestRows: 24, mostRows: 40 };
const CELL_SHAPE = 2; // Its height over its width.
const [MOUSE, FINGER] = [1, 2]; // See page_state.py.

export class Shape {
  #stage;
  #coarse = matchMedia("(pointer: coarse)");
  #width = 0;
  #height = 0;
  #keyboardUntil = 0;

  constructor(stage, onChange) {
    this.#stage = stage;
    const follow = () => {
      this.#measure();
      onChange();
    };
    this.#measure();
    addEventListener("resize", follow);
    this.#coarse.addEventListener("change", follow);
    new ResizeObserver(onChange).observe(stage);
    for (const type of ["resize", "scroll"]) {
      visualViewport.addEventListener(type, () => this.#followKeyboard());
    }
    addEventListener("focusin", ({ target }) => {
      if (target.matches("input")) this.#keyboardUntil = Infinity;
    });
    addEventListener("focusout", ({ target }) => {
      if (target.matches("input")) this.#keyboardUntil = performance.now() + KEYBOARD_CLOSES_MS;
    });
  }

  get isTouched() {
    return this.#coarse.matches;
  }

  get isUpright() {
    return this.#height > this.#width;
  }

  // What the door is told: the columns and rows of a terminal, and what points at it.
  get window() {
    const pointer = this.isTouched ? FINGER : MOUSE;
    const isNarrow = this.isUpright && (this.isTouched || this.#width < WIDE_NEEDS_PIXELS);
    if (!isNarrow) return `80;24;${pointer}`;
    const { clientWidth, clientHeight } = this.#stage;
    const fitting = Math.floor((clientHeight * NARROW.columns) / (clientWidth * CELL_SHAPE)) || 0;
    const rows = Math.max(NARROW.fewestRows, Math.min(fitting, NARROW.mostRows));
    return `${NARROW.columns + 1};${rows};${pointer}`;
  }

  #measure() {
    const { clientWidth, clientHeight } = document.documentElement;
    const mayBeKeyboard = this.isTouched && performance.now() < this.#keyboardUntil;
    if (!(mayBeKeyboard && clientWidth === this.#width && clientHeight < this.#height)) {
      [this.#width, this.#height] = [clientWidth, clientHeight];
    }
    document.body.dataset.shape = this.isUpright ? "upright" : "sideways";
    document.body.dataset.pointer = this.isTouched ? "finger" : "mouse";
    document.body.style.setProperty("--height", `${this.#height}px`);
    this.#followKeyboard();
  }

  #followKeyboard() {
    const { offsetTop, height, scale } = visualViewport;
    const isZoomed = scale > 1.01;
    document.body.style.setProperty("--visible-top", `${isZoomed ? 0 : offsetTop}px`);
    document.body.style.setProperty("--visible-height", `${height * scale}px`);
  }
}
