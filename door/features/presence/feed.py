"""A game that is being watched, as its player's process writes it and its watchers' read it.

The file's first line is a random mark, which tells a reader if the file has been begun again. The
second is the record's heading. Each later line is the game's clock, a space and the new moves.
"""

import os
from collections.abc import Callable
from pathlib import Path

from ansi_art.canvas import Canvas, Size
from door.features.presence.folder import Listing, PresenceFolder
from door.session.activity import LiveGame
from games.protocol import Cue, DrawOptions, Mode, UnknownRules
from games.record import DamagedRecord, Playback, Record, Recorder

_MARK_LENGTH = 16
_END = b"end"  # The last line, once the game is over or its player has left it.
POLL_SECONDS = 0.05  # A feed is written this often, and read this often.
_MAX_BYTES = 32 << 20
# A long game is caught up with in pieces, so that other callers get their turn.
_BYTES_AT_ONCE, _STEPS_AT_ONCE = 16_384, 100
_LONGEST_LINE = 32 << 20
# A running game that is silent for this long has lost its process, and is as good as paused.
_SILENCE_MS = 1500
_UNLISTED_MS = 1000  # A game leaves the list a moment before its last move is written.
_READ = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class Broadcast:
    """Writes a game's record to its feed file as it grows."""

    def __init__(self, folder: PresenceFolder, feed: str, game: LiveGame) -> None:
        self.game, self.file_name, self.ended = game, f"{feed}.feed", False
        self._path = folder.path / self.file_name
        self._moves_sent, self._clock_sent, self._size = 0, -1, 0
        heading = game.recorder.record().to_text().partition("\n")[0]
        folder.write(self.file_name, f"{os.urandom(_MARK_LENGTH // 2).hex()}\n{heading}\n".encode())

    def send_moves(self) -> None:
        rest = self.game.recorder.record(moves_from=self._moves_sent)
        if rest.moves or rest.clock != self._clock_sent:
            line = f"{rest.clock} {rest.moves}\n".encode()
            self._append(line)
            self._moves_sent, self._clock_sent = self._moves_sent + len(rest.moves), rest.clock
            self._size += len(line)
            if self._size > _MAX_BYTES:
                self.end()

    def end(self) -> None:
        self.ended = True
        self._append(_END + b"\n")

    def _append(self, line: bytes) -> None:
        """If the file has been deleted this raises, since a new one would lack its beginning."""
        with self._path.open("r+b") as file:
            file.seek(0, os.SEEK_END)
            file.write(line)


class View:
    """The game's UI, for all the watchers who want it drawn in the same way."""

    def __init__(self, recorder: Recorder, draw_options: DrawOptions, mode: Mode) -> None:
        self.ui = recorder.spec.make_ui(recorder.game, draw_options, mode)
        self.cues: list[Cue] = []
        self.canvas: Canvas | None = None  # The first watcher to need the picture draws it.


class Feed:
    """All of a game's watchers in one process share this one playback."""

    def __init__(self, path: Path, listing: Listing, now: int) -> None:
        self.listing, self._path = listing, path
        self.watchers: dict[Callable[[], None], None] = {}  # Each of these redraws one call.
        self.now = self._heard_at = self._listed_at = now
        self._is_missing = False
        self.version = 0  # Goes up whenever the picture changes.
        self.ended = self.damaged = False
        self._begin_again(b"")

    def _begin_again(self, mark: bytes) -> None:
        self._mark, self._offset, self._part_line = mark, _MARK_LENGTH + 1, b""
        self._heading: Record | None = None
        self._playback: Playback | None = None
        self._views: dict[tuple[bool, bool, bool, Size], View] = {}
        self._animate_at: int | None = None
        self._end_is_read = self.catching_up = self.hidden = False

    @property
    def recorder(self) -> Recorder | None:
        """None unless it is up to date, since the past could show a paused grid."""
        is_current = self._playback and not (self.catching_up or self.damaged)
        return self._playback.recorder if self._playback and is_current else None

    def view(self, recorder: Recorder, wanted: DrawOptions) -> View:
        key = (wanted.marks, wanted.slow_line, wanted.touch, wanted.size)
        if key not in self._views:
            own = DrawOptions(wanted.gallery, marks=wanted.marks, slow_line=wanted.slow_line)
            own.size = wanted.size
            self._views[key] = View(recorder, own, Mode(self.listing.mode))
        return self._views[key]

    def poll(self, now: int, *, is_listed: Callable[[], bool]) -> bool:
        """Take in what is new, and return whether the watchers must be redrawn."""
        self.now, was_shown = now, self.recorder is not None
        try:
            moved = self._read()
        except (OSError, ValueError, DamagedRecord, UnknownRules):
            moved = self.damaged = self.ended = True
        if moved:
            self._heard_at = now
        is_silent = self._is_missing or now - self._heard_at > _SILENCE_MS
        if not is_silent or is_listed():
            self._listed_at = now
        if (self._end_is_read and not self.catching_up) or now - self._listed_at > _UNLISTED_MS:
            self.ended = True
        recorder, was_hidden = self.recorder, self.hidden
        if recorder is None:
            self.version += 1
            return was_shown or self.ended
        self.hidden = recorder.game.running and bool(recorder.stopped_by or is_silent or self.ended)
        is_animating = self._animate_at is not None and now >= self._animate_at
        if not (moved or is_animating or self.ended or self.hidden != was_hidden):
            return False
        self._update_views(recorder)
        return True

    def _update_views(self, recorder: Recorder) -> None:
        self.version += 1
        waits = []
        for view in self._views.values():
            view.ui.update(self.now)
            view.cues, view.canvas = view.ui.take_cues(), None
            # A running game's picture follows its own clock, which only the player moves on.
            if not recorder.game.running and (wait := view.ui.next_frame(self.now)) is not None:
                waits.append(wait)
        self._animate_at = self.now + min(waits) if waits else None

    def _read(self) -> bool:
        """Return whether the game has moved on."""
        data = self._read_more()
        *lines, self._part_line = (self._part_line + data).split(b"\n")
        if len(self._part_line) > _LONGEST_LINE:
            raise DamagedRecord("a line is too long")
        if lines and self._heading is None:
            self._heading = Record.from_text(lines.pop(0).decode())
            Mode(self.listing.mode)  # Raises for a mode that this release does not have.
        if lines and lines[-1] == _END:
            self._end_is_read, lines = True, lines[:-1]
        if lines and self._heading:
            entries = [line.decode().partition(" ") for line in lines]
            moves = "".join(entry[2] for entry in entries)
            rest = self._heading._replace(clock=int(entries[-1][0]), moves=moves)
            if self._playback:
                self._playback.follow(rest)
            else:
                self._playback = Playback(rest)
        playback, steps = self._playback, 0
        while playback and not playback.done and steps < _STEPS_AT_ONCE:
            playback.step()
            steps += 1
        self.catching_up = len(data) == _BYTES_AT_ONCE or bool(playback and not playback.done)
        return bool(steps or data)

    def _read_more(self) -> bytes:
        """The file is not kept open, because Windows could not then remove it."""
        try:
            descriptor = os.open(self._path, _READ)
        except FileNotFoundError:
            self._is_missing = True
            return b""
        self._is_missing = False
        try:
            if (mark := os.read(descriptor, _MARK_LENGTH)) != self._mark:
                self._begin_again(mark)
            os.lseek(descriptor, self._offset, os.SEEK_SET)
            data = os.read(descriptor, _BYTES_AT_ONCE)
        finally:
            os.close(descriptor)
        self._offset += len(data)
        return data
