"""The sysop's terminal. Whatever is printed here is text: rich never reads it as markup."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from door.bulletins.publish import publish, publish_quietly
from door.cli.startup import open_data_folder
from door.data_folder import DataFolder, find_data_folder
from door.errors import RampdoorError
from door.log import start_log
from door.names import printable
from door.store import spool
from door.store.database import BlankStore, Database, StoreError


def _console() -> Console:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    return Console(width=None if sys.stdout and sys.stdout.isatty() else 200)


def say(line: str) -> None:
    _console().print(Text(printable(line)), soft_wrap=True)


def show_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(
        title=Text(title, "bold"), box=box.SIMPLE_HEAD, title_justify="left", min_width=len(title)
    )
    rows = list(rows)
    for index, column in enumerate(columns):
        numeric = all(isinstance(row[index], int) for row in rows)
        table.add_column(column, justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(str(value))) for value in row))
    _console().print(table)


def confirm(arguments: Namespace, question: str) -> None:
    if arguments.yes:
        return
    say(f"{question} [y/N]")
    if _answer() not in ("y", "yes"):
        raise RampdoorError("nothing was changed; answer y, or give --yes")


def _answer() -> str:
    try:
        return sys.stdin.readline().strip().lower() if sys.stdin else ""
    except (OSError, ValueError):
        return ""


def today() -> str:
    return date.today().isoformat()


def open_store(arguments: Namespace) -> DataFolder:
    """This makes nothing, since a mistyped folder must not be left with a store in it."""
    folder = DataFolder(find_data_folder(arguments.data))
    try:
        folder.store.path.stat()
    except FileNotFoundError:
        folder.store = BlankStore(folder.store.path)
        return folder
    start_log(folder.log_path, folder.settings.log_kilobytes)
    _collect(folder)
    return folder


def make_store(arguments: Namespace) -> DataFolder:
    folder = open_data_folder(arguments)
    _collect(folder)
    return folder


def _collect(folder: DataFolder) -> None:
    with suppress(StoreError):  # A store that cannot be written can often still be read.
        if spool.collect(folder.store):
            publish_quietly(folder, today())


@contextmanager
def changing(folder: DataFolder) -> Iterator[Database]:
    """Give a write transaction, and rewrite the bulletins once it is committed."""
    with folder.store.transaction(write=True) as db:
        yield db
    try:
        publish(folder, today())
    except RampdoorError as error:
        say(f"The change is made, but {error}")
