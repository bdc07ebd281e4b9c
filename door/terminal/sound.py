"""What each cue sounds like."""

from games.protocol import Cue

ASK_IDENTITY = b"\x1b[c"
_BELL_GAP_MS = 3000
_TUNES = {
    Cue.TICK: b"T240O4L32G",
    Cue.ROLL: b"T255O2L64CGDAEC",
    Cue.SCORE: b"T240O4L32CEG>C",
    Cue.FANFARE: b"T200O3L16CEG>C8<G>C4",
    Cue.LOSS: b"T160O2L16GEC8",
}


class Speaker:
    def __init__(self) -> None:
        self._quiet_until = 0

    def play(self, cue: Cue, now: int, *, has_music: bool) -> bytes:
        if has_music:
            # Any other terminal would print the notes. MB plays them in the background.
            return b"\x1b[|MB" + _TUNES[cue] + b"\x0e"
        if cue in (Cue.SCORE, Cue.FANFARE) and now >= self._quiet_until:
            self._quiet_until = now + _BELL_GAP_MS
            return b"\a"
        return b""
