"""Whom the web port believes about who is calling. Here 127.0.0.2 and up stand for strangers."""

from ipaddress import ip_address
from types import SimpleNamespace

import pytest

from door.lines.addresses import is_this_machine
from door.lines.web import callers
from tests.dropfiles.files import door_sys

LISTED = {"web_proxies": ("127.0.0.1",)}
SOCKETS = ["/", "/telnet"]


@pytest.mark.parametrize(
    ("origin", "may_call"),
    [
        ("http://door.test", True),
        ("https://DOOR.test:443", True),
        ("https://public.test", True),
        ("https://friend.test", True),
        ("http://friend.test", False),
        ("https://door.test:8443", False),
        ("https://door.test.other.test", False),
        ("null", False),
        ("http://[", False),
    ],
)
async def test_only_our_own_pages_and_listed_sites_may_open_a_socket(door, origin, may_call):
    site = await door(web_url="https://public.test/door/", web_origins=("https://friend.test",))
    for path in SOCKETS:
        result = await site.call(path, Host="door.test", Origin=origin)
        assert result.line.startswith("web") if may_call else result == 403


async def test_a_star_lets_every_site_in(door):
    site = await door(web_origins=("*",))
    assert (await site.call("/telnet", Origin="null")).line == "web-telnet"


@pytest.mark.parametrize("settings", [{}, LISTED], ids=["no setting", "listed"])
@pytest.mark.parametrize("path", SOCKETS)
async def test_limits_and_bans_reach_the_callers_behind_a_proxy_here(door, settings, path):
    site = await door(connections_per_address=1, banned_addresses=("192.0.2.6",), **settings)
    for address in ("192.0.2.1", "192.0.2.2"):
        assert (await site.call(path, X_Forwarded_For=address)).address == address
    assert "Too many calls" in await site.call(path, X_Forwarded_For="192.0.2.1")
    assert await site.call(path, X_Forwarded_For="192.0.2.6") == 403
    assert await site.call(path, X_Forwarded_For="nobody") == 400


async def test_a_proxy_elsewhere_is_believed_only_if_it_is_listed(door):
    site = await door(web_proxies=("127.0.0.5",))
    claims = {"X_Forwarded_For": "192.0.2.1", "X_Forwarded_Proto": "https"}
    stranger, proxied = [await site.call(source=f"127.0.0.{n}", **claims) for n in (2, 5)]
    assert (stranger.address, stranger.encrypted) == ("127.0.0.2", False)
    assert (proxied.address, proxied.encrypted) == ("192.0.2.1", True)


@pytest.mark.parametrize(
    ("headers", "address"),
    [
        ({"X_Forwarded_For": "127.0.0.1, 192.0.2.9"}, "192.0.2.9"),
        ({"X_Forwarded_For": "junk, 192.0.2.9"}, "192.0.2.9"),
        ({"X_Forwarded_For": "192.0.2.1, 127.0.0.1"}, "127.0.0.1"),
        ({"X_Forwarded_For": "192.0.2.1, 192.0.2.9, 198.51.100.1"}, "192.0.2.9"),
        ({"X_Forwarded_For": "192.0.2.9:4711"}, "192.0.2.9"),
        ({"X_Forwarded_For": "[2001:db8::1]:4711"}, "2001:db8::/64"),
        ({"X_Forwarded_For": "::ffff:192.0.2.9"}, "192.0.2.9"),
        ({"X_Forwarded_For": "192.0.2.9", "Forwarded": "for=192.0.2.1"}, "192.0.2.9"),
        ({"X_Forwarded_For": "192.0.2.9", "X_Real_IP": "192.0.2.1"}, "192.0.2.9"),
        ({"Forwarded": 'for=192.0.2.1, for="[2001:db8::1]:47";proto=http'}, "2001:db8::/64"),
        ({"X_Real_IP": "192.0.2.9"}, "192.0.2.9"),
    ],
)
async def test_a_caller_cannot_choose_their_own_address(door, headers, address):
    site = await door(web_proxies=("198.51.100.1",))
    assert (await site.call(**headers)).address == address


