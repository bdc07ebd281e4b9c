"""The telnet listener, and the traps in the protocol and its library."""

import socket
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from door.board.settings import Board
from tests.door.lines.host import RESTORED
from tests.door.lines.threaded_server import eventually

WILL, WONT, DO, DONT = (bytes([255, verb]) for verb in range(251, 255))
TTYPE, NAWS = b"\x18", b"\x1f"
ANYTHING = st.lists(
    st.binary(max_size=12)
    | st.integers(236, 255).map(lambda verb: bytes([255, verb]))
    | st.integers(0, 255).map(lambda verb: bytes([255, verb]))
    | st.sampled_from(
        [b"\xff\xfa\x1f", b"\xff\xfa\x18\0", b"\xff\xf0", b"\xff\xffss", b"\0", b"\r"]
    ),
    min_size=5,
    max_size=60,
).map(b"".join)


def sub(option, payload):
    return b"\xff\xfa" + option + payload + b"\xff\xf0"


def test_a_silent_client_is_asked_for_character_mode_and_painted_at_once(serve):
    caller = serve().call().expect("to begin")
    opening = [WILL + b"\x01", WILL + b"\x03", WILL + b"\0", DO + b"\0", DO + TTYPE, DO + NAWS]
    assert caller.raw.startswith(b"".join(opening)) and caller.raw.count(255) == len(opening)


def test_a_client_that_refuses_binary_mode_still_gets_the_art(serve):
    assert b"\xdb" in serve().call().send(DONT + b"\0" + WONT + b"\0").as_guest().raw


@pytest.mark.parametrize("enter", ["\r", "\r\0", "\r\n", "\n"], ids=repr)
def test_every_clients_enter_is_one_key(serve, enter):
    caller = serve().call().send(f"{enter}abc").expect("abc")
    assert "Handle" in next(line for line in caller.emulator.lines if "abc" in line)


def test_a_frame_is_not_held_back_to_fill_a_packet(serve):
    server = serve()
    server.call().expect("to begin")
    (end,) = server.server.runtime.call_enders
    sock = end.__self__._line.transport.get_extra_info("socket")
    assert sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_door_under_a_bbs_loads_none_of_the_servers_libraries(host, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    door = host.on_pipes()
    with ThreadPoolExecutor() as pool:
        imports = pool.submit(door.process.stderr.read)
        try:
            door.to_menu()
        finally:
            door.process.stdin.close()
    loaded = {line.split()[-1] for line in imports.result().decode().splitlines()}
    assert "door.lines.telnet_parser" in loaded
    assert not loaded & {"telnetlib3", "aiohttp", "asyncssh"}


def test_what_is_typed_is_echoed_once_and_a_password_never(serve):
    server = serve()
    caller = server.call().send("\rabc").expect("abc")
    assert caller.text.count("abc") == 1
    caller.send("\rxyzzy\rxyzzy\r").expect("Your record").close()
    server.logs("call: player='abc'")
    assert b"xyzzy" not in caller.raw + server.log.encode() + server.data.store.path.read_bytes()


def test_a_caller_signs_up_plays_both_games_and_lands_on_the_bulletin(serve):
    server = serve()
    caller = server.call().sign_up("Alice")
    score = caller.send("d\r").play_dice()
    caller.send("\rr\r\r").expect("Target 550").send("p").expect("Paused")
    caller.send("qy").expect("Game over").send("\r\rq\r").to_the_end()
    assert caller.raw.endswith(RESTORED)
    bulletin = (server.data.path / "bulletins/scores.txt").read_text()
    assert any("Alice" in line and f" {score} " in line for line in bulletin.splitlines())
    server.logs(
        "call: player='Alice' node=- line=telnet:127.0.0.1 terminal='cp437 80x24' "
        f"games='dice {score}, rampcube 0' seconds="
    )
    assert "ended='left'" in server.log


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        pytest.param(DO + b"\x12", WONT + b"\x12", id="logout"),
        pytest.param(WILL + b"\x22", DONT + b"\x22", id="linemode"),
        pytest.param(DO + b"\x56", WONT + b"\x56", id="mccp2"),
        pytest.param(WILL + b"\x57", DONT + b"\x57", id="mccp3"),
        pytest.param(WILL + b"\x01", DONT + b"\x01", id="echo"),
    ],
)
def test_other_options_are_refused_and_the_call_goes_on(serve, asked, answer):
    assert answer in serve().call().send(asked + b"\rabc").expect("abc").raw


