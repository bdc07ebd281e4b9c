"""`rampdoor bulletins`."""

from argparse import Namespace

from door.console.command import TABLES, Command
from door.console.folder import make_store, now
from door.console.output import say
from door.features.bulletins.publish import publish


def bulletins(arguments: Namespace) -> None:
    for path in publish(make_store(arguments, is_expected=False), now(), always=True):
        say(f"Wrote {path}")


COMMANDS = [Command("bulletins", "rewrite the bulletins", bulletins, group=TABLES)]
