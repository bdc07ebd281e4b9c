// The buttons of a touch screen, each of which is one key.

import { sequenceFor } from "./keys.js";

const REPEAT_AFTER_MS = 300;
const REPEAT_EVERY_MS = 90;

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
