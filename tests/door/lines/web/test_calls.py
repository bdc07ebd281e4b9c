"""Calls through the web port: from the page, from a replay link and from fTelnet."""

import gc
import re
import weakref
from collections import deque
from datetime import date

import pytest

from door.lines import listener
from door.lines.web import socket_line
from door.terminal.display import MOUSE_OFF
from tests.door.lines.threaded_server import eventually
from tests.door.lines.web.client import PING, PONG, frame, handshake
from tests.door.store.sample import ANN, YESTERDAY, SampleStore
from tests.measure.players import play_dice


def test_an_account_made_in_the_browser_plays_and_is_the_same_over_telnet(site):
    site = site()
    caller = site.call().send("\rZoë\r").expect("New password")
    assert caller.states[-1]["typing"] == "password"
    score = caller.send("secret\rsecret\r").expect("Your record").send("d\r").play_dice()
    assert b"\x1b[6n" not in caller.raw and "█" in caller.raw.decode()
    site.server.call().send("\rZoë\rsecret\rh").expect("All time").expect(str(score))
    site.server.logs("line=web:127.0.0.1")


def test_a_dropped_socket_suspends_the_game(site):
    site = site()
    site.call().sign_up("Ann").send("d\r").expect("Round 1 of 5").reset()
    site.server.logs("games='dice 0 unfinished'")
    site.call().send("\rAnn\rsecret\r\r").expect("Round 1 of 5")


def test_a_character_set_chosen_for_another_terminal_is_kept_but_not_used(site):
    site = site()
    site.server.call().sign_up("Ann").send("oeee\rq\r").to_the_end()
    caller = site.call().send("\rAnn\rsecret\ros").expect("Colour marks")
    assert "Character set" not in caller.text and "│" in caller.text
    caller.until(lambda: b"\x1b[|MB" in caller.raw).send("\rq\r").to_the_end()
    site.server.call().send("\rAnn\rsecret\ro").expect("ASCII")


def test_the_page_is_told_of_plain_text_and_that_the_line_is_alive(site, monkeypatch):
    monkeypatch.setattr(socket_line, "_REPEAT_SECONDS", 0.01)
    caller = site().call().expect("to begin").send("p").expect("P for ANSI")
    caller.until(lambda: caller.states[-3:] == [{"plain": True, "typing": ""}] * 3)


def test_stopping_the_server_says_goodbye(site):
    site = site()
    caller = site.call().expect("to begin")
    site.server.stop()
    assert "shutting down" in caller.to_the_end().text


def test_an_ended_call_is_freed(site):
    site = site()
    caller = site.call().expect("to begin")
    (call,) = [weakref.ref(end.__self__.call) for end in site.server.server.runtime.call_enders]
    caller.close()
    eventually(lambda: gc.collect() >= 0 and call() is None)


def test_telnet_runs_inside_a_socket_even_with_a_command_split_between_messages(site):
    caller = site().call("/telnet", encoding="cp437", Sec_WebSocket_Protocol="base64, binary")
    assert b"Protocol: binary" in caller.head
    caller.expect("to begin").send(b"\xff").send(b"\xfa\x1f\0\x28\0").send(b"\x0a\xff\xf0")
    assert "40x10" in caller.expect("too small").text
    assert caller.raw.startswith(b"\xff\xfb\x01") and not caller.states


def test_every_line_shares_the_limit_on_calls(site):
    site = site(connections=1)
    site.server.call().expect("to begin")
    for path in ("/", "/telnet"):
        assert "All lines are busy" in site.call(path).to_the_end().text


def test_too_much_input_ends_the_call(site):
    caller = site(input_bytes_per_second=64).call().expect("to begin").send(b"\x08" * 300)
    assert "Too much input" in caller.to_the_end().text


@pytest.mark.parametrize(
    "junk",
    [
        frame(b"x" * (socket_line.MESSAGE_BYTES + 1)),
        frame(b"", PING) * 8000,
        frame(b"") * 8000,
    ],
    ids=["a long message", "pings", "empty messages"],
)
def test_junk_that_is_not_input_ends_the_call_too(site, junk):
    site = site()
    site.call().expect("to begin").socket.sendall(junk)
    site.server.logs("ended='too much input'")


