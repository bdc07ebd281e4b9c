"""A line that drops, goes silent, is refused or never connects."""

import asyncio
import re
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.door.lines.browser.tab import PHONE
from tests.door.lines.threaded_server import open_web

_LONG_ENOUGH_TO_READ_MS = 1000


class Proxy:
    """Serves the board under /door and nowhere else, on a wire that a test can cut."""

    prefix = rb"/door/?"  # What it replaces with one slash.

    def __init__(self, board):
        self._board, self._writers = board, []
        self._server = self._run(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/door/"

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._board.loop).result(10)

    async def _relay(self, reader, writer):
        self._writers.append(writer)
        with suppress(ConnectionError, asyncio.IncompleteReadError):
            request = await reader.readuntil(b"\r\n\r\n")
            if request.startswith(b"GET /door"):
                answers, onward = await asyncio.open_connection(
                    "127.0.0.1", self._board.server.ports[-1]
                )
                onward.write(re.sub(self.prefix, b"/", request, count=1))
                await asyncio.gather(self._copy(reader, onward), self._copy(answers, writer))
        writer.close()

    async def _copy(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    def cut(self, *, for_good=False):
        async def cut():
            if for_good:
                self._server.close()
            for writer in self._writers:
                writer.transport.abort()

        self._run(cut())


@pytest.fixture
def proxy(board):
    proxy = Proxy(board)
    yield proxy
    proxy.cut(for_good=True)


def test_a_dropped_line_is_shown_and_the_page_connects_again_under_a_path_prefix(proxy, new_tab):
    tab = new_tab()
    tab.page.clock.install()
    tab.page.goto(proxy.url)
    tab.sees("Enter to begin").press("Enter").sees("Handle")
    assert (
        tab.page.get_by_role("link", name="Scores").evaluate("a => a.href") == f"{proxy.url}scores"
    )

    tab.page.clock.pause_at(tab.page.evaluate("Date.now() / 1000 + 5"))
    proxy.cut()
    expect(tab.notice).to_have_text("The line has dropped. Connecting again…")
    tab.press("x")  # This is too soon: it was meant for the call that has gone.
    assert tab.calls == 1
    tab.page.clock.fast_forward(_LONG_ENOUGH_TO_READ_MS)
    expect(tab.sees("Enter to begin").notice).to_be_empty()
    assert tab.calls == 2 and b"x" not in tab.sent

    tab.page.clock.fast_forward(46_000)
    expect(tab.notice).to_contain_text("The line has dropped.")
    proxy.cut(for_good=True)
    for redials in range(1, 8):
        tab.page.clock.fast_forward(30_000)
        tab.until(lambda: tab.calls == 2 + redials)  # noqa: B023
        expect(tab.notice).to_contain_text("The board does not answer.")
    expect(tab.notice).to_have_text("The board does not answer.")


# The second doubles each slash, as Apache does with `ProxyPass /door http://host/`.
@pytest.mark.parametrize("prefix", [rb"/door/?", rb"/door"])
def test_a_path_prefix_with_no_last_slash_shows_the_title(proxy, new_tab, prefix):
    proxy.prefix = prefix
    tab = new_tab()
    tab.page.goto(f"{proxy.url.rstrip('/')}?a=1#b", wait_until="commit")
    assert tab.sees("Enter to begin").page.url == f"{proxy.url}?a=1#b"
    scores = tab.page.get_by_role("link", name="Scores").evaluate("a => a.href")
    assert tab.page.goto(scores).ok
    # Before it moves on, the browser may look for the page's files outside the prefix.
    tab.faults[:] = [fault for fault in tab.faults if "Failed to load" not in fault]


def test_a_browser_whose_self_leaves_out_websockets_connects(board, new_tab):
    def as_safari_15(route):
        response = route.fetch()
        policy = response.headers["content-security-policy"]
        policy = policy.replace("connect-src 'self'", "connect-src")
        headers = response.headers | {"content-security-policy": policy}
        route.fulfill(response=response, headers=headers)

    tab = new_tab()
    # A page that the test hands over does not count as coming from this machine.
    tab.page.context.grant_permissions(["local-network-access"])
    tab.page.route("**/", as_safari_15)
    tab.at_title(board)


def test_a_refusal_is_shown_a_tap_connects_again_and_last_words_stay_in_view(serve, new_tab):
    board = serve(also=[open_web], connections=1)
    other = board.call().expect("to begin")
    tab = new_tab(PHONE)
    tab.page.clock.install()
    expect(tab.visit(board).notice).to_contain_text("All lines are busy")

    other.close()
    board.logs("hung up")
    tab.page.clock.fast_forward(_LONG_ENOUGH_TO_READ_MS)
    tab.page.touchscreen.tap(*tab.point_at(20, 12))
    tab.sees("Rampdoor")

    board.stop()
    expect(tab.notice).to_have_text("The call has ended.")
    tab.page.clock.fast_forward(_LONG_ENOUGH_TO_READ_MS)
    canvas = tab.page.locator("canvas")
    expect(canvas).to_contain_text("Rampdoor is shutting down")
    picture = canvas.bounding_box()
    assert picture["y"] + picture["height"] <= tab.notice.bounding_box()["y"]


def test_a_page_whose_script_is_refused_says_what_to_do(board, new_tab):
    tab = new_tab()
    tab.page.route("**/line.js", lambda route: route.fulfill(status=429))
    expect(tab.visit(board).notice).to_contain_text("load the page again")
    expect(tab.notice).to_be_in_viewport()
    assert "429" in tab.faults.pop()
