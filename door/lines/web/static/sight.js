// Whether the player can see the game: it answers the door's probes, tells the door when the page
// is no longer in front, and notices when the line goes quiet.

// See prober.py and `PageReport` in keys.py.
const ANSWER = "\x1b[1;1R";
const HIDDEN = "\x1b[?9p";
const ANYONE_THERE = "\x1b[5n";

// A door may have nothing to say, so the page asks before it calls the line quiet.
const ASK_AFTER_MS = 1000;
const QUIET_AFTER_MS = 2500;
const QUIET = "The line has gone quiet…";

export class Sight {
  #send;
  #notice = document.createElement("p");
  #timers = [];
  #isProbed = false; // From a probe until the door replies to ANYONE_THERE.

  // `send(text)` goes to the call that is open, if any.
  constructor(send) {
    this.#send = send;
    this.#notice.id = "quiet";
    this.#notice.setAttribute("aria-live", "assertive");
    document.body.append(this.#notice);
    addEventListener("blur", () => send(HIDDEN));
    addEventListener("pagehide", () => send(HIDDEN));
    document.addEventListener("visibilitychange", () => document.hidden && send(HIDDEN));
    for (const event of ["keydown", "pointerdown", "offline"]) {
      addEventListener(event, () => this.#expectMore(), { capture: true });
    }
  }

  // Call with each piece of the door's output.
  take(tokens) {
    this.reset();
    for (const { command, parameters } of tokens) {
      if (command !== "n") continue;
      this.#isProbed = parameters === "6";
      if (this.#isProbed) this.#send(ANSWER);
    }
    if (this.#isProbed) this.#expectMore();
  }

  reset() {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    this.#notice.textContent = "";
  }

  #expectMore() {
    if (this.#timers.length || document.body.dataset.line !== "open") return;
    this.#timers = [
      setTimeout(() => this.#send(ANYONE_THERE), ASK_AFTER_MS),
      setTimeout(() => {
        this.#notice.textContent = QUIET;
      }, QUIET_AFTER_MS),
    ];
  }
}
