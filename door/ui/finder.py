"""A list of any length, in which one thing is found by typing."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, Self, TypeVar

from ansi_art.colours import BLUE
from ansi_art.glyphs import ascii_text
from door.session.call import Call
from door.session.screen import Action, Ask, Field
from door.ui.blocks import Block, Entry, Spoken
from door.ui.keys import Keys
from door.ui.page import ENTER, Body, Page
from door.ui.scrolling import Tables
from door.ui.table import Column, Row, Table

T = TypeVar("T")

_MOST_ROWS, _MOST_SPOKEN = 200, 20
_ROW_AGAIN = "w"  # What a click on the picked row of a table means.


def _folded(text: str) -> str:
    """So that a keyboard without its letters can still find a name."""
    return (text if text.isascii() else ascii_text(text)).casefold()


class Item(NamedTuple, Generic[T]):
    value: T
    name: str
    figures: Sequence[object]
    sought: str  # The name and the figures, as they are searched.

    @staticmethod
    def of(value: T, name: str, *figures: object) -> "Item[T]":
        return Item(value, name, figures, _folded("\t".join([name, *map(str, figures), ""])))

    @property
    def words(self) -> str:
        return ", ".join(filter(None, [self.name, *map(str, self.figures)]))


class Finder(Page[T | None]):
    """It closes with the value of an item, or with None if the caller goes back.

    The picture follows each key. Plain text searches at Enter, and picks by number.
    """

    field: Field

    def __init__(
        self,
        call: Call,
        title: str,
        columns: Sequence[Column],
        items: Sequence[Item[T]],
        *,
        verb: str = "open",
    ) -> None:
        """With no `verb`, the list is only read."""
        super().__init__(call)
        self._heading, self._columns, self._verb = title, columns, verb
        self.field, self._query = Field(30), ""
        self.showing(items)

    def showing(self, items: Sequence[Item[T]]) -> Self:
        """Newer items, under the same search unless that would find none of them."""
        self._items = items
        self._search(self._query)
        if not self._found or self.is_plain:
            self.field.clear()
            self._search("")
        return self

    def _search(self, query: str) -> None:
        wanted = _folded(query.strip())
        found = [item for item in self._items if wanted in item.sought]
        if wanted:
            # A whole name or figure comes first, and then whatever has it nearest the start.
            whole = f"\t{wanted}\t"
            found.sort(key=lambda item: (whole not in f"\t{item.sought}", item.sought.find(wanted)))
        self._query, self._found = query, found
        rows = [Row(0, item.name, item.figures, "", item) for item in found[:_MOST_ROWS]]
        title = self._heading + self._count(_MOST_ROWS)
        table = Table(title, BLUE, self._columns, rows, self._nothing)
        self._table = Tables[Item[T]]([table], spoken_rows=_MOST_SPOKEN)

    @property
    def _nothing(self) -> str:
        return "Nothing matches." if self._items else "There is nothing here."

    def _count(self, most: int) -> str:
        count = len(self._found)
        return f" ({most} of {count:,})" if count > most else ""

    def tick(self) -> None:
        if self.field.text != self._query and not self.is_plain:
            self._search(self.field.text)

    def press(self, key: str) -> None:
        super().press(key)
        self.tick()

    def click(self, key: str) -> None:
        super().click(ENTER if key == _ROW_AGAIN else key)

    def _pick(self) -> None:
        if not self._verb:
            self.close(None)
        elif item := self._table.picked:
            self.close(item.value)

    def _take_line(self) -> None:
        typed, listed = self.field.text.strip(), self._found[:_MOST_SPOKEN]
        self.field.clear()
        if not typed:
            self.close(None)
        elif self._verb and typed.isdecimal() and 0 < int(typed) <= len(listed):
            self.close(listed[int(typed) - 1].value)
        else:
            self._search(typed)

    def body(self) -> Body:
        if not self.is_plain:
            return Entry("Find", self.field), Block(), self._table
        sought = f" with {self._query}" if self._query else ""
        lines = [f"{n}: {item.words}" for n, item in enumerate(self._found[:_MOST_SPOKEN], 1)]
        heading = f"{self._heading}{sought}{self._count(_MOST_SPOKEN)}"
        return [Spoken(heading, *lines or [self._nothing])]

    def keys(self) -> Keys:
        back = Action("esc", "back", self.closing(None))
        if self.is_plain:
            return Action(ENTER, "go on", self._take_line), back
        arrows = self._table.keys()  # Its plus and minus are for typing here.
        moves = [action._replace(also=()) for action in arrows]
        return *moves, Action(ENTER, self._verb or "back", self._pick), back

    def question(self) -> Ask:
        return Ask("Find")

    def prompt(self) -> str:
        pick = f"a number to {self._verb}, " if self._verb else ""
        return f"Type {pick}words to find, or just Enter to go back: {self.field.echo}"
