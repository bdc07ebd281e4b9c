"""`rampdoor serve` as a process, and real telnet clients."""

import shutil
import signal
import socket
import termios

import pytest

from tests.door.lines.host import RESTORED, finish, first_roll, within
from tests.door.processes import Client, Server, Terminal


def test_under_nohup_only_sigterm_stops_it_and_callers_are_told_and_saved(host):
    def nohup():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    server = host.own(Server(host.data, "--game", "dice", preexec_fn=nohup))
    server.process.send_signal(signal.SIGHUP)
    player, idler = host.own(Client(server.port)), host.own(Client(server.port))
    first_roll(player.send("Alice\rsecret\rsecret\r"))
    idler.expect("Handle")
    with within(5):
        server.process.terminate()
        assert finish(server.process) == (0, b"")
    assert "Your game will be waiting" in player.to_the_end().text
    for caller in (player, idler):
        assert "shutting down" in caller.to_the_end().text and caller.raw.endswith(RESTORED)
    assert host.suspended() == ["0:r "]
    assert host.log.count("ended='stopped'") == 2 and "games='dice 0 unfinished'" in host.log


def test_an_ipv6_address_is_told_apart_from_its_port(serve):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    server = serve(host="::1").server
    assert server.listening == [f"Listening for telnet on [::1]:{server.ports[0]}"]


def test_stopping_with_the_store_locked_keeps_the_game(serve, host, monkeypatch):
    monkeypatch.setattr("door.lines.server._SAVING_SECONDS", 0.05)
    server = serve()
    player = server.call().sign_up("Alice").send("d\r").expect("Press Space")
    with host.store_locked():
        player.send(" ").expect("One moment")
        server.stop()
        assert list((host.data / "unsaved").glob("*.json"))
    assert host.suspended() == ["0:r "]


@pytest.mark.parametrize(
    "command",
    ["telnet 127.0.0.1 {}", "plink -telnet -P {} 127.0.0.1", "busybox telnet 127.0.0.1 {}"],
    ids=["telnet", "plink", "busybox"],
)
def test_a_real_client_plays_a_game(serve, host, command):
    if not shutil.which(program := command.split()[0]):
        pytest.skip(f"{program} is not installed")
    words = command.format(serve().server.ports[0]).split()
    client = host.own(Terminal(words, controlling=True, HOME=str(host.folder)))
    client.expect("to begin")
    assert not termios.tcgetattr(client.slave)[3] & (termios.ICANON | termios.ECHO)
    for keys, answer in [
        ("\r", "Handle"),
        ("Alice\r", "New password"),
        ("secret\r", "again"),
        ("secret\r", "Your record"),
        ("d\r", "Round 1"),
    ]:
        client.send(keys).expect(answer)
    assert f" {client.play_dice()} " in host.bulletin
