// Typing through a real input element, which is what phones' keyboards, accents and paste need.
// An Android keyboard reports no keys, only changed text, so each change is turned into keys.

import { BACKSPACE, ENTER } from "./keys.js";

// The lengths keep any paste far inside the server's limit on input. A password's is the door's own.
const KINDS = {
  "": { type: "text", maxLength: 40, placeholder: "Press a key", ariaLabel: "Keys for the door" },
  text: { type: "text", maxLength: 40, placeholder: "Type here", ariaLabel: "Your answer" },
  password: { type: "password", maxLength: 64, placeholder: "Password", ariaLabel: "Password" },
};

export class Field {
  #input;
  #send;
  #typing = "";
  #sent = []; // These are the characters in the field that the door has had.

  constructor(input, send) {
    this.#input = input;
    this.#send = send;
    Object.assign(input, KINDS[""]);
    input.addEventListener("input", (event) => this.#sendChange(event.isComposing));
    input.addEventListener("compositionend", () => this.#sendChange(false));
    input.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#finish(ENTER);
    });
    // A phone would put its keyboard away if a button took the focus.
    input.form.addEventListener("mousedown", (event) => {
      if (event.target !== input) event.preventDefault();
    });
  }

  // `typing` is what the door is asking for: "text", "password", or "" for single keys.
  expect(typing) {
    if (typing === this.#typing) return;
    this.#typing = typing;
    this.clear();
    Object.assign(this.#input, KINDS[typing]);
  }

  clear() {
    this.#sent = [];
    this.#input.value = "";
  }

  focus() {
    this.#input.focus({ preventScroll: true });
  }

  // Takes a key of a real keyboard. Those that edit the text are left for the browser to apply.
  press(event, sequence) {
    this.focus();
    const { key } = event;
    const edits = this.#input.value !== "" && /^(Backspace|Delete|ArrowLeft|ArrowRight)$/.test(key);
    if (edits || key === sequence) return;
    event.preventDefault();
    if (key === "Enter" || key === "Escape") this.#finish(sequence);
    else this.#send(sequence);
  }

  #finish(sequence) {
    this.clear();
    this.#send(sequence);
  }

  #sendChange(isComposing) {
    const characters = [...this.#input.value.normalize().replace(/\p{Cc}/gu, "")];
    let kept = 0;
    while (kept < this.#sent.length && this.#sent[kept] === characters[kept]) kept += 1;
    // The door ignores what is typed past the end of a short answer. Rubbing out everything and
    // typing it again leaves both with the same text.
    if (this.#typing === "text" && kept < this.#sent.length) kept = 0;
    this.#send(BACKSPACE.repeat(this.#sent.length - kept) + characters.slice(kept).join(""));
    this.#sent = characters;
    // Emptying the field in mid-composition would make the keyboard type the word again.
    if (!this.#typing && !isComposing) this.clear();
  }
}
