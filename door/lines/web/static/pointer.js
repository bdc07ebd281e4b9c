// The mouse and the finger: on the picture, and pressed twice by mistake.

const DOUBLE_WITHIN_MS = 500;
const BOUNCE_WITHIN_MS = 200; // Nobody reads a new button as fast as this.
const DOUBLE_WITHIN_PIXELS = 30;
const WHEEL_STEP_PIXELS = 40; // A touchpad sends many small movements, and a wheel one large one.
const SWIPE_STEP_PIXELS = 24;

// The buttons of xterm's mouse reports.
const LEFT = 0;
const WHEEL_UP = 64;
const WHEEL_DOWN = 65;

// Calls `onClick` and `onWheel` with reports in xterm's SGR form. `state()` is the door's.
export function listenToPicture(canvas, cellAt, state, { onClick, onWheel }) {
  const report = (button, event) => `\x1b[<${button};${cellAt(event).join(";")}`;
  const click = (event) => {
    if (event.button === LEFT) onClick(`${report(LEFT, event)}M${report(LEFT, event)}m`);
  };

  // Outside a running game a finger counts when it lifts, since it may yet pinch or scroll.
  let finger = null;
  canvas.addEventListener("pointerdown", (event) => {
    const waits = event.pointerType === "touch" && !state().live;
    finger = waits && event.isPrimary ? { y: event.y, screen: state().screen, isTap: true } : null;
    if (!waits) click(event);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (finger?.isTap && finger.screen === state().screen) click(event);
    finger = null;
  });
  canvas.addEventListener("touchstart", (event) => state().live && event.preventDefault());
  // Otherwise the browser takes a swipe for a fling, and the next tap only for stopping it.
  canvas.addEventListener(
    "touchmove",
    (event) => finger && state().scrolls && event.preventDefault(),
  );
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") {
      canvas.classList.toggle("clickable", isInAny(state().regions ?? [], cellAt(event)));
    } else if (finger && state().scrolls && Math.abs(event.y - finger.y) >= SWIPE_STEP_PIXELS) {
      onWheel(`${report(event.y > finger.y ? WHEEL_UP : WHEEL_DOWN, event)}M`);
      finger = { y: event.y, isTap: false };
    }
  });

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

// A region counts from 0, and a cell from 1.
function isInAny(regions, [column, row]) {
  return regions.some(
    ([x, y, width, height]) => column > x && column <= x + width && row > y && row <= y + height,
  );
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
    if (event.target.closest("#pad")) {
      if (before.live === "true" && now.live !== "true") return true;
      const isBounce = !isSameTarget && event.timeStamp - last.event.timeStamp < BOUNCE_WITHIN_MS;
      const isRedrawn = !last.event.target.isConnected;
      if (before.screen !== now.screen || (isBounce && isRedrawn)) return true;
    }
    return before.field !== now.field || before.plain !== now.plain;
  };
  const judge = (event) => {
    ignoring = isMistake(event);
    if (!ignoring) last = { event, arrangement: arrangement() };
    // A thumb that was busy when play stopped must rest before it counts again.
    else if (last.arrangement.live === "true") last.event = event;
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
