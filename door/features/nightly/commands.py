"""`rampdoor nightly`."""

from argparse import Namespace

from door.board.errors import RampdoorError
from door.board.log import log
from door.console.command import UPKEEP, Command
from door.console.folder import now, open_store
from door.console.output import say, warn
from door.features.nightly.chores import do_chores
from door.features.nightly.schedule import COMMAND


def nightly(arguments: Namespace) -> int:
    folder = open_store(arguments, may_be_damaged=True)
    if not folder.store.path.exists():
        raise RampdoorError("there is nothing to look after")
    try:
        problems = do_chores(folder, now, say)
    except Exception as error:
        # A timed event's output is seldom read, and in the background there is none.
        log.error("nightly: %s", error, exc_info=not isinstance(error, RampdoorError | OSError))
        raise
    for problem in problems:
        warn(problem)
    return 1 if problems else 0


COMMANDS = [
    Command(COMMAND, "turn the day, back up, sync and write the bulletins", nightly, group=UPKEEP)
]
