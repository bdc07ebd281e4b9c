// Plain text mode: the door's lines as real text, in a log that a screen reader follows.

const MOST_LINES = 500;

export class Transcript {
  #log;

  constructor(log) {
    this.#log = log;
    // The prompt must stay in view when a phone's keyboard or a notice takes some of the room.
    new ResizeObserver(() => this.showEnd()).observe(log);
  }

  take({ text, control }) {
    // Each piece is a node of its own, so that a screen reader does not say the whole line again.
    if (text) this.#lastLine().append(text);
    if (control === "\n") this.#newLine();
    if (control === "\b") this.#rubOut();
  }

  get prompt() {
    return this.#log.lastElementChild?.textContent ?? "";
  }

  clear() {
    this.#log.replaceChildren();
  }

  showEnd() {
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  #lastLine() {
    return this.#log.lastElementChild ?? this.#newLine();
  }

  #newLine() {
    if (this.#log.childElementCount >= MOST_LINES) this.#log.firstElementChild.remove();
    return this.#log.appendChild(document.createElement("p"));
  }

  // The door rubs out with backspace, space, backspace. So a backspace can simply delete.
  #rubOut() {
    const piece = this.#lastLine().lastChild;
    if (piece?.length > 1) piece.deleteData(piece.length - 1, 1);
    else piece?.remove();
  }
}
