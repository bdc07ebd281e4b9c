"""rlogin, by which other boards send their callers to one resident server."""

import hashlib
import hmac
import re
import socket
from collections.abc import Callable
from contextlib import suppress

from door.board.names import BBS, Identity, identify
from door.board.settings import Board
from door.lines.addresses import address_group, is_among
from door.lines.admission import Admission
from door.lines.listener import CallRefused, ListenerLine
from door.session.call_info import CallInfo
from door.session.endings import GUESSING
from door.session.runtime import Runtime
from dropfiles.encoding import decode_line
from games.catalogue import GAMES

_MAX_GREETING_BYTES = 512
_GREETING_SECONDS = 10
_WINDOW_SIZE = re.compile(rb"\xff\xffss(..)(..)....", re.DOTALL)
_UNFINISHED_WINDOW_SIZE = re.compile(rb"\xff(\xff(s(s.{0,7})?)?)?\Z", re.DOTALL)
_SEND_WINDOW_SIZE = b"\x80"
_NOT_KNOWN = "This server does not know your board."


class RloginLine(ListenerLine):
    def __init__(
        self, runtime: Runtime, admission: Admission, current_info: Callable[[], CallInfo]
    ) -> None:
        super().__init__(runtime, admission)
        self._current_info = current_info
        self._greeting = self._held_back = b""

    def open(self) -> None:
        self._boards = [b for b in self.settings.boards if is_among(self.address, b.addresses)]
        if not self._boards:
            raise CallRefused(_NOT_KNOWN, "no rlogin board has this address")
        self.wait_for_caller(min(_GREETING_SECONDS, self.settings.sign_in_seconds))

    def take(self, data: bytes) -> None:
        if self.driver is None:
            self._greeting += data
            fields = self._greeting.split(b"\0", 4)
            if fields[0] or sum(map(len, fields[:4])) > _MAX_GREETING_BYTES:
                raise CallRefused("This port is for rlogin from a BBS.")
            if len(fields) < 5:
                return
            self._greeting, data = b"", fields[4]
            self._accept(*fields[1:4])
        if self.driver:
            data = self._held_back + data
            for rows, columns in _WINDOW_SIZE.findall(data):
                self.driver.resize(int.from_bytes(columns, "big"), int.from_bytes(rows, "big"))
            keys = _WINDOW_SIZE.sub(b"", data)
            # The rest of a window size may come in the next read.
            unfinished = _UNFINISHED_WINDOW_SIZE.search(keys)
            self._held_back = unfinished[0] if unfinished else b""
            self.driver.receive(keys.removesuffix(self._held_back).replace(b"\xff", b""))

    def _accept(self, first: bytes, second: bytes, terminal: bytes) -> None:
        self.stop_waiting()
        self.send(b"\0")
        board = self._board_for(first, second)
        identity = identify_caller(board, first, second)
        self._ask_for_window_size()
        terminal_type = decode_line(terminal).lower().partition("/")[0]
        game, daily = _game_for(terminal_type.removeprefix("xtrn="))
        info = self._current_info()
        info = info._replace(
            line="rlogin",
            identity=identity,
            is_hearsay=not board.secret,
            likely_encoding="cp437",
            game=game or info.game,
            daily=daily or info.daily,
        )
        driver = self.start(info)
        if not (game or daily or "=" in terminal_type):
            driver.call.terminal.set_name(terminal_type)

    def _board_for(self, first: bytes, second: bytes) -> Board:
        """Either string may be a caller's password, so neither is logged."""
        for board in self._boards:
            if not board.secret:
                return board
        hourly_limits, now = self.runtime.hourly_limits, self.runtime.loop.time()
        counter = "secret", address_group(self.address), *(board.tag for board in self._boards)
        if not hourly_limits.take(counter, self.settings.wrong_passwords_per_hour, now):
            raise CallRefused(GUESSING.told, "too many wrong rlogin secrets")
        detail, tried = "wrong rlogin secret", hashlib.sha256()
        for board in self._boards:
            name, secret = _name_and_secret(board, first, second)
            if hmac.compare_digest(secret, board.secret.encode()):
                hourly_limits.give_back(counter)
                return board
            if hmac.compare_digest(name, board.secret.encode()):
                detail = f"board {board.tag} sent its secret as the name; change its name_string"
            tried.update(secret + b"\0")
        # A board with an old secret sends the same one on every call. That is not guessing, so it
        # counts only once, and does not shut out the other boards at its address.
        if not hourly_limits.take((counter, tried.digest()), 1, now):
            hourly_limits.give_back(counter)
        raise CallRefused(_NOT_KNOWN, detail)

    def _ask_for_window_size(self) -> None:
        """RFC 1282 sends this as urgent data, which a client that does not know it never reads."""
        # asyncio cannot send urgent data, so it goes through a copy of the socket.
        with suppress(OSError), self.transport.get_extra_info("socket").dup() as same:
            same.send(_SEND_WINDOW_SIZE, socket.MSG_OOB)


def identify_caller(board: Board, first: bytes, second: bytes) -> Identity:
    """Where the board's table leaves the caller in doubt, only the sysop can settle it."""
    own_tag = re.compile(rf"^\[{board.tag}\]", re.IGNORECASE)
    sent, other = (decode_line(text).strip() for text in _name_and_secret(board, first, second))
    # The secret shows which string is the name. So does a tag, or having no other to choose from.
    if not (board.name_string or board.secret or own_tag.match(sent) or other in ("", sent)):
        raise _needs(board, "name_string", '"first" or "second"', "Which string is your name?")
    if board.sends_tag is None and own_tag.match(sent):
        raise _needs(board, "sends_tag", "true or false", f"Is [{board.tag}] part of your name?")
    # Only the board's own tag is taken off, so that one board cannot pose as another.
    name = own_tag.sub("", sent).strip() if board.sends_tag else sent
    if not name:
        raise CallRefused("Your board sent no name.")
    identity = identify(BBS, name, board=board.tag)
    # A name in UTF-8 has always read the same, so it must not reach anybody else's player.
    return identity._replace(former_key="") if name.encode() in first + second else identity


def _needs(board: Board, setting: str, values: str, doubt: str) -> CallRefused:
    return CallRefused(
        f"{doubt} Ask this server's sysop to set {setting}.",
        f"board {board.tag} needs {setting} = {values} in rampdoor.toml; see rampdoor setup",
    )


def _name_and_secret(board: Board, first: bytes, second: bytes) -> tuple[bytes, bytes]:
    return (first, second) if board.name_string == "first" else (second, first)


def _game_for(code: str) -> tuple[str | None, bool]:
    """The code is a game's name, `daily`, or a name and `-daily`. Any other leads to the menu."""
    game = code.removesuffix("-daily")
    return game if game in GAMES else None, code == "daily" or (game in GAMES and game != code)
