"""Find the drop file that a path means: in any letter case, or somewhere in a node folder."""

import os

from dropfiles.errors import refusal
from dropfiles.formats import READERS, format_named

# A host writes all of one call's files at once, but some disks keep time to only two seconds.
SAME_CALL_SECONDS = 3


def find(path: str) -> list[str]:
    """One file, or several of one format if nothing on the disk tells them apart."""
    path = _as_on_disk(path)
    return _current_files(path) if os.path.isdir(path) else [path]


def _as_on_disk(path: str) -> str:
    """Correct the case of each part that does not exist as it is spelled."""
    wanted: list[str] = []
    found = path
    while found and not os.path.exists(found):
        parent, name = os.path.split(found)
        if parent == found:  # The path is on a drive that is not there.
            return path
        found = parent
        if name:
            wanted.append(name)
    for name in reversed(wanted):
        names = os.listdir(found or os.curdir)
        spellings = [name] if name in names else [n for n in names if n.lower() == name.lower()]
        if not spellings:
            return path
        found = max(sorted(os.path.join(found, n) for n in spellings), key=os.path.getmtime)
    return found


def _current_files(folder: str) -> list[str]:
    """The best format among the newest files. Older ones describe earlier callers."""
    with os.scandir(folder) as entries:
        files = [
            (entry.stat().st_mtime, format_name, entry.path)
            for entry in entries
            if (format_name := format_named(entry.name)) and entry.is_file()
        ]
    if not files:
        raise refusal(folder, f"the folder holds no drop file ({', '.join(READERS)})")
    newest = max(written for written, _, _ in files)
    current: dict[str, list[str]] = {}
    for written, format_name, path in files:
        if newest - written <= SAME_CALL_SECONDS:
            current.setdefault(format_name, []).append(path)
    return next(sorted(current[name]) for name in READERS if name in current)
