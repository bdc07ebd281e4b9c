"""What an SSH caller may do, and the limits that they meet."""

import asyncio
import gc
import struct
import weakref

import asyncssh
import pytest
from asyncssh.constants import MSG_IGNORE, MSG_KEXINIT

from door.session.endings import SLOW_SIGN_IN
from door.terminal.display import MOUSE_OFF, MOUSE_ON
from tests.door.lines.ssh.client import connect, run
from tests.door.lines.threaded_server import eventually

REPAINT = "\x0c"


def driver_of(server):
    (driver,) = eventually(lambda: list(server.server.runtime.listed_calls))
    return driver


def on_server(server, action, *arguments):
    async def call():
        return action(*arguments)

    return server._run(call())


def paint(server, driver, times):
    """Make the server paint whole screens, with nothing sent by the caller."""
    for _ in range(times):
        on_server(server, driver.receive, REPAINT.encode())


def let_time_pass(server, driver, seconds):
    driver._began -= seconds
    on_server(server, driver.receive)


@pytest.mark.parametrize(
    "options",
    [
        {"username": "root"},
        {"username": "Zoë [x]", "preferred_auth": "password", "password": "anything"},
        {"username": "nokey", "preferred_auth": "none"},
    ],
    ids=["no key", "only a password", "no method"],
)
def test_everybody_meets_our_own_sign_in(serve_ssh, options):
    caller = serve_ssh().ssh(**options).expect("to begin").send("\r").expect("Handle")
    assert "private" not in caller.send("Ann\r").expect("New password").text


def test_the_terminal_is_followed(serve_ssh):
    server = serve_ssh()
    caller = server.ssh(shell={"term_size": (0, 0)}).as_guest()
    caller.do(caller.channel.change_terminal_size, 40, 12)
    caller.expect("40x12")
    caller.do(caller.channel.change_terminal_size, 100, 30)
    caller.expect("Your record")
    dumb = server.ssh(shell={"term_type": "dumb"}).expect("Press Enter to begin")
    assert b"\x1b" not in dumb.raw


@pytest.mark.parametrize("how", ["ctrl-c", "hung up"])
def test_leaving_in_mid_game_suspends_it(serve_ssh, how):
    server = serve_ssh()
    caller = server.ssh().sign_up("Ann").send("d\r").expect("Press Space").send(" ")
    roll = caller.until(lambda: caller.emulator.number_after("Roll")).emulator.number_after("Roll")
    if how == "ctrl-c":
        assert "Your game will be waiting" in caller.send("\x03").to_the_end().text
        assert caller.channel.get_exit_status() == 0
    else:
        caller.do(caller.connection.abort)
    server.logs(f"ended='{how}'")
    again = server.call().expect("to begin").send("\rAnn\rsecret\r\r")
    again.expect(f"Roll {roll}")


@pytest.mark.parametrize(
    "leave",
    [
        lambda server, caller: caller.send("\x03"),
        lambda server, caller: caller.do(caller.channel.write_eof),
        lambda server, caller: caller.send("x" * 5000),
        lambda server, caller: let_time_pass(server, driver_of(server), 301),
        lambda server, caller: server.stop(),
    ],
    ids=["ctrl-c", "end of input", "too much input", "idle", "the server stops"],
)
def test_the_mouse_is_switched_off_on_the_way_out(serve_ssh, leave):
    server = serve_ssh()
    caller = server.ssh().as_guest().send("ou")
    caller.until(lambda: MOUSE_ON in caller.raw)
    leave(server, caller)
    assert MOUSE_OFF in caller.to_the_end().raw.rpartition(MOUSE_ON)[2]


def test_one_shell_is_all_that_is_offered(serve_ssh):
    server = serve_ssh()
    own_port = ("127.0.0.1", server.server.ports[0])
    caller = server.ssh(compression_algs=["zlib@openssh.com", "zlib", "none"]).as_guest()
    connection = caller.connection
    assert connection.get_extra_info("recv_compression") == "none"

    async def ask_for_more():
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.create_session(asyncssh.SSHClientSession)
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection(*own_port)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_port("127.0.0.1", 0, *own_port)
        for request in ({"command": "true"}, {"subsystem": "sftp"}):
            async with await connect(server.port) as other:
                with pytest.raises(asyncssh.ChannelOpenError, match="request failed"):
                    await other.create_session(asyncssh.SSHClientSession, **request)

    run(ask_for_more())
    caller.send("o").expect("Colour marks")


@pytest.mark.parametrize("old", [False, True])
def test_old_ciphers_are_a_setting(serve_ssh, old):
    server = serve_ssh(ssh_old_ciphers=old)
    ancient = {
        "encryption_algs": ["3des-cbc"],
        "kex_algs": ["diffie-hellman-group14-sha1"],
        "mac_algs": ["hmac-sha1"],
        "server_host_key_algs": ["ssh-rsa"],
    }
    if old:
        server.ssh(**ancient).expect("to begin")
        return
    for name, choice in ancient.items():
        with pytest.raises(asyncssh.KeyExchangeFailed):
            run(connect(server.port, **{"encryption_algs": ["aes128-ctr"], name: choice}))
    server.logs("refused: address=127.0.0.1 reason='SSH: No matching encryption")


