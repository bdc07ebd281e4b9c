"""Writes the three bulletin files, each whole or not at all."""

import html
import os
from pathlib import Path

from ansi_art.export import to_ans, to_html
from ansi_art.glyphs import transcode
from door.bulletins import layout
from door.errors import Refusal
from door.home import Home
from door.log import log
from door.names import printable

# Hosts run codes such as @HANGUP@, |DF and %UN that they find in a displayed file.
_DISARMED = bytes.maketrans(b"@|%", b"___")
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>{title}</title>
<style>body{{background:#000}} pre{{width:79ch;margin:1em auto;font:16px/1.15 monospace}}</style>
{body}
</html>
"""


def publish(home: Home, today: str, *, always: bool = False) -> list[Path]:
    """Rewrite the bulletins if they are stale, and return the files written."""
    paths = [home.settings.bulletin_ans, home.settings.bulletin_txt, home.settings.bulletin_html]
    # They go stale when the store changes, the day turns or the sysop changes how they are made.
    edition = repr((today, paths, home.settings.bulletin_length, home.settings.board_name))
    with home.store.transaction(write=False) as db:
        (published,) = db.execute("SELECT value FROM meta WHERE key = 'published'").fetchone()
    files = [home.folder / os.path.expanduser(path) if path else None for path in paths]
    if published == edition and not always and all(os.path.exists(f) for f in files if f):
        return []
    faults = []
    # Under the write lock, or another node's older list could land last.
    with home.store.transaction(write=True) as db:
        bulletin = layout.read_bulletin(db, today, home.settings.bulletin_length)
        for file, content in zip(files, _render(home, bulletin), strict=True):
            try:
                if file:
                    _replace(file, content.translate(_DISARMED))
            except OSError as fault:
                faults.append(f"the bulletin {file} cannot be written: {fault.strerror}")
        if faults:
            raise Refusal("; ".join(faults))
        db.execute("UPDATE meta SET value = ? WHERE key = 'published'", (edition,))
    return [file for file in files if file]


def publish_quietly(home: Home, today: str) -> None:
    """A bulletin that fails never costs a score. It stays stale, so the next write tries again."""
    try:
        publish(home, today)
    except Refusal as fault:
        log.error("%s", fault)
    except Exception:
        log.exception("Writing the bulletins crashed")


def _render(home: Home, bulletin: layout.Bulletin) -> tuple[bytes, bytes, bytes]:
    rows = layout.rows(bulletin, home.settings.board_name)
    with_art = home.gallery.picture("bulletin") + rows
    plain = [row[::2].translate(bytes.maketrans(b"\xb0\xb1\xb2", b"===")).rstrip() for row in rows]
    title = html.escape(printable(layout.title(home.settings.board_name)))
    page = _PAGE.format(title=title, body=to_html(with_art))
    return to_ans(with_art), transcode(b"\r\n".join([*plain, b""]), "ascii"), page.encode()


def _replace(path: Path, content: bytes) -> None:
    # The BBS may run as another user, so what is made here is readable whatever the umask.
    for folder in reversed(path.parents):
        if not folder.is_dir():
            folder.mkdir(exist_ok=True)
            folder.chmod(0o755)
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    draft.write_bytes(content)
    draft.chmod(0o644)
    os.replace(draft, path)
