"""One caller cannot spoil the server for the others."""

import gc
import threading
import weakref
from collections import deque
from contextlib import suppress

import pytest

from door.features.menu.screen import Menu
from door.lines import listener
from door.lines import server as server_module
from door.lines.addresses import address_group, parse_address
from door.lines.server import Node
from door.session import driver
from door.session.jobs import Jobs
from tests.door.lines.threaded_server import eventually
from tests.door.processes import Client


def test_connections_are_limited_in_all(serve):
    server = serve(connections=2)
    first, _ = (server.call(f"127.0.0.{n}").expect("to begin") for n in (1, 2))
    assert "All lines are busy" in server.call("127.0.0.3").to_the_end().text
    first.reset()
    eventually(lambda: server.calls == 1)
    server.call("127.0.0.3").expect("to begin")


def test_connections_are_limited_by_address_except_from_a_gateway(serve):
    server = serve(connections_per_address=1)
    for source in ("127.0.0.2", "127.0.0.3", "127.0.0.1", "127.0.0.1"):
        server.call(source).expect("to begin")
    assert "Too many calls from your address" in server.call("127.0.0.2").to_the_end().text
    server.logs("refused: address=127.0.0.2")


def test_an_address_group_is_one_ipv4_address_or_an_ipv6_network():
    def of(text):
        return address_group(parse_address(text))

    assert of("::ffff:127.0.0.2") == of("127.0.0.2") != of("127.0.0.3")
    assert of("2001:db8::1") == of("2001:db8::2%eth0") != of("2001:db8:0:1::1")


def test_refusals_do_not_push_the_calls_out_of_the_log(serve):
    server = serve(connections=1)
    server.call().expect("to begin")
    for _ in range(40):
        server.call().to_the_end()
    assert server.log.count("refused:") == 30


def test_calling_again_does_not_reset_wrong_passwords(serve):
    server = serve(wrong_passwords_per_hour=1)
    server.call().sign_up("Alice")
    server.call("127.0.0.2").send("\rAlice\rguess\r").expect("wrong password").close()
    assert "Too many wrong" in server.call("127.0.0.2").send("\rAlice\rsecret\r").to_the_end().text
    server.call("127.0.0.3").send("\rAlice\rsecret\r").expect("Your record")


def test_a_burst_within_the_input_rate_is_taken(serve):
    caller = serve(input_bytes_per_second=64).call().send(b"\r" + b"\x08" * 200 + b"abc")
    assert "Too much input" in caller.expect("abc").send(b"\x08" * 200).to_the_end().text


def backed_up(server):
    """A caller who asks for repaints and reads none, until the server has to hold its frames."""
    caller = server.call(receive_buffer=1024).send("\r\r")
    (end,) = eventually(lambda: list(server.server.runtime.call_enders))
    line = end.__self__._line
    samples = deque([False], 12)  # the kernel takes a moment to show that it is really full
    eventually(lambda: samples.append(caller.send("\x0c") and line._backed_up) or all(samples))
    return caller, line


def test_a_slow_reader_is_sent_the_newest_screen_and_no_queue(serve):
    caller, line = backed_up(serve())
    for key in "\x0c" * 50 + "d":
        caller.send(key)
    assert line.transport.get_write_buffer_size() < 8000
    assert len(caller.expect("how to play").raw) < 30_000


def test_a_client_that_never_reads_is_dropped_and_its_descriptor_closed(serve, monkeypatch):
    monkeypatch.setattr(listener, "_CLOSING_SECONDS", 0.1)
    server = serve(stalled_seconds=0.3)
    caller, line = backed_up(server)
    eventually(lambda: caller.send("\x0c") and "ended='not reading'" in server.log)
    eventually(lambda: line.transport.get_extra_info("socket").fileno() == -1)


def test_replies_that_are_never_read_do_not_pile_up(serve):
    server = serve(input_bytes_per_second=10**7, unsent_bytes=2000)
    caller = server.call(receive_buffer=1024)
    with suppress(OSError):
        caller.send(b"\xff\xfd\x63" * 10_000)
    server.logs("ended='not reading'")


def test_a_hang_up_while_backed_up_ends_the_call(serve):
    server = serve()
    backed_up(server)[0].reset()
    server.logs("ended='hung up'")
    assert server.calls == 0


def test_a_slow_reader_gets_the_last_bytes_after_closing_its_side(serve, monkeypatch):
    monkeypatch.setattr(listener, "_CLOSING_SECONDS", 0)
    server = serve()
    caller, _ = backed_up(server)
    caller.socket.shutdown(1)
    server.logs("ended='hung up'")
    assert caller.to_the_end().raw.endswith(b"\x1b[?25h")


