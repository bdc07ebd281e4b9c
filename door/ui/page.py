"""A screen that says once what it shows and what can be done.

Its picture, its plain text, its line of keys and its clicks all come from `body` and `keys`.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from ansi_art.canvas import Canvas
from ansi_art.colours import RED
from ansi_art.widgets import dialog
from door.session.buttons import Button
from door.session.screen import Action, Screen
from door.ui.blocks import Block, Box, Stack
from door.ui.keys import Keys, as_buttons, describe_keys, draw_keys, rows_for_keys, without_actions

T = TypeVar("T")

ENTER = "enter"
TO_PLAIN_TEXT = "Switch to plain text?"
Body = Sequence[Block | str]


class Page(Screen[T]):
    art = "banner"  # The picture at its top.
    title = ""  # What that picture says, for plain text.
    commonest: Sequence[str] = (ENTER,)  # The keys whose buttons lie under the thumb.
    shares: Sequence[Button] = ()
    _asked: Action | None = None

    def body(self) -> Body:
        return ()

    def keys(self) -> Keys:
        return ()

    def closing(self, result: T) -> Callable[[], None]:
        return partial(self.close, result)

    def leave(self, result: T, label: str = "done") -> Action:
        return Action(ENTER, label, self.closing(result), also=("esc", "q", " "))

    @property
    def width(self) -> int:
        return self.call.terminal.display.size.width

    @property
    def is_plain(self) -> bool:
        return self.call.terminal.display.plain

    @property
    def is_touched(self) -> bool:
        return self.call.terminal.draw_options.touch

    def buttons(self) -> list[Button]:
        if self._asked:
            return as_buttons(self.actions(), [ENTER])
        return [*self.shares, *as_buttons(self.actions(), self.commonest)]

    def _in_picture(self, keys: Keys) -> Keys:
        return without_actions(keys) if self.is_touched else keys

    def actions(self) -> list[Action]:
        in_body = [] if self._asked else Stack(*self.body()).actions()
        return [*in_body, *(each for each in self._keys_now() if isinstance(each, Action))]

    @property
    def takes_wheel(self) -> bool:
        return any(action.key == "down" for action in self.actions())

    def click(self, key: str) -> None:
        if (action := self.action_for(key)) and action.asks:
            self._asked = action
        else:
            self.press(key)

    def _keys_now(self) -> Keys:
        if (asked := self._asked) is None:
            return self.keys()

        def answer(*, is_yes: bool) -> None:
            self._asked = None
            if is_yes:
                asked.do()

        return [
            Action("y", "yes", partial(answer, is_yes=True), destroys=True),
            Action("n", "no", partial(answer, is_yes=False), also=(ENTER, "esc")),
        ]

    def picture(self) -> Canvas:
        """Everything but the line of keys."""
        gallery, size = self.call.gallery, self.call.terminal.display.size
        canvas, top = gallery.page(self.art, size), len(gallery.picture_for(self.art, size))
        bottom = len(canvas.rows) - 1 - rows_for_keys(self._in_picture(self.keys()), self.width)
        Stack(*self.body()).draw(canvas, Box(0, top, self.width, bottom - top))
        return canvas

    def draw(self) -> Canvas:
        canvas = self.picture()
        if self._asked:
            canvas.regions = ()
            dialog(canvas, 10, [self._asked.asks + " ([y]/[N])" * (not self.is_touched)], RED)
        elif canvas.regions:
            # What may destroy something has one button only, in the line of keys.
            harmful = {each.key for each in self.actions() if each.destroys or each.exact}
            canvas.regions = tuple(
                region._replace(key="") if region.key in harmful else region
                for region in canvas.regions
            )
        draw_keys(canvas, self._in_picture(self._keys_now()))
        return canvas

    def sentences(self) -> list[str]:
        """Everything but the prompt."""
        return [self.title, *Stack(*self.body()).describe()]

    def prompt(self) -> str:
        return describe_keys(self._keys_now())

    def describe(self) -> list[str]:
        return [*filter(None, self.sentences()), self.prompt()]

    def answer(self) -> tuple[str, str]:
        return "", self.field.text if self.field else ""
