"""A real door, whose caller answers its probes late."""

import os
import select

from door.terminal.prober import PROBE
from tests.door.far_caller import ANSWER
from tests.door.lines.host import RESTORED


def test_the_answer_to_a_probe_is_not_left_for_the_host(host):
    terminal = host.on_pty("--game", "rampcube").expect("how to play")
    terminal.send(b"\x1b[1;4R\x1b[24;80R").raw.clear()
    terminal.send("\r").until(lambda: PROBE in terminal.raw)
    terminal.process.terminate()
    terminal.until(lambda: RESTORED in terminal.raw).send(ANSWER)
    assert terminal.wait() == 0
    terminal.send("\n")  # The terminal is cooked again, and gives its input by the line.
    assert select.select([terminal.slave], [], [], 5)[0]
    assert os.read(terminal.slave, 100) == b"\n"
