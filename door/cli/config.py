"""`rampdoor config`."""

from argparse import Namespace

from door.settings_file import default_text


def config(arguments: Namespace) -> None:
    print(default_text(), end="")
