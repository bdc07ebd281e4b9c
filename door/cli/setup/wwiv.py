"""WWIV's entries, which are typed into its chain editor and its menu editor."""

import os

from door.cli.setup.entries import (
    AT_LOGON,
    NOT_ASCII,
    PERCENT,
    Bulletin,
    Entry,
    Field,
    Host,
    Installation,
    link_to_folder,
    links,
)

_CHAIN = Field("a chain's filename", {"5.9": 78}, (PERCENT, NOT_ASCII))
_DATA_LINK = "rampdata"


def _door(installation: Installation) -> Entry:
    _CHAIN.check(installation.program[0], installation.data)
    # WWIV's DOOR.SYS names no socket, so the door uses standard I/O without being told to.
    whole = installation.command("door", "%R")
    short = installation._replace(data=_DATA_LINK).command("door", "%R")
    command, oldest = _CHAIN.choose(whole, short)
    link = f"""\
  WWIV has no room for the data folder's path. In WWIV's folder, first run:
    {link_to_folder(installation.data, _DATA_LINK)}
"""
    text = f"""\
  Type //CE at the main menu, and insert a chain.
  Description:  Rampdoor
  Filename:     {command}
  ANSI:         Optional (callers without it get plain text)
  Exec Mode:    STDIO
  Launch From:  BBS Root Directory
  Multi user:   Yes"""
    return Entry(oldest, text if command == whole else link + text)


def _bulletin(installation: Installation) -> Entry:
    return _showing(installation.scores, "rampscor", "add an item with two actions.")


def _logon(installation: Installation) -> Entry:
    # WWIV does not pause after gfiles/logon.ans, and its next screen can wipe it.
    where = """\
add these to the Enter Actions of your main menu.
  They run after logging on, and whenever a caller comes back from another menu."""
    return _showing(installation.top, "ramptop", where)


def _showing(bulletin: Bulletin, name: str, where: str) -> Entry:
    """Given a name with no suffix, PrintFile picks .ans or .msg to suit the caller."""
    text = f"""\
  In WWIV's folder, run:
{links(os.path.join("gfiles", name), bulletin, ".msg")}
  In the menu editor (wwivconfig), {where}
  Cmd:          PrintFile
  Data:         {name}
  Cmd:          Pause"""
    return Entry("5.9", text)


def _rlogin(installation: Installation) -> Entry:
    return Entry("", "  WWIV has no rlogin client, so it cannot call a Rampdoor server that way.")


HOST = Host(
    "WWIV",
    "Rampdoor under WWIV",
    {"The door": _door, "The bulletin": _bulletin, AT_LOGON: _logon, "rlogin": _rlogin},
)
