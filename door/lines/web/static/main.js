// Joins the parts of the page to one call after another.

import { AnsiParser } from "./ansi.js";
import { Field } from "./field.js";
import { Grid } from "./grid.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToKeypad } from "./keypad.js";
import { clickAt } from "./keys.js";
import { Line } from "./line.js";
import { Speaker } from "./music.js";
import { Picture } from "./picture.js";
import { Transcript } from "./transcript.js";

// A player who is still pressing keys when the line drops must get to see that it has.
const RECONNECT_AFTER_MS = 700;

const element = (id) => document.getElementById(id);
const isFinger = (event) => event.pointerType === "touch";
const page = document.body.dataset;
const picture = new Picture(element("screen"), new Grid());
const transcript = new Transcript(element("transcript"));
const field = new Field(element("field"), send);
const speaker = new Speaker();

let call;

function connect() {
  call = {
    line: new Line({ onState, onText, onClose }),
    parser: new AnsiParser(),
    grid: new Grid(),
    state: null,
    refusal: "", // This is any text that came with no state before it.
    keyboardAskedFor: false,
    justClicked: false,
    closedAt: 0,
  };
  page.line = "connecting";
  element("reason").textContent = "Connecting…";
  picture.show(call.grid);
  arrangeField();
}

function onState(state) {
  if (!call.state) {
    page.line = "open";
    element("reason").textContent = "";
    // A board that serves only one game has no title screen, and begins by asking for a handle.
    const atTitle = !state.plain && !state.typing;
    element("plain-text").hidden = !atTitle;
    if (atTitle && page.plain === "true") send("p"); // The call before this one was in plain text.
  }
  const changed = state.plain !== call.state?.plain || state.typing !== call.state?.typing;
  call.state = state;
  page.plain = state.plain;
  if (changed) arrangeField();
}

function onText(text) {
  // A click may have finished the answer, and the field must not carry it into the next question.
  if (call.justClicked) field.clear();
  for (const token of call.parser.parse(text)) {
    if (token.tune) speaker.play(token.tune);
    else if (!call.state) call.refusal += token.text ?? " ";
    else if (call.state.plain && !token.command) transcript.take(token);
    else call.grid.take(token);
  }
  if (call.state?.plain) transcript.showEnd();
  else picture.show(call.grid);
}

function onClose(reason) {
  call.closedAt = performance.now();
  page.line = "closed";
  element("reason").textContent = call.refusal.trim() || reason;
  element("plain-text").hidden = true;
  arrangeField();
  element("reconnect").focus({ focusVisible: false });
}

function arrangeField() {
  const { plain, typing } = page.line === "open" ? call.state : { plain: false, typing: "" };
  field.expect(typing);
  if (plain || typing || page.line !== "open") call.keyboardAskedFor = false;
  if (plain || typing) page.field = "needed";
  else page.field = call.keyboardAskedFor ? "asked-for" : "closed";
  if (page.field === "closed") element("field").blur();
  else field.focus();
}

function askForKeyboard(wanted) {
  call.keyboardAskedFor = wanted;
  arrangeField();
}

function send(sequence) {
  if (!sequence || page.line !== "open") return;
  // Any key closes the title screen, and on the others P means something else.
  element("plain-text").hidden = true;
  call.justClicked = false;
  call.line.send(sequence);
}

function click(event) {
  if (!call.grid.wantsClicks || event.button !== 0) return;
  send(clickAt(...picture.cellAt(event)));
  call.justClicked = true;
}

function reconnect() {
  if (page.line === "closed" && performance.now() - call.closedAt >= RECONNECT_AFTER_MS) connect();
}

listenToKeyboard((event, sequence) => {
  if (page.field !== "closed") return field.press(event, sequence);
  event.preventDefault();
  if (page.line === "closed") return event.repeat || reconnect();
  // Otherwise the next Enter would go to a link that the caller had once tabbed to.
  document.activeElement.blur();
  send(sequence);
});
// A paste goes wherever the focus is, and a click on the picture takes that from the field.
element("stage").addEventListener("mousedown", (event) => {
  if (page.field === "closed") return;
  event.preventDefault();
  field.focus();
});
// A finger counts when it lifts, because until then it may be the start of a pinch to zoom in.
element("screen").addEventListener("pointerdown", (event) => isFinger(event) || click(event));
element("screen").addEventListener("pointerup", (event) => isFinger(event) && click(event));
listenToKeypad(element("keypad"), send);
element("open-field").addEventListener("click", () => askForKeyboard(true));
element("close-field").addEventListener("click", () => askForKeyboard(false));
element("plain-text").addEventListener("click", () => send("p"));
element("reconnect").addEventListener("click", reconnect);
document.querySelector("main").addEventListener("click", () => {
  // Someone who is selecting the last lines to copy them does not want a new call.
  if (getSelection().isCollapsed) reconnect();
});

connect();
