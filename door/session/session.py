"""Runs one call with no I/O: it gives keys and time to the current screen, and draws it as bytes.

The flow is a coroutine, but asyncio does not run it. The session steps it by hand, as "How a flow
runs" in docs/architecture.md explains.
"""

from collections import deque
from collections.abc import Coroutine
from typing import Any

from ansi_art.canvas import Canvas
from door.session import overlays
from door.session.buttons import Button, Place
from door.session.call import Call
from door.session.clicks import Click, Mouse, View, key_at
from door.session.endings import BANNED, DELETED, LEFT, SILENT, EndCall, Ending
from door.session.screen import Screen, Sleep
from door.store.job import Job
from door.terminal.keys import CursorReport, KeyDecoder, PageReport, SyncTermReport
from door.terminal.mouse import MouseReport
from door.terminal.plain import LINE_END, keys_to_skip, mark_line_ends
from games.faults import GameFault, culprit

MAX_TYPE_AHEAD = 4096
_KEYS_AT_ONCE = 16  # The rest of a burst is played once other callers have had their turn.
_MAX_UNSENT_BYTES = 16_384  # Beyond this, screens that were typed past are not printed.
_PATIENCE_MS = 500  # After waiting this long for a job, the caller is asked to be patient.
SILENT_CALL_MS = 30_000  # A call ends when its line has been silent for this long.
_HIDDEN = "page hidden"  # It waits among the keys, since one of those may be about to start a game.

Flow = Coroutine[Any, Any, Ending]
Awaited = Screen[Any] | Job[Any] | Sleep


class _MouseKey(str):
    """A click, or the wheel's arrow, waiting among the typed keys."""

    action: Click | str


class _ButtonKey(str):
    """A press of one of the web page's buttons, waiting among the typed keys."""

    meant_for: tuple[Screen[Any], Button]


