"""`rampdoor announce`."""

from argparse import ArgumentParser, Namespace

from door.board import time_zone
from door.board.errors import RampdoorError
from door.console.command import YES, Command, number
from door.console.folder import change, log_change, make_store, now, open_store, publish_quietly
from door.console.output import confirm, say, show_other_spellings, warn
from door.features.news import announcements, sender


def announce(arguments: Namespace) -> None:
    if arguments.change and arguments.text is None:
        raise RampdoorError("--change takes an ID and then the new text")
    if arguments.list:
        _list(arguments)
    elif arguments.withdraw:
        _withdraw(arguments)
    elif arguments.change:
        _change(arguments)
    else:
        _add(arguments)


def _add(arguments: Namespace) -> None:
    text = announcements.cleaned(arguments.text)
    folder = make_store(arguments)
    if not folder.store.path.exists():
        warn(f"there was no store in {folder.path}; if callers have played, check --data")
    # The news command may have been switched on just now, and gets only what follows a publishing.
    publish_quietly(folder)
    change(folder, lambda db: announcements.add(db, text, now()))
    log_change(f"announce {text}")
    say("Announced. Each caller will see it once, and it is in the news.")
    show_other_spellings(text)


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
    confirm(arguments, f'Withdraw "{found.text}"?')
    change(folder, lambda db: announcements.withdraw(db, found.id))
    log_change(f"announce --withdraw {found.id}: {found.text}")
    say(f"Withdrew announcement {found.id}.")


def _change(arguments: Namespace) -> None:
    text, folder = announcements.cleaned(arguments.text), open_store(arguments)
    with folder.store.transaction(write=False) as db:
        found = announcements.find(db, arguments.change)
    confirm(arguments, f'Replace "{found.text}"?')
    change(folder, lambda db: announcements.reword(db, found.id, text))
    log_change(f"announce --change {found.id} {text}")
    say(f"Changed announcement {found.id}. Callers who have seen it will not be shown it again.")
    show_other_spellings(text)


def _options(parser: ArgumentParser) -> None:
    an_id = number(1, 10**17)
    parser.add_argument("--change", type=an_id, metavar="ID", help="give that one the new text")
    one = parser.add_mutually_exclusive_group(required=True)
    one.add_argument("text", nargs="?", help="in quotes")
    one.add_argument("--list", action="store_true", help="list them, each after its ID")
    one.add_argument("--withdraw", type=an_id, metavar="ID", help="take one back")


COMMANDS = [
    Command(
        "announce", "show a message to each caller once, and in the news", announce, [_options, YES]
    ),
    Command(sender.COMMAND, "", sender.send_news),
]
