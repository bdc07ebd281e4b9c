"""Synchronet's entries, which make a file for its door installer."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import suppress

from door.cli.setup.entries import (
    HOUR,
    MINUTE,
    PERCENT,
    Bulletin,
    Entry,
    Field,
    Host,
    Installation,
    NothingFits,
    digest_setting,
    host_path,
)

_LENGTHS = {"3.19": 63, "3.20": 100}
_COMMAND = Field("a command", _LENGTHS, (PERCENT,))
_FOLDER = Field("a start-up folder", _LENGTHS, (PERCENT, (" $", "drops the last space")))
_SCRIPT_RULES = PERCENT, ('"', "cannot take a double quote")
# The script that shows a file was replaced in 3.21.
_PRINTFILE = Field("a script's command", {"3.21": 100}, _SCRIPT_RULES)
_TYPEASC = Field("a script's command", _LENGTHS, _SCRIPT_RULES)


def _double_quoted(word: str) -> str:
    """Synchronet splits a command at its spaces, unless a double quote calls up a shell."""
    if sys.platform == "win32":
        return subprocess.list2cmdline([word])
    return word if shlex.quote(word) == word else '"' + re.sub(r'([$`"\\])', r"\\\1", word) + '"'


def _command(installation: Installation, words: str) -> tuple[str, str]:
    """It starts in the data folder, which keeps it short."""
    _COMMAND.check(installation.program[0])
    program = " ".join(map(_double_quoted, installation.program))
    command, oldest = _COMMAND.choose(f"{program} {words} --data .")
    return command, max(oldest, _FOLDER.fit(installation.data))


def _showing(field: Field, template: str, path: str, folder: str) -> tuple[str, str]:
    """A script's command that shows a file. %s stands for the start-up folder."""
    field.check(path)
    spellings = [path]
    if path.startswith(folder + os.sep):
        spellings.append("%s" + path.removeprefix(folder))
    quote = '"' if " " in path else ""
    command, oldest = field.choose(*(template.format(quote + s + quote) for s in spellings))
    return command, max(oldest, _FOLDER.fit(folder))


def _door(installation: Installation) -> Entry:
    command, oldest = _command(installation, "door %f")
    line = "" if sys.platform == "win32" else " | XTRN_IO_INTS"
    text = f"""\
[prog:RAMPDOOR]
name = Rampdoor
cmd = {command}
startup_dir = {installation.data}
type = XTRN_DOOR32
settings = XTRN_NATIVE | XTRN_MULTIUSER{line}"""
    return Entry(oldest, text, _too_long_for_the_oldest(oldest))


def _too_long_for_the_oldest(suited: str) -> str:
    oldest, length = next(iter(_LENGTHS.items()))
    warning = f"Synchronet {oldest} cuts a command or folder at {length} characters"
    return "" if suited == oldest else f"{warning}, so it needs shorter paths than these."


def _bulletin(installation: Installation) -> Entry:
    keys = "name = Rampdoor high scores\nsettings = XTRN_MULTIUSER | XTRN_PAUSE"
    return _file_entries(installation.scores, ("RAMPSCOR", "RAMPSTXT"), keys, installation.data)


def _news(installation: Installation) -> Entry:
    keys = "name = Rampdoor news\nsettings = XTRN_MULTIUSER | XTRN_PAUSE"
    return _file_entries(installation.news, ("RAMPNEWS", "RAMPNTXT"), keys, installation.data)


def _league(installation: Installation) -> Entry:
    keys = "name = Rampdoor league\nsettings = XTRN_MULTIUSER | XTRN_PAUSE"
    return _file_entries(installation.league, ("RAMPLEAG", "RAMPLTXT"), keys, installation.data)


def _logon(installation: Installation) -> Entry:
    keys = """\
name = Rampdoor top scores
settings = XTRN_MULTIUSER | XTRN_PAUSE | XTRN_EVENTONLY
event = EVENT_LOGON"""
    return _file_entries(installation.top, ("RAMPTOP", "RAMPTTXT"), keys, installation.data)


def _file_entries(bulletin: Bulletin, codes: tuple[str, str], keys: str, folder: str) -> Entry:
    """Synchronet sends a file's escape codes to anybody, so each caller has access to only one."""
    shown = bulletin.for_each_caller(
        f"[prog:{codes[0]}]\nars = ANSI", f"[prog:{codes[1]}]\nars = NOT ANSI"
    )
    entries = [_file_entry(f"{heading}\n{keys}", path, folder) for heading, path in shown.items()]
    return Entry(max(e.oldest for e in entries), "\n\n".join(e.text for e in entries))


def _file_entry(heading: str, path: str, folder: str) -> Entry:
    where = path, folder
    command, oldest = _showing(_PRINTFILE, "?printfile {} P_NOATCODES", *where)
    text = f"""\
{heading}
cmd = {command}
startup_dir = {folder}"""
    with suppress(NothingFits):
        older, since = _showing(_TYPEASC, "?typeasc -noatcodes {}", *where)
        text += f"\n; Before {oldest}, and back to {since}, use this instead: cmd = {older}"
    return Entry(oldest, text)


def _nightly(installation: Installation) -> Entry:
    """Its code is the one that earlier releases printed, so that it replaces their event."""
    command, oldest = _command(installation, "nightly")
    text = f"""\
[event:RAMPBULL]
name = Rampdoor's nightly chores
cmd = {command}
startup_dir = {installation.data}
days = 127
time = {HOUR * 60 + MINUTE}
settings = XTRN_NATIVE"""
    return Entry(oldest, text)


def _digest(installation: Installation) -> Entry:
    jsexec = host_path("sbbs", "exec", "jsexec"), f"-c{host_path('sbbs', 'ctrl')}"
    message = f"-i{installation.digest}", "-tAll", "-fRampdoor", "-sRampdoor daily digest"
    text = f"""\
To have it posted once a day, change this setting in rampdoor.toml, or else add it at the top.
Change Synchronet's folder if need be, and put a sub-board's internal code in place of SUB.
{digest_setting(*jsexec, "postmsg.js", *message, "SUB")}"""
    return Entry("", HOST.commented(text))


def _rlogin(installation: Installation) -> Entry:
    address = f"{installation.rlogin_host}:{installation.rlogin_port}"
    command, oldest = _COMMAND.choose(f'?rlogin {address} TG_RLOGINSWAP "SECRET"')
    lengths = " and ".join(f"{length} on {version}" for version, length in _LENGTHS.items())
    text = f"""\
This is only for calling a Rampdoor server, in place of the door above. Without
TG_RLOGINSWAP, the caller's real name would be shown as the player.
Put the same random letters and digits in place of SECRET, in both places.
The whole command is cut at {lengths}.
[prog:RAMPSERV]
name = Rampdoor
cmd = {command}
settings = XTRN_MULTIUSER
{installation.board_table(sends_tag=False, name_string="second")}"""
    return Entry(oldest, HOST.commented(text))


HOST = Host(
    "Synchronet",
    """\
; Save this as install-xtrn.ini in a new folder, such as /sbbs/xtrn/rampdoor.
; Then run: jsexec install-xtrn ../xtrn/rampdoor -overwrite
; If Rampdoor has entries already, pick the section that they are in, and these replace them.
; On 3.19, delete them in SCFG first.
Name: Rampdoor
Desc: {games}
Cats: Games
Subs: Puzzle""",
    door=_door,
    bulletin=_bulletin,
    logon=_logon,
    news=_news,
    league=_league,
    nightly=_nightly,
    digest=_digest,
    rlogin=_rlogin,
    comment="; ",
)
