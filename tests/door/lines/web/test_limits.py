"""What the web port refuses, and what a browser is shown then."""

import asyncio
from urllib.parse import urljoin

import pytest

from door.features.scores.routes import ScorePages
from door.lines.web import limits
from door.store.database import StoreError
from door.ui.web_style import HEADER_POLICY
from tests.door.page_reader import Page
from tests.door.store.sample import ANN, TODAY, noon
from tests.measure.players import play_dice

BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}


@pytest.mark.parametrize("how", ["source", "X_Forwarded_For"])
async def test_requests_are_limited_and_banned_by_address(door, how):
    site = await door(web_requests_per_minute=3, banned_addresses=("127.0.0.6",))

    async def status(address):
        return (await site.get("/", **{how: address})).status

    assert await status("127.0.0.6") == 403
    # There are enough of these to reach the limit even if the minute turns among them.
    assert 429 in [await status("127.0.0.2") for _ in range(7)]
    assert await status("127.0.0.3") == 200


async def test_the_very_next_request_meets_a_ban_and_its_lifting(door):
    site = await door()
    for banned, status in (('"127.0.0.2"', 403), ("", 200)):
        site.server.folder.settings_path.write_text(f"banned_addresses = [{banned}]\n")
        assert (await site.get("/", source="127.0.0.2")).status == status


def test_the_count_begins_again_each_minute():
    counts = limits.RequestCounts()
    assert [counts.take("192.0.2.1", 1, now) for now in (0, 59, 60)] == [True, False, True]


@pytest.mark.parametrize("sent", ["", "GET / HTTP/1.1\r\nHo"])
async def test_a_request_that_never_ends_is_dropped(door, monkeypatch, sent):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.05)
    assert await (await door()).answer_to(sent) == b""


async def test_an_answer_that_is_slow_to_make_is_not_blamed_on_the_request(door, monkeypatch):
    async def slowly(self):
        await asyncio.sleep(0.3)
        return b"at last"

    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.2)
    monkeypatch.setattr(ScorePages, "_make_page", slowly)
    assert (await (await door()).get("/scores")).text == "at last"


@pytest.mark.parametrize(
    ("count", "length", "status"), [(20, 1000, b"431"), (1, 9000, b"400"), (70, 1, b"400")]
)
async def test_a_large_request_is_refused(door, count, length, status):
    headers = "".join(f"X-{n}: {'y' * length}\r\n" for n in range(count))
    answer = await (await door()).answer_to(f"GET / HTTP/1.1\r\nHost: a\r\n{headers}\r\n")
    assert answer.split()[1] == status


@pytest.mark.parametrize(
    ("limit", "most"), [("OPEN_REQUESTS", 4), ("OPEN_REQUESTS_PER_ADDRESS", 2)]
)
async def test_idle_connections_push_out_only_their_own_kind(door, monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    site = await door()
    await site.call(source="127.0.0.2")
    slow = await site.connect("GET / HTTP/1.0\r\n", "127.0.0.3")
    idle = []
    for _ in range(10):
        idle.append(await site.connect(source="127.0.0.2"))
        assert (await site.get("/", source="127.0.0.4")).status == 200
    assert [each.at_eof() for each in idle] == [True] * 8 + [False] * 2
    assert not slow.at_eof() and len(site.server.runtime.call_enders) == 1


async def test_a_proxy_may_keep_more_requests_open_than_one_caller(door, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_REQUESTS_PER_ADDRESS", 1)
    site = await door(gateways=(), web_proxies=("127.0.0.5",))
    idle = [await site.connect(source=source) for source in ("127.0.0.1", "127.0.0.5") * 3]
    for _ in range(2):
        await site.get("/")
    assert not any(each.at_eof() for each in idle)


@pytest.mark.parametrize(
    "sent",
    [
        "\x16\x03\x01 junk\r\n\r\n",
        "GET / HTTP/1.1\r\nHost: a\r\n\r\n" * 50,
        "POST / HTTP/1.0\r\n\r\n",
    ],
    ids=["not HTTP", "pipelined", "POST"],
)
async def test_a_connection_gets_one_answer_and_is_closed(door, sent):
    assert (await (await door()).answer_to(sent)).count(b"HTTP/1.") == 1


def ways_on(answer, path):
    """Where its links lead, for a site that a proxy keeps under /door/."""
    assert answer.headers["Content-Type"] == "text/html; charset=utf-8"
    assert answer.headers["Content-Security-Policy"] == HEADER_POLICY
    return [urljoin(f"/door{path}", link) for link in Page(answer.text.encode()).values("href")]


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/replay/1", 403, "No peeking"),
        ("/replay/99", 404, "no such game"),
        ("/replay/league-99", 404, "no such game"),
        ("/replay/x/y", 404, "no such page"),
        ("/league", 404, "not in a league"),
        ("/telnet", 400, "fTelnet"),
    ],
)
async def test_a_browser_that_is_refused_gets_a_way_on(door, sample, path, status, words):
    sample.keep(ANN, play_dice("one"), TODAY, daily=True)
    site = await door()
    site.server.runtime.unix_time = lambda: noon(TODAY)
    page, plain = await site.get(path, **BROWSER), await site.get(path)
    assert page.status == plain.status == status and words in page.text
    assert ways_on(page, path) == ["/door/", "/door/scores"]
    assert plain.headers["Content-Type"].startswith("text/plain")


async def test_a_browser_may_try_again_when_the_trouble_will_pass(door, monkeypatch):
    async def fail(self):
        raise StoreError("away")

    monkeypatch.setattr(ScorePages, "_make_page", fail)
    site = await door(web_requests_per_minute=1)
    answers = [await site.get("/scores", "127.0.0.2", **BROWSER) for _ in range(3)]
    assert {answer.status for answer in answers} == {503, 429}
    for answer in answers:
        assert "Try again" in answer.text and ways_on(answer, "/scores")[0] == "/door/scores"


async def test_what_a_request_said_stays_text_on_the_page(door):
    upgrade = {"Upgrade": "websocket", "Connection": "<b>"}
    answer = await (await door()).get("/", **upgrade, **BROWSER)
    assert answer.status == 400 and "&lt;b&gt;" in answer.text and "<b>" not in answer.text