@pytest.mark.parametrize(
    "flood",
    [b"\x0c", b"\xff\xfd\x63", b"\xff\xfa\x18\0x\xff\xf0", b"?q", b"oq", b"hq", b"dq", b"r\rqy\r"],
    ids=repr,
)
def test_a_burst_within_the_limits_holds_the_others_up_for_under_50_ms(serve, flood):
    server = serve()
    caller = server.call().as_guest().send(flood * 2 + b"\r\x0c")
    caller.until(lambda: caller.send(b"\xff\xfd\x64") and b"\xff\xfc\x64" in caller.raw)
    server.loop.longest_turn = 0
    caller.send(flood * (2000 // len(flood)) + b"\xff\xfd\x65")
    caller.until(lambda: b"\xff\xfc\x65" in caller.raw)
    server.call().expect("to begin")
    assert server.loop.longest_turn < 0.05


def test_a_crowd_that_connects_at_once_is_let_in_a_few_at_a_time(serve):
    server, gathered = serve(), threading.Event()
    server.call().expect("to begin")
    server.loop.call_soon_threadsafe(gathered.wait, 5)
    crowd = [server.call() for _ in range(150)]
    server.loop.longest_turn = 0
    gathered.set()
    assert all(caller.read(5) for caller in crowd)
    assert server.loop.longest_turn < 0.05


def test_a_line_that_lingers_after_its_call_still_counts(serve):
    server = serve(connections=1)
    server.call().send("\r\rq\r").to_the_end()
    assert "All lines are busy" in server.call().to_the_end().text


@pytest.mark.parametrize("leave", [Client.close, Client.reset])
def test_a_closed_call_is_freed_without_a_collection(serve, request, leave):
    gc.disable()
    request.addfinalizer(gc.enable)
    server = serve()
    caller = server.call().as_guest().send("r\r").expect("Target")
    call = next(iter(server.server.runtime.call_enders)).__self__
    parts = [weakref.ref(part) for part in (call, call.call, call._line._telnet)]
    del call
    leave(caller)
    assert eventually(lambda: not any(part() for part in parts))


def test_answers_that_come_together_cost_one_frame(serve, monkeypatch):
    server, frames = serve(), []
    caller = server.call().sign_up("Alice")
    draw = Menu.draw
    monkeypatch.setattr(Menu, "draw", lambda menu: frames.append(menu) or draw(menu))
    caller.send("s" * 501).expect("sound is on").send("h").expect("All time")
    assert len(frames) < 100


def crash(*_):
    raise ZeroDivisionError


@pytest.mark.parametrize(
    ("owner", "name"),
    [(Menu, "press"), (Menu, "draw"), (Jobs, "finish"), (driver.Driver, "resize")],
    ids=["key", "frame", "answer", "line"],
)
def test_a_crash_is_logged_and_ends_that_call_only(serve, monkeypatch, caplog, owner, name):
    server = serve()
    unlucky, other = server.call().as_guest(), server.call().as_guest()
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, crash)
        keys = b"\x0c" if name == "draw" else b"h\xff\xfa\x1f\0P\0\x18\xff\xf0"
        unlucky.send(keys).to_the_end()
    server.logs("ended='crashed'")
    assert "ZeroDivisionError" in server.log and b"ZeroDivision" not in unlucky.raw
    assert unlucky.raw.endswith(b"\x1b[?25h")
    other.send("d\r").expect("Round 1 of 5")
    caplog.clear()


def test_a_crash_before_the_first_screen_does_not_keep_the_line(serve, monkeypatch, caplog):
    monkeypatch.setattr(Node, "greet", crash)
    server = serve(drop_file="DOOR.SYS")
    assert "something went wrong" in server.call().to_the_end().text
    assert "ZeroDivisionError" in server.log
    caplog.clear()


def test_what_closed_connections_leave_behind_is_collected_as_others_come(serve, monkeypatch):
    monkeypatch.setattr(server_module, "_CONNECTIONS_BETWEEN_SWEEPS", 2)
    server = serve()
    caller = server.call().expect("to begin")
    (transport,) = [
        weakref.ref(e.__self__._line.transport) for e in server.server.runtime.call_enders
    ]
    gc.collect()  # It is now among the old objects, which are seldom looked at.
    caller.reset()
    eventually(lambda: transport() is None or transport().get_protocol() is None)
    server.call().expect("to begin")
    assert transport() is None
