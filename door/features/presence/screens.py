"""The list of callers, and somebody else's game as it is played."""

from functools import partial

from ansi_art.canvas import Canvas
from ansi_art.colours import BLUE, CYAN, GREY
from ansi_art.widgets import dialog
from door.features.presence.feed import Feed, View
from door.features.presence.folder import Listing
from door.features.presence.heartbeat import Heartbeat
from door.features.replays.screen import position_in_words
from door.features.runs import cards
from door.features.tables.screen import Pick, pick_keys
from door.session.call import Call
from door.session.screen import Action
from door.ui.blocks import Block, Gap, Panel, Spoken, Text, Unspoken, Verbatim
from door.ui.keys import Keys, draw_keys
from door.ui.page import Body, Page
from door.ui.scrolling import Tables
from door.ui.table import Column, Row, Table
from games.catalogue import GAMES
from games.record import Recorder
from games.words import counted

_REFRESH_MS = 1000
_PAGE_ROWS = 14
_CARD_ROW = 12


class WhoIsOn(Page[Pick[Listing] | None]):
    art = "who"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._tables = Tables[Listing]([])
        self.refresh()

    def refresh(self) -> "WhoIsOn":
        """The pick stays with its caller while others come and go."""
        self._callers = self.call.service(Heartbeat).audience.callers()
        self._refresh_at = self.call.clock.elapsed + _REFRESH_MS
        title, rows = counted(len(self._callers), "caller"), [*map(self._row, self._callers)]
        longest = max([25, *(len(row.lead) for row in rows)])
        table = Table(title, BLUE, [Column("Minutes", 5)], rows, lead_width=min(longest, 30))
        self._tables = self._tables.followed_by([table], lambda each: each.call, _PAGE_ROWS)
        return self

    def _row(self, listing: Listing) -> Row:
        call = self.call
        is_own = (listing.began, listing.name) == (call.clock.began, call.name)
        name = f"{listing.name} (you)" if is_own else listing.name
        doing = f"■ {listing.doing}" if listing.feed else listing.doing
        minutes = listing.seconds(call.clock.unix_time) // 60
        # The narrow layout has no heading to say what the figure is.
        figure = f"{minutes} min" if call.terminal.display.size.is_narrow else minutes
        return Row(0, doing, [figure], f"{listing.name}: {listing.doing}.", listing, lead=name)

    def _read_again(self) -> None:
        self.refresh()
        self.call.terminal.display.repaint()  # Plain text otherwise says only what is new.

    def tick(self) -> None:
        if self.next_tick() == 0:
            self.refresh()

    def next_tick(self) -> int | None:
        # In plain text a list that changed by itself would keep interrupting its reader.
        return None if self.is_plain else max(0, self._refresh_at - self.call.clock.elapsed)

    def _choose(self, pick: Pick[Listing]) -> None:
        listing = pick.item
        if pick.to_race or listing.feed:
            self.close(pick)
        elif listing.game:
            self.call.tell(f"{listing.name}'s game is not open to watchers.")
        else:
            self.call.tell(f"{listing.name} is not playing just now.")

    def body(self) -> Body:
        note: Block = Gap()
        if len(self._callers) <= 1:
            note = Text("You have the door to yourself just now.")
        elif any(listing.feed for listing in self._callers):
            note = Unspoken(Text("■ marks a game to watch.", CYAN))
        return Spoken("Who is on."), self._tables, note

    def keys(self) -> Keys:
        paging = "page" if len(self._callers) > _PAGE_ROWS else ""
        return [
            Action("left", paging, partial(self._tables.step, -_PAGE_ROWS)),
            Action(
                "right", paging, partial(self._tables.step, _PAGE_ROWS), button=paging and "next"
            ),
            *pick_keys(self._tables, self._choose),
            Action("r", "read the list again" if self.is_plain else "", self._read_again),
            self.leave(None),
        ]


class Watching(Page[None]):
    """No key here reaches the game. It sets no timer, because the feed wakes the call."""

    art = "who"

    def __init__(self, call: Call, feed: Feed) -> None:
        super().__init__(call)
        self._feed, self._name, self._seen = feed, feed.listing.name, feed.version
        self.shows = GAMES.installed(feed.listing.game)

    def _view(self, recorder: Recorder) -> View:
        return self._feed.view(recorder, self.call.terminal.draw_options)

    def tick(self) -> None:
        if self._seen != self._feed.version and (recorder := self._feed.recorder):
            self._seen = self._feed.version
            self.call.limits.note_activity(self.call.clock.elapsed)  # Watching is not idling.
            if cues := self._view(recorder).cues:
                self.call.play_sounds(*cues)

    def _why_no_play(self) -> str:
        feed, recorder = self._feed, self._feed.recorder
        if feed.damaged:
            return "This game cannot be followed just now."
        if recorder and recorder.game.over:
            return f"Game over: {self._name} scored {counted(recorder.game.score, 'point')}."
        if feed.ended:
            return f"{self._name} has left the game."
        return "" if recorder else f"Joining {self._name}'s game..."

    def body(self) -> Body:
        return [Panel(Text(Verbatim(self._why_no_play()), GREY), width=77, height=7)]

    def keys(self) -> Keys:
        if self._feed.recorder is None:
            return [self.leave(None)]
        return Verbatim(self._why_no_play() or f"■ Watching {self._name} live"), self.leave(None)

    def draw(self) -> Canvas:
        if (recorder := self._feed.recorder) is None:
            return super().draw()
        view = self._view(recorder)
        view.canvas = view.canvas or self._draw_game(recorder, view)
        return view.canvas.copy()

    def _draw_game(self, recorder: Recorder, view: View) -> Canvas:
        """Other watchers get this same picture, so nothing of this call's own may be in it."""
        feed, ui = self._feed, view.ui
        ui.tag = cards.tag(recorder, ui.mode)
        # The caption takes the place of the player's prompt, but would cover a real-time game.
        ui.remark = "" if recorder.spec.real_time else f"Watching {self._name}"
        canvas = ui.draw_hidden(feed.now) if feed.hidden else ui.draw(feed.now)
        if feed.hidden:
            dialog(canvas, _CARD_ROW, ["[Paused]"])
        canvas.regions = ()  # The player's keys are not the watcher's.
        draw_keys(canvas, self._in_picture(self.keys()))
        return canvas

    def sentences(self) -> list[str]:
        recorder = self._feed.recorder
        if recorder is None or self._why_no_play():
            return super().sentences()
        position = ["Paused."] if self._feed.hidden else position_in_words(self._view(recorder).ui)
        return [*position, f"Watching {self._name}."]
