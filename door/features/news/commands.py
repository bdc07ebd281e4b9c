"""`rampdoor announce`."""

from argparse import ArgumentParser, Namespace

from door.board import time_zone
from door.board.errors import RampdoorError
from door.console.command import TABLES, YES, Command, number
from door.console.folder import carry_out, make_store, open_store, publish_quietly
from door.console.output import say, warn
from door.features.news import announcements, changes, sender


def announce(arguments: Namespace) -> None:
    if arguments.change and arguments.text is None:
        raise RampdoorError("--change takes an ID and then the new text")
    if arguments.text in ("list", "withdraw", "change"):
        raise RampdoorError(f"that would announce one word; did you mean --{arguments.text}?")
    if arguments.list:
        _list(arguments)
    elif arguments.withdraw:
        _withdraw(arguments)
    elif arguments.change:
        _change(arguments)
    else:
        _add(arguments)


def _add(arguments: Namespace) -> None:
    change = changes.announce(arguments.text)
    folder = make_store(arguments)
    # The news command may have been switched on just now, and gets only what follows a publishing.
    publish_quietly(folder)
    carry_out(arguments, folder, change)


def _list(arguments: Namespace) -> None:
    with open_store(arguments).store.transaction(write=False) as db:
        found = announcements.kept(db)
    for each in found:
        say(f"{each.id}  {time_zone.day_of(each.time)}  {each.text}")
    if not found:
        warn("there are no announcements")


def _withdraw(arguments: Namespace) -> None:
    folder = open_store(arguments)
    with folder.store.transaction(write=False) as db:
        found = announcements.find(db, arguments.withdraw)
    carry_out(arguments, folder, changes.withdraw(found))


def _change(arguments: Namespace) -> None:
    folder = open_store(arguments)
    with folder.store.transaction(write=False) as db:
        found = announcements.find(db, arguments.change)
    carry_out(arguments, folder, changes.reword(found, arguments.text))


def _options(parser: ArgumentParser) -> None:
    an_id = number(1, 10**17)
    parser.add_argument("--change", type=an_id, metavar="ID", help="give that one the new text")
    one = parser.add_mutually_exclusive_group(required=True)
    one.add_argument("text", nargs="?", help="in quotes")
    one.add_argument("--list", action="store_true", help="list them, each after its ID")
    one.add_argument("--withdraw", type=an_id, metavar="ID", help="take one back")


COMMANDS = [
    Command(
        "announce",
        "show a message to each caller once, and in the news",
        announce,
        [_options, YES],
        group=TABLES,
    ),
    Command(sender.COMMAND, "", sender.send_news),
]
