"""Somebody else's game, as it is played. No key here reaches the game."""

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import CYAN, GREY, LIGHT_GREEN, WHITE, YELLOW
from ansi_art.widgets import KEY_ROW, button, dialog, key_line, panel, prose
from door.features.presence.feed import Feed, View
from door.features.runs import cards as play_cards
from door.session.call import Call
from door.session.screen import Screen
from door.ui.page import LEAVE_KEYS
from games.record import Recorder
from games.words import counted

_CARD_ROW = 12


class Watching(Screen[None]):
    """It sets no timer, because the feed wakes the call when there is something new."""

    def __init__(self, call: Call, feed: Feed) -> None:
        super().__init__(call)
        self._feed, self._name, self._seen = feed, feed.listing.name, feed.version

    def press(self, key: str) -> None:
        if key.lower() in LEAVE_KEYS:
            self.close(None)

    def _view(self, recorder: Recorder) -> View:
        return self._feed.view(recorder, self.call.terminal.draw_options)

    def tick(self) -> None:
        if self._seen != self._feed.version and (recorder := self._feed.recorder):
            self._seen = self._feed.version
            self.call.limits.note_activity(self.call.clock.elapsed)  # Watching is not idling.
            if cues := self._view(recorder).cues:
                self.call.play_sounds(*cues)

    def _news(self) -> str:
        """Why there is no play to show, if there is none."""
        feed, recorder = self._feed, self._feed.recorder
        if feed.damaged:
            return "This game cannot be followed just now."
        if recorder and recorder.game.over:
            return f"Game over: {self._name} scored {counted(recorder.game.score, 'point')}."
        if feed.ended:
            return f"{self._name} has left the game."
        return "" if recorder else f"Joining {self._name}'s game..."

    def draw(self) -> Canvas:
        if recorder := self._feed.recorder:
            view = self._view(recorder)
            view.canvas = view.canvas or self._draw_game(recorder, view)
            return view.canvas.copy()
        canvas = self.call.gallery.page("who")
        panel(canvas, 1, 10, 77, 7)
        canvas.centre(13, cells(self._news(), GREY))
        key_line(canvas, "[Enter] done")
        return canvas

    def _draw_game(self, recorder: Recorder, view: View) -> Canvas:
        """Other watchers get this same picture, so nothing of this call's own may be in it."""
        feed, ui, news = self._feed, view.ui, self._news()
        ui.tag = play_cards.tag(recorder, ui.mode)
        # The caption takes the place of the player's prompt, but would cover a real-time game.
        ui.remark = "" if recorder.spec.real_time else f"Watching {self._name}"
        canvas = ui.draw_hidden(feed.now) if feed.hidden else ui.draw(feed.now)
        if feed.hidden:
            dialog(canvas, _CARD_ROW, ["[Paused]"])
        live = cells("■ ", LIGHT_GREEN) + cells(f"Watching {self._name} live", WHITE)
        canvas.regions = ()  # The player's keys are not the watcher's.
        key_line(canvas, "")
        keys = prose("  [Enter] done", CYAN, YELLOW)
        button(canvas, KEY_ROW, (cells(news, YELLOW) if news else live) + keys, "enter")
        return canvas

    def describe(self) -> list[str]:
        recorder = self._feed.recorder
        if (news := self._news()) or recorder is None:
            return [news, "Enter leaves."]
        ui = self._view(recorder).ui
        # The last line is the player's prompt, which is no use to a watcher.
        position = [line for line in ui.describe()[:-1] if line != ui.remark]
        if self._feed.hidden:
            position = ["Paused."]
        position = position or ["Watching this game needs ANSI."]
        return [*position, f"Watching {self._name}. Enter leaves."]
