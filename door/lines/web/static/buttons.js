// The current screen's actions, as buttons in a space whose size never changes.

// See buttons.py. A phone opens its keyboard only for a whole tap.
export const KEYBOARD = "keyboard";

const ROW_PIXELS = 50; // The least that a button and its gap can have.
const FEWEST_ROWS = 3;
const ACROSS = 4;
const UNDER_THUMB = 2;
const REPEAT_AFTER_MS = 300;
const REPEAT_EVERY_MS = 90;
const FINGER_PIXELS = 16;
const ARROWS = ["left", "right", "up", "down"];
const MORE = { key: "", words: "More", place: "middle" };

function make(tag, className, children = []) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

// Rows of nearly equal length, with none longer than `most`.
function inRows(items, most) {
  const count = Math.ceil(items.length / most);
  const end = (row) => Math.floor((row * items.length) / count);
  return Array.from({ length: count }, (_, row) => items.slice(end(row), end(row + 1)));
}

// Calls `onPress(button)`, with one of those that it was given to show.
export class Pad {
  #element;
  #onPress;
  #buttons = [];
  #isLive = false;
  #isUpright = true;
  #shown = "";
  #page = 0;
  #lastTap = { x: -1, y: -1 };

  constructor(element, onPress) {
    this.#element = element;
    this.#onPress = onPress;
    addEventListener("pointerdown", ({ x, y }) => (this.#lastTap = { x, y }), { capture: true });
    // A touch must not take the focus or open a menu.
    for (const unwanted of ["mousedown", "contextmenu"]) {
      element.addEventListener(unwanted, (event) => event.preventDefault());
    }
  }

  show(buttons, { isLive, isUpright }) {
    const shown = JSON.stringify([buttons, isLive, isUpright, this.#element.clientHeight]);
    if (shown === this.#shown) return;
    if (buttons.length !== this.#buttons.length) this.#page = 0;
    [this.#shown, this.#buttons, this.#isLive, this.#isUpright] = [
      shown,
      buttons,
      isLive,
      isUpright,
    ];
    this.#arrange(false);
    if ([...this.#element.querySelectorAll(".apart")].some(this.#isUnderLastTap))
      this.#arrange(true);
  }

  #isUnderLastTap = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const { x, y } = this.#lastTap;
    return Math.max(left - x, x - right, top - y, y - bottom) < FINGER_PIXELS;
  };

  // What destroys something stands at the top left, or with `isFlipped`, at the top right.
  #arrange(isFlipped) {
    const steers = ({ key }) => this.#isLive && (key === "left" || key === "right");
    const placed = (place) => this.#buttons.filter((each) => each.place === place && !steers(each));
    const thumb = placed("thumb");
    const crowdedOut = this.#isLive ? [] : thumb.splice(UNDER_THUMB);
    const groups = {
      apart: placed("apart"),
      aside: placed("aside"),
      // Arrows come first, so that a pair is not split between rows.
      middle: [...crowdedOut, ...placed("middle")].sort(
        (a, b) => ARROWS.includes(b.key) - ARROWS.includes(a.key),
      ),
      thumb,
      steering: this.#buttons.filter(steers),
    };
    const rows = Math.max(FEWEST_ROWS, Math.floor(this.#element.clientHeight / ROW_PIXELS));
    const panels = this.#isUpright
      ? this.#upright(groups, rows)
      : this.#sideways(groups, rows, isFlipped);
    this.#element.className = isFlipped ? "flipped" : "";
    this.#element.replaceChildren(...panels.map((each) => make("div", "panel", each.flat())));
  }

  #upright({ apart, aside, middle, thumb, steering }, rows) {
    // In a running game, all that the thumbs need is in one tall row if it fits.
    const isOneRow = this.#isLive && steering.length + middle.length + thumb.length <= ACROSS;
    const [above, beside] = isOneRow ? [[], middle] : [middle, []];
    const bottom = [...steering.slice(0, 1), ...beside, ...thumb, ...steering.slice(1)];
    // On a short phone, those that stand aside do without a row of their own.
    const top = apart.length ? apart : rows > FEWEST_ROWS || this.#isLive ? aside : [];
    const room = ACROSS * (rows - Math.sign(top.length) - Math.sign(bottom.length));
    const rest = this.#onThisPage(top === aside ? above : [...above, ...aside], room);
    return [
      [
        this.#rows("top", [top]),
        this.#rows("", inRows(rest, ACROSS)),
        this.#rows("bottom", [bottom]),
      ],
    ];
  }

  // Each thumb has a column. The left one steers, and the right one has the commonest.
  #sideways({ apart, aside, middle, thumb, steering }, rows, isFlipped) {
    const singly = (name, buttons) => this.#rows(name, inRows(buttons, 1));
    const [leftTop, rightTop] = isFlipped
      ? [aside, apart]
      : apart.length
        ? [apart, aside]
        : [aside, []];
    const onLeft = rows - leftTop.length - Math.sign(steering.length);
    const onRight = rows - rightTop.length - thumb.length;
    const rest = this.#onThisPage(middle, onLeft + onRight);
    const split = Math.max(rest.length - onRight, Math.min(onLeft, Math.floor(rest.length / 2)));
    return [
      [singly("top", leftTop), singly("", rest.slice(0, split)), this.#rows("bottom", [steering])],
      [singly("top", rightTop), singly("", rest.slice(split)), singly("bottom", thumb)],
    ];
  }

  #onThisPage(buttons, room) {
    if (buttons.length <= room) return buttons;
    const each = Math.max(1, room - 1);
    const first = each * (this.#page % Math.ceil(buttons.length / each));
    return [...buttons.slice(first, first + each), MORE];
  }

  #rows(name, rows) {
    const row = (buttons) => make("div", `row ${name}`, buttons.map(this.#button));
    return rows.filter((buttons) => buttons.length).map(row);
  }

  #button = (button) => {
    const element = make("button", button.share ? `${button.place} share` : button.place, [
      button.words,
    ]);
    element.type = "button";
    if (button.share) element.dataset.once = "";
    if (ARROWS.includes(button.key)) element.dataset.arrow = button.key;
    if (button === MORE) onTap(element, () => this.#turnPage());
    else if (this.#isLive && button.key !== KEYBOARD)
      onTouch(element, () => this.#onPress(button), /left|right/.test(button.key));
    else onTap(element, () => this.#onPress(button));
    return element;
  };

  #turnPage() {
    this.#page += 1;
    this.#arrange(this.#element.className === "flipped");
  }
}

// A click with no count comes from a keyboard or a switch, and had no pointer before it.
const isFromPointer = (click) => click.detail > 0;

// A finger that came down on the button before this one must not press this one as it lifts.
function onTap(element, press) {
  let wasTouched = false;
  element.addEventListener("pointerdown", () => (wasTouched = true));
  element.addEventListener("click", (click) => (wasTouched || !isFromPointer(click)) && press());
}

// A game in real time cannot wait for the finger to lift.
function onTouch(element, press, repeats) {
  let timer;
  const repeat = () => {
    // A button that is taken away while it is held never hears that the finger has lifted.
    if (!element.isConnected) return;
    press();
    timer = setTimeout(repeat, REPEAT_EVERY_MS);
  };
  const release = () => {
    clearTimeout(timer);
    element.classList.remove("held");
  };
  element.addEventListener("pointerdown", () => {
    release();
    element.classList.add("held");
    press();
    if (repeats) timer = setTimeout(repeat, REPEAT_AFTER_MS);
  });
  for (const end of ["pointerup", "pointercancel", "pointerleave"]) {
    element.addEventListener(end, release);
  }
  element.addEventListener("click", (click) => isFromPointer(click) || press());
  // Otherwise an iPhone may take two quick touches for a wish to zoom in.
  element.addEventListener("touchstart", (event) => event.preventDefault());
}
