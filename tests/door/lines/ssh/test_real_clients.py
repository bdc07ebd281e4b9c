"""Calls from OpenSSH's own client and from PuTTY's plink."""

import os
import shutil
import signal
import subprocess
from contextlib import closing

import pytest

from door.features.scores.export import all_scores
from door.store.database import Store
from tests.door.lines.ssh.client import new_key, openssh, plink
from tests.door.lines.threaded_server import eventually
from tests.door.processes import Client, Pipes, Server, Terminal, start, stop


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"{' and '.join(missing)} is not installed")


def command_for(program, server, home):
    if program == "ssh":
        return {"command": openssh(server.port)}
    fingerprint = next(line for line in server.server.advice if "ED25519" in line).split()[-1]
    return {"command": plink(server.port, fingerprint), "HOME": str(home)}


def key_file(path):
    new_key().write_private_key(path)
    path.chmod(0o600)
    return path


both = pytest.mark.parametrize(
    "program", [pytest.param(p, marks=needs(p)) for p in ("ssh", "plink")]
)


@both
def test_a_whole_game_with_no_key_and_no_ssh_password(serve_ssh, program, tmp_path):
    server = serve_ssh()
    how = command_for(program, server, tmp_path)
    with closing(Terminal(**how, controlling=True, TERM="xterm")) as caller:
        Client.sign_up(caller, "Ann")
        score = caller.send("d\r").play_dice()
        caller.send("\r").expect("Your record").send("q").expect("Thanks").send("\r")
        assert caller.wait() == 0
        assert b"isconnect" not in caller.process.stderr.read()
    store = Store(server.data.store.path)  # The server's own is for its thread alone.
    with closing(store), closing(all_scores(store)) as scores:
        assert [(row.player, row.score) for row in scores] == [("Ann", score)]
    server.logs("line=ssh:127.0.0.1 terminal='xterm cp437 80x24'")


@both
def test_a_refused_caller_is_shown_why(serve_ssh, program, tmp_path):
    server = serve_ssh(banned_addresses=("127.0.0.1",))
    with closing(Pipes(**command_for(program, server, tmp_path))) as caller:
        assert caller.process.wait(10) != 0
        assert b"The sysop has banned calls from your address." in caller.process.stderr.read()


@needs("ssh", "ssh-agent", "ssh-add")
def test_an_agent_with_many_keys_signs_in_by_its_first(serve_ssh, tmp_path_factory):
    server, folder = serve_ssh(), tmp_path_factory.mktemp("agent")
    agent = start(["ssh-agent", "-D", "-a", folder / "s"], stdout=subprocess.PIPE)
    try:
        eventually((folder / "s").exists)
        keys = [key_file(folder / str(number)) for number in range(10)]
        adding = start(["ssh-add", *keys], SSH_AUTH_SOCK=str(folder / "s"))
        adding.communicate(timeout=10)
        command = openssh(server.port, "-tt", "-o", f"IdentityAgent={folder / 's'}")
        with closing(Pipes(command, TERM="xterm")) as caller:
            caller.expect("to begin").send("\rAnn\rsecret\rsecret\r").expect("Remember this key?")
            caller.send("y").expect("Your key is remembered")
        with closing(Pipes(command, TERM="xterm")) as caller:
            caller.to_menu().expect("signed you in as Ann")
    finally:
        stop(agent)


@needs("ssh")
@pytest.mark.parametrize("old_ciphers", [False, True])
def test_a_client_that_takes_only_ecdsa_host_keys_connects(serve_ssh, old_ciphers):
    server = serve_ssh(ssh_old_ciphers=old_ciphers)
    command = openssh(server.port, "-T", "-v", "-o", "HostKeyAlgorithms=ecdsa-sha2-nistp256")
    with closing(Pipes(command)) as caller:
        out, seen = caller.process.communicate(b"\n\n", timeout=10)
    printed = next(line for line in server.server.advice if " ECDSA host key " in line)
    assert b"High scores" in out and printed.split()[-1].encode() in seen


@needs("ssh")
@pytest.mark.parametrize("user", [os.fsdecode(b"Ren\x82"), "Ann\N{GAME DIE}"], ids=ascii)
def test_a_key_is_proved_under_a_user_name_of_any_bytes(serve_ssh, tmp_path, user):
    key = key_file(tmp_path / "key")
    with closing(
        Pipes(openssh(serve_ssh().port, "-tt", "-i", key, user=user), TERM="xterm")
    ) as caller:
        caller.expect("to begin").send("\rAnn\rsecret\rsecret\r").expect("Remember this key?")


@needs("ssh")
def test_with_no_pty_it_is_plain_text_and_the_end_of_input_hangs_up(serve_ssh):
    server = serve_ssh()
    with closing(Pipes(openssh(server.port, "-T"))) as caller:
        out, _ = caller.process.communicate(b"\n\n", timeout=10)
        assert b"High scores" in out and b"\x1b" not in out
        assert caller.process.returncode == 0


@needs("ssh")
def test_serve_prints_how_to_call_and_says_goodbye_when_stopped(tmp_path, host_key_folder):
    data = shutil.copytree(host_key_folder, tmp_path / "data")
    with closing(Server(data, "--ssh-port", 0)) as server:
        with closing(Pipes(openssh(server.ports[1], "-tt", "-v"), TERM="xterm")) as caller:
            caller.as_guest()
            server.process.send_signal(signal.SIGTERM)
            assert "shutting down" in caller.to_the_end().text
            assert caller.process.wait(10) == 1
            seen = caller.process.stderr.read().decode()
        printed = server.process.stdout.read().decode()
        assert server.process.wait(10) == 0 and server.process.stderr.read() == b""
    assert f"SSH:     ssh -p {server.ports[1]} 127.0.0.1\n" in printed
    assert printed.split("ED25519 host key ")[1].split()[0] in seen
    log = (data / "rampdoor.log").read_text()
    assert "Warning" not in log and "conn=" not in log
