"""What is known about a caller's terminal, and the bytes that put a screen on it."""

from ansi_art.canvas import HEIGHT, MAX_HEIGHT, NARROW_WIDTH, WIDE, WIDTH, Canvas, Size
from ansi_art.escapes import CLEAR, JUMPS, RESET, ROW, SHOW_CURSOR
from ansi_art.painter import Painter
from door.terminal.keys import CursorReport
from door.terminal.plain import PlainPrinter
from door.terminal.prober import PROBE
from door.terminal.sound import ASK_IDENTITY, Speaker
from games.protocol import Cue, DrawOptions

MIN_ROWS = HEIGHT - 1  # Inside tmux a 24-row window has 23 rows, and only the status line is lost.

# Prints a UTF-8 half block, black on black. It moves the cursor one cell on a UTF-8 terminal,
# and three on any other.
_ASK_ENCODING = b"\x1b[30m\xe2\x96\x80" + PROBE
# The column that the terminal reports gives its encoding. If the block took any other number of
# cells, as it does where blocks are drawn double width, only ASCII will line up.
_ANSWERS = {**dict.fromkeys(range(3, 11), "ascii"), 2: "utf-8", 4: "cp437"}
_ASK_SIZE = b"\x1b[255B\x1b[255C" + PROBE
_STATUS_OK = b"\x1b[0n"
# Clicks are asked for in SGR's form. fTelnet obeys only one mode in each sequence.
MOUSE_ON, MOUSE_OFF = b"\x1b[?1000h\x1b[?1006h", b"\x1b[?1000l\x1b[?1006l"


