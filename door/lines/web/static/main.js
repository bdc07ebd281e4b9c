// Joins the parts of the page to one call after another.

import { Field } from "./field.js";
import { ENTER, listenToKeyboard, sequenceFor } from "./keys.js";
import { Line } from "./line.js";
import { Speaker } from "./music.js";
import { Picture } from "./picture.js";
import { ignoreDoublePresses, listenToKeypad, listenToPicture } from "./pointer.js";
import { Sight } from "./sight.js";
import { AnsiParser, Grid } from "./terminal.js";
import { Transcript } from "./transcript.js";

// A player who is still pressing keys when the line drops must get to see that it has.
const RECONNECT_AFTER_MS = 700;
const NEXT_SCREEN_WAIT_MS = 2000;
const SHOW_PICTURE = "\x1b[?1p"; // See page_state.py.

const element = (id) => document.getElementById(id);
const page = document.body.dataset;
const picture = new Picture(element("screen"), new Grid());
const transcript = new Transcript(element("transcript"));
const field = new Field(element("field"), send);
const speaker = new Speaker();
const sight = new Sight((text) => call.line.send(text));

let call;

function connect() {
  call = {
    line: new Line({ onState, onText, onClose }),
    parser: new AnsiParser(),
    grid: new Grid(),
    state: null,
    refusal: "", // Any text that came with no state before it.
    keyboardAskedFor: false,
    atTitle: false,
    nextScreenTimer: 0, // Runs while the door may be about to ask a question.
    heldKeys: [],
    closedAt: 0,
  };
  page.line = "connecting";
  element("reason").textContent = "Connecting…";
  picture.show(call.grid);
  arrange();
}

function onState(state) {
  if (!call.state) {
    page.line = "open";
    element("reason").textContent = "";
    transcript.clear(); // The call before may have been somebody else's.
    // A board that serves only one game has no title screen, and begins by asking for a handle.
    call.atTitle = !state.plain && !state.typing;
    // A screen reader must hear the next call too. The door keeps this out of anyone's account.
    if (call.atTitle && page.plain === "true") send("p");
  }
  const changed = state.plain !== call.state?.plain || state.typing !== call.state?.typing;
  call.state = state;
  page.plain = state.plain;
  if (changed) arrange();
  if (state.answer?.bytesReceived === call.line.bytesSent) field.agree(state.answer);
}

function onText(text) {
  const tokens = call.parser.parse(text);
  sight.take(tokens);
  for (const token of tokens) {
    if (token.tune) speaker.play(token.tune);
    else if (!call.state) call.refusal += token.text ?? " ";
    else if (call.state.plain && !token.command) transcript.take(token);
    else call.grid.take(token);
  }
  if (call.state?.plain) transcript.showEnd();
  else picture.show(call.grid);
  releaseKeys();
}

function onClose(reason) {
  sight.reset();
  call.closedAt = performance.now();
  page.line = "closed";
  element("reason").textContent = call.refusal.trim() || reason;
  releaseKeys();
  arrange();
  element("reconnect").focus({ focusVisible: false });
}

function arrange() {
  const { plain, typing } = page.line === "open" ? call.state : { plain: false, typing: "" };
  element("plain-text").hidden = !(call.atTitle && page.line === "open");
  element("show-picture").hidden = !plain;
  field.expect(typing);
  if (plain || typing || page.line !== "open") call.keyboardAskedFor = false;
  if (plain || typing) page.field = "needed";
  else page.field = call.keyboardAskedFor ? "asked-for" : "closed";
  if (page.field === "closed") element("field").blur();
  else field.focus();
}

function askForKeyboard(wanted) {
  call.keyboardAskedFor = wanted;
  arrange();
}

function send(sequence) {
  if (!sequence || page.line !== "open") return;
  if (call.atTitle || sequence === ENTER) {
    clearTimeout(call.nextScreenTimer);
    call.nextScreenTimer = setTimeout(releaseKeys, NEXT_SCREEN_WAIT_MS);
  }
  // Any key closes the title screen, and on the others P means something else.
  call.atTitle = false;
  element("plain-text").hidden = true;
  call.line.send(sequence);
}

// A key that types one thing and commands another waits until the next screen shows which it is.
function pressKey(key) {
  const isInDoubt = call.nextScreenTimer && key.typed !== key.command;
  if (isInDoubt || call.heldKeys.length) call.heldKeys.push(key);
  else send(key.command);
}

function releaseKeys() {
  clearTimeout(call.nextScreenTimer);
  call.nextScreenTimer = 0;
  for (const key of call.heldKeys.splice(0)) {
    if (call.state?.typing) send(key.typed);
    else pressKey(key);
  }
}

function onKey(event, key) {
  if (page.line === "open" && call.state.typing) return field.press(event, key.typed);
  event.preventDefault();
  if (page.line === "closed") return event.repeat || reconnect();
  // Otherwise the next Enter would go to a link that the caller had once tabbed to.
  if (page.field === "closed") document.activeElement.blur();
  else field.focus();
  // A held Q would go back through every screen, and then hang up.
  if (!(event.repeat && key.command.toLowerCase() === "q")) pressKey(key);
}

function showsTab() {
  if (page.line !== "open" || call.state.typing) return false;
  const lines = call.state.plain ? [transcript.prompt] : call.grid.lines;
  return lines.some((line) => /\bTab\b/.test(line));
}

function onClick(report) {
  if (!call.grid.wantsClicks) return;
  field.noteClick();
  send(report);
}

function onWheel(report) {
  if (call.grid.wantsClicks) call.line.send(report);
}

function reconnect() {
  if (page.line === "closed" && performance.now() - call.closedAt >= RECONNECT_AFTER_MS) connect();
}

ignoreDoublePresses(() => ({ ...page, picture: element("screen").style.transform }));
listenToKeyboard(onKey, showsTab);
listenToPicture(element("screen"), (event) => picture.cellAt(event), { onClick, onWheel });
// A paste goes wherever the focus is, and a click on the picture takes that from the field.
element("stage").addEventListener("mousedown", (event) => {
  if (page.field === "closed") return;
  event.preventDefault();
  field.focus();
});
listenToKeypad(element("keypad"), send);
element("open-field").addEventListener("click", () => askForKeyboard(true));
element("close-field").addEventListener("click", () => askForKeyboard(false));
element("plain-text").addEventListener("click", () => send("p"));
element("show-picture").addEventListener("click", () => call.line.send(SHOW_PICTURE));
element("escape").addEventListener("click", () => field.finish(sequenceFor("Escape")));
// A link that kept the focus after a click would take the next Enter from the door.
document.querySelector("nav").addEventListener("mousedown", (event) => event.preventDefault());
element("reconnect").addEventListener("click", reconnect);
document.querySelector("main").addEventListener("click", () => {
  // Someone who is selecting the last lines to copy them does not want a new call.
  if (getSelection().isCollapsed) reconnect();
});

connect();
