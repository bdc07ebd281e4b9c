// Typing through a real input element, which is what phones' keyboards, accents and paste need.
// An Android keyboard reports no keys, only changed text, so each change is turned into keys.
//
// The answer is the door's. The field runs ahead of it while keys are on their way, and takes on
// the door's text whenever the door has had them all.

import { BACKSPACE, ENTER } from "./keys.js";

const KINDS = {
  "": { type: "text", placeholder: "Press a key", ariaLabel: "Keys for the door" },
  text: { type: "text", placeholder: "Type here", ariaLabel: "Your answer" },
  password: { type: "password", placeholder: "Password", ariaLabel: "Password" },
};
const UNPRINTABLE = /(?! )[\p{C}\p{Z}]/gu; // The door drops these too.
const UNKNOWN = "•"; // Stands for a password's character that was typed before the field opened.

export class Field {
  #input;
  #send;
  #typing = "";
  #limit = Infinity;
  #sent = []; // The characters in the field that the door has been sent.
  #clickedAt = Infinity; // How many there were at a click that the door has yet to answer.
  #isComposing = false;

  constructor(input, send) {
    this.#input = input;
    this.#send = send;
    Object.assign(input, KINDS[""]);
    input.addEventListener("input", (event) => this.#sendChange(event.isComposing));
    input.addEventListener("compositionend", () => this.#sendChange(false));
    input.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.finish(ENTER);
    });
    // A phone would put its keyboard away if a button took the focus.
    input.form.addEventListener("mousedown", (event) => {
      if (event.target !== input) event.preventDefault();
    });
  }

  // `typing` is what the door is asking for: "text", "password", or "" for single keys.
  expect(typing) {
    if (typing === this.#typing) return;
    // What was typed ahead belongs to the new question, but a password must never be uncovered.
    if (!typing || this.#typing === "password") this.#show([]);
    this.#typing = typing;
    this.#input.classList.remove("veiled");
    Object.assign(this.#input, KINDS[typing]);
  }

  // Takes the door's answer so far. Of a password the door tells only the length, as stars.
  agree({ echo, limit }) {
    const characters = this.#typing === "password" ? this.#password(echo.length) : [...echo];
    const [theirs, ours] = [characters.join(""), this.#input.value];
    // A change to capitals can wait, rather than break off a word that is being composed.
    const canWait = this.#isComposing && theirs === ours.toUpperCase();
    if (theirs !== ours && !canWait) this.#show(characters);
    this.#limit = limit;
    this.#clickedAt = Infinity;
    this.#input.classList.remove("veiled");
  }

  // Only the door knows whether a click rubs out a character, ends the answer or does nothing.
  noteClick() {
    this.#clickedAt = this.#sent.length;
  }

  focus() {
    this.#input.focus({ preventScroll: true });
  }

  // Takes a key of a real keyboard. Those that edit the text are left for the browser to apply.
  press(event, sequence) {
    this.focus();
    const { key } = event;
    const edits = this.#input.value !== "" && /^(Backspace|Delete|ArrowLeft|ArrowRight)$/.test(key);
    if (edits || key === sequence || !sequence) return;
    event.preventDefault();
    if (key === "Enter" || key === "Escape") this.finish(sequence);
    else this.#send(sequence);
  }

  finish(sequence) {
    this.#show([]);
    // On a slow line, a password may be typed before the door has asked for it.
    this.#input.classList.toggle("veiled", this.#typing === "text");
    this.#send(sequence);
  }

  #show(characters) {
    this.#sent = characters;
    this.#limit = this.#clickedAt = Infinity;
    this.#isComposing = false;
    this.#input.value = characters.join("");
  }

  // The door only ever shortens an answer from its end. What was typed after a click follows that.
  #password(length) {
    const after = this.#sent.slice(this.#clickedAt).slice(0, length);
    const before = this.#sent.slice(0, Math.min(this.#clickedAt, length - after.length));
    return [...UNKNOWN.repeat(length - before.length - after.length), ...before, ...after];
  }

  #sendChange(isComposing) {
    const characters = [...this.#input.value.normalize().replace(UNPRINTABLE, "")];
    let kept = 0;
    while (kept < this.#sent.length && this.#sent[kept] === characters[kept]) kept += 1;
    // What lies past the door's limit never got there, so it needs no rubbing out.
    const rubbedOut = Math.max(0, Math.min(this.#sent.length, this.#limit) - kept);
    this.#send(BACKSPACE.repeat(rubbedOut) + characters.slice(kept).join(""));
    this.#sent = characters;
    this.#isComposing = isComposing;
    // Emptying the field in mid-composition would make the keyboard type the word again.
    if (!this.#typing && !isComposing) this.#show([]);
  }
}
