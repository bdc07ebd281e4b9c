"""What restoring a backup's settings would change, and what it must not undo."""

from contextlib import suppress
from pathlib import Path

from door.board.errors import RampdoorError
from door.board.settings import Settings
from door.board.settings_editing import write_setting
from door.board.settings_file import read_settings


def carry_settings(live: Path, backup: Path) -> list[str]:
    """Give the backup's copy any later bans and rlogin secrets. Return the keys that still differ.

    Nothing is carried from a file that is missing or broken, which may be why it is restored.
    """
    try:
        now, then = read_settings(live), read_settings(backup)
    except RampdoorError:
        return []
    secrets = {board.tag: board.secret for board in now.boards if board.secret}
    carried = {
        "banned_addresses": tuple(dict.fromkeys(then.banned_addresses + now.banned_addresses)),
        "boards": tuple(b._replace(secret=secrets.get(b.tag, b.secret)) for b in then.boards),
    }
    for key, value in carried.items():
        if value != getattr(then, key):
            with suppress(RampdoorError):  # It is then among those that differ.
                write_setting(backup, key, getattr(then, key), value)
    then = read_settings(backup)
    return [key for key in Settings._fields if getattr(now, key) != getattr(then, key)]
