// Gives a result to the phone's share sheet, or else to the clipboard, or else shows it to be copied.

const COPIED = "Copied. Paste it into a message.";
const NOT_COPIED = "Copy this into a message.";

export class Sharer {
  #dialog;
  #header;
  #shown = "";

  constructor(dialog, header) {
    this.#dialog = dialog;
    this.#header = header;
    dialog.querySelector("button").addEventListener("click", () => dialog.close());
    // Its keys are its own, and not the door's.
    dialog.addEventListener("keydown", (event) => event.stopPropagation());
  }

  // Where there is no pad of buttons, those that share stand in the header.
  showInHeader(buttons) {
    if (JSON.stringify(buttons) === this.#shown) return;
    this.#shown = JSON.stringify(buttons);
    const make = ({ words, share }) => {
      const element = document.createElement("button");
      Object.assign(element, { type: "button", className: "share", textContent: words });
      element.dataset.once = "";
      element.addEventListener("click", () => this.share(share));
      return element;
    };
    this.#header.replaceChildren(...buttons.map(make));
  }

  // A browser allows both ways only during a tap, so nothing may be awaited before them.
  async share({ text, link }) {
    // The link is part of the text, because many apps drop one of the two when given both.
    const message = `${text}\n${new URL(link, new URL(document.body.dataset.root, location))}`;
    if (navigator.share && document.body.dataset.pointer === "finger") {
      try {
        return await navigator.share({ text: message });
      } catch (error) {
        if (error.name === "AbortError") return;
      }
    }
    try {
      await navigator.clipboard.writeText(message);
      this.#show(COPIED, message);
    } catch {
      // A page that came without TLS has no `navigator.clipboard`, but may still copy a selection.
      this.#show(NOT_COPIED, message);
      getSelection().selectAllChildren(this.#dialog.querySelector("pre"));
      if (document.execCommand("copy")) this.#dialog.querySelector("h2").textContent = COPIED;
    }
  }

  #show(heading, message) {
    this.#dialog.querySelector("h2").textContent = heading;
    this.#dialog.querySelector("pre").textContent = message;
    if (!this.#dialog.open) this.#dialog.showModal();
  }
}
