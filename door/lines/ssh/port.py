"""Opens the SSH port, and says what it offers."""

import asyncio
from functools import partial
from typing import Any

import asyncssh

from door.lines.server import Server
from door.lines.ssh.authentication import Authentication
from door.lines.ssh.host_keys import load_host_keys
from door.lines.ssh.line import SOFTWARE, SshLine

# A list that begins with - is taken from asyncssh's defaults, and one with + is added to them.
# ChaCha20 is left out because a frame costs twice as much with it, and every client has AES.
_CIPHERS = "aes256-gcm@openssh.com,aes128-gcm@openssh.com,aes256-ctr,aes192-ctr,aes128-ctr"
_MODERN: dict[str, Any] = {
    "encryption_algs": _CIPHERS,
    "kex_algs": "-*-sha1",
    "mac_algs": "-*sha1*",
}
_WITH_OLD: dict[str, Any] = {
    "encryption_algs": f"{_CIPHERS},aes256-cbc,aes128-cbc,3des-cbc",
    "kex_algs": "+diffie-hellman-group-exchange-sha1,diffie-hellman-group1-sha1",
    "server_host_key_algs": "ssh-ed25519,rsa-sha2-512,rsa-sha2-256,ssh-rsa",
    "pubkey_signature_algs": "+ssh-rsa",
}
# An agent may offer many keys that are of no use here, such as certificates.
_MAX_FAILED_ATTEMPTS = 64


async def open_ssh(server: Server) -> None:
    settings = server.folder.settings
    host_keys = await asyncio.to_thread(load_host_keys, server.folder.path)
    options = asyncssh.SSHServerConnectionOptions(
        config=None,
        server_factory=Authentication,
        server_version=SOFTWARE,
        server_host_keys=host_keys,
        compression_algs=["none"],
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        accept_env=[],
        gss_host=None,
        x509_trusted_certs=None,
        max_auth_tries=_MAX_FAILED_ATTEMPTS,
        login_timeout=0,  # The line has its own limit, which runs until the shell starts.
        rekey_seconds=None,  # Clients ask for new keys when they want them.
        **(_WITH_OLD if settings.ssh_old_ciphers else _MODERN),
    )
    line = partial(SshLine, server.runtime, server.admission, lambda: server.info, options)
    port = await server.listen("SSH", settings.ssh_port, line)
    server.advice.append(f"SSH:     ssh -p {port} {server.host_to_call}")
    for key in host_keys:
        kind = key.get_algorithm().removeprefix("ssh-").upper()
        server.advice.append(f"         {kind} host key {key.get_fingerprint()}")
