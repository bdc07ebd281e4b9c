"""The entry point. A command's module is imported only when it is the one being run."""

import os
import sys
from importlib import import_module

from door.cli.arguments import parse
from door.errors import Refusal
from door.names import printable
from dropfiles import DropFileError


def main(argv: list[str] | None = None) -> int:
    arguments = parse(sys.argv[1:] if argv is None else argv)
    module, _, function = arguments.run.partition(":")
    try:
        return getattr(import_module(f"door.cli.{module}"), function)(arguments) or 0
    except (Refusal, DropFileError) as fault:
        print(f"rampdoor: {printable(str(fault))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the output went to something like `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
