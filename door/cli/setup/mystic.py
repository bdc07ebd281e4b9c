"""Mystic's entries, which are typed into its menu editor."""

import sys
from textwrap import indent

from door.cli.setup.entries import (
    DATA_LINK,
    HOUR,
    MINUTE,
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

_DATA = Field("a menu command's data", {"1.10": 160}, (NOT_ASCII,))
_DOOR_DATA = _DATA._replace(
    name="a door's command",
    forbidden=(PERCENT, ("(?i)/dos", "removes the first /dos"), NOT_ASCII),
)
_SHELL = Field(
    "an event's command", {"1.12": 80}, ((r"\|", "takes | for the end of a command"), NOT_ASCII)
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
    warning = "  Mystic 1.10 shows a file only if its user may also write to it."
    return _showing(installation.scores)._replace(warning=warning)


def _news(installation: Installation) -> Entry:
    return _showing(installation.news)


def _league(installation: Installation) -> Entry:
    return _showing(installation.league)


def _showing(bulletin: Bulletin) -> Entry:
    shown = bulletin.for_each_caller("E1 (with ANSI)", "E0 (without ANSI)")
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
    return Entry(max(map(_DATA.fit, shown.values())), text)


def _logon(installation: Installation) -> Entry:
    pause = "^|PA" if sys.platform == "win32" else "'|PA'"
    text = f"""\
  This needs no menu item. Mystic shows the files logon1 to logon9, from the theme's text folder,
  as a caller logs on. In that folder, run these with two free numbers in a row. The last pauses.
{links("logon1", installation.top, ".asc")}
    echo {pause}>> logon2.asc"""
    return Entry("1.10", text)


def _nightly(installation: Installation) -> Entry:
    whole = installation.command("nightly")
    short = installation._replace(data=DATA_LINK).command("nightly")
    command, oldest = _SHELL.choose(whole, short)
    _SHELL.check(command)
    link = f"""\
  Mystic has no room for the data folder's path. In Mystic's folder, first run:
    {link_to_folder(installation.data, DATA_LINK)}
"""
    text = f"""\
  In the event editor (mystic -cfg, Editors, Event Editor), add an active event for every day.
  Exec Type:  Shell
  Exec Hour:  {HOUR}
  Exec Min:   {MINUTE}
  Shell:      {command}"""
    return Entry(oldest, text if command == whole else link + text)


def _digest(installation: Installation) -> Entry:
    text = f"""\
Save this as rampdoor.ini in Mystic's folder, with a message base's index in place of 1:
  [General]
  PostTextFiles = true
  [PostTextFiles]
  totalfiles = 1
  file1_name = {installation.digest}
  file1_baseidx = 1
  file1_from = Rampdoor
  file1_to = All
  file1_subj = Rampdoor daily digest
  file1_delfile = false
To have it posted once a day, change this setting in rampdoor.toml, or else add it at the top.
Change Mystic's folder if need be.
{digest_setting(host_path("mystic", "mutil"), "rampdoor.ini", "-NOSCREEN")}"""
    return Entry("1.10", indent(text, "  "))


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
    door=_door,
    bulletin=_bulletin,
    logon=_logon,
    news=_news,
    league=_league,
    nightly=_nightly,
    digest=_digest,
    rlogin=_rlogin,
)
