"""Opens the SSH port, with the ciphers that it offers and the keys by which callers know it."""

import asyncio
import os
import secrets
from functools import partial
from pathlib import Path
from typing import Any

import asyncssh

from door.board.errors import RampdoorError
from door.board.files import Access, create_file, read_small_file
from door.lines.server import Server
from door.lines.ssh.callbacks import Authentication
from door.lines.ssh.line import SOFTWARE, SshLine
from door.store.data_folder import HOST_KEY_FILES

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
    "server_host_key_algs": "ssh-ed25519,ecdsa-sha2-nistp256,rsa-sha2-512,rsa-sha2-256,ssh-rsa",
    "pubkey_signature_algs": "+ssh-rsa",
}
# An agent may offer many keys that are of no use here, such as certificates.
_MAX_FAILED_ATTEMPTS = 64
_RSA_BITS = 3072
_MAX_KEY_BYTES = 65536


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
        kind = key.get_algorithm().removeprefix("ssh-").partition("-")[0].upper()
        server.advice.append(f"         {kind} host key {key.get_fingerprint()}")


def load_host_keys(folder: Path) -> list[asyncssh.SSHKey]:
    """Each is made if it is missing, and never replaced."""
    keys = []
    for algorithm, name in HOST_KEY_FILES.items():
        path = folder / name
        if not os.path.lexists(path):
            try:
                _make_key(path, algorithm)
            except OSError as error:
                raise RampdoorError(
                    f"cannot write the SSH host key {path}: {error.strerror}"
                ) from None
        keys.append(_read_key(path, algorithm))
    return keys


def _make_key(path: Path, algorithm: str) -> None:
    """The file is whole or absent. If two servers start at once, both use the first one's key."""
    size = {"key_size": _RSA_BITS} if algorithm == "ssh-rsa" else {}
    key = asyncssh.generate_private_key(algorithm, comment="rampdoor", **size)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(8)}")
    try:
        create_file(draft, Access.OWNER)
        with draft.open("r+b") as file:
            file.write(key.export_private_key())
            file.flush()
            os.fsync(file.fileno())
        try:
            os.link(draft, path)  # Unlike a rename, this never replaces a file.
        except OSError:
            if not os.path.lexists(path):
                os.rename(draft, path)  # This file system has no hard links.
    finally:
        draft.unlink(missing_ok=True)


def _read_key(path: Path, algorithm: str) -> asyncssh.SSHKey:
    try:
        key = asyncssh.import_private_key(read_small_file(path, _MAX_KEY_BYTES))
        if key.get_algorithm() != algorithm:
            raise ValueError(f"it is not an {algorithm} key")
    except OSError as error:
        raise RampdoorError(f"cannot read the SSH host key {path}: {error.strerror}") from None
    except ValueError as error:
        raise RampdoorError(
            f"cannot use the SSH host key {path} ({error}); restore it from a backup, "
            "or delete it to get a new one, which callers' programs will warn them about"
        ) from None
    return key
