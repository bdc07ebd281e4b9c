"""What our web page shows as real buttons, beside the picture."""

from enum import StrEnum, auto
from typing import NamedTuple

KEYBOARD = "keyboard"  # In place of a key: the page opens the phone's keyboard.


class Place(StrEnum):
    THUMB = auto()  # The commonest.
    MIDDLE = auto()
    ASIDE = auto()  # Out of the way of a thumb that is busy.
    APART = auto()  # It destroys something.


class Share(NamedTuple):
    text: str
    link: str  # It may be relative to the top page.


class Button(NamedTuple):
    key: str
    words: str
    place: Place = Place.MIDDLE
    share: Share | None = None  # With this the page acts by itself, and there is no key.
