// Typing through a real input element, which is what phones' keyboards, accents and paste need.
// An Android keyboard reports no keys, only changed text, so each change is turned into keys.
//
// The answer is the door's. The field runs ahead of it while keys are on their way, and takes on
// the door's text whenever the door has had them all.

import { BACKSPACE, ENTER } from "./keys.js";

const KINDS = {
  "": { placeholder: "Press a key", ariaLabel: "Keys for the door" },
  text: { placeholder: "Type here", ariaLabel: "Your answer" },
  password: { placeholder: "Password", ariaLabel: "Password" },
};
const UNPRINTABLE = /(?! )[\p{C}\p{Z}]/gu; // The door drops these too.
const UNKNOWN = "•"; // Stands for a password's character that was typed before the field opened.

export class Field {
  // A password manager wants a form with both a handle and a password, each in a field of its own.
  // The door asks for one at a time, so the other waits out of sight.
  #text;
  #secret;
  #input; // The one that is in use.
  #send;
  #typing = "";
  #purpose = "";
  #handle = ""; // The last that was given.
  #limit = Infinity;
  #sent = []; // The characters in the field that the door has been sent.
  #clickedAt = Infinity; // How many there were at a click that the door has yet to answer.
  #isComposing = false;

  constructor(input, send) {
    const { form } = input;
    this.#input = this.#text = input;
    this.#secret = Object.assign(input.cloneNode(), { type: "password", name: "password" });
    this.#send = send;
    Object.assign(input, KINDS[""]);
    const onChange = ({ target, isComposing }) =>
      target === this.#input && this.#sendChange(!!isComposing);
    form.addEventListener("input", onChange);
    form.addEventListener("compositionend", onChange);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.finish(ENTER);
    });
    // A phone would put its keyboard away if a button took the focus.
    form.addEventListener("mousedown", (event) => {
      if (event.target !== this.#input) event.preventDefault();
    });
  }

  // `typing` is what the door is asking for: "text", "password", or "" for single keys.
  expect(typing, { purpose = "", handle = "", label = "" } = {}) {
    if (typing !== this.#typing || purpose !== this.#purpose) this.#change(typing, purpose, handle);
    if (label) Object.assign(this.#input, { ariaLabel: label, placeholder: "" });
  }

  #change(typing, purpose, handle) {
    // What was typed ahead belongs to the new question, but a password must never be uncovered.
    const ahead = typing && this.#typing !== "password" ? this.#sent : [];
    const wasFilled = this.#purpose === "username" && purpose === "current-password";
    const filled = wasFilled ? this.#secret.value : "";
    const isSecret = typing === "password";
    const [used, spare] = isSecret ? [this.#secret, this.#text] : [this.#text, this.#secret];
    const hadFocus = document.activeElement === this.#input;
    [this.#typing, this.#purpose, this.#input] = [typing, purpose, used];

    const hasHandle = isSecret || purpose === "username";
    Object.assign(this.#text, {
      name: hasHandle ? "username" : "",
      autocomplete: hasHandle ? "username" : "off",
    });
    this.#secret.autocomplete = isSecret ? purpose : "current-password";
    if (!hasHandle) this.#secret.remove();
    else if (!this.#secret.isConnected) this.#text.after(this.#secret);
    Object.assign(used, KINDS[typing], {
      id: "field",
      className: "",
      tabIndex: 0,
      ariaHidden: null,
    });
    if (hadFocus) this.focus();
    Object.assign(spare, { id: "", className: "spare", tabIndex: -1, ariaHidden: "true" });
    spare.value = isSecret ? handle || this.#handle : "";
    this.#show(ahead);
    if (filled && !ahead.length) {
      used.value = filled;
      this.#sendChange(false);
      used.select(); // Typing replaces it, in case it is somebody else's.
    }
  }

  // Takes the door's answer so far. Of a password the door tells only the length, as stars.
  agree({ echo, limit }) {
    const characters = this.#typing === "password" ? this.#password(echo.length) : [...echo];
    const [theirs, ours] = [characters.join(""), this.#input.value];
    // A change to capitals can wait, rather than break off a word that is being composed.
    const canWait = this.#isComposing && theirs === ours.toUpperCase();
    if (theirs !== ours && !canWait) this.#show(characters);
    this.#limit = limit;
    if (limit > this.#input.maxLength) this.#input.maxLength = limit;
    this.#clickedAt = Infinity;
    this.#input.classList.remove("veiled");
  }

  // Only the door knows whether a click rubs out a character, ends the answer or does nothing.
  noteClick() {
    this.#clickedAt = this.#sent.length;
  }

  blur() {
    this.#input.blur();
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
    if (this.#purpose === "username") this.#handle = this.#input.value.trim();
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
