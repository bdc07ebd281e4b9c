"""A key counts only if it is what authenticated the caller."""

import asyncssh
import pytest

from door.lines.ssh.callbacks import Authentication
from tests.door.lines.ssh.client import new_key


@pytest.fixture
def anns_key():
    return new_key()


@pytest.fixture
def server(serve_ssh, anns_key):
    server = serve_ssh()
    caller = server.ssh(keys=[anns_key]).expect("to begin").send("\rAnn\rsecret\rsecret\r")
    caller.expect(anns_key.get_fingerprint()).send("y").expect("Your key is remembered")
    return server


def public_half_of(key):
    """A client with this offers the key, and is told that it will do, but signs with another."""
    (pair,) = asyncssh.load_keypairs([new_key()])
    pair.public_data = key.public_data
    return pair


def test_a_proved_key_signs_in_under_any_user_name(server, anns_key):
    server.ssh(keys=[anns_key, new_key()], username="other").to_menu().expect("in as Ann")
    server.logs("key sign-in: player='Ann' node=- line=ssh:127.0.0.1")


@pytest.mark.parametrize("then", ["keyboard-interactive", "password"])
def test_a_key_that_was_only_offered_counts_for_nothing(server, anns_key, then):
    caller = server.ssh(
        keys=[public_half_of(anns_key)], preferred_auth=f"publickey,{then}", password="x"
    )
    caller.expect("to begin").send("\r").expect("Handle")
    # Nor can somebody else's key be claimed for another account.
    caller.send("Bob\rsecret\rsecret\r").expect("Your record")


def test_the_key_that_was_proved_counts_and_not_one_offered_before_it(server, anns_key):
    own = new_key()
    caller = server.ssh(keys=[public_half_of(anns_key), own]).expect("to begin")
    caller.send("\rBob\rsecret\rsecret\r").expect(own.get_fingerprint())


def test_changing_to_the_user_name_that_needs_no_method_drops_an_offered_key(server, anns_key):
    class ChangesName(asyncssh.SSHClient):
        def connection_made(self, conn):
            self.connection = conn

        def password_auth_requested(self):
            self.connection._username = "nokey"
            return "x"

    caller = server.ssh(
        keys=[public_half_of(anns_key)],
        preferred_auth="publickey,password",
        client_factory=ChangesName,
        password=None,
    )
    caller.expect("to begin").send("\r").expect("Handle")


def test_the_user_name_nokey_reaches_another_account(server, anns_key):
    server.ssh(keys=[anns_key], username="nokey").sign_up("Bob")


def test_new_user_names_do_not_begin_signing_in_again(serve_ssh, anns_key, monkeypatch):
    """asyncssh reads its options again at each beginning, which is slow."""
    names = []

    class ChangesName(asyncssh.SSHClient):
        def connection_made(self, conn):
            self.connection = conn

        def public_key_auth_requested(self):
            self.connection._username += "x"
            return public_half_of(anns_key)

    monkeypatch.setattr(Authentication, "begin_auth", lambda _, name: names.append(name) or True)
    with pytest.raises(asyncssh.Error):
        serve_ssh().ssh(preferred_auth="publickey", client_factory=ChangesName)
    assert len(names) == 1


@pytest.mark.parametrize("password", [b"Ren\x82", "\N{GAME DIE}".encode()])
def test_any_bytes_will_do_for_the_ssh_password(serve_ssh, password):
    class SendsBytes(asyncssh.SSHClient):
        def password_auth_requested(self):
            return password

    options = {"preferred_auth": "password", "client_factory": SendsBytes, "password": None}
    serve_ssh().ssh(**options).expect("to begin")