class Session:
    """A driver calls `receive`, sends `frame` if the line is free, and waits for `deadline`."""

    def __init__(self, call: Call, flow: Flow) -> None:
        self.call = call
        self.ending: Ending | None = None
        self.screen: Screen[Any] | None = None  # None while the flow waits for a job.
        self._flow = flow
        self._awaited: Awaited | None = None
        self._awaited_since = 0
        self._decoder = KeyDecoder(call.settings.sequence_length)
        self._keys: deque[str] = deque()
        self._mouse = Mouse()
        self._frame_is_overdue = False
        self._width = call.terminal.display.size.width
        # The last screen stays in view while the flow waits for a job.
        self._last_screen: Screen[Any] | None = None
        self._last_canvas = Canvas()
        self._last_lines = [""]
        self._unsent = b""  # The plain text of screens that were typed past.
        self._typing_answer = False  # The last keys went into an answer that Enter finishes.
        self._mid_line = False  # A line was begun in plain text, and more of its keys are waiting.
        self._step_flow()

    @property
    def busy(self) -> bool:
        """Whether keys that were received may not have had their effect yet."""
        return (self.screen is None or bool(self._keys)) and not self.ending

    def receive(self, data: bytes, elapsed: int) -> None:
        """Let time pass, then take any input."""
        if self.ending:
            return
        call, terminal = self.call, self.call.terminal
        call.clock.elapsed, call.clock.now = elapsed, terminal.pacer.clock(elapsed)
        if self.screen:
            self._follow_window(self.screen)
            self.screen.tick()
        if self._awaited and self._awaited.done:
            has_waited = elapsed >= self._awaited_since + _PATIENCE_MS
            if has_waited and isinstance(self._awaited, Job) and self._awaited.error:
                self._keys.clear()  # They were meant for success, and would dismiss the apology.
            self._step_flow()
        if data or self._decoder.deadline:
            self._decode(data)
            if self.screen:
                self._follow_window(self.screen)
        allowed = _KEYS_AT_ONCE
        while self._keys and self.screen and allowed:
            self._press(self.screen, self._keys.popleft())
            allowed -= 1
        if elapsed >= call.limits.due and (ending := call.limits.check(elapsed)):
            self.end(ending)
        elif terminal.prober.lateness(elapsed) >= SILENT_CALL_MS:
            self.end(SILENT)

    def receive_after_end(self, data: bytes, elapsed: int) -> None:
        """Only the answers to probes still matter."""
        for event in self._decoder.feed(data, elapsed):
            if isinstance(event, CursorReport):
                self.call.terminal.prober.note_answer(elapsed)

    @property
    def _in_play(self) -> bool:
        """Or about to be, on a line that has yet to be timed."""
        screen, terminal = self.screen, self.call.terminal
        if not (screen and terminal.display.answers_probes):
            return False
        return screen.in_play or (screen.times_line and terminal.prober.is_untried)

    def buttons(self) -> list[Button]:
        if self.call.terminal.display.too_small:
            return [Button("enter", "Go on anyway", Place.THUMB), Button("p", "Plain text")]
        return self.screen.buttons() if self.screen else []

    def press_button(self, screen: Screen[Any], button: Button) -> None:
        """Like a click, it counts only if that screen still offers it when its turn comes."""
        self.call.limits.note_activity(self.call.clock.elapsed)
        if len(self._keys) < MAX_TYPE_AHEAD:
            key = _ButtonKey(button.key)
            key.meant_for = screen, button
            self._keys.append(key)

    def _follow_window(self, screen: Screen[Any]) -> None:
        """Nobody can play on while their picture is gone, or is being laid out afresh."""
        display = self.call.terminal.display
        if display.too_small or display.size.width != self._width:
            self._width = display.size.width
            screen.lose_sight()

    def end(self, ending: Ending) -> None:
        """Closing the flow raises GeneratorExit inside it, which is how a game gets suspended."""
        if not self.ending:
            if isinstance(self._awaited, Job):
                self._awaited.abandoned = True
            self.ending, self.screen, self._awaited = ending, None, None
            self.call.history.ending = ending
            self._flow.close()

    def survives(self, error: Exception) -> bool:
        """If a game has crashed the screen, raise that in the flow, which may carry on."""
        if self.screen is None or (spec := culprit(error) or self.screen.shows) is None:
            return False
        fault = GameFault(spec, "it crashed a screen")
        fault.__cause__ = error
        self._keys.clear()
        self._step_flow(fault)
        return True

    def _step_flow(self, fault: GameFault | None = None) -> None:
        """Run the flow as far as its next `await`."""
        self.screen = None
        try:
            awaited = self._flow.throw(fault) if fault else self._flow.send(None)
            while not isinstance(awaited, Screen | Job | Sleep):
                # Nothing would ever wake the flow, so raise at the `await` that is to blame.
                problem = f"a flow can await only a Screen, a Job or a Sleep, not {awaited!r}"
                awaited = self._flow.throw(TypeError(problem))
        except StopIteration as finished:
            self.end(finished.value)
        except EndCall as request:
            self.end(request.ending)
        else:
            self._awaited, self._awaited_since = awaited, self.call.clock.elapsed
            self.screen = awaited if isinstance(awaited, Screen) else None
            if self.screen:
                display = self.call.terminal.display
                display.insist_on_wide(self.screen.needs_wide)
                self._width = display.size.width

    def _decode(self, data: bytes) -> None:
        call, terminal = self.call, self.call.terminal
        self._decoder.encoding = terminal.display.answered_encoding
        keys = []
        for event in self._decoder.feed(data, call.clock.elapsed):
            if isinstance(event, MouseReport) and terminal.display.takes_clicks:
                event = self._read_mouse(event) or event
            elif isinstance(event, str):
                self._mouse.note_key()
            if isinstance(event, str):
                # Only keys count as activity. A terminal's replies could keep a call up for ever.
                call.limits.note_activity(call.clock.elapsed)
                terminal.prober.note_key(call.clock.elapsed)
                keys.append(event)
            elif isinstance(event, CursorReport):
                terminal.receive_report(event, call.clock.elapsed)
            elif event is PageReport.HIDDEN:
                keys.append(_HIDDEN)
            elif event is PageReport.ANYONE_THERE and terminal.display.own_page:
                terminal.display.answer_page()
            elif isinstance(event, SyncTermReport):
                terminal.display.syncterm = True
        # Clients that send whole lines end them with LF. A bare CR is a key that was typed ahead.
        if len(keys) > 1 and b"\n" in data:
            keys = mark_line_ends(keys)
        self._keys += keys[: MAX_TYPE_AHEAD - len(self._keys)]

    def _read_mouse(self, report: MouseReport) -> _MouseKey | None:
        now, round_trip = self.call.clock.elapsed, self.call.terminal.prober.round_trip
        if (action := self._mouse.read(report, now, round_trip)) is None:
            return None
        key = _MouseKey("mouse")
        key.action = action
        return key

    def _meaning(self, screen: Screen[Any], action: Click | str) -> str | None:
        display = self.call.terminal.display
        if display.too_small or not display.takes_clicks:
            return None
        if isinstance(action, str):
            return action if screen.takes_wheel else None
        if action.view is None or action.view.screen is not screen:
            return None  # Unlike a key, a click cannot be made ahead.
        regions, canvas = screen.click_regions(), screen.draw()
        if alert := self._alert():
            covered = overlays.first_alert_row(alert, display.size, display.rows)
            regions = tuple(region for region in regions if region.y < covered)
        key = key_at(regions, action.x, action.y)
        # A game's own regions stay what they were, whatever its line of keys now offers.
        if action.view != View.of(screen, canvas) and key == key_at(
            canvas.regions, action.x, action.y
        ):
            return None
        return screen.key_elsewhere if key is None else key

    def _press(self, screen: Screen[Any], key: str) -> None:
        if key == _HIDDEN:
            screen.lose_sight()
        elif isinstance(key, _MouseKey):
            self._mid_line = False
            meaning = self._meaning(screen, key.action)
            self.call.tell("")
            if meaning:
                screen.click(meaning)
                if screen.done:
                    self._step_flow()
        elif isinstance(key, _ButtonKey):
            self._press_button(screen, *key.meant_for)
        elif self.call.terminal.display.plain or self._mid_line:
            self._press_in_plain_text(screen, key)
        else:
            self._deliver(screen, "enter" if key == LINE_END else key)

    def _press_button(self, screen: Screen[Any], meant_for: Screen[Any], button: Button) -> None:
        if screen is not meant_for or button not in self.buttons():
            return
        if self.call.terminal.display.too_small:
            self._deliver(screen, button.key)
            return
        self.call.tell("")
        screen.click(button.key)
        if screen.done:
            self._step_flow()

    def _press_in_plain_text(self, screen: Screen[Any], key: str) -> None:
        """Every screen is printed before it takes a key, and a line's Enter answers only once."""
        display = self.call.terminal.display
        if key == LINE_END:
            self._mid_line = False
            if not self._typing_answer:
                # The client's own echo has moved the cursor on, away from any prompt.
                display.repeat_prompt()
                return
            key = "enter"
        # An answer that comes all at once is not echoed, because its client has shown it already.
        if display.plain and not self._typing_answer and len(self._unsent) < _MAX_UNSENT_BYTES:
            self._unsent += self._print(self._alert())
        question, typed = screen.answer()
        # A word is not a run of keys: the Y of "stay" must not agree to anything.
        may_be_word = key.isalpha() and screen.field is None and LINE_END in self._keys
        before = screen.describe() if may_be_word and key != "enter" else None
        self._deliver(screen, key)
        if before and screen is self.screen and screen.describe() == before:
            while self._keys[0] != LINE_END:
                self._keys.popleft()
        if key == "enter" or screen is not self.screen:
            self._typing_answer = False
        else:
            new_question, new_typed = screen.answer()
            still_typing = self._typing_answer or new_typed != typed
            self._typing_answer = still_typing and new_question == question
        if not (self._typing_answer or self._mid_line or key == "enter"):
            for _ in range(keys_to_skip(key, self._keys)):
                self._keys.popleft()
        self._mid_line = bool(self._keys) and key != "enter"

    def _deliver(self, screen: Screen[Any], key: str) -> None:
        self.call.tell("")
        display = self.call.terminal.display
        if key == "repaint":
            display.repaint()
        elif not display.too_small:
            screen.press(key)
            if screen.done:
                self._step_flow()
        elif key == "enter":
            display.ignore_size()
        elif key in ("p", "P"):
            display.use_plain_while_small()
        elif key in ("q", "Q"):
            self.end(LEFT)

    def frame(self) -> bytes:
        """The bytes that bring the caller's screen up to date."""
        call, elapsed = self.call, self.call.clock.elapsed
        display, pacer = call.terminal.display, call.terminal.pacer
        self._frame_is_overdue = elapsed < pacer.ready_at
        if self._frame_is_overdue:
            return b""
        alert = self._alert()
        if not (self.screen or self._last_screen or alert):
            return b""
        out, self._unsent = self._unsent, b""
        if not display.plain:
            out += display.paint(self._draw(alert), elapsed, pacer.budget)
        elif not (self._keys and self.screen):
            out += self._print(alert)
        # The probe goes first, so that the time which the frame takes is not measured with it.
        out = call.terminal.prober.ask(elapsed, in_play=self._in_play, with_frame=bool(out)) + out
        pacer.sent(len(out), elapsed, whole=not display.unfinished)
        self._frame_is_overdue = pacer.catching_up
        return out

    def _alert(self) -> str:
        call = self.call
        if self.screen is None and call.clock.elapsed >= self._awaited_since + _PATIENCE_MS:
            return call.status_message or "One moment, please."
        return call.limits.warning or call.status_message

    def _print(self, alert: str) -> bytes:
        if self.screen:
            self._last_screen, self._last_lines = self.screen, self.screen.describe()
        *lines, prompt = self._last_lines
        if watchers := self.call.activity.watchers:
            lines.append(f"{watchers} watching.")
        return self.call.terminal.display.print(self._last_screen, [*lines, alert, prompt])

    def _draw(self, alert: str) -> Canvas:
        call, display = self.call, self.call.terminal.display
        if display.too_small:
            return overlays.too_small(display.columns, display.rows, display.columns_needed)
        if self.screen:
            self._last_screen, self._last_canvas = self.screen, self.screen.draw()
            if display.wants_mouse:
                self._mouse.note_view(View.of(self.screen, self._last_canvas), call.clock.elapsed)
        elif self._last_canvas.width != display.size.width:
            self._last_canvas = Canvas.blank(display.size)
        watchers = call.activity.watchers
        middle = f"{watchers} watching" if watchers else call.settings.board_name
        canvas, time_left = self._last_canvas, call.limits.status
        if watchers and display.size.is_narrow:
            time_left = middle
        name, time_left = (call.caption, "") if call.caption else (call.name, time_left)
        delay = call.terminal.prober.shown if call.activity.game else 0
        status = overlays.status_line(name, middle, time_left, canvas.width, delay)
        is_warning = alert == call.limits.warning
        return overlays.with_status(canvas, status, alert, display.rows, is_warning=is_warning)

    def deadline(self, *, backed_up: bool = False) -> int:
        """When `receive` is next needed, even with no input. A backed-up line takes no frames."""
        call, terminal, elapsed = self.call, self.call.terminal, self.call.clock.elapsed
        if self._keys and self.screen:
            return elapsed
        due = min(call.limits.due, self._decoder.deadline or call.limits.due)
        if self._frame_is_overdue and not backed_up:
            return min(due, terminal.pacer.ready_at)
        if (late_at := terminal.prober.late_at) is not None:
            due = min(due, late_at + SILENT_CALL_MS)
        if not backed_up and (probe_at := terminal.prober.deadline(in_play=self._in_play)):
            due = min(due, max(probe_at, elapsed))
        if terminal.display.art_from > elapsed:
            due = min(due, terminal.display.art_from)
        if self.screen:
            wait = self.screen.next_tick()
            return due if wait is None else min(due, elapsed + wait)
        if isinstance(self._awaited, Sleep):
            return min(due, self._awaited.until)
        alert_at = self._awaited_since + _PATIENCE_MS
        return min(due, alert_at) if elapsed < alert_at else due

    def farewell(self) -> bytes:
        """The last bytes of a call. They say why it ended, and put the terminal back."""
        call, display = self.call, self.call.terminal.display
        if not (self.ending and self.ending.told):
            return self._unsent + display.leave()
        words = [self.ending.told]
        if call.history.left_suspended and self.ending not in (BANNED, DELETED):
            words.append("Your game will be waiting for you.")
        if display.plain or display.too_small:
            return self._unsent + display.print(None, words) + display.leave()
        canvas = overlays.last_words(self._draw(""), words)
        return display.paint(canvas, call.clock.elapsed, 0) + display.leave()
