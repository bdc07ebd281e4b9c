"""WWIV's entries, which are typed into its chain editor and its menu editor."""

import os

from door.cli.setup.host import AT_LOGON, NOT_ASCII, PERCENT, Entry, Field, Host
from door.cli.setup.installation import Installation

_CHAIN = Field("a chain's filename", {"5.9": 78}, (PERCENT, NOT_ASCII))
_DATA = Field("a menu item's data", {"5.9": 70}, ((" ", "stops at the first space"), NOT_ASCII))


def _door(installation: Installation) -> Entry:
    _CHAIN.check(installation.program[0], installation.data)
    # WWIV's DOOR.SYS names no socket, so the door uses standard I/O without being told to.
    commands = [installation.command("door", "%R")]
    if installation.data_is_default:
        commands.append(installation.command("door", "%R", with_data=False))
    command, oldest = _CHAIN.choose(*commands)
    text = f"""\
  Type //CE at the main menu, and insert a chain.
  Description:  Rampdoor
  Filename:     {command}
  ANSI:         Optional (callers without it get plain text)
  Exec Mode:    STDIO
  Multi user:   Yes"""
    warning = f"""\
  WWIV has no room for --data, so it must run as the user who ran this command, with the same
  home folder, and without RAMPDOOR_DATA. Otherwise callers will play in another data folder.
  For an entry that works for any user, make a short link to {installation.data}
  and run setup again with that link as --data."""
    return Entry(oldest, text, "" if command == commands[0] else warning)


def _bulletin(installation: Installation) -> Entry:
    text = f"""\
  In the menu editor (wwivconfig), add an item with two actions.
  Cmd:          PrintFile
  Data:         {installation.bulletin}
  Cmd:          Pause"""
    return Entry(_DATA.fit(installation.bulletin), text)


def _logon(installation: Installation) -> Entry:
    text = f"""\
  WWIV shows gfiles/logon.ans to each remote caller with ANSI as they log on. If you have no
  such file, make it a link. In WWIV's folder, run:
    {installation.link_to_top(os.path.join("gfiles", "logon.ans"))}
  If you have one, add these to the Enter Actions of your first menu (wwivconfig) instead.
  They run whenever a caller enters that menu.
  Cmd:          PrintFile
  Data:         {installation.top}
  Cmd:          Pause"""
    return Entry(_DATA.fit(installation.top), text)


def _rlogin(installation: Installation) -> Entry:
    return Entry("", "  WWIV has no rlogin client, so it cannot call a Rampdoor server that way.")


HOST = Host(
    "WWIV",
    "Rampdoor under WWIV",
    {"The door": _door, "The bulletin": _bulletin, AT_LOGON: _logon, "rlogin": _rlogin},
)
