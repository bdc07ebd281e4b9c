"""WWIV's entries, which are typed into its chain editor and its menu editor."""

import os
import sys

from door.cli.setup.entries import (
    DATA_LINK,
    NOT_ASCII,
    PERCENT,
    Bulletin,
    Entry,
    Field,
    Host,
    Installation,
    digest_setting,
    host_path,
    link_to_folder,
    links,
)

_CHAIN = Field("a chain's filename", {"5.9": 78}, (PERCENT, NOT_ASCII))
_EVENT = Field("an event's command", {"5.9": None}, (PERCENT, (";", "takes ; for a comment")))


def _door(installation: Installation) -> Entry:
    _CHAIN.check(installation.program[0], installation.data)
    # WWIV's DOOR.SYS names no socket, so the door uses standard I/O without being told to.
    whole = installation.command("door", "%R")
    short = installation._replace(data=DATA_LINK).command("door", "%R")
    command, oldest = _CHAIN.choose(whole, short)
    link = f"""\
  WWIV has no room for the data folder's path. In WWIV's folder, first run:
    {link_to_folder(installation.data, DATA_LINK)}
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


def _news(installation: Installation) -> Entry:
    return _showing(installation.news, "rampnews", "add an item with two actions.")


def _league(installation: Installation) -> Entry:
    return _showing(installation.league, "rampleag", "add an item with two actions.")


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


def _nightly(installation: Installation) -> Entry:
    command = installation.command("nightly")
    text = f"""\
  In wwiv.ini, under [WWIV]:
  BEGINDAY_CMD = {command}
  WWIV may run it before yesterday's dailies close, at 00:15. The digest then follows at the
  door's next call."""
    return Entry(_EVENT.fit(command), text)


def _digest(installation: Installation) -> Entry:
    message = "--title=Rampdoor daily digest", "--from=Rampdoor", "--to=All"
    post = host_path("wwiv", "wwivutil"), "messages", "post", *message
    # On Unix it would double the file's line ends. The command's input has plain ones.
    digest = installation.digest if sys.platform == "win32" else "/dev/stdin"
    text = f"""\
  To have it posted once a day, change this setting in rampdoor.toml, or else add it at the top.
  Change WWIV's folder if need be, and put a sub's filename in place of SUB.
  {digest_setting(*post, "SUB", digest)}"""
    return Entry("5.9", text)


def _rlogin(installation: Installation) -> Entry:
    return Entry("", "  WWIV has no rlogin client, so it cannot call a Rampdoor server that way.")


HOST = Host(
    "WWIV",
    "Rampdoor under WWIV",
    door=_door,
    bulletin=_bulletin,
    logon=_logon,
    news=_news,
    league=_league,
    nightly=_nightly,
    digest=_digest,
    rlogin=_rlogin,
)
