"""The line of keys, from a screen's actions: drawn, in words, and as buttons."""

from collections.abc import Collection, Sequence
from itertools import groupby
from textwrap import wrap

from ansi_art.canvas import BLANK, BLANK_ROW, Canvas, cells
from ansi_art.colours import CYAN, LIGHT_RED, YELLOW
from door.session.buttons import Button, Place
from door.session.screen import Action
from door.ui.blocks import Verbatim
from door.ui.choices import button

Keys = Sequence[Action | str]  # A string is only words among the keys.
_Part = list[tuple[bytes, Action | None]]
_GAP = 2
_DIRECTIONS = {"up": "up", "down": "down", "left": "previous"}  # For keys that share a label.
KEY = "\0"  # In a label, where the name of the key goes, if not at the start.


def _name(key: str) -> str:
    return "Space" if key == " " else key.capitalize()


def _label(each: Action | str) -> str:
    return each if isinstance(each, str) else each.label


def _groups(keys: Keys) -> list[tuple[str, list[Action]]]:
    """Neighbours with one label share it, as in "Up Down pick"."""
    labelled = groupby(keys, _label)
    return [
        (label, [each for each in group if isinstance(each, Action)])
        for label, group in labelled
        if label
    ]


def _part(label: str, actions: list[Action]) -> _Part:
    if not actions:
        return [(cells(label, YELLOW if isinstance(label, Verbatim) else CYAN), None)]
    *others, last = actions
    before, _, label = label.rpartition(KEY)
    words = (
        cells(before, CYAN)
        + cells(_name(last.key), YELLOW)
        + cells(f" {label.lstrip()}", LIGHT_RED if last.destroys else CYAN)
    )
    return [*((cells(_name(each.key), YELLOW) + BLANK, each) for each in others), (words, last)]


def _length(parts: Sequence[_Part]) -> int:
    return sum(len(packed) // 2 for part in parts for packed, _ in part) + _GAP * (len(parts) - 1)


def _rows(keys: Keys, width: int) -> list[list[_Part]]:
    rows: list[list[_Part]] = [[]]
    groups = [
        (line, actions)
        for label, actions in _groups(keys)
        for line in ([label] if actions or len(label) <= width else wrap(label, width))
    ]
    for part in (_part(*group) for group in groups):
        if rows[-1] and _length([*rows[-1], part]) > width:
            rows.append([])
        rows[-1].append(part)
    return rows


def rows_for_keys(keys: Keys, width: int) -> int:
    return len(_rows(keys, width))


def draw_keys(canvas: Canvas, keys: Keys) -> None:
    """They end just above the status line.

    One that destroys something must come first. It stands at the left edge, so it is neither
    beside the others nor where the click was that led to it.
    """
    width = canvas.width
    rows = _rows(keys, width)
    rows[:0] = [[]] * (canvas.rows_of_keys - len(rows))
    top = len(canvas.rows) - 1 - len(rows)
    canvas.regions = tuple(region for region in canvas.regions if region.y < top)
    for y, parts in enumerate(rows, top):
        canvas.rows[y] = BLANK_ROW
        x = width // 2 - _length(parts) // 2
        if parts and (first := parts[0][0][1]) and first.destroys:
            _draw_part(canvas, 0, y, parts.pop(0))
            x = max(width // 2 - _length(parts) // 2, min(24, width - _length(parts)))
        for part in parts:
            x = _draw_part(canvas, x, y, part) + _GAP


def _draw_part(canvas: Canvas, x: int, y: int, part: _Part) -> int:
    for packed, action in part:
        canvas.put(x, y, packed)
        if action:
            canvas.regions += (button(action, x, y, len(packed) // 2),)
        x += len(packed) // 2
    return x


def without_actions(keys: Keys) -> Keys:
    """What is left for the picture to say, where the actions are buttons."""
    return [each for each in keys if isinstance(each, str)]


def as_buttons(actions: Sequence[Action], commonest: Collection[str]) -> list[Button]:
    buttons: dict[str, Button] = {}
    for label, group in groupby(actions, _label):
        sharing = list(group)
        for action in sharing:
            words = action.button or label
            if label and len(sharing) > 1 and not action.button:
                words = _DIRECTIONS.get(action.key, label)
            if not words or action.button is None:
                continue
            place = (
                Place.MIDDLE if {action.key, *action.also}.isdisjoint(commonest) else Place.THUMB
            )
            if words not in buttons or place is Place.THUMB:
                place = Place.APART if action.destroys else place
                buttons[words] = Button(action.key, words[0].upper() + words[1:], place)
    return list(buttons.values())


def describe_keys(keys: Keys) -> str:
    sentences = []
    for label, actions in _groups(keys):
        if names := " or ".join(dict.fromkeys(filter(None, map(_typed_name, actions)))):
            sentences.append(f"{names}: {label}.")
    return " ".join(sentences)


def _typed_name(action: Action) -> str:
    """A client that sends whole lines has no arrows, Tab or Esc."""
    typed = (key for key in (action.key, *action.also) if len(key) == 1 or key == "enter")
    return _name(next(typed, ""))
