// One call's WebSocket. Binary messages are terminal bytes, and text messages are the door's state.

import { hear, introduce } from "./remember.js";

const ANSWER_WAIT_MS = 15_000;
const SILENCE_MS = 45_000; // The server repeats its state every 20 seconds, so two have been missed.

export const NO_ANSWER = "The board does not answer.";
export const DROPPED = "The line has dropped.";
const ENDED = "The call has ended.";

export class Line {
  bytesSent = 0;
  #socket;
  #listener;
  #timer;
  #answered = false;
  #decoder = new TextDecoder();

  // The listener has `onState(state)`, `onText(text)` and `onClose(reason)`.
  constructor(listener, window) {
    this.#listener = listener;
    const scheme = location.protocol === "https:" ? "wss:" : "ws:";
    const query = new URLSearchParams(location.search);
    query.set("window", window);
    introduce(query);
    this.#socket = new WebSocket(`${scheme}//${location.host}${location.pathname}?${query}`);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = ({ wasClean }) => this.#close(wasClean);
    this.#giveUpAfter(ANSWER_WAIT_MS);
  }

  send(text) {
    if (text && this.#socket.readyState === WebSocket.OPEN) {
      const bytes = new TextEncoder().encode(text);
      this.#socket.send(bytes);
      this.bytesSent += bytes.length;
    }
  }

  #receive(data) {
    this.#answered = true;
    this.#giveUpAfter(SILENCE_MS);
    if (typeof data === "string") {
      const state = JSON.parse(data);
      if (state.browser) hear(state.browser);
      else this.#listener.onState(state);
    } else {
      this.#listener.onText(this.#decoder.decode(data, { stream: true }));
    }
  }

  #giveUpAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#close(false), milliseconds);
  }

  // On a dead network the browser's own close event can take minutes, so this does not wait for it.
  #close(wasClean) {
    clearTimeout(this.#timer);
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    if (this.#answered) {
      this.#listener.onClose(wasClean ? ENDED : DROPPED);
    } else {
      this.#listener.onClose(NO_ANSWER);
    }
  }
}
