from types import SimpleNamespace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from door.features.bulletins.routes import add_routes


@pytest.fixture
async def client(sample):
    app = web.Application()
    add_routes(SimpleNamespace(router=app.router, server=SimpleNamespace(folder=sample.data)))
    async with TestClient(TestServer(app)) as client:
        yield client


async def test_each_is_served_as_it_is_wherever_the_settings_put_it(client, sample, tmp_path):
    sample.configure(bulletin_ans=str(tmp_path / "bbs" / "ramp.ans"))
    sample.publish()
    for name, file, charset in (
        ("scores.ans", tmp_path / "bbs" / "ramp.ans", "IBM437"),
        ("ramp.ans", tmp_path / "bbs" / "ramp.ans", "IBM437"),
        ("digest.txt", sample.folder / "bulletins" / "digest.txt", "US-ASCII"),
    ):
        answer = await client.get(f"/bulletins/{name}")
        assert answer.headers["Content-Type"] == f"text/plain; charset={charset}"
        assert await answer.read() == file.read_bytes()


async def test_nothing_else_is_served(client, sample):
    sample.publish()
    (sample.folder / "bulletins" / "notes.txt").write_text("private")
    sample.configure(bulletin_txt="rampdoor.db", bulletin_top="")
    names = "notes.txt scores.html league.ans top.ans scores.txt rampdoor.db ..%2Frampdoor.db"
    for name in names.split():
        assert (await client.get(f"/bulletins/{name}")).status == 404, name
