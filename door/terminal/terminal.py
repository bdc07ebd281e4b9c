"""One caller's terminal, with the player's options applied to it."""

from collections.abc import Iterable
from typing import Final

from ansi_art.gallery import Gallery
from door.board.names import printable
from door.board.options import Options
from door.terminal.display import Display
from door.terminal.keys import CursorReport
from door.terminal.pacer import Pacer
from door.terminal.prober import EXCHANGE_BYTES, Prober
from games.protocol import Cue, DrawOptions

# When nothing suggests a character set, the art waits this long for the terminal to name one.
ENCODING_WAIT_MS = 200


class Terminal:
    def __init__(
        self,
        gallery: Gallery,
        *,
        ansi: bool,
        baud: int,
        forced_encoding: str,
        likely_encoding: str | None,
        own_page: bool = False,
    ) -> None:
        self.pacer: Final = Pacer(baud)
        self.prober: Final = Prober(self.pacer.time_to_carry(EXCHANGE_BYTES))
        self.draw_options: Final = DrawOptions(gallery, slow_line=self.pacer.slow_line)
        self.display: Final = Display(
            self.draw_options,
            forced=forced_encoding,
            guess=likely_encoding or "cp437",
            art_from=0 if likely_encoding else ENCODING_WAIT_MS,
        )
        if own_page:
            self.display.be_our_page()
        self._ansi = ansi
        self._encoding_is_confirmed = False
        self.use(Options())

    @property
    def options(self) -> Options:
        return self._options

    def use(self, options: Options) -> None:
        display = self.display
        # A choice from an earlier call may have been for another terminal, or a mistake.
        if display.rules_out(options.encoding) and not self._encoding_is_confirmed:
            options = options._replace(encoding="auto")
        self._options = options
        display.choose(options.encoding, plain=options.plain or not self._ansi)
        self.draw_options.marks = options.marks or display.encoding == "ascii"
        self.draw_options.mouse = display.wants_mouse = options.mouse or display.own_page
        if options.sound:
            display.ask_identity()

    def confirm_encoding(self) -> None:
        """The caller is choosing a character set, so the terminal's answer cannot overrule it."""
        self._encoding_is_confirmed = True

    def set_name(self, name: str) -> None:
        self.display.set_name(printable(name).lower()[:40])
        self.use(self.options)

    def receive_report(self, report: CursorReport, now: int) -> None:
        """The prober begins only once the display has had its answers, which look the same."""
        if self.prober.has_asked:
            self.prober.note_answer(now)
        else:
            self.display.receive_report(report)
            self.use(self.options)

    def play_sounds(self, cues: Iterable[Cue], now: int) -> None:
        if self.options.sound:
            for cue in cues:
                self.display.play_sound(cue, now)
