"""The cookie of a remembered browser: how it is given, and where it is and is not honoured."""

import asyncio
import json
from hashlib import sha256
from http.cookies import SimpleCookie

import aiohttp
import pytest

from door.features.accounts import key_flow, passwords
from door.store import players, spool
from door.store.job import Job, JobKind
from tests.door.calls import Emulator
from tests.door.store.sample import ANN
from tests.measure.players import play_dice

OWN = "https://bbs.example.org"
TLS = {"Origin": OWN, "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}


class Page:
    """Does what our page does, with the headers of a proxy that has TLS."""

    def __init__(self, site, session, headers):
        self.site, self.session, self.headers = site, session, TLS | headers
        self.emulator, self.news = Emulator("utf-8"), {}

    def _url(self, path):
        return f"http://127.0.0.1:{self.site.port}{path}"

    async def call(self, path="/"):
        self.socket = await self.session.ws_connect(self._url(path), headers=self.headers)
        return self

    async def until(self, condition):
        while not condition():
            message = await self.socket.receive(10)
            if message.type is aiohttp.WSMsgType.TEXT:
                self.news |= json.loads(message.data).get("browser", {})
            else:
                self.emulator.received += message.data

    async def type(self, keys, sees):
        await self.socket.send_bytes(keys.encode())
        await self.until(lambda: sees in self.emulator.text)

    async def ticket(self, passwords="secret\rsecret"):
        await (await self.call()).type(f"\rZed\r{passwords}\r", "Remember this browser?")
        await self.socket.send_bytes(b"y")
        await self.until(lambda: "ticket" in self.news)
        return self.news["ticket"]

    async def post(self, path, body="", **headers):
        headers = {name: value for name, value in (self.headers | headers).items() if value}
        return await self.session.post(
            self._url(path), data=body, headers=headers, allow_redirects=False
        )

    async def remembered(self):
        ticket = await self.ticket()
        first = await self.post("/remember", ticket)
        (self.cookie,) = SimpleCookie(first.headers["Set-Cookie"]).values()
        self.headers["Cookie"] = f"{self.cookie.key}={self.cookie.value}"
        assert (await self.post(f"/{first.headers['Location']}", ticket)).status == 204
        await self.until(lambda: "isRemembered" in self.news)
        return self


@pytest.fixture
async def page(door, monkeypatch):
    monkeypatch.setattr(passwords, "_COST", (2, 1, 1))
    others = ("https://other.example.net", "https://www.example.org", "http://bbs.example.org")
    site = await door(web_url=f"{OWN}/door/", web_origins=others, connections_per_address=20)
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield lambda **headers: Page(site, session, headers)


async def eventually(condition):
    async with asyncio.timeout(5):
        while not condition():
            await asyncio.sleep(0.01)


def stored(sample):
    with sample.store.transaction(write=False) as db:
        return [row[0] for row in db.execute("SELECT fingerprint FROM ssh_keys")]


async def test_the_secret_is_only_in_a_guarded_cookie(page, sample, caplog):
    first = await page().remembered()
    cookie = first.cookie
    assert cookie.key.startswith("__Host-") and cookie["secure"] and cookie["httponly"]
    assert (cookie["samesite"], cookie["path"], cookie["domain"]) == ("Strict", "/", "")
    assert stored(sample) == [f"browser:{sha256(cookie.value.encode()).hexdigest()}"]
    again = await page(**first.headers).call()
    await again.type("\r", "High scores")
    assert "key sign-in: player='Zed'" in caplog.text
    assert cookie.value not in f"{caplog.text}{first.news}{first.emulator.received}"
    assert cookie.value.encode() not in sample.data.store.path.read_bytes()


async def test_only_our_own_page_is_signed_in_or_out_by_it(page, sample):
    first = await page().remembered()
    site, own = first.site, first.headers
    assert (await site.call(**own)).key == stored(sample)[0]
    game = sample.keep(ANN, play_dice("a seed"))
    for path in ("/telnet", f"/replay/{game}"):
        assert (await site.call(path, **own)).browser is None
    assert (await site.call("/?page=/another-door/", **own)).key == ""
    for origin in site.server.folder.settings.web_origins:
        assert (await site.call(**own | {"Origin": origin})).browser is None
        assert (await first.post("/sign-out", Origin=origin)).status == 403
    assert (await site.call(Cookie=own["Cookie"])).browser is None
    assert (await first.post("/sign-out", Origin=None)).status == 403
    # The site has TLS, so its bare port is no place for a secret.
    assert (await site.call(Origin=f"http://127.0.0.1:{site.port}")).browser is None
    assert stored(sample)


async def test_a_secret_that_the_browser_came_with_is_never_stored(page, sample):
    first = await page().remembered()
    await first.post("/sign-out")
    await first.until(lambda: "signed out" in first.emulator.text)
    planted = page(Cookie=first.headers["Cookie"])
    ticket = await planted.ticket("secret")
    assert (await planted.post("/remember", ticket)).status == 307
    await planted.post("/remember", ticket)  # It has not kept the new one.
    await planted.until(lambda: "could not be remembered" in planted.emulator.text)
    assert stored(sample) == []


async def test_a_ticket_is_good_once_for_our_page_while_its_call_waits(page, sample, monkeypatch):
    first = await page().remembered()
    assert (await first.post("/remember", first.news["ticket"])).status == 403
    closed = page()
    ticket = await closed.ticket("secret")
    assert (await closed.post("/remember", ticket, Origin="https://www.example.org")).status == 403
    for wrong in ("", "é", ticket[:-1]):
        assert (await closed.post("/remember", wrong)).status == 403
    assert (await closed.post("/remember", ticket)).status == 307
    await closed.socket.close()
    await eventually(lambda: len(closed.site.server.runtime.listed_calls) == 1)
    assert (await closed.post("/remember", ticket)).status == 403
    monkeypatch.setattr(key_flow, "_COOKIE_WAIT_MS", 0)
    late = page()
    assert (await late.post("/remember", await late.ticket("secret"))).status == 403
    assert len(stored(sample)) == 1


async def test_signing_out_while_the_store_is_locked_takes_effect_later(page, sample):
    first = await page().remembered()
    with sample.locked():
        assert (await first.post("/sign-out")).status == 204
        assert stored(sample)
    await eventually(lambda: not stored(sample))


def test_a_sign_out_that_was_left_at_exit_is_collected(sample):
    sample.account("Dee")
    sample.sql("INSERT INTO ssh_keys VALUES ('hash', 1, 1, 'Firefox')")
    spool.leave(sample.store, [Job(JobKind.KEEP, players.forget_browser, ("hash",))])
    assert spool.collect(sample.store) and stored(sample) == []
