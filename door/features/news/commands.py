"""`rampdoor announce`."""

import time
from argparse import Namespace

from ansi_art.glyphs import safe_text
from door.console.command import Command, option
from door.console.folder import change, log_change, make_store
from door.console.output import say, warn
from door.features.news import announcements, outbox, sender
from door.store.database import Database


def announce(arguments: Namespace) -> None:
    text = announcements.cleaned(arguments.text)
    folder = make_store(arguments)
    if not folder.store.path.exists():
        warn(f"there was no store in {folder.path}; if callers have played, check --data")

    def write(db: Database) -> None:
        now = time.time()
        # The news command may have been switched on just now, and this is its first event.
        outbox.follow_setting(db, bool(folder.settings.news_command), now)
        announcements.add(db, text, now)

    change(folder, write)
    log_change(f"announce {text}")
    say("Announced. Each caller will see it once, and it is in the news.")
    if safe_text(text).count("?") > text.count("?"):
        warn(f"callers' screens lack some of its characters, so they will see: {safe_text(text)}")


COMMANDS = [
    Command(
        "announce",
        "show a message to each caller once, and in the news",
        announce,
        [option("text", help="in quotes")],
    ),
    Command(sender.COMMAND, "", sender.send_news),
]
