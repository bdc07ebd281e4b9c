"""A caller whose terminal answers probes, behind a line that delays bytes both ways."""

from random import Random

from door.board.names import BBS, identify
from door.session.call_info import CallInfo
from door.terminal.prober import PROBE
from tests.door.calls import Caller, Emulator

_OPENING_ANSWERS = b"\x1b[1;4R\x1b[24;80R"
ANSWER = b"\x1b[12;40R"


class Wire:
    """One direction. As with TCP, nothing overtakes and a stall loses nothing."""

    def __init__(self, caller, delay_ms, jitter_ms, chance):
        self.delay_ms, self._jitter_ms, self._chance = delay_ms, jitter_ms, chance
        self._caller, self._free_at = caller, 0.0
        self._held = None

    def carry(self, deliver, *arguments):
        if self._held is not None:
            self._held.append((deliver, *arguments))
            return
        delay = max(0, self.delay_ms + self._chance.uniform(-self._jitter_ms, self._jitter_ms))
        loop = self._caller.loop
        self._free_at = max(self._free_at + 1e-6, loop.time() + delay / 1000)
        loop.call_at(self._free_at, deliver, *arguments)

    def stall(self):
        self._held = []

    def recover(self):
        held, self._held = self._held, None
        for each in held:
            self.carry(*each)


class FarCaller(Caller):
    """The jitter is added to each direction, either way."""

    def __init__(self, board, round_trip=0, jitter=0, *, seed="far", make_flow=None, **info):
        chance = Random(seed)
        self.down, self.up = (Wire(self, round_trip / 2, jitter, chance) for _ in range(2))
        self.probes = 0
        self.claimed_ms = 0  # It holds each answer back this long, as only a program could.
        self.will_answer = lambda probe: True
        self.finished_at = None
        self.typed_into_host = b""  # What arrived after the door had let go of the line.
        self._is_opening = not info.get("own_page")
        identity = identify(BBS, "Tester", number="1")
        info = CallInfo("test", **{"identity": identity, "likely_encoding": "cp437", **info})
        super().__init__(board, info, seed, Emulator(), make_flow)
        board.callers.append(self)

    def send(self, data):
        self.frames.append((self.now, data))
        self.down.carry(self.show, data)

    def show(self, data):
        self.emulator.received += data
        if PROBE not in data:
            return
        if self._is_opening:
            self._is_opening = False
            self.put(_OPENING_ANSWERS)
        else:
            self.probes += 1
            if self.claimed_ms:
                self.loop.call_later(self.claimed_ms / 1000, self.put, ANSWER)
            elif self.will_answer(self.probes):
                self.put(ANSWER)

    def put(self, keys):
        """Unlike `type`, it goes by the line."""
        self.up.carry(self._arrive, keys.encode() if isinstance(keys, str) else keys)
        return self

    def _arrive(self, data):
        if self.finished_at is None:
            self.driver.receive(data)
        else:
            self.typed_into_host += data

    def finish(self, ending):
        self.finished_at = self.now