def test_a_message_that_never_ends_holds_nobody_up_and_is_no_sign_of_life(site):
    site = site(sign_in_seconds=1)
    caller = site.call().expect("to begin")
    site.server.loop.longest_turn = 0
    caller.socket.sendall(frame(b"", final=False) + frame(b"", 0, final=False) * 200_000)
    site.server.logs("ended='slow sign-in'")
    assert site.server.loop.longest_turn < 0.05


def test_a_ping_is_answered(site):
    caller = site().call().expect("to begin")
    caller.socket.sendall(frame(b"hello", PING))
    while b"\x8a\x05hello" not in (data := caller.read(10)):
        assert data


def test_a_caller_who_floods_the_socket_is_told_so_and_loses_the_mouse(site):
    caller = site().call().as_guest()
    caller.socket.sendall(frame(b"", PONG) * 8000)
    assert "Too much input" in caller.until(lambda: MOUSE_OFF in caller.raw).text


def test_head_gets_the_headers_alone_and_opens_no_call(site):
    site = site()
    assert site.get("/", method="HEAD").status == 200
    answer = site.connect().send(handshake().replace(b"GET", b"HEAD")).to_the_end()
    assert answer.raw.startswith(b"HTTP/1.1 405") and "begin:" not in site.server.log


def test_a_socket_that_answers_no_ping_is_dropped(site, monkeypatch):
    monkeypatch.setattr(socket_line, "PING_SECONDS", 0.05)
    caller = site().call()
    caller.answers_pings = False
    assert caller.to_the_end().at_end


def test_a_socket_that_is_never_read_skips_frames_and_is_dropped(site, monkeypatch):
    monkeypatch.setattr(listener, "_CLOSING_SECONDS", 0.1)
    site = site(stalled_seconds=0.3)
    caller = site.call(receive_buffer=1024).send("\r\r")
    (end,) = eventually(lambda: list(site.server.server.runtime.call_enders))
    transport, waiting = end.__self__._line.transport, deque([0])

    def ask_for_a_repaint():
        caller.send("\x0c")
        waiting.append(transport.get_write_buffer_size())
        return "ended='not reading'" in site.server.log

    eventually(ask_for_a_repaint)
    assert 0 < max(waiting) < 16_000
    eventually(lambda: transport.get_extra_info("socket").fileno() == -1)


@pytest.fixture
def store(tmp_path):
    store = SampleStore(tmp_path / "data")
    yield store
    store.store.close()


def test_a_replay_link_plays_to_anyone(site, store):
    recorder = play_dice("a seed")
    game = store.keep(ANN._replace(name="<b>{root}"), recorder, YESTERDAY, daily=True)
    site = site(guests=False)
    page = site.get(f"/replay/{game}").text
    assert "&lt;b&gt;{root}: " in page and '"../static/' in page
    caller = site.call(f"/replay/{game}").expect("Watching <b>{root}")
    caller.send("\r").expect(f"scored {recorder.game.score} points").send("w").expect("Round 1")


def test_a_link_shows_no_deal_that_is_in_play_and_no_banned_player(site, store):
    today = store.keep(ANN, play_dice("one"), date.today().isoformat(), daily=True)
    unfinished = store.keep(ANN, play_dice("two"), finished=None)
    ordinary = store.keep(ANN, play_dice("three"))
    site = site()
    assert "No peeking" in site.get(f"/replay/{today}").text
    assert site.get(f"/replay/{ordinary}").status == 200
    store.sql("UPDATE players SET banned = 1")
    assert site.get(f"/replay/{ordinary}").status == 404
    store.sql("UPDATE players SET banned = 0")
    for game, status in ((today, 403), (unfinished, 404), (99, 404), ("9" * 30, 404), ("x", 404)):
        assert site.get(f"/replay/{game}").status == site.call(f"/replay/{game}").status == status


def test_the_page_uses_only_its_own_files_by_relative_links(site):
    site = site(board_name="A & B")
    page = site.get("/")
    assert "A &amp; B" in page.text
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    links = re.findall(r'(?:src|href)="([^"#][^"]*)"', page.text)
    assert links and all(link.startswith("./") for link in links)
    assert all(site.get(link[1:]).status == 200 for link in links)
    script = next(link[1:] for link in links if link.endswith(".js"))
    assert site.get(script, If_None_Match=site.get(script).headers["ETag"]).status == 304
    assert site.get("/static/..%2fport.py").status == 404
