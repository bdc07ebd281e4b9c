"""The entry point. A command's module is imported only when it is the one being run."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module

from door.errors import RampdoorError

# Loading the program makes many objects and hardly any garbage. At the usual threshold, looking
# for some would slow a door's launch by a twentieth.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main(argv: list[str] | None = None) -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from door.cli.arguments import parse
    from dropfiles import DropFileError

    arguments = parse(sys.argv[1:] if argv is None else argv)
    module, _, function = arguments.run.partition(":")
    try:
        with _exit_on_signals():
            status = getattr(import_module(f"door.cli.{module}"), function)(arguments) or 0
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
        # These are imported late because a door's launch does not need them.
        from door.cli.check import store_error
        from door.data_folder import DataFolder, find_data_folder

        # A damaged value can crash a command in any number of ways, so look for one.
        if reason := store_error(DataFolder(find_data_folder(arguments.data))):
            return _refuse(reason)
        raise


@contextmanager
def _exit_on_signals() -> Iterator[None]:
    """Being told to stop raises SystemExit, so that a command can clear its drafts away."""
    with ExitStack() as undo:
        for name in ("SIGTERM", "SIGHUP"):
            if (number := getattr(signal, name, None)) and signal.getsignal(
                number
            ) is signal.SIG_DFL:
                signal.signal(number, lambda received, _: sys.exit(128 + received))
                undo.callback(signal.signal, number, signal.SIG_DFL)
        yield


def _refuse(reason: str) -> int:
    from door.names import printable

    print(f"rampdoor: {printable(reason)}", file=sys.stderr)
    return 1


def _discard_output() -> None:
    """Without this, Python would try to write the output again at exit, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
