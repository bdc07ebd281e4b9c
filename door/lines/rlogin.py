"""rlogin, by which other boards send their callers to one resident server."""

import hmac
import re

from door.lines.exchange import Exchange
from door.lines.gate import Gate, household, is_among
from door.lines.link import Link, Refused
from door.names import BBS, identify
from door.session.endings import GUESSING, SLOW_SIGN_IN
from door.session.origin import Origin
from door.settings import Board
from games.catalogue import KINDS

_MAX_GREETING_BYTES = 512
_GREETING_SECONDS = 10
_WINDOW_SIZE = re.compile(rb"\xff\xffss(..)(..)....", re.DOTALL)
_NOT_KNOWN = "This server does not know your board."


class RloginLink(Link):
    def __init__(self, exchange: Exchange, gate: Gate, origin: Origin) -> None:
        super().__init__(exchange, gate)
        self._origin = origin
        self._greeting = b""

    def open(self) -> None:
        self._boards = [b for b in self.settings.boards if is_among(self.address, b.addresses)]
        if not self._boards:
            raise Refused(_NOT_KNOWN, "no rlogin board has this address")
        seconds = min(_GREETING_SECONDS, self.settings.sign_in_seconds)
        self._timer = self.exchange.loop.call_later(seconds, self.end, SLOW_SIGN_IN)
        self.exchange.calls.add(self.end)  # so that no call begins after the server has stopped
        self.on_close.append(self._stop_waiting)

    def _stop_waiting(self) -> None:
        self._timer.cancel()
        self.exchange.calls.discard(self.end)

    def take(self, data: bytes) -> None:
        if self.driver is None:
            self._greeting += data
            fields = self._greeting.split(b"\0", 4)
            if fields[0] or sum(map(len, fields[:4])) > _MAX_GREETING_BYTES:
                raise Refused("This port is for rlogin from a BBS.")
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
        # A board may name its own tag. Any other tag stays part of the name, behind the true one.
        name = re.sub(rf"^\[{board.tag}\]", "", _decoded(user).strip(), flags=re.IGNORECASE).strip()
        if not name:
            raise Refused("Your board sent no name.")
        wish = _decoded(terminal).lower().partition("/")[0]
        game, daily = _game_for(wish.removeprefix("xtrn="))
        origin = self._origin._replace(
            line="rlogin",
            who=identify(BBS, name, board=board.tag),
            likely_encoding="cp437",
            game=game or self._origin.game,
            daily=daily or self._origin.daily,
        )
        self.start(origin).name_terminal("" if game or daily or "=" in wish else wish)

    def _board_for(self, secret: bytes) -> Board:
        """The first string may be a caller's password, so it is never logged."""
        for board in self._boards:
            if not board.secret:
                return board
        attempts, counter = self.exchange.attempts, ("secret", household(self.address))
        if not attempts.take(
            counter, self.settings.wrong_passwords_per_hour, self.exchange.loop.time()
        ):
            raise Refused(GUESSING.told, "too many wrong rlogin secrets")
        for board in self._boards:
            if hmac.compare_digest(secret, board.secret.encode()):
                attempts.forgive(counter)
                return board
        raise Refused(_NOT_KNOWN, "wrong rlogin secret")


def _decoded(field: bytes) -> str:
    try:
        return field.decode()
    except UnicodeDecodeError:
        return field.decode("cp437")


def _game_for(code: str) -> tuple[str | None, bool]:
    """`dice`, `rampcube`, `daily`, or a game and `-daily`. Anything else is the menu."""
    game = code.removesuffix("-daily")
    return game if game in KINDS else None, code == "daily" or (game in KINDS and game != code)
