"""`rampdoor bulletins`."""

from argparse import Namespace

from door.bulletins.publish import publish
from door.cli.console import say
from door.cli.store_access import make_store, now


def bulletins(arguments: Namespace) -> None:
    for path in publish(make_store(arguments), now(), always=True):
        say(f"Wrote {path}")
