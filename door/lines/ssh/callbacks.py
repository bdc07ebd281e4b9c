"""What asyncssh asks of us: everybody is let in, a proved key is noted, and one shell is allowed.

asyncssh refuses whatever is not allowed here, such as commands, SFTP and forwarding.
"""

from collections.abc import Awaitable, Mapping
from typing import Protocol

from asyncssh import SSHKey, SSHServer, SSHServerChannel, SSHServerConnection, SSHServerSession
from asyncssh.constants import MSG_USERAUTH_REQUEST
from asyncssh.packet import SSHPacket

from door.session.driver import Driver
from door.session.endings import HUNG_UP

# Let in at once, so that its client offers no key. Any other user name must first try a method.
NO_KEY_USER = "nokey"


class ShellOwner(Protocol):
    """The line, as asyncssh's callbacks see it."""

    driver: Driver | None

    def start_shell(self, channel: SSHServerChannel[bytes], proved_key: str) -> None: ...

    def take_keys(self, keys: bytes) -> None: ...

    def resize(self, columns: int, rows: int) -> None: ...

    def set_window_is_spent(self, is_spent: bool) -> None: ...

    def ssh_closed(self, error: Exception | None) -> None: ...


class Shell(SSHServerSession[bytes]):
    def __init__(self, line: ShellOwner, proved_key: str) -> None:
        self._line, self._proved_key = line, proved_key

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(high=0)
        chan.resume_reading()  # Otherwise asyncssh would store all input until the shell starts.

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        return True

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self._line.start_shell(self._channel, self._proved_key)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._line.resize(width, height)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._line.take_keys(data)

    def eof_received(self) -> bool:
        """Returning True keeps our side open, so that the last bytes can still be delivered."""
        if driver := self._line.driver:
            driver.hang_up()
        return True

    def pause_writing(self) -> None:
        self._line.set_window_is_spent(True)

    def resume_writing(self) -> None:
        self._line.set_window_is_spent(False)

    def connection_lost(self, exc: Exception | None) -> None:
        if driver := self._line.driver:
            driver.end(HUNG_UP)


class Authentication(SSHServer):
    def __init__(self) -> None:
        # asyncssh asks about a key before it checks any signature, and anybody can offer a public
        # key. So every attempt replaces this, and it is believed only when an attempt succeeds.
        self._key_of_attempt = ""
        self._proved_key = ""
        self._has_shell = False

    def connection_made(self, conn: SSHServerConnection) -> None:
        self._line: ShellOwner = conn.get_extra_info("line")

    def connection_lost(self, exc: Exception | None) -> None:
        self._line.ssh_closed(exc)

    def begin_auth(self, username: str) -> bool:
        """Return whether the client must try a method."""
        self._key_of_attempt = ""
        return username != NO_KEY_USER

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: SSHKey) -> bool:
        """The first key is taken, because a client never offers a key again once it is refused."""
        self._key_of_attempt = key.get_fingerprint()
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A client with no key tries this next, and is let in without a question."""
        self._key_of_attempt = ""
        return True

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        """Some BBS terminals know no other method. The password is ignored."""
        self._key_of_attempt = ""
        return True

    def auth_completed(self) -> None:
        self._proved_key = self._key_of_attempt

    def session_requested(self) -> Shell | bool:
        if self._has_shell:
            return False
        self._has_shell = True
        return Shell(self._line, self._proved_key)


class _SignInRequest(SSHPacket):
    """Its user name and password read as ASCII, while its bytes stay as the client signed them.

    asyncssh drops a client if either is not UTF-8 or holds an emoji, though we use neither.
    """

    def __init__(self, packet: SSHPacket) -> None:
        super().__init__(packet.get_full_payload())
        self.get_bytes(len(packet.get_consumed_payload()))
        self._strings: list[bytes] = []

    def get_string(self) -> bytes:
        self._strings.append(super().get_string())
        match self._strings:
            case [user_name] if user_name != NO_KEY_USER.encode():
                return b"caller"
            case [_user_name, _service, b"password", _password, *_]:
                return b""
        return self._strings[-1]


class Connection(SSHServerConnection):
    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> bool | Awaitable[None]:
        if pkttype == MSG_USERAUTH_REQUEST:
            packet = _SignInRequest(packet)
        return super().process_packet(pkttype, pktid, packet)
