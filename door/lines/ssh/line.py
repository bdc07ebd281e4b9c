"""A caller's SSH connection to the server.

This line owns the socket, and asyncssh runs inside it. So a caller is admitted before any key is
exchanged, every byte counts against a limit, and a full socket is noticed, which asyncssh ignores.
"""

import asyncio
import struct
from collections.abc import Callable
from functools import partial
from typing import Any

import asyncssh

from door.board.settings import Settings
from door.lines.addresses import address_group
from door.lines.admission import Admission, InputLimit
from door.lines.listener import ListenerLine
from door.lines.ssh.callbacks import Connection
from door.session.call_info import CallInfo
from door.session.endings import FLOODED, HUNG_UP, LEFT, STALLED, Ending
from door.session.runtime import Runtime

SOFTWARE = "Rampdoor"

_CTRL_C = b"\x03"
_INTERRUPTED = Ending("ctrl-c", "Goodbye.", by_caller=True)
_WIRE_BYTES_A_KEY = 32  # One key travels in a packet of about this size.
_RESIZE_BYTES = 9  # A new size repaints the screen, so it counts as much as it does on telnet.
_KEY_EXCHANGES_A_SECOND = 2
_MESSAGE_DISCONNECT = 1
_LONGEST_LOGGED_ERROR = 120


class SshLine(ListenerLine):
    read_bytes = 512

    def __init__(
        self,
        runtime: Runtime,
        admission: Admission,
        current_info: Callable[[], CallInfo],
        options: asyncssh.SSHServerConnectionOptions,
    ) -> None:
        super().__init__(runtime, admission)
        self._current_info, self._options = current_info, options
        self._connection: asyncssh.SSHServerConnection | None = None
        self._channel: asyncssh.SSHServerChannel[bytes] | None = None
        self._key_exchange_limit = InputLimit(_KEY_EXCHANGES_A_SECOND)
        self._socket_is_full = self._window_is_spent = False
        self._held_bytes = 0

    def wire_bytes_per_second(self) -> int:
        """A low limit on typing must still leave room for the key exchange."""
        usual = Settings().input_bytes_per_second
        return _WIRE_BYTES_A_KEY * max(usual, self.settings.input_bytes_per_second)

    def open(self) -> None:
        self.wait_for_caller(self.settings.sign_in_seconds)
        self._typing_limit = InputLimit(self.settings.input_bytes_per_second)
        self._wire = _Wire(self.transport)
        self._connection = Connection(self.runtime.loop, self._options)
        self._connection.set_extra_info(line=self)
        self._connection.connection_made(self._wire)
        self._connection.set_extra_info(line=None)  # It would keep the line in memory.

    def take(self, data: bytes) -> None:
        if connection := self._connection:
            if self._exchanges_keys_too_often(connection):
                self.transport.pause_reading()
                self.end(FLOODED)
            else:
                connection.data_received(data)

    def take_after_call(self, data: bytes) -> None:
        """The client may have to open its window before the last words can be sent."""
        self.take(data)

    def _exchanges_keys_too_often(self, connection: asyncssh.SSHServerConnection) -> bool:
        """A few bytes ask for new keys, and making them takes milliseconds."""
        # asyncssh has no callback for a key exchange, but notes the cipher after each one.
        if not connection.get_extra_info("send_cipher"):
            return False
        connection.set_extra_info(send_cipher="")
        return self._key_exchange_limit.is_exceeded(1, self.runtime.loop.time())

    def start_shell(self, channel: asyncssh.SSHServerChannel[bytes], proved_key: str) -> None:
        self.stop_waiting()
        self._channel = channel
        try:
            info = self._current_info()._replace(line="ssh", encrypted=True, ssh_key=proved_key)
            driver = self.start(info)
            # With no pty, the caller's terminal sends whole lines, or there is none at all.
            name = channel.get_terminal_type()
            driver.call.terminal.set_name("dumb" if name is None else name)
            driver.resize(*channel.get_terminal_size()[:2])
            if self._backed_up:
                driver.pause_frames()
            driver.receive()
        except Exception as error:
            self._give_up(error)

    def _is_within_typing_limit(self, byte_count: int) -> bool:
        """It ends the call if not."""
        if self._typing_limit.is_exceeded(byte_count, self.runtime.loop.time()):
            self.end(FLOODED)
            return False
        return True

    def resize(self, columns: int, rows: int) -> None:
        if self._is_within_typing_limit(_RESIZE_BYTES) and (driver := self.driver):
            driver.resize(columns, rows)
            driver.receive()

    def take_keys(self, keys: bytes) -> None:
        if self._is_within_typing_limit(len(keys)) and (driver := self.driver):
            keys, ctrl_c, _ = keys.partition(_CTRL_C)
            driver.receive(keys)
            if ctrl_c:
                driver.end(_INTERRUPTED)

    def send(self, data: bytes) -> None:
        if not self._channel or self._channel.is_closing():
            return
        if self._wire.write_together(partial(self._channel.write, data)) or self._window_is_spent:
            self._held_bytes = 0
            return
        # asyncssh holds frames back during a key exchange, which a client might never finish.
        self._held_bytes += len(data)
        if self._held_bytes > self.settings.unsent_bytes:
            self.runtime.loop.call_soon(self.end, STALLED)

    def pause_writing(self) -> None:
        self._socket_is_full = True
        self._pause_or_resume()

    def resume_writing(self) -> None:
        self._socket_is_full = False
        self._pause_or_resume()

    def set_window_is_spent(self, is_spent: bool) -> None:
        """The window is how much more output the client has agreed to take."""
        self._window_is_spent = is_spent
        self._pause_or_resume()

    def _pause_or_resume(self) -> None:
        if not (self._socket_is_full or self._window_is_spent):
            super().resume_writing()
        elif not self._backed_up:
            super().pause_writing()

    def send_refusal(self, words: str) -> None:
        if self._connection:
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, words)
            self._connection = None
        else:
            super().send(_greeting_and_disconnect(words))

    def send_end(self, ending: Ending) -> None:
        if self._connection and self._channel:
            # The client disconnects once it has shown everything. If we did, it might not show it.
            self._channel.exit(0 if ending in (LEFT, HUNG_UP, _INTERRUPTED) else 1)
        else:
            super().send_end(ending)

    def ssh_closed(self, error: Exception | None) -> None:
        """The client has disconnected, or asyncssh has given up on it."""
        if self._connection is None:
            return
        self._connection = self._channel = None
        if self._abort_timer:
            super().send_end(HUNG_UP)
        elif self.driver:
            self.driver.end(HUNG_UP)
        else:
            if error:
                reason = f"SSH: {error}"[:_LONGEST_LOGGED_ERROR]
                self.runtime.call_log.refused(address_group(self.address), reason)
            self.finish(HUNG_UP)

    def connection_lost(self, exc: Exception | None) -> None:
        connection, self._connection, self._channel = self._connection, None, None
        super().connection_lost(exc)
        if connection:
            connection.connection_lost(exc)


