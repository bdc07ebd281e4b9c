"""The desk over each kind of real line."""

from contextlib import closing

import pytest

from door.board.settings import Board
from door.cli.main import main
from door.lines.ssh import port
from door.lines.ssh.port import open_ssh
from tests.door.features.desk.desks import HOME
from tests.door.lines.ssh.client import SshClient
from tests.door.lines.threaded_server import open_web
from tests.door.lines.web.client import SocketClient
from tests.door.processes import RAMPDOOR, Terminal

ELSEWHERE = {"source": "127.0.0.2"}
PROXIED = {"X_Forwarded_For": "192.0.2.7"}
HTTPS = PROXIED | {"X_Forwarded_Proto": "https"}
TELNET = {"path": "/telnet", "encoding": "cp437"}


def has_desk(caller):
    """The desk has no O, so what comes up shows where that key went."""
    is_listed, before = "desk" in caller.text, len(caller.raw)
    caller.send("!o").until(lambda: HOME in caller.text or "Watchers" in caller.text)
    opens = HOME in caller.text
    assert opens == is_listed == (b"desk" in caller.raw[before:])
    return opens


def sysop(server, *arguments):
    assert main([*arguments, "--data", str(server.data.path)]) == 0


@pytest.mark.parametrize(
    ("kind", "options", "is_private"),
    [
        ("telnet", {}, True),
        ("telnet", ELSEWHERE, False),
        ("ssh", ELSEWHERE, True),
        ("web", {}, True),
        ("web", ELSEWHERE, False),
        ("web", PROXIED, False),
        ("web", {"X_Forwarded_For": "127.0.0.1"}, False),
        ("web", HTTPS, True),
        ("web", ELSEWHERE | HTTPS, False),  # It is no proxy, so that is only its own word.
        ("web", TELNET | PROXIED, False),
        ("web", TELNET | HTTPS, True),
    ],
)
def test_an_account_needs_both_a_grant_and_a_private_line(
    serve, monkeypatch, kind, options, is_private
):
    monkeypatch.setattr(port, "_RSA_BITS", 1024)
    server = serve(also={"telnet": [], "ssh": [open_ssh], "web": [open_web]}[kind])

    def call():
        if kind == "telnet":
            return closing(server.call(**options))
        return closing(
            {"ssh": SshClient, "web": SocketClient}[kind](server.server.ports[-1], **options)
        )

    with call() as caller:
        assert not has_desk(caller.sign_up("Dee"))
    sysop(server, "grant", "Dee")
    with call() as caller:
        caller.expect("to begin").send("\rDee\rsecret\r").expect("Your record").expect("leave")
        assert has_desk(caller) == is_private


@pytest.mark.parametrize("secret", ["hush", ""])
def test_rlogin_needs_a_grant_and_a_secret(serve, secret):
    server = serve(boards=(Board("ONE", ("127.0.0.1",), secret, name_string="second"),))

    def call(name):
        return server.call(listener=1).send(f"\0hush\0{name}\0ansi\0").to_menu().expect("leave")

    assert not has_desk(call("Ann"))
    sysop(server, "grant", "[ONE]Ann")
    assert has_desk(call("Ann")) == bool(secret) and not has_desk(call("Sysop"))


def test_a_door_needs_a_grant_whatever_its_drop_file_says(host):
    fields = host.drop_file.read_bytes().split(b"\r\n")
    fields[9], fields[14] = b"Sysop", b"255"  # The name and the security level.
    host.drop("DOOR.SYS", b"\r\n".join(fields))
    assert not has_desk(host.on_pty().to_menu().expect("leave"))
    sysop_of = ["--data", str(host.data)]
    assert main(["grant", "#1", *sysop_of]) == 0
    caller = host.on_pty().to_menu().expect("leave")
    assert has_desk(caller)
    assert main(["revoke", "#1", *sysop_of]) == 0
    caller.expect("You no longer have the desk")


def test_the_command_opens_it_in_this_terminal(host):
    with closing(Terminal([*RAMPDOOR, "desk", "--data", host.data, "--encoding", "cp437"])) as desk:
        desk.expect(HOME).send("a\rHello, all\r").expect("Announce it?").send("\r")
        desk.expect("Announced").send("\r").expect("Find").send("\x1b").expect(HOME).send("q")
        assert desk.process.wait(10) == 0
    assert "Hello, all" in (host.data / "bulletins/news.txt").read_text()
    assert "line=desk did='announce Hello, all'" in host.log and not host.sql(
        "SELECT * FROM players"
    )


def test_the_longest_announcement_pasted_into_the_page_is_within_the_input_limit(serve, host):
    server, text = serve(also=[open_web]), "語" * 140 + "ж" * 140
    with closing(SocketClient(server.server.ports[-1]).sign_up("Dee")) as caller:
        sysop(server, "grant", "Dee")
        caller.send("!").expect(HOME).send("a\r").expect("Up to 280").send(text).send("\r")
        caller.expect("Announce it?").send("\r").expect("Announced")
    assert host.sql("SELECT text FROM announcements") == [(text,)]
