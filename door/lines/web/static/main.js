// Joins the parts of the page to one call after another.

import { KEYBOARD, Pad } from "./buttons.js";
import { Field } from "./field.js";
import { ENTER, listenToKeyboard, sequenceFor } from "./keys.js";
import { DROPPED, Line, NO_ANSWER } from "./line.js";
import { Speaker } from "./music.js";
import { Picture } from "./picture.js";
import { ignoreDoublePresses, listenToPicture } from "./pointer.js";
import { beginsAtTitle } from "./remember.js";
import { Shape } from "./shape.js";
import { Sharer } from "./share.js";
import { Sight } from "./sight.js";
import { AnsiParser, Grid } from "./terminal.js";
import { Transcript } from "./transcript.js";

// A player who is still pressing keys when the line drops must get to see that it has.
const RECONNECT_AFTER_MS = 700;
const NEXT_SCREEN_WAIT_MS = 2000;
const REDIAL_AFTER_MS = [1000, 2000, 4000, 8000, 15_000, 30_000, 30_000];
const STEADY_AFTER_MS = 10_000; // A call that is dropped sooner counts as a redial that failed.

// See page_state.py.
const SHOW_PICTURE = "\x1b[?1p";
const windowIs = (window) => `\x1b[?2;${window}p`;
const pressed = ({ number }) => `\x1b[?3;${number}p`;

const element = (id) => document.getElementById(id);
const page = document.body.dataset;
const shape = new Shape(element("stage"), followShape);
const picture = new Picture(element("screen"), new Grid());
const transcript = new Transcript(element("transcript"));
const field = new Field(element("field"), send);
const speaker = new Speaker();
const sight = new Sight((text) => call.line.send(text));
const pad = new Pad(element("pad"), press);
const sharer = new Sharer(element("shared"), element("shares"));

let call;
let redials = 0;

function connect() {
  clearTimeout(call?.redialTimer);
  page.line = "connecting";
  element("reason").textContent = "Connecting…";
  call = {
    window: shape.window,
    line: new Line({ onState, onText, onClose }, shape.window),
    parser: new AnsiParser(),
    grid: new Grid(),
    state: null,
    refusal: "", // Any text that came with no state before it.
    wantsKeyboard: false,
    atTitle: false,
    nextScreenTimer: 0, // Runs while the door may be about to ask a question.
    heldKeys: [],
    openedAt: Infinity,
    closedAt: 0,
    mayRedial: false,
    redialTimer: 0,
  };
  arrange();
}

function onState(state) {
  if (state.goTo) return location.assign(new URL(state.goTo, new URL(page.root, location)));
  if (!call.state) {
    page.line = "open";
    call.openedAt = performance.now();
    element("reason").textContent = "";
    transcript.clear(); // The call before may have been somebody else's.
    // A board that serves only one game has no title screen, and begins by asking for a handle.
    call.atTitle = beginsAtTitle() && !state.plain && !state.typing;
    // A screen reader must hear the next call too. The door keeps this out of anyone's account.
    if (call.atTitle && page.plain === "true") send("p");
  }
  const changed = state.plain !== call.state?.plain || state.typing !== call.state?.typing;
  call.state = state;
  page.plain = state.plain;
  page.live = state.live;
  page.inGame = state.inGame;
  call.grid.size = state.size ?? call.grid.size;
  if (changed) arrange();
  if (call.wantsKeyboard && !state.buttons.some(({ key }) => key === KEYBOARD))
    askForKeyboard(false);
  followShape();
  showQuestion();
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
  coverDrawnField();
  releaseKeys();
}

function onClose(reason) {
  sight.reset();
  call.closedAt = performance.now();
  page.line = "closed";
  element("reason").textContent = call.refusal.trim() || reason;
  releaseKeys();
  arrange();
  showButtons();
  element("reconnect").focus({ focusVisible: false });
  if (call.closedAt - call.openedAt >= STEADY_AFTER_MS) redials = 0;
  call.mayRedial =
    !call.refusal.trim() && (reason === DROPPED || (reason === NO_ANSWER && redials > 0));
  if (call.mayRedial && redials < REDIAL_AFTER_MS.length) {
    element("reason").textContent += " Connecting again…";
    call.redialTimer = setTimeout(redial, REDIAL_AFTER_MS[redials++]);
  }
}