def _greeting_and_disconnect(words: str) -> bytes:
    """A client shows these words, and no keys need be exchanged for them (RFC 4253, 6 and 11.1)."""
    text = words.encode()
    header = struct.pack(">BII", _MESSAGE_DISCONNECT, asyncssh.DISC_BY_APPLICATION, len(text))
    payload = header + text + bytes(4)  # The last field is the language, which is left empty.
    padding = 4 + -(len(payload) + 9) % 8  # It is at least 4 bytes, and fills a block of 8.
    packet = bytes([padding]) + payload + bytes(padding)
    return f"SSH-2.0-{SOFTWARE}\r\n".encode() + struct.pack(">I", len(packet)) + packet


class _Wire(asyncio.Transport):
    """The socket, as asyncssh sees it. The line keeps the real one, and says when it closes."""

    def __init__(self, transport: asyncio.Transport) -> None:
        super().__init__()
        self._transport = transport
        self._gathered: list[bytes] | None = None

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._transport.get_extra_info(name, default)

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if self._gathered is not None:
            self._gathered.append(bytes(data))
        elif not self._transport.is_closing():
            self._transport.write(data)

    def write_together(self, write_packets: Callable[[], None]) -> bool:
        """A frame is at least two packets, which go as one. Return False for none."""
        gathered: list[bytes] = []
        self._gathered = gathered
        try:
            write_packets()
        finally:
            self._gathered = None
        self.write(b"".join(gathered))
        return bool(gathered)

    def abort(self) -> None:
        """asyncssh calls this straight after its last packet, which closing now could lose."""