def test_connections_count_before_any_key_is_exchanged(serve_ssh):
    server = serve_ssh(connections_per_address=2)
    server.call("127.0.0.2").expect("to begin")
    silent = server.call("127.0.0.2", listener=-1).expect("SSH-2.0-Rampdoor")
    with pytest.raises(asyncssh.Error, match="Too many calls from your address"):
        server.ssh("127.0.0.2")
    silent.close()
    eventually(lambda: server.calls == 1)
    server.ssh("127.0.0.2").expect("to begin")


def test_a_client_that_starts_no_shell_is_dropped(serve_ssh):
    server = serve_ssh(sign_in_seconds=0.15)
    silent, signed_in = server.call(listener=-1), run(connect(server.port))
    assert SLOW_SIGN_IN.told.encode() in silent.to_the_end().raw
    run(signed_in.wait_closed())
    assert server.log.count("reason='slow sign-in'") == 2


def test_stopping_closes_a_connection_with_no_shell_yet(serve_ssh):
    server = serve_ssh()
    connection = run(connect(server.port))
    server.stop()
    run(connection.wait_closed())


def test_a_caller_who_does_not_speak_ssh_is_logged_and_closed(serve_ssh):
    server = serve_ssh()
    server.call(listener=-1).send("GET / HTTP/1.0\r\n\r\n").to_the_end()
    server.logs("reason='SSH: Unsupported SSH version'")


def test_typing_has_the_same_limit_as_on_telnet(serve_ssh):
    caller = serve_ssh(input_bytes_per_second=64).ssh().as_guest()
    assert "Too much input" in caller.send("x" * 300).to_the_end().text


def test_window_changes_count_as_typing(serve_ssh):
    server = serve_ssh(input_bytes_per_second=64)
    caller = server.ssh().expect("to begin")
    resize = caller.channel.change_terminal_size
    caller.do(lambda: [resize(40, 10 + number % 2) for number in range(50)])
    server.logs("ended='too much input'")


def test_packets_that_carry_no_keys_are_limited_too(serve_ssh):
    caller = serve_ssh().ssh().as_guest()
    junk = struct.pack(">I", 20_000) + bytes(20_000)
    for _ in range(7):
        caller.do(caller.connection.send_packet, MSG_IGNORE, junk)
    assert "Too much input" in caller.to_the_end().text


def test_new_keys_may_be_exchanged_but_not_without_end(serve_ssh):
    server = serve_ssh()
    caller = server.ssh().as_guest()

    async def exchange_keys(times):
        for _ in range(times):
            # asyncssh has no public way to ask for this at a given moment.
            caller.connection._send_kexinit()
            caller.connection._kexinit_sent = True
            while not caller.connection._kex_complete or caller.connection._kexinit_received:
                if "too much input" in server.log:
                    return
                await asyncio.sleep(0.001)

    run(exchange_keys(3))
    caller.send("o").expect("Colour marks")
    run(exchange_keys(30))
    server.logs("ended='too much input'")


def test_a_full_socket_skips_frames_and_then_ends_the_call(serve_ssh):
    server = serve_ssh()
    caller = server.ssh(shell={"window": 2**31}).as_guest()
    driver = driver_of(server)
    caller.do(caller.connection._transport.pause_reading)
    transport = driver._line.transport

    def is_dropped():
        paint(server, driver, 20)
        assert on_server(server, transport.get_write_buffer_size) < 8192
        if driver._give_up_at:
            let_time_pass(server, driver, 61)
        return "ended='not reading'" in server.log

    eventually(is_dropped)


@pytest.mark.parametrize("comes_back", [True, False])
def test_a_spent_window_skips_frames_until_the_client_reads(serve_ssh, comes_back):
    server = serve_ssh()
    caller = server.ssh(shell={"window": 4096}).as_guest()
    driver = driver_of(server)
    caller.do(caller.channel.pause_reading)
    paint(server, driver, 30)
    assert 0 < driver._line._channel.get_write_buffer_size() < 8192
    if comes_back:
        caller.send("o").do(caller.channel.resume_reading)
        caller.expect("Colour marks")
    else:
        let_time_pass(server, driver, 61)
        server.logs("ended='not reading'")


def test_last_words_wait_for_a_spent_window(serve_ssh):
    server = serve_ssh()
    caller = server.ssh(shell={"window": 4096}).as_guest()
    caller.do(caller.channel.pause_reading)
    paint(server, driver_of(server), 5)
    server.stop()
    caller.do(caller.channel.resume_reading)
    assert "shutting down" in caller.to_the_end().text


def test_frames_do_not_pile_up_behind_an_unfinished_key_exchange(serve_ssh):
    server = serve_ssh()
    caller = server.ssh().as_guest()
    driver, connection = driver_of(server), caller.connection
    caller.do(connection._transport.pause_reading)
    caller.do(connection.send_packet, MSG_KEXINIT, connection._client_kexinit[1:])
    eventually(lambda: paint(server, driver, 10) or "ended='not reading'" in server.log)


def test_nothing_of_a_call_stays_in_memory(serve_ssh, request):
    gc.disable()
    request.addfinalizer(gc.enable)
    server = serve_ssh()
    caller = server.ssh().as_guest()
    line = driver_of(server)._line
    ours = [weakref.ref(line), weakref.ref(line.driver)]
    connection = weakref.ref(line._connection)
    del line
    caller.close()
    eventually(lambda: not any(part() for part in ours))
    on_server(server, gc.collect)  # asyncssh's connection refers to itself.
    assert connection() is None
