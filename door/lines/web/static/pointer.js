// The mouse and the finger: on the picture, on the keypad, and pressed twice by mistake.

import { sequenceFor } from "./keys.js";

const REPEAT_AFTER_MS = 300;
const REPEAT_EVERY_MS = 90;
const DOUBLE_WITHIN_MS = 500;
const DOUBLE_WITHIN_PIXELS = 30;
const WHEEL_STEP_PIXELS = 40; // A touchpad sends many small movements, and a wheel one large one.

// The buttons of xterm's mouse reports.
const LEFT = 0;
const WHEEL_UP = 64;
const WHEEL_DOWN = 65;

// Calls `onClick` and `onWheel` with reports in xterm's SGR form.
export function listenToPicture(canvas, cellAt, { onClick, onWheel }) {
  const report = (button, event) => `\x1b[<${button};${cellAt(event).join(";")}`;
  const click = (event) => {
    if (event.button === LEFT) onClick(`${report(LEFT, event)}M${report(LEFT, event)}m`);
  };
  // A finger counts when it lifts, because until then it may be the start of a pinch to zoom in.
  const isFinger = (event) => event.pointerType === "touch";
  canvas.addEventListener("pointerdown", (event) => isFinger(event) || click(event));
  canvas.addEventListener("pointerup", (event) => isFinger(event) && click(event));

  let turned = 0;
  const turn = (event) => {
    if (event.ctrlKey) return; // The browser is zooming.
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    if (turned * event.deltaY < 0) turned = 0;
    turned += event.deltaY * (inPixels ? 1 : WHEEL_STEP_PIXELS);
    if (Math.abs(turned) < WHEEL_STEP_PIXELS) return;
    onWheel(`${report(turned < 0 ? WHEEL_UP : WHEEL_DOWN, event)}M`);
    turned = 0;
  };
  canvas.addEventListener("wheel", turn, { passive: true });
}

// The second press of a double click or tap is dropped if the first has changed `arrangement()`,
// or if it is on a control marked data-once. The door judges two clicks on its own picture.
export function ignoreDoublePresses(arrangement) {
  let last = null;
  let ignoring = false;
  const isMistake = (event) => {
    if (!last || event.timeStamp - last.event.timeStamp > DOUBLE_WITHIN_MS) return false;
    if (Math.hypot(event.x - last.event.x, event.y - last.event.y) > DOUBLE_WITHIN_PIXELS) {
      return false;
    }
    const [before, now] = [last.arrangement, arrangement()];
    const isSameTarget = event.target === last.event.target;
    if (before.line !== now.line) return true;
    // The door cannot know a double tap if the picture has moved from under it.
    if (isSameTarget && event.target.matches("canvas")) return before.picture !== now.picture;
    if (isSameTarget && event.target.matches("[data-once]")) return true;
    return before.field !== now.field || before.plain !== now.plain;
  };
  const judge = (event) => {
    ignoring = isMistake(event);
    if (!ignoring) last = { event, arrangement: arrangement() };
  };
  const drop = (event) => {
    const isFromKeyboard = event.type === "click" && event.detail === 0;
    if (!ignoring || isFromKeyboard) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("pointerdown", judge, { capture: true });
  for (const type of ["pointerdown", "pointerup", "mousedown", "click"]) {
    addEventListener(type, drop, { capture: true });
  }
  // Whoever has typed between two presses meant both.
  addEventListener("input", () => {
    last = null;
  });
}

export function listenToKeypad(keypad, send) {
  for (const button of keypad.querySelectorAll("[data-key]")) {
    listenToButton(button, () => send(sequenceFor(button.dataset.key)));
  }
}

function listenToButton(button, press) {
  let timer;
  const repeat = () => {
    // A button that is hidden while it is held may never hear that the finger has lifted.
    if (!button.offsetParent) return release();
    press();
    timer = setTimeout(repeat, REPEAT_EVERY_MS);
  };
  const release = () => {
    clearTimeout(timer);
    button.classList.remove("held");
  };
  // A game in real time cannot wait for the finger to lift.
  button.addEventListener("pointerdown", () => {
    release();
    button.classList.add("held");
    press();
    if (button.matches(".arrow")) timer = setTimeout(repeat, REPEAT_AFTER_MS);
  });
  for (const end of ["pointerup", "pointercancel", "pointerleave"]) {
    button.addEventListener(end, release);
  }
  // A click with no count comes from a keyboard or a switch, and had no pointer before it.
  button.addEventListener("click", ({ detail }) => detail === 0 && press());
  // A touch must not take the focus, make a click or open a menu.
  for (const unwanted of ["touchstart", "mousedown", "contextmenu"]) {
    button.addEventListener(unwanted, (event) => event.preventDefault());
  }
}
