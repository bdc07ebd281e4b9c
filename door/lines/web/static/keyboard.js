// Decides which keys are the door's. Shortcuts, Tab and function keys stay with the browser.

import { sequenceFor } from "./keys.js";

function isShortcut(event) {
  // Windows reports AltGr, which types characters, as Ctrl and Alt together.
  if (event.getModifierState("AltGraph")) return false;
  return event.ctrlKey || event.metaKey || event.altKey;
}

function worksFocusedControl({ target, key }) {
  if (target.matches("a")) return key === "Enter";
  if (target.matches("button")) return key === "Enter" || key === " ";
  return target.matches("[role=log]") && key.startsWith("Arrow");
}

// Calls `onKey(event, sequence)` for each key that is meant for the door.
export function listenToKeyboard(onKey) {
  document.addEventListener("keydown", (event) => {
    // A password manager's made-up events have no key.
    if (!event.key || event.isComposing || isShortcut(event) || worksFocusedControl(event)) return;
    const sequence = sequenceFor(event.key);
    if (sequence) onKey(event, sequence);
  });
}
