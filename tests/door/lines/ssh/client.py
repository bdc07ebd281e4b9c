"""Blocking SSH callers: one made of asyncssh, and the commands for OpenSSH's client and plink."""

import asyncio
import os
import socket
import threading
from functools import cache

import asyncssh

from tests.door.processes import Client, Wire


@cache
def _client_loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def run(coroutine):
    """Run this on the one thread that all the clients share."""
    return asyncio.run_coroutine_threadsafe(coroutine, _client_loop()).result(10)


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


async def connect(port, source="127.0.0.1", keys=(), **options):
    """It uses no file and no agent of the user who runs the tests."""
    # Unless it has a password, asyncssh tries no method but keys.
    options = {"username": "anyone", "password": "", "client_keys": list(keys) or None, **options}
    return await asyncssh.connect(
        "127.0.0.1",
        port,
        local_addr=(source, 0),
        config=None,
        known_hosts=None,
        agent_path=None,
        gss_host=None,
        x509_trusted_certs=None,
        **options,
    )


class _Screen(asyncssh.SSHClientSession):
    """Passes the shell's output to a socket, which a `Wire` can wait on."""

    def __init__(self, transport):
        self._transport = transport

    def data_received(self, data, datatype):
        if not self._transport.is_closing():
            self._transport.write(data)

    def connection_lost(self, exc):
        self._transport.close()


class SshClient(Wire):
    """Used like `Client`. `shell` has options for the channel, and the rest go to `connect`."""

    sign_up = Client.sign_up

    def __init__(self, port, source="127.0.0.1", emulator=None, shell=None, **options):
        self.connection = run(connect(port, source, **options))
        self._output, theirs = socket.socketpair()
        super().__init__(self._output.fileno(), emulator=emulator)
        shell = {"term_type": "ansi", "term_size": (80, 24), **(shell or {})}
        self.channel = run(self._open_shell(theirs, shell))

    async def _open_shell(self, output, options):
        transport, _ = await _client_loop().create_connection(asyncio.Protocol, sock=output)
        channel, _ = await self.connection.create_session(
            lambda: _Screen(transport), encoding=None, **options
        )
        return channel

    def do(self, action, *arguments):
        """Call a method of the channel or the connection, on their own thread."""

        async def call():
            return action(*arguments)

        return run(call())

    def send(self, keys):
        self.do(self.channel.write, keys.encode() if isinstance(keys, str) else keys)
        return self

    def close(self):
        self.do(self.connection.abort)
        self._output.close()


def openssh(port, *more, user="anyone"):
    """It uses no key unless `more` names one."""
    options = (
        "StrictHostKeyChecking=no",
        f"UserKnownHostsFile={os.devnull}",
        "IdentityFile=none",
        "IdentityAgent=none",
    )
    settings = [word for option in options for word in ("-o", option)]
    return ["ssh", "-F", "none", *more, *settings, "-p", port, f"{user}@127.0.0.1"]


def plink(port, fingerprint, *more):
    options = ["-ssh", "-noagent", "-no-antispoof", "-hostkey", fingerprint]
    return ["plink", *options, *more, "-P", port, "anyone@127.0.0.1"]
