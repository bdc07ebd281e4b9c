"""`serve --dropfile`: the server behind a BBS."""

import socket
from ipaddress import ip_address
from types import SimpleNamespace

import pytest

from door.board.settings import Settings
from door.lines.listener import CallRefused
from door.lines.server import Node
from door.session.call_info import CallInfo
from tests.door.lines.threaded_server import eventually
from tests.dropfiles.files import PASSWORD, door_sys


def test_each_call_reads_the_file_afresh_and_a_node_holds_one(serve, host):
    server = serve(drop_file=host.drop("DOOR.SYS", door_sys(handle="Ann", minutes=42)))
    first = server.call().to_menu().expect("Ann").expect("Time left 42 min")
    host.drop("DOOR.SYS", door_sys(length=31, name="Bob Brown"))
    assert "This node is busy" in server.call().to_the_end().text
    first.send("q\r").to_the_end()
    server.call().to_menu().expect("Bob Brown").reset()
    server.logs("call: player='Bob Brown' node=2 ")
    server.call().expect("to begin")


@pytest.mark.parametrize("content", [None, b"", door_sys(minutes=PASSWORD)], ids=range(3))
def test_a_bad_file_refuses_that_call_only(serve, host, content):
    path = host.folder / "BAD.SYS" if content is None else host.drop("BAD.SYS", content)
    server = serve(drop_file=path)
    refused = server.call().to_the_end()
    assert "cannot read your drop file" in refused.text and "BAD.SYS" not in refused.text
    assert "BAD.SYS" in server.log and PASSWORD not in server.log
    path.write_bytes(door_sys())
    server.call().expect("Tester")


def test_each_node_has_its_own_file_and_the_next_port(serve, host):
    for number, name in enumerate(["Ann", "Bob"], 1):
        host.drop(f"{number}.sys", door_sys(handle=name, node=number))
    port = eventually(_two_free_ports)
    server = serve(drop_file=host.folder / "{node}.sys", nodes=2, port=port)
    assert server.server.ports == [port, port + 1]
    server.call(listener=1).expect("Bob")
    server.call(listener=0).expect("Ann")


def _two_free_ports():
    with socket.socket() as first, socket.socket() as second:
        first.bind(("127.0.0.1", 0))
        port = first.getsockname()[1]
        try:
            second.bind(("127.0.0.1", port + 1))
        except OSError:
            return None
    return port


def test_only_this_machine_and_the_allowed_become_the_caller(host, board):
    def greet(address):
        node = Node(1, str(host.drop_file), lambda: CallInfo("telnet"))
        settings = Settings(allow=("192.0.2.0/30",))
        line = SimpleNamespace(address=ip_address(address), on_close=[], settings=settings)
        line.runtime = SimpleNamespace(folder=board.data)
        return node.greet(line)

    assert greet("192.0.2.1").identity.name == greet("::1").identity.name == "Tester"
    with pytest.raises(CallRefused, match="only from its own BBS"):
        greet("192.0.2.4")
