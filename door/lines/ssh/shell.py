"""The one channel of an SSH connection. asyncssh refuses commands and SFTP on it."""

from collections.abc import Mapping
from typing import Protocol

from asyncssh import SSHServerChannel, SSHServerSession

from door.session.driver import Driver
from door.session.endings import HUNG_UP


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
