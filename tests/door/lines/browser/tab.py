"""A caller's browser tab. Its socket's messages also go to a terminal that is not our page."""

import json
import re
import shutil
import time
from contextlib import contextmanager

from tests.door.calls import Emulator

# The shell is the same engine without a browser's window, and takes half the processor time.
_NAMES = "chromium-headless-shell", "chromium", "chromium-browser"
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
_NO_OTHER_SITES = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]
_TUNE = re.compile(rb"\x1b\[\|[^\x0e]*\x0e")

PLAIN_TEXT = "Plain text, for screen readers"
DESKTOP = {"viewport": {"width": 800, "height": 500}}
_TOUCH = {"has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 390, "height": 664}, **_TOUCH}
PHONE_ON_ITS_SIDE = {"viewport": {"width": 844, "height": 340}, **_TOUCH}
SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, **_TOUCH}
UPRIGHT_PHONE = {"viewport": {"width": 390, "height": 844}, **_TOUCH}

_SLOW_LINE = """
  const send = WebSocket.prototype.send, held = [];
  WebSocket.prototype.send = function (data) { held.push(() => send.call(this, data)); };
  window.letThrough = () => {
    WebSocket.prototype.send = send;
    for (const each of held) each();
  };
  undefined;
"""


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=CHROMIUM, args=["--disable-gpu", *_NO_OTHER_SITES]
    )


class Tab:
    def __init__(self, browser, device):
        self.page = browser.new_page(**device)
        self.page.set_default_timeout(10_000)
        self.emulator, self.sent, self.calls = Emulator("utf-8", rows=40), [], 0
        self.states, self._tapped_at = [], 0
        # The script's errors, and whatever the content security policy has blocked.
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note_message)
        self.page.on("websocket", self._follow)
        self._devtools = self.page.context.new_cdp_session(self.page)

    text = property(lambda self: self.emulator.text)
    notice = property(lambda self: self.page.get_by_role("alert"))
    field = property(lambda self: self.page.locator("#field"))
    state = property(lambda self: json.loads(self.states[-1]))
    buttons = property(lambda self: self.page.locator("#pad button").all_text_contents())

    def _note_message(self, message):
        if message.type == "error" and "WebSocket connection" not in message.text:
            self.faults.append(message.text)

    def _follow(self, socket):
        self.emulator, self.calls = Emulator("utf-8", rows=40), self.calls + 1
        socket.on("framereceived", self._receive)
        socket.on("framesent", lambda message: self.sent.append(message))

    def _receive(self, message):
        if isinstance(message, bytes):
            self.emulator.received += _TUNE.sub(b"", message)
        elif "plain" in json.loads(message):
            self.states.append(message)

    def visit(self, board, path=""):
        self.page.goto(f"http://127.0.0.1:{board.server.ports[-1]}/{path}")
        return self

    def at_title(self, board):
        self.visit(board).sees("Rampdoor")
        # The message reaches the test a moment before it reaches the page.
        self.button(PLAIN_TEXT).wait_for(state="attached")
        return self

    def type_into_field(self, text, *, after):
        self.sees(after).page.locator("input:focus").wait_for()
        self.page.keyboard.type(text)
        return self

    def at_menu(self, board):
        return self.at_title(board).press("Enter").sees("Handle").press("Enter").sees("High scores")

    def until(self, condition, seconds=10):
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline, self.text
            self.page.wait_for_timeout(5)
        return result

    def sees(self, words):
        self.until(lambda: words in self.text)
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self

    def press_on_layout(self, key, code, **details):
        """Press the key in the place `code`, on a keyboard where it types `key`."""
        text = {"Dead": "", "Enter": "\r"}.get(key, key)
        event = {"key": key, "code": code, **details}
        self._devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": text, **event})
        self._devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", **event})
        return self

    def press_twice(self, point, *, between=lambda: None, apart=0.12, finger=False):
        """The presses carry their own times, so they make a double however slow the machine is."""
        place, first = dict(zip("xy", point, strict=True)), time.time()
        for count, timestamp in enumerate((first, first + apart), 1):
            if finger:
                for kind, touches in (("touchStart", [place]), ("touchEnd", [])):
                    event = {"type": kind, "touchPoints": touches, "timestamp": timestamp}
                    self._devtools.send("Input.dispatchTouchEvent", event)
            else:
                for kind in ("mousePressed", "mouseReleased"):
                    event = {"type": kind, "button": "left", "timestamp": timestamp, **place}
                    self._devtools.send("Input.dispatchMouseEvent", event | {"clickCount": count})
            if count == 1:
                between()
        return self

    @contextmanager
    def slow_line(self):
        """Nothing that the page sends reaches the door until the block ends."""
        self.page.evaluate(_SLOW_LINE)
        yield
        self.page.evaluate("letThrough()")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def middle_of(self, name):
        box = self.until(self.button(name).bounding_box)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap_button(self, name):
        return self.tap(self.middle_of(name))

    def tap(self, point, *, apart=None):
        """Unless `apart` says how soon it follows the last, the page takes it for no double tap."""
        last = self._tapped_at
        self._tapped_at = last + apart if apart else max(time.time(), last + 0.6)
        for kind, touches in (
            ("touchStart", [dict(zip("xy", point, strict=True))]),
            ("touchEnd", []),
        ):
            event = {"type": kind, "touchPoints": touches, "timestamp": self._tapped_at}
            self._devtools.send("Input.dispatchTouchEvent", event)
        return self

    def signs_up(self, handle, *, remember=False):
        """From the question for a handle, as on a phone."""
        for question, answer in (
            ("Handle", handle),
            ("New password", "secret"),
            ("Password again", "secret"),
        ):
            self.page.get_by_label(question, exact=True).and_(
                self.page.locator(":focus")
            ).wait_for()
            self.compose(final=answer).tap_button("Go on")
        self.sees("Remember this browser?")
        return self.tap_button("Remember it" if remember else "Not now")

    def point_at(self, column, row):
        """The middle of a cell, counted from 0, in the page's own pixels."""
        box = self.page.locator("canvas").bounding_box()
        columns, rows = self.state["size"] if self.states else (79, 24)
        return (
            box["x"] + (column + 0.5) * box["width"] / columns,
            box["y"] + (row + 0.5) * box["height"] / rows,
        )

    def point_at_words(self, words):
        self.sees(words)
        row, line = next(each for each in enumerate(self.emulator.lines) if words in each[1])
        return self.point_at(line.index(words) + len(words) // 2, row)

    def tap_words(self, words):
        return self.tap(self.point_at_words(words))

    def compose(self, *drafts, final=None):
        """Type as an Android keyboard does, with no keys: each draft replaces the one before."""
        for draft in drafts:
            end = len(draft)
            self._devtools.send(
                "Input.imeSetComposition",
                {"text": draft, "selectionStart": end, "selectionEnd": end},
            )
        if final is not None:
            self.page.keyboard.insert_text(final)
        return self

    def finger(self, *points, kind="touchStart"):
        """Hold a finger on a point, or with no point lift it."""
        touches = [{"x": x, "y": y} for x, y in points]
        self._devtools.send(
            "Input.dispatchTouchEvent",
            {"type": kind if points else "touchEnd", "touchPoints": touches},
        )
