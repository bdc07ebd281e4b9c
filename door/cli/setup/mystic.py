"""Mystic's entries, which are typed into its menu editor."""

import sys
from textwrap import indent

from door.cli.setup.entries import (
    AT_LOGON,
    NOT_ASCII,
    PERCENT,
    Entry,
    Field,
    Host,
    Installation,
    links,
)

_DATA = Field("a menu command's data", {"1.10": 160}, (NOT_ASCII,))
_DOOR_DATA = _DATA._replace(
    name="a door's command",
    forbidden=(PERCENT, ("(?i)/dos", "removes the first /dos"), NOT_ASCII),
)


def _door(installation: Installation) -> Entry:
    _DOOR_DATA.check(installation.program[0], installation.data)
    line = [] if sys.platform == "win32" else ["--io", "stdio"]
    command, oldest = _DOOR_DATA.choose(installation.command("door", "%Pdoor32.sys", *line))
    text = f"""\
  Command:  D3 (run a DOOR32 program)
  Data:     {command}"""
    return Entry(oldest, text)


def _bulletin(installation: Installation) -> Entry:
    shown = installation.scores.for_each_caller("E1 (with ANSI)", "E0 (without ANSI)")
    text = "".join(
        f"""\
  Command:  GD (display a file)
  Access:   {who}
  Data:     {path}
"""
        for who, path in shown.items()
    )
    text += """\
  Command:  GT (display text; this last command pauses)
  Data:     |PA"""
    warning = "  Mystic 1.10 shows a file only if its user may also write to it."
    return Entry(max(map(_DATA.fit, shown.values())), text, warning)


def _logon(installation: Installation) -> Entry:
    pause = "^|PA" if sys.platform == "win32" else "'|PA'"
    text = f"""\
  This needs no menu item. Mystic shows the files logon1 to logon9, from the theme's text folder,
  as a caller logs on. In that folder, run these with two free numbers in a row. The last pauses.
{links("logon1", installation.top, ".asc")}
    echo {pause}>> logon2.asc"""
    return Entry("1.10", text)


def _rlogin(installation: Installation) -> Entry:
    address = f"{installation.rlogin_host}:{installation.rlogin_port}"
    text = f"""\
This is only for calling a Rampdoor server, in place of the door above.
Command:  IR (outbound rlogin)
Data:     /ADDR={address} /USER=@USER@ /PASS=SECRET
Put the same random letters and digits in place of SECRET, above and below.
{installation.board_table(sends_tag=False)}"""
    return Entry("1.12", indent(text, "  "))


HOST = Host(
    "Mystic",
    "In the menu editor (mystic -cfg, Editors, Menu Editor), add an item for each of these.",
    {"The door": _door, "The bulletin": _bulletin, AT_LOGON: _logon, "rlogin": _rlogin},
)