class Display:
    def __init__(
        self, draw_options: DrawOptions, *, forced: str, guess: str, art_from: int
    ) -> None:
        """Until `art_from` or the terminal's answer, it paints only text, which always suits."""
        self._forced = forced
        self.columns, self.rows = WIDTH + 1, HEIGHT
        self._draw_options = draw_options
        self.columns_needed = NARROW_WIDTH + 1
        self.name = ""
        self.syncterm = self.own_page = False
        self._answered = False  # A terminal that has answered certainly has ANSI.
        self.art_from = art_from if forced == "auto" else 0
        self._guess = guess
        self.answered_encoding = ""
        self._text_width = WIDTH
        self._wants_plain = self._plain_while_small = False
        self.wants_mouse = False
        self._mouse_is_on = False  # The terminal has been told to report clicks.
        self._painter = Painter()
        self._printer = PlainPrinter()
        self._speaker = Speaker()
        self._painting = self._probed = self._identity_asked = False
        self._encoding_asked = self._size_asked = False
        self._reports_awaited = 0
        self._extra = b""
        self.choose("auto", plain=False)

    def be_our_page(self) -> None:
        """Nothing needs to be asked of our own web page, and no other character set suits it."""
        self.own_page = self._probed = self._identity_asked = self._answered = True
        self._forced = self.answered_encoding = "utf-8"
        self.name, self.art_from = "browser", 0
        self._text_width = 10_000  # The page wraps plain text to its own width.

    def choose(self, encoding: str, *, plain: bool) -> None:
        """The caller's choice of encoding comes first, then the sysop's, then the terminal's."""
        detected = self.answered_encoding or self._guess
        if self.own_page:
            encoding = "auto"
        self.encoding = next(e for e in (encoding, self._forced, detected) if e != "auto")
        self._wants_plain = plain or (self.name == "dumb" and not self._answered)
        self._measure()

    def rules_out(self, encoding: str) -> bool:
        return (
            not self.own_page
            and encoding in ("cp437", "utf-8")
            and self.answered_encoding not in ("", encoding)
        )

    def _measure(self) -> None:
        small = self.columns < self.columns_needed or self.rows < MIN_ROWS
        narrow = Size(NARROW_WIDTH, max(HEIGHT, min(self.rows, MAX_HEIGHT)))
        self._draw_options.size = narrow if self.columns < WIDTH and not small else WIDE
        self.plain_for_size = small and self._plain_while_small
        self.plain = self._wants_plain or self.plain_for_size
        self.too_small = small and not self.plain

    @property
    def size(self) -> Size:
        return self._draw_options.size

    def insist_on_wide(self, needs_wide: bool) -> None:
        self.columns_needed = WIDTH if needs_wide else NARROW_WIDTH + 1
        self._measure()

    def use_plain_while_small(self) -> None:
        """Not one of the player's options, since their next window may be large enough."""
        self._plain_while_small = True
        self._measure()

    def ignore_size(self) -> None:
        """Paint as if the window were large enough. Plain text still wraps to its real width."""
        text_width = self._text_width
        self.resize(WIDTH + 1, HEIGHT)
        self._text_width = text_width

    @property
    def unfinished(self) -> bool:
        return self._painting and self._painter.unfinished

    @property
    def takes_clicks(self) -> bool:
        return self.wants_mouse and not self.plain

    def _switch_mouse(self, *, on: bool) -> bytes:
        was_on, self._mouse_is_on = self._mouse_is_on, on
        return b"" if on == was_on else MOUSE_ON if on else MOUSE_OFF

    def repaint(self) -> None:
        if self._mouse_is_on and MOUSE_ON not in self._extra:
            self._extra += MOUSE_ON  # The caller may have reset the terminal.
        self._painter.forget()
        self._printer.forget()

    def repeat_prompt(self) -> None:
        self._printer.forget_prompt()

    def resize(self, columns: int, rows: int) -> None:
        believable = columns > 1 and rows > 1
        if believable and (columns, rows) != (self.columns, self.rows):
            self.columns, self.rows = columns, rows
            self._text_width = min(WIDTH, columns - 1)
            self._painter.forget()
            self._measure()

    def set_name(self, name: str) -> None:
        self.name = name
        self.syncterm |= name.startswith("syncterm")

    @property
    def answers_probes(self) -> bool:
        return self._answered and self._reports_awaited <= 0 and not self.plain

    def answer_page(self) -> None:
        if _STATUS_OK not in self._extra:
            self._extra += _STATUS_OK

    def receive_report(self, report: CursorReport) -> None:
        self._answered = True
        self._reports_awaited -= 1
        if report.row == 1 and self._encoding_asked:
            self._encoding_asked, self.art_from = False, 0
            self.answered_encoding = _ANSWERS.get(report.column, "")
        elif report.row > 1 and self._size_asked:
            self._size_asked = False
            if min(report.column, self.columns) >= WIDTH and min(report.row, self.rows) >= HEIGHT:
                # What has been painted still fits, so there is no need to repaint.
                self.columns, self.rows = report.column, report.row
                self._text_width = min(WIDTH, report.column - 1)
            else:
                self.resize(report.column, report.row)

    def ask_identity(self) -> None:
        """It is asked only when sound is wanted, because some terminals answer it badly."""
        if not (self.plain or self.syncterm or self._identity_asked):
            self._identity_asked = True
            self._extra += ASK_IDENTITY

    def play_sound(self, cue: Cue, now: int) -> None:
        if len(self._extra) < 32:  # On a backed-up line, old sounds are not worth keeping.
            has_music = self.own_page or (self.syncterm and not self.plain)
            self._extra += self._speaker.play(cue, now, has_music=has_music)

    def paint(self, canvas: Canvas, now: int, budget: int) -> bytes:
        out, self._extra = self._extra, b""
        if not self._painting or self._painter.encoding != self.encoding:
            out += self._probe()
            self._painting, self._painter.encoding = True, self.encoding
            self._painter.forget()
        if self.wants_mouse != self._mouse_is_on:
            out += self._switch_mouse(on=self.wants_mouse)
        if self.art_from:
            if now < self.art_from:
                canvas = canvas.text_only()
            else:
                self.art_from = 0
        return out + self._painter.paint(canvas, budget)

    def _probe(self) -> bytes:
        if self._probed:
            return b""
        self._probed = self._size_asked = True
        self._encoding_asked = self._forced == "auto"
        self._reports_awaited = 1 + self._encoding_asked
        return CLEAR + (_ASK_ENCODING if self._encoding_asked else b"") + _ASK_SIZE

    def print(self, screen: object, lines: list[str]) -> bytes:
        out, self._extra = self._extra, b""
        if self._painting:
            out += self._switch_mouse(on=False)
            # The screen is cleared to the terminal's own background, on which the text will stand.
            out += RESET + b"\x1b[2J\x1b[H" + SHOW_CURSOR
            self._painting = False
            self._printer.forget()
        self.art_from = 0
        return out + self._printer.show(screen, lines, self._text_width, self.encoding)

    def leave(self) -> bytes:
        """Give the terminal back with its own colours, and the cursor at the start of a row."""
        if not self._painting:
            return b"\r\n"
        last_row = JUMPS[(min(self.rows, self.size.height) - 1) * ROW] + b"\x1b[0;37;40m\x1b[K"
        return self._switch_mouse(on=False) + last_row + RESET + SHOW_CURSOR

    def summary(self) -> str:
        kind = "plain" if self.plain else f"{self.encoding} {self.columns}x{self.rows}"
        return f"{'syncterm' if self.syncterm else self.name} {kind}".strip()
