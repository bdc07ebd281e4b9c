"""Lets everybody in, notes the key that a caller proves, and allows them one shell.

asyncssh refuses whatever is not allowed here, such as forwarding.
"""

from asyncssh import IllegalUserName, SSHKey, SSHServer, SSHServerConnection

from door.lines.ssh.shell import Shell, ShellOwner

# This user name is let in at once, so its client offers no key. Any other must first try a method.
NO_KEY_USER = "nokey"
_MAX_USER_NAMES = 4  # asyncssh reads its options again for each new name, which is slow.


class Authentication(SSHServer):
    def __init__(self) -> None:
        # asyncssh asks about a key before it checks any signature, and anybody can offer a public
        # key. So every attempt replaces this, and it is believed only when an attempt succeeds.
        self._key_of_attempt = ""
        self._proved_key = ""
        self._user_names = 0
        self._has_shell = False

    def connection_made(self, conn: SSHServerConnection) -> None:
        self._line: ShellOwner = conn.get_extra_info("line")

    def connection_lost(self, exc: Exception | None) -> None:
        self._line.ssh_closed(exc)

    def begin_auth(self, username: str) -> bool:
        """Return whether the client must try a method."""
        self._key_of_attempt = ""
        self._user_names += 1
        if self._user_names > _MAX_USER_NAMES:
            raise IllegalUserName("Too many user names")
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
