"""The page in WebKit, the engine of every browser on an iPhone, through WebKitGTK's WebDriver."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import suppress
from http.client import HTTPConnection

import pytest

from tests.door.lines.threaded_server import eventually

_ENTER = "\ue007"


class WebDriver:
    def __init__(self, port):
        self._port, self._session = port, ""
        eventually(self._is_listening, 30)
        self._session = "/" + self.ask("", capabilities={})["sessionId"]

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0

    def ask(self, path, **arguments):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=60)
        connection.request("POST", f"/session{self._session}{path}", json.dumps(arguments))
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def read(self, expression):
        return self.ask("/execute/sync", script=f"return {expression}", args=[])

    def sees(self, words):
        eventually(lambda: words in self.read("document.querySelector('canvas').textContent"), 20)
        return self

    def type(self, text):
        strokes = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.ask("/actions", actions=[{"type": "key", "id": "keys", "actions": strokes}])
        return self


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("webkit2gtk-driver and xvfb are not both installed")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    process = subprocess.Popen(
        ["xvfb-run", "--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"],
        env=os.environ | {"HOME": str(tmp_path), "TMPDIR": str(tmp_path), "NO_AT_BRIDGE": "1"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        yield WebDriver(port)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def test_a_game_is_played_and_shared_in_webkit(board, webkit):
    webkit.ask("/url", url=f"http://127.0.0.1:{board.server.ports[-1]}/")
    webkit.sees("to begin").type(_ENTER).sees("Handle").type(f"Ann{_ENTER}")
    webkit.sees("New password").type(f"secret{_ENTER}").sees("again").type(f"secret{_ENTER}")
    webkit.sees("Remember this").type("y")
    webkit.sees("High scores").type(f"d{_ENTER}").sees("Round 1 of 5")
    (driver,) = board.server.runtime.listed_calls
    game = driver.call.activity.game.recorder.game
    for _ in range(5):
        webkit.type(" ")
        eventually(lambda: game.rolls and game.phase.name == "CHOOSING")
        numbers = [game.roll] if game.roll < 10 else [9, game.roll - 9]
        webkit.type(f"{''.join(map(str, numbers))}{_ENTER}ey{_ENTER}")
        eventually(lambda: game.over or len(game.board) == 9)
    webkit.sees("Game over").sees(f"Score {game.score}")
    assert game.score > 0
    assert webkit.read("document.getElementById('sign-out').hidden") is False
    (button,) = webkit.ask("/element", using="css selector", value="#shares button").values()
    webkit.ask(f"/element/{button}/click")
    eventually(
        lambda: (
            "/replay/1" in webkit.read("document.querySelector('dialog[open]')?.textContent ?? ''")
        )
    )
