"""rlogin, by which other boards send their callers to one resident server."""

import hmac
import re

from door.lines.admission import Admission, address_group, is_among
from door.lines.listener import CallRefused, ListenerLine
from door.lines.runtime import Runtime
from door.names import BBS, identify
from door.session.call_info import CallInfo
from door.session.endings import GUESSING, SLOW_SIGN_IN
from door.settings import Board
from dropfiles.encoding import decode_line
from games.catalogue import GAMES

_MAX_GREETING_BYTES = 512
_GREETING_SECONDS = 10
_WINDOW_SIZE = re.compile(rb"\xff\xffss(..)(..)....", re.DOTALL)
_NOT_KNOWN = "This server does not know your board."


class RloginLine(ListenerLine):
    def __init__(self, runtime: Runtime, admission: Admission, info: CallInfo) -> None:
        super().__init__(runtime, admission)
        self._info = info
        self._greeting = b""

    def open(self) -> None:
        self._boards = [b for b in self.settings.boards if is_among(self.address, b.addresses)]
        if not self._boards:
            raise CallRefused(_NOT_KNOWN, "no rlogin board has this address")
        seconds = min(_GREETING_SECONDS, self.settings.sign_in_seconds)
        self._timer = self.runtime.loop.call_later(seconds, self.end, SLOW_SIGN_IN)
        # Stopping the server must close this line too, or a call could begin on it afterwards.
        self.runtime.calls.add(self.end)
        self.on_close.append(self._stop_waiting)

    def _stop_waiting(self) -> None:
        self._timer.cancel()
        self.runtime.calls.discard(self.end)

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
            for rows, columns in _WINDOW_SIZE.findall(data):
                self.driver.resize(int.from_bytes(columns, "big"), int.from_bytes(rows, "big"))
            self.driver.receive(_WINDOW_SIZE.sub(b"", data).replace(b"\xff", b""))

    def _accept(self, secret: bytes, user: bytes, terminal: bytes) -> None:
        self._stop_waiting()
        self.send(b"\0")
        board = self._board_for(secret)
        # A board may put its own tag before the name. Any other tag is kept as part of the name,
        # so that one board cannot pose as another.
        name = re.sub(
            rf"^\[{board.tag}\]", "", decode_line(user).strip(), flags=re.IGNORECASE
        ).strip()
        if not name:
            raise CallRefused("Your board sent no name.")
        terminal_type = decode_line(terminal).lower().partition("/")[0]
        game, daily = _game_for(terminal_type.removeprefix("xtrn="))
        info = self._info._replace(
            line="rlogin",
            identity=identify(BBS, name, board=board.tag),
            likely_encoding="cp437",
            game=game or self._info.game,
            daily=daily or self._info.daily,
        )
        driver = self.start(info)
        if not (game or daily or "=" in terminal_type):
            driver.call.terminal.set_name(terminal_type)

    def _board_for(self, secret: bytes) -> Board:
        """The first string may be a caller's password, so it is never logged."""
        for board in self._boards:
            if not board.secret:
                return board
        hourly_limits, counter = self.runtime.hourly_limits, ("secret", address_group(self.address))
        if not hourly_limits.take(
            counter, self.settings.wrong_passwords_per_hour, self.runtime.loop.time()
        ):
            raise CallRefused(GUESSING.told, "too many wrong rlogin secrets")
        for board in self._boards:
            if hmac.compare_digest(secret, board.secret.encode()):
                hourly_limits.give_back(counter)
                return board
        raise CallRefused(_NOT_KNOWN, "wrong rlogin secret")


def _game_for(code: str) -> tuple[str | None, bool]:
    """The code is a game's name, `daily`, or a name and `-daily`. Any other leads to the menu."""
    game = code.removesuffix("-daily")
    return game if game in GAMES else None, code == "daily" or (game in GAMES and game != code)