// A page that nobody is looking at waits until somebody does.
function redial() {
  if (page.line === "closed" && call.mayRedial && !document.hidden) connect();
}

function followShape() {
  if (page.line === "open" && page.plain !== "true" && shape.window !== call.window) {
    call.window = shape.window;
    call.line.send(windowIs(call.window));
  }
  showButtons();
  // The picture follows the stage a moment later.
  if (call.state?.typing) requestAnimationFrame(coverDrawnField);
}

function showButtons() {
  const { buttons = [], live, typing, plain } = page.line === "open" ? call.state : {};
  const hasPad = shape.isTouched && !plain;
  pad.show(hasPad && !typing ? buttons : [], { isLive: live, isUpright: shape.isUpright });
  sharer.showInHeader(hasPad ? [] : buttons.filter(({ share }) => share));
}

function press(button) {
  if (button.share) sharer.share(button.share);
  else if (button.key === KEYBOARD) askForKeyboard(true);
  else send(pressed(button));
}

function askForKeyboard(isWanted) {
  call.wantsKeyboard = isWanted;
  arrange();
  showQuestion();
}

function showQuestion() {
  const { typing, plain, question, buttons = [] } = call.state;
  const { label = "", lines = [], error = "" } = plain ? {} : (question ?? {});
  const words = (key, name) =>
    plain || !typing ? name : buttons.find((each) => each.key === key)?.words;
  const texts = {
    label,
    error,
    lines: lines.join(" "),
    submit: words("enter", "Enter"),
    escape: call.wantsKeyboard ? "Close" : words("esc", "Esc"),
  };
  for (const [id, text = ""] of Object.entries(texts)) {
    // A screen reader would announce the same error again.
    if (element(id).textContent !== text) element(id).textContent = text;
  }
  field.expect(typing, question);
}

// With a mouse the real field lies over the one in the picture, where a password manager finds it.
function coverDrawnField() {
  const drawn = call.state?.typing && call.grid.field;
  if (drawn) picture.locate(drawn, element("entry"));
  element("entry").classList.toggle("covers", !!drawn);
}

function arrange() {
  const { plain, typing, question } =
    page.line === "open" ? call.state : { plain: false, typing: "" };
  element("plain-text").hidden = !(call.atTitle && page.line === "open");
  element("show-picture").hidden = !plain;
  field.expect(typing, question);
  const isAskedFor = call.wantsKeyboard && page.line === "open";
  page.field = plain || typing || isAskedFor ? "needed" : "closed";
  if (page.field === "closed") field.blur();
  else field.focus();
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

ignoreDoublePresses(() => ({
  ...page,
  screen: call.state?.screen,
  picture: element("screen").style.transform,
}));
listenToKeyboard(onKey, showsTab);
listenToPicture(
  element("screen"),
  (event) => picture.cellAt(event),
  () => call.state ?? {},
  { onClick, onWheel },
);
// A paste goes wherever the focus is, and a click on the picture takes that from the field.
element("stage").addEventListener("mousedown", (event) => {
  if (page.field === "closed") return;
  event.preventDefault();
  field.focus();
});
addEventListener("online", redial);
document.addEventListener("visibilitychange", redial);
addEventListener("beforeunload", (event) => {
  if (page.line === "open" && call.state.wouldLoseGame) event.preventDefault();
});
element("plain-text").addEventListener("click", () => send("p"));
element("show-picture").addEventListener("click", () => call.line.send(SHOW_PICTURE));
element("escape").addEventListener("click", () => {
  if (call.wantsKeyboard) askForKeyboard(false);
  else field.finish(sequenceFor("Escape"));
});
// A link that kept the focus after a click would take the next Enter from the door.
document.querySelector("nav").addEventListener("mousedown", (event) => event.preventDefault());
element("reconnect").addEventListener("click", reconnect);
document.querySelector("main").addEventListener("click", () => {
  // Someone who is selecting the last lines to copy them does not want a new call.
  if (getSelection().isCollapsed) reconnect();
});

connect();