@pytest.mark.parametrize(
    ("agree", "withdraw", "answer", "option"),
    [
        *((DO, DONT, WONT, option) for option in (b"\x01", b"\0", b"\x03")),
        *((WILL, WONT, DONT, option) for option in (b"\0", TTYPE, NAWS)),
    ],
)
def test_turning_an_option_off_is_answered_once(serve, agree, withdraw, answer, option):
    server = serve()
    caller = server.call().send(agree + option + (withdraw + option) * 2 + b"\rabc").expect("abc")
    assert caller.raw.count(answer + option) == 1
    # A refusal of the door's own offer is itself an answer, and answering it could start a loop.
    assert answer + option not in server.call().send(withdraw + option + b"\rabc").expect("abc").raw


@pytest.mark.parametrize(
    "noise",
    [
        pytest.param(b"\x16", id="like TLS"),
        pytest.param(sub(b"\x56", b""), id="mccp2 marker"),
        pytest.param(sub(b"\x57", b""), id="mccp3 marker"),
        pytest.param(sub(b"\xc8", b"Auth.Request x") * 50, id="atcp"),
        pytest.param(sub(b"", b"") + sub(TTYPE, b"") + sub(TTYPE, b"\x01"), id="empty"),
        pytest.param(sub(TTYPE, b"\0\xe9"), id="name not ascii"),
        pytest.param(sub(NAWS, b"\0") + sub(NAWS, b"\0P\0\x18\0"), id="size malformed"),
        pytest.param(sub(NAWS, b"\0\0\0\0"), id="size zero"),
        pytest.param(sub(NAWS, b"\xff" * 8), id="size 65535"),
        pytest.param(sub(NAWS, b"\0\xff\0q"), id="width 255 not doubled"),
        pytest.param(sub(NAWS, b"\0P\0\xff"), id="height 255 not doubled"),
    ],
)
def test_noise_is_not_taken_for_keys_and_costs_none(serve, noise):
    caller = serve().call().send(noise + b"\rabc").expect("abc")
    assert "Handle" in next(line for line in caller.emulator.lines if "abc" in line)


def test_compressed_input_is_never_inflated(serve):
    server = serve()
    caller = server.call().send(b"\r" + sub(b"\x57", b"") + zlib.compress(b"x" * 1000))
    assert "xx" not in caller.send(b"\x08" * 30 + b"abc").expect("abc").text
    assert b"xx" not in caller.raw


def test_the_terminal_is_named_and_measured_however_its_answers_are_split(serve):
    server = serve()
    caller = server.call().expect("to begin")
    line = next(iter(server.server.runtime.call_enders)).__self__._line
    for byte in WILL + TTYPE + sub(TTYPE, b"\0Odd\x1b[2J\n") + sub(NAWS, b"\0\x84\0\x32"):
        server.loop.call_soon_threadsafe(line.receive, bytes([byte]))
    caller.until(lambda: sub(TTYPE, b"\x01") in caller.raw).close()
    server.logs("terminal='odd[2j  cp437 132x50'")


def test_a_small_window_is_told_and_a_resize_repaints(serve):
    caller = serve().call().send(sub(NAWS, b"\0\x28\0\x0a")).expect("40x10")
    assert "too small" not in caller.send(sub(NAWS, b"\0P\0\x18")).expect("to begin").text


@pytest.mark.parametrize("filling", [b"x", b"\xff\xff", b"\xff\xfa"])
def test_an_endless_subnegotiation_ends_the_call(serve, filling):
    assert (
        "Too much input" in serve().call().send(b"\xff\xfa\x18" + filling * 200).to_the_end().text
    )


@pytest.mark.parametrize("flood", [b"x", b"\xff\xf1", DO + b"\x63", sub(NAWS, b"\0")])
def test_a_flood_ends_the_call(serve, flood):
    server = serve()
    assert "Too much input" in server.call().send(flood * 6000).to_the_end().text
    server.logs("ended='too much input'")


def test_commands_from_a_caller_who_has_gone_do_not_fill_the_log(serve):
    server = serve()
    server.call().expect("to begin").send((DO + b"\x63") * 1000).reset()
    server.logs("ended='hung up'")
    assert server.log.count("\n") == 2  # The call began, and it ended.


@pytest.mark.parametrize(
    ("listener", "greeting"),
    [(0, b""), (1, b""), (1, b"\0"), (1, b"\0\0Ann\0ansi\0")],
    ids=["telnet", "rlogin", "rlogin greeting", "rlogin call"],
)
def test_arbitrary_bytes_never_crash_a_listener(serve, listener, greeting):
    server = serve(boards=(Board("A", ("127.0.0.1",)),))

    @settings(
        derandomize=True,
        deadline=None,
        database=None,
        max_examples=30,
        suppress_health_check=list(HealthCheck),
    )
    @given(ANYTHING)
    def throw(data):
        server.call(listener=listener).send(greeting + data).socket.shutdown(1)

    throw()
    assert "Guest" in server.call().as_guest().text
    eventually(lambda: server.calls == 1)
    assert "Traceback" not in server.log