@pytest.mark.parametrize("path", SOCKETS)
@pytest.mark.parametrize(
    ("settings", "headers"),
    [
        ({}, {"X_Forwarded_For": "127.0.0.1"}),
        ({}, {"X_Forwarded_For": "::1"}),
        ({}, {"X_Forwarded_For": ""}),
        ({}, {"Forwarded": "for=127.0.0.1"}),
        ({}, {"X_Forwarded_Proto": "https"}),
        ({}, {"Via": "1.1 proxy"}),
        ({}, {"Host": "bbs.test"}),
        ({"web_origins": ("*",)}, {"Origin": "https://bbs.test"}),
        ({"web_url": "https://bbs.test/door/"}, {}),
        ({"gateways": ("192.0.2.7",)}, {"X_Forwarded_For": "192.0.2.7"}),
        ({"allow": ("192.0.2.7",)}, {"X_Forwarded_For": "192.0.2.7"}),
        (LISTED, {}),
        (LISTED, {"X_Forwarded_For": "127.0.0.1"}),
    ],
    ids=str,
)
async def test_nobody_behind_a_proxy_passes_for_a_gateway_or_this_machine(
    door, path, settings, headers
):
    site = await door(connections_per_address=1, **settings)
    info = await site.call(path, **headers)
    assert not info.gateway and not info.is_local
    assert "Too many calls" in await site.call(path, **headers)


async def test_a_listed_proxy_may_bring_a_listed_gateway(door):
    site = await door(gateways=("192.0.2.7",), **LISTED)
    assert (await site.call(X_Forwarded_For="192.0.2.7")).gateway


async def test_a_proxy_that_names_nobody_is_logged_once(door, caplog):
    callers._warn_of_silent_proxy.cache_clear()
    site = await door()
    for _ in range(2):
        await site.get("/", Host="bbs.test")
    assert caplog.text.count("no X-Forwarded-For") == 1


async def test_only_a_caller_on_this_machine_is_local(door):
    site = await door(gateways=("127.0.0.0/8",))
    page = {"Host": "localhost:8080", "Origin": "http://localhost:8080"}
    for source, is_local in (("127.0.0.1", True), ("127.0.0.2", False)):
        for info in (await site.call(source=source, **page), await site.telnet(source)):
            assert info.gateway and info.is_local is is_local


def test_this_machine_may_call_by_its_public_address():
    transport = SimpleNamespace(get_extra_info={"sockname": ("192.0.2.1", 23)}.get)
    assert is_this_machine(ip_address("192.0.2.1"), transport)
    assert not is_this_machine(ip_address("192.0.2.2"), transport)


async def test_a_drop_files_caller_is_not_local_and_is_never_reached_from_the_web(door, host):
    site = await door(drop_file=str(host.drop("DOOR.SYS", door_sys(handle="Ann"))))
    from_bbs = await site.telnet()
    assert from_bbs.identity.name == "Ann" and not from_bbs.is_local
    assert (await site.call("/telnet")).identity is None


@pytest.mark.parametrize(
    ("headers", "encrypted"),
    [
        ({"X_Forwarded_Proto": "https"}, True),
        ({"X_Forwarded_Proto": "wss"}, True),
        ({"X_Forwarded_Proto": "HTTPS, https"}, True),
        ({"Forwarded": "for=192.0.2.1;proto=https"}, True),
        ({"X_Forwarded_Proto": "ws"}, False),
        ({"X_Forwarded_Proto": "https, http"}, False),
        ({"X_Forwarded_Proto": "http", "Forwarded": "proto=https"}, False),
        ({"X_Forwarded_For": "192.0.2.1"}, False),
    ],
    ids=str,
)
async def test_the_proxy_says_whether_the_line_is_private(door, headers, encrypted):
    assert (await (await door()).call(**headers)).encrypted is encrypted


async def test_a_page_with_tls_is_private_behind_a_proxy_that_does_not_say(door):
    site = await door(web_url="https://bbs.example.org/")
    page = {"Origin": "https://bbs.example.org", "X_Forwarded_For": "192.0.2.1"}
    assert (await site.call(**page)).encrypted
    assert not (await site.call(**page, X_Forwarded_Proto="http")).encrypted
    assert not (await site.call(source="127.0.0.2", **page)).encrypted
