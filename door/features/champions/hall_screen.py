"""One page of the hall of fame: the winners of a few months and seasons."""

from enum import Enum, auto

from ansi_art.canvas import WIDTH, Canvas, cells
from ansi_art.colours import BLACK, BLUE, BROWN, CYAN, DARK_GREY, GREY, MAGENTA, WHITE, YELLOW
from ansi_art.glyphs import safe_text
from ansi_art.widgets import band, key_line, panel, prose, unstressed
from door.board.names import TELNET_MARK
from door.features.champions.hall import Winners
from door.features.champions.months import month_name
from door.features.tables.picker import PICK_KEYS, ScorePicker
from door.features.tables.queries import Score
from door.features.tables.rows import LEGEND, note_row
from door.session.call import Call
from door.session.screen import Screen
from door.ui.page import LEAVE_KEYS
from games.catalogue import GAMES
from games.words import counted, listed, listed_within

_TOP, _HEIGHT, _NAMES_WIDTH = 5, 16, 40
_STANDING = "Daily standing"


class Choice(Enum):
    DONE = auto()
    OLDER = auto()
    NEWER = auto()
    STANDING = auto()


_TURNS = {"right": Choice.OLDER, "tab": Choice.OLDER, "n": Choice.OLDER, "left": Choice.NEWER}


def contests_per_page() -> int:
    """Each needs a heading, a row for each game and a row for the standing."""
    return max(1, _HEIGHT // (len(GAMES) + 2))


def _prizes(winners: Winners) -> list[tuple[str, list[str], int, list[Score]]]:
    """For each prize: its title, its winners' names, their points and their games."""
    prizes = [
        (spec.title, [score.name for score in scores], scores[0].score if scores else 0, scores)
        for spec, _, scores in winners.by_game
    ]
    if (entries := winners.of_standing) is not None:
        names = [entry.name for entry in entries]
        prizes.append((_STANDING, names, entries[0].points if entries else 0, []))
    return prizes


def _prize_row(title: str, names: list[str], points: int, *, picked: bool) -> bytes:
    label = f"{'»' if picked else ' '}  {title:<17.16}"
    if not names:
        return cells(f" {label}", CYAN) + cells("nobody", DARK_GREY)
    shown = listed_within([safe_text(name) for name in names], _NAMES_WIDTH)
    parts = (
        (label, WHITE if picked else CYAN),
        (f"{shown} ", YELLOW),
        ("·" * (_NAMES_WIDTH - len(shown)), DARK_GREY),
        (f"{points:>6}", WHITE),
        (" point  " if points == 1 else " points ", WHITE if picked else GREY),
    )
    background = MAGENTA if picked else BLACK
    return cells(" ") + b"".join(cells(text, colour, background) for text, colour in parts)


class HallOfFame(Screen[Choice | Score]):
    """Closes with a choice, or with a score to watch."""

    is_list = True

    def __init__(self, call: Call, winners: list[Winners], page: int, pages: int) -> None:
        super().__init__(call)
        self._winners, self._page, self._pages = winners, page, pages
        self._picker = ScorePicker([table for each in winners for table in each.by_game])

    def press(self, key: str) -> None:
        if key.lower() in LEAVE_KEYS:
            self.close(Choice.DONE)
        elif key in ("s", "S"):
            self.close(Choice.STANDING)
        elif key.lower() in _TURNS and self._pages > 1:
            self.close(_TURNS[key.lower()])
        elif score := self._picker.press(key):
            self.close(score)

    def _while_empty(self) -> list[str]:
        return [
            "[Nobody is here yet. The first name could be yours.]",
            "",
            f"When {month_name(self.call.clock.today[:7])} ends, the best score in each game",
            "and the leader of the daily standing enter the hall for good.",
        ]

    def _draw_winners(self, canvas: Canvas, top: int, winners: Winners) -> None:
        period, dates = winners.contest
        canvas.put(0, top, band(safe_text(period.title)[:44], dates, BROWN if dates else BLUE))
        for y, (title, names, points, scores) in enumerate(_prizes(winners), top + 1):
            # The picker goes through tied winners one by one, so the one picked is named first.
            picks = [i for i, score in enumerate(scores) if score is self._picker.picked]
            first = picks[0] if picks else 0
            row = _prize_row(title, names[first:] + names[:first], points, picked=bool(picks))
            canvas.put(0, y, row)
            if scores:
                canvas.add_region(0, y, WIDTH, 1, self._picker.key_for(scores[first]))

    def draw(self) -> Canvas:
        canvas, top = self.call.gallery.page("fame"), _TOP
        for winners in self._winners:
            self._draw_winners(canvas, top, winners)
            top += 1 + len(_prizes(winners))
        if not self._winners:
            panel(canvas, 3, 9, 73, 8)
            for y, line in enumerate(self._while_empty(), 11):
                canvas.centre(y, prose(line, GREY, YELLOW))
        names = [
            name for each in self._winners for _, names, _, _ in _prizes(each) for name in names
        ]
        if any(name.startswith(TELNET_MARK) for name in names):
            canvas.put(0, 21, note_row(LEGEND))
        keys = ["[S] standing", "[Enter] done"]
        if self._picker.picked:
            keys.insert(0, PICK_KEYS)
        if self._pages > 1:
            keys.insert(0, "[Tab] older")
            canvas.right(76, 21, cells(f"Page {self._page + 1} of {self._pages}", CYAN))
        key_line(canvas, "  ".join(keys))
        return canvas

    def describe(self) -> list[str]:
        lines = [] if self._winners else [unstressed(line) for line in self._while_empty()]
        for winners in self._winners:
            period, dates = winners.contest
            lines.append(f"{period.title}, {dates}:" if dates else f"{period.title}:")
            for title, names, points, _ in _prizes(winners):
                who = f"{listed(names)}, {counted(points, 'point')}" if names else "nobody"
                lines.append(f"{title}: {who}")
        if self._picker.picked:
            lines.append(self._picker.describe()[-1])
        older = "N for older winners, " if self._pages > 1 else ""
        heading = f"Hall of fame, page {self._page + 1} of {self._pages}."
        return [heading, *lines, f"{older}S for this month's standing, Enter when done."]
