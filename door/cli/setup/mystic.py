"""Mystic's entries, which are typed into its menu editor."""

import sys

from door.cli.setup.host import AT_LOGON, NOT_ASCII, PERCENT, Entry, Field, Host
from door.cli.setup.installation import Installation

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
    text = f"""\
  Command:  GD (display a file)
  Data:     {installation.bulletin}
  Command:  GT (display text; this second command pauses)
  Data:     |PA"""
    warning = "  Mystic 1.10 shows a file only if its user may also write to it."
    return Entry(_DATA.fit(installation.bulletin), text, warning)


def _logon(installation: Installation) -> Entry:
    text = f"""\
  This needs no menu item. Mystic shows logon1.ans to logon9.ans, from the theme's text folder,
  as a caller logs on. In that folder, make a link with a number that is free:
    {installation.link_to_top("logon1.ans")}"""
    return Entry("1.10", text)


def _rlogin(installation: Installation) -> Entry:
    address = f"{installation.rlogin_host}:{installation.rlogin_port}"
    text = f"""\
  This is only for calling a Rampdoor server, in place of the door above.
  Command:  IR (outbound rlogin)
  Data:     /ADDR={address} /USER=@USER@ /PASS=SECRET
  SECRET is this board's secret on the server, and may hold no space or slash.
  The server's [[boards]] table needs sends_tag = false."""
    return Entry("1.12", text)


HOST = Host(
    "Mystic",
    "In the menu editor (mystic -cfg, Editors, Menu Editor), add an item for each of these.",
    {"The door": _door, "The bulletin": _bulletin, AT_LOGON: _logon, "rlogin": _rlogin},
)
