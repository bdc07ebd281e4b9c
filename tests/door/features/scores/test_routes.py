import asyncio
import json
import threading
from argparse import Namespace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from door.app import APP
from door.features.scores import commands as command
from door.features.scores import export
from door.features.scores import routes as scores
from door.features.scores.routes import ScorePages
from door.lines.server import Server
from door.lines.web.pages import CACHE_SECONDS
from door.session.call_info import CallInfo
from door.store.data_folder import DataFolder
from tests.door.page_reader import Page
from tests.door.store.sample import ANN, BOB, TODAY, member, noon

PATHS = ["/scores", "/scores.json"]


@pytest.fixture
async def pages(sample):
    server = Server(sample.for_a_server(), APP, CallInfo("telnet", encoding="cp437"))
    server.runtime.unix_time = lambda: noon(TODAY)
    pages = ScorePages(server)
    yield pages
    pages.close()
    await server.close()


@pytest.fixture
async def client(pages):
    app = web.Application()
    app.add_routes([web.get("/scores", pages.page), web.get("/scores.json", pages.json)])
    async with TestClient(TestServer(app)) as client:
        yield client


@pytest.fixture
async def skip_ahead(monkeypatch):
    loop = asyncio.get_running_loop()

    def skip(seconds):
        before = loop.time
        monkeypatch.setattr(loop, "time", lambda: before() + seconds)

    return skip


@pytest.fixture
def slow_json(monkeypatch):
    """The JSON's listing sets the first event, and then waits for the second."""
    begun, go_on, scores_in = threading.Event(), threading.Event(), export.scores_in

    def held(*arguments):
        begun.set()
        go_on.wait(5)
        return scores_in(*arguments)

    monkeypatch.setattr(export, "scores_in", held)
    yield begun, go_on
    go_on.set()


async def fetch(client, path):
    return await (await client.get(path)).read()


async def test_the_page_has_relative_links_and_a_strict_policy(sample, client):
    sample.configure(web_url="https://bbs.example.org/")
    game_id = sample.finish(ANN, 100)
    sample.finish(BOB, 50, daily=True)
    response = await client.get("/scores")
    page = Page(await response.read())
    assert response.headers["Content-Type"] == "text/html; charset=utf-8"
    assert page.by_caption()["Dice Rollers - All time"][1][:3] == ["1", "Ann", "100"]
    assert set(page.values("href")) == {"./", f"replay/{game_id}"}
    in_the_page, _, framing = response.headers["Content-Security-Policy"].rpartition("; ")
    assert in_the_page in page.values("content") and framing == "frame-ancestors 'self'"


@pytest.mark.parametrize("players", [0, 5])
async def test_the_json_is_the_commands_to_the_byte(sample, client, players, monkeypatch, capsys):
    monkeypatch.setattr(scores, "_CHUNK_BYTES", 100)
    monkeypatch.setattr(command, "today", lambda db: TODAY)
    monkeypatch.setattr(command, "open_store", lambda _: DataFolder(sample.folder))
    for number in range(players):
        sample.finish(member(f'Игрок "@{number}', str(number)), number + 1, daily=number == 2)
    command.scores(Namespace(month=None, all=False, json=True))
    printed = capsys.readouterr().out.encode()
    response = await client.get("/scores.json")
    assert (response.content_type, response.content_length) == ("application/json", len(printed))
    assert await response.read() == printed and len(json.loads(printed)) == players


@pytest.mark.parametrize("path", PATHS)
async def test_a_flood_costs_one_reading(sample, client, path, monkeypatch, skip_ahead):
    readings = []
    for module, name in (scores, "read_sections"), (export, "scores_in"):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, real=real: readings.append(1) or real(*a))
    sample.finish(ANN, 100)
    (first,) = set(await asyncio.gather(*(fetch(client, path) for _ in range(10))))
    sample.finish(BOB, 200)
    assert await fetch(client, path) == first and readings == [1]
    skip_ahead(CACHE_SECONDS)
    assert b"Bob" in await fetch(client, path) and readings == [1, 1]


@pytest.mark.parametrize("path", PATHS)
async def test_a_store_that_cannot_be_used_gets_503_until_it_is_back(
    sample, client, path, skip_ahead, caplog
):
    aside = sample.store.path.rename(sample.folder / "aside")
    sample.store.path.write_bytes(b"not a store" * 100)
    response = await client.get(path)
    words = await response.text()
    assert response.status == 503 and "cannot be read" in words and "rampdoor.db" not in words
    assert "another file has taken the place of the store" in caplog.text
    aside.replace(sample.store.path)
    assert (await client.get(path)).status == 503
    skip_ahead(CACHE_SECONDS)
    assert (await client.get(path)).status == 200


async def test_slow_json_holds_up_nothing_and_is_kept_longer(sample, pages, slow_json, skip_ahead):
    begun, go_on = slow_json
    dropped, patient = (asyncio.create_task(pages.json(None)) for _ in range(2))
    await asyncio.to_thread(begun.wait, 5)
    dropped.cancel()
    assert (await pages.page(None)).status == 200 and not patient.done()
    skip_ahead(3)
    go_on.set()
    assert (await patient).status == 200
    begun.clear()
    skip_ahead(29)
    assert (await pages.json(None)).status == 200 and not begun.is_set()


async def test_closing_answers_whoever_is_waiting(pages, slow_json):
    waiting = asyncio.create_task(pages.json(None))
    await asyncio.to_thread(slow_json[0].wait, 5)
    pages.close()
    assert (await waiting).status == 503
