"""What the web port refuses, and whom it believes."""

import asyncio
from ipaddress import ip_address

import pytest

from door.features.scores.routes import ScorePages
from door.lines.web import limits
from tests.door.lines.threaded_server import eventually

PROXY = {"web_proxies": ("127.0.0.1",)}


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://door.test", 101),
        ("https://DOOR.test:443", 101),
        ("https://public.test", 101),
        ("https://friend.test", 101),
        ("http://friend.test", 403),
        ("https://door.test:8443", 403),
        ("https://door.test.other.test", 403),
        ("null", 403),
        ("http://[", 403),
    ],
)
def test_only_our_own_pages_and_listed_sites_may_open_a_socket(site, origin, status):
    site = site(web_url="https://public.test/door/", web_origins=("https://friend.test",))
    assert [site.call(path, Origin=origin).status for path in ("/", "/telnet")] == [status] * 2


def test_a_star_lets_every_site_in(site):
    assert site(web_origins=("*",)).call("/telnet", Origin="null").status == 101


def test_a_forwarded_address_is_believed_only_from_a_listed_proxy(site):
    site = site(web_proxies=("127.0.0.5",))
    site.call(source="127.0.0.2", X_Forwarded_For="192.0.2.1").expect("to begin")
    site.call(X_Forwarded_For="192.0.2.2").expect("to begin")
    site.call(source="127.0.0.5", X_Forwarded_For="192.0.2.3").expect("to begin")
    site.server.logs("line=web:192.0.2.3")
    assert "192.0.2.1" not in site.server.log and "192.0.2.2" not in site.server.log
    assert "not in web_proxies" in site.server.log


@pytest.mark.parametrize(
    ("header", "address"),
    [
        ("127.0.0.1, 192.0.2.9", "192.0.2.9"),
        ("junk, 192.0.2.9, 127.0.0.1", "192.0.2.9"),
        ("192.0.2.9:4711", "192.0.2.9"),
        ("[2001:db8::1]:4711", "2001:db8::/64"),
        ("::ffff:192.0.2.9", "192.0.2.9"),
    ],
)
def test_a_caller_cannot_choose_their_own_address(site, header, address):
    site = site(**PROXY)
    site.call(X_Forwarded_For=header).expect("to begin")
    site.server.logs(f"line=web:{address}")


def test_limits_and_bans_apply_to_forwarded_addresses(site):
    site = site(
        connections_per_address=1,
        web_requests_per_minute=3,
        banned_addresses=("192.0.2.6",),
        **PROXY,
    )
    site.call(X_Forwarded_For="192.0.2.1").expect("to begin")
    site.call(X_Forwarded_For="192.0.2.2").expect("to begin")
    site.call(X_Forwarded_For="192.0.2.1").expect("Too many calls")
    assert site.get("/scores", X_Forwarded_For="192.0.2.6").status == 403
    assert site.get("/", X_Forwarded_For="nobody").status == 400
    # There are enough of these to reach the limit even if the minute turns among them.
    assert 429 in [site.get("/", X_Forwarded_For="192.0.2.3").status for _ in range(7)]
    assert site.get("/", X_Forwarded_For="192.0.2.4").status == 200


def test_a_direct_caller_is_limited_too(site):
    site = site(web_requests_per_minute=3, banned_addresses=("127.0.0.6",))
    assert b"403 Forbidden" in site.connect("127.0.0.6").to_the_end().raw
    answers = [site.connect("127.0.0.2") for _ in range(7)]
    eventually(lambda: any(b"429 Too Many" in each.read(0) for each in answers))


def test_the_very_next_request_meets_a_ban_and_its_lifting(site):
    site = site()
    for banned, status in (('"127.0.0.2"', b"403"), ("", b"200")):
        site.server.data.settings_path.write_text(f"banned_addresses = [{banned}]\n")
        client = site.connect("127.0.0.2").send("GET / HTTP/1.0\r\n\r\n")
        assert client.to_the_end().raw.split()[1] == status


def test_the_count_begins_again_each_minute():
    counts, address = limits.RequestCounts(), ip_address("192.0.2.1")
    assert [counts.take(address, 1, now) for now in (0, 59, 60)] == [True, False, True]


def test_a_request_that_never_ends_is_refused(site, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.05)
    assert b"408" in site().connect().send("GET / HTTP/1.1\r\nHo").to_the_end().raw


def test_an_answer_that_is_slow_to_make_is_not_blamed_on_the_request(site, monkeypatch):
    async def slowly(self):
        await asyncio.sleep(0.3)
        return b"at last"

    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.2)
    monkeypatch.setattr(ScorePages, "_make_page", slowly)
    assert site().get("/scores").text == "at last"


def test_a_large_request_is_refused(site):
    headers = "".join(f"X-{n}: {'y' * 1000}\r\n" for n in range(20))
    assert b"431" in site().connect().send(f"GET / HTTP/1.1\r\n{headers}\r\n").to_the_end().raw


def test_slow_requests_shut_nobody_else_out(site, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_REQUESTS", 4)
    monkeypatch.setattr(limits, "OPEN_REQUESTS_PER_ADDRESS", 2)
    site = site()
    caller = site.call().expect("to begin")
    oldest, _, third = (site.connect("127.0.0.2") for _ in range(3))
    assert b"429" in third.to_the_end().raw
    site.connect("127.0.0.3"), site.connect("127.0.0.3")
    assert site.get("/", source="127.0.0.4").status == 200
    assert b"503" in oldest.to_the_end().raw
    caller.send("\r").expect("Handle")


@pytest.mark.parametrize(
    "request_text",
    [
        "\x16\x03\x01 junk\r\n\r\n",
        "GET / HTTP/1.1\r\nHost: a\r\n\r\n" * 50,
        "POST / HTTP/1.0\r\n\r\n",
    ],
    ids=["not HTTP", "pipelined", "POST"],
)
def test_a_connection_gets_one_answer_and_is_closed(site, request_text):
    assert site().connect().send(request_text).to_the_end().raw.count(b"HTTP/1.") == 1
