"""`rampdoor config`, `rampdoor bulletins` and `rampdoor backup`."""

import os
import tempfile
from argparse import Namespace
from pathlib import Path

from door.bulletins.publish import publish
from door.cli.console import confirm, open_store, say, today
from door.errors import Refusal
from door.settings_file import default_text


def config(arguments: Namespace) -> None:
    print(default_text(), end="")


def bulletins(arguments: Namespace) -> None:
    for path in publish(open_store(arguments), today(), always=True):
        say(f"Wrote {path}")


def backup(arguments: Namespace) -> None:
    store, target = open_store(arguments).store, Path(arguments.file)
    if target.is_dir():
        target /= f"rampdoor-{today()}.db"
    if target.resolve() == store.path.resolve():
        raise Refusal(f"{target} is the store itself")
    if target.exists():
        confirm(arguments, f"Replace {target}?")
    # An older backup is replaced only by a whole one.
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, "backup.db")
            draft.touch(0o600)
            store.back_up(draft)
            os.replace(draft, target)
    except OSError as fault:
        raise Refusal(f"cannot write {target}: {fault.strerror}") from None
    say(f"Backed up to {target}")
