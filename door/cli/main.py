"""The entry point. It finds the command, runs it and explains any failure."""

import os
import signal
import sys
from argparse import ArgumentParser, HelpFormatter, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from itertools import chain
from types import ModuleType

from door import __version__, app
from door.board.errors import RampdoorError
from door.board.names import printable
from door.board.owner import explain
from door.cli import door
from door.console.command import GROUPS, Command
from door.console.startup import act_as_owner
from door.store.data_folder import DataFolder, find_data_folder
from dropfiles import DropFileError
from games.catalogue import titles

_MODULES = ("setup", "check", "serve", "config")  # The features add their own.


def main(argv: list[str] | None = None) -> int:
    arguments = parse(sys.argv[1:] if argv is None else argv)
    try:
        act_as_owner(arguments)
        with _exit_on_signals():
            status = arguments.run(arguments) or 0
        if sys.stdout:
            sys.stdout.flush()  # Flush now, while a failure can still be explained.
        return status
    except (RampdoorError, DropFileError) as error:
        return _refuse(str(error))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The output went to something like `head`.
        _discard_output()
        return 1
    except OSError as error:
        try:
            print(end="", flush=True)
        except OSError:
            _discard_output()
        where = f"{error.filename}: " if error.filename else ""
        return _refuse(f"{where}{error.strerror or error}")
    except UnicodeEncodeError as error:
        characters = error.object[error.start : error.end]
        return _refuse(f"a path or name holds {characters!a}, which is not {error.encoding}")
    except Exception:
        from door.cli.check import store_error  # Late, because it brings in rich.

        # A damaged value can crash a command in any number of ways, so look for one.
        if reason := store_error(DataFolder(find_data_folder(arguments.data))):
            return _refuse(reason)
        raise


def commands(wanted: str = "") -> dict[str, Command]:
    """The one that is wanted, or else all. Loading no more than it must keeps a launch short."""
    for module in chain([door], app.modules("commands"), _own_modules()):
        if found := {each.name: each for each in module.COMMANDS if each.name == wanted}:
            return found
    modules = door, *_own_modules(), *app.modules("commands")
    return {command.name: command for module in modules for command in module.COMMANDS}


def _own_modules() -> Iterator[ModuleType]:
    return (import_module(f"door.cli.{name}") for name in _MODULES)


def parse(argv: list[str]) -> Namespace:
    # With no width, argparse imports shutil to measure the terminal, which slows a door's launch.
    formatter = partial(HelpFormatter, width=79)
    offered = commands(argv[0] if argv else "").values()
    parser = ArgumentParser(
        prog="rampdoor",
        description=f"{titles()}, as a BBS door.\n{_by_job(offered)}",
        epilog="rampdoor COMMAND --help says more about each.",
        formatter_class=partial(RawDescriptionHelpFormatter, width=79),
    )
    parser.add_argument("--version", action="version", version=f"rampdoor {__version__}")
    parsers = parser.add_subparsers(required=True, metavar="COMMAND", help="one of those above")
    for name, about, run, options, _ in offered:
        description = about and f"{about[0].upper()}{about[1:]}."
        command = parsers.add_parser(name, description=description, formatter_class=formatter)
        for add in options:
            add(command)
        command.add_argument(
            "--data", metavar="DIR", help="the data folder (default: $RAMPDOOR_DATA, or your own)"
        )
        command.set_defaults(run=run, after_change=app.after_change)
    return parser.parse_args(argv)


def _by_job(offered: Iterable[Command]) -> str:
    groups: dict[str, list[str]] = {heading: [] for heading in GROUPS}
    for command in offered:
        if command.about:
            groups.setdefault(command.group, []).append(f"\n  {command.name:<15} {command.about}")
    return "\n".join(f"\n{heading}:{''.join(rows)}" for heading, rows in groups.items() if rows)


class _Stopped(SystemExit):
    """Unlike a game's own `sys.exit`, it passes through a game's code."""


def _stop(received: int, _: object) -> None:
    raise _Stopped(128 + received)


@contextmanager
def _exit_on_signals() -> Iterator[None]:
    """Being told to stop raises SystemExit, so that a command can clear its drafts away."""
    with ExitStack() as undo:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) is signal.SIG_DFL:
                signal.signal(number, _stop)
                undo.callback(signal.signal, number, signal.SIG_DFL)
        yield


def _refuse(reason: str) -> int:
    print(f"rampdoor: {printable(explain(reason))}", file=sys.stderr)
    return 1


def _discard_output() -> None:
    """Without this, Python would try to write the output again at exit, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
