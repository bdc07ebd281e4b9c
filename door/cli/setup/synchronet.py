"""Synchronet's entries, which make a file for its door installer."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import suppress

from door.cli.setup.host import AT_LOGON, PERCENT, Entry, Field, Host, NothingFits
from door.cli.setup.installation import Installation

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
settings = XTRN_NATIVE | XTRN_MULTIUSER{line}
required = true"""
    return Entry(oldest, text, _too_long_for_the_oldest(oldest))


def _too_long_for_the_oldest(suited: str) -> str:
    oldest, length = next(iter(_LENGTHS.items()))
    warning = f"Synchronet {oldest} cuts a command or folder at {length} characters"
    return "" if suited == oldest else f"{warning}, so it needs shorter paths than these."


def _bulletin(installation: Installation) -> Entry:
    heading = "[prog:RAMPSCOR]\nname = Rampdoor high scores"
    return _file_entry(heading, installation.bulletin, installation.data, "")


def _logon(installation: Installation) -> Entry:
    heading = "[prog:RAMPTOP]\nname = Rampdoor top scores\nevent = EVENT_LOGON"
    return _file_entry(heading, installation.top, installation.data, " | XTRN_EVENTONLY")


def _file_entry(heading: str, path: str, folder: str, more_settings: str) -> Entry:
    where = path, folder
    command, oldest = _showing(_PRINTFILE, "?printfile {} P_NOATCODES", *where)
    text = f"""\
{heading}
cmd = {command}
startup_dir = {folder}
settings = XTRN_MULTIUSER | XTRN_PAUSE{more_settings}"""
    with suppress(NothingFits):
        older, since = _showing(_TYPEASC, "?typeasc -noatcodes {}", *where)
        text += f"\n; Before {oldest}, and back to {since}, use this instead: cmd = {older}"
    return Entry(oldest, text)


def _nightly(installation: Installation) -> Entry:
    command, oldest = _command(installation, "bulletins")
    text = f"""\
[event:RAMPBULL]
name = Rampdoor's nightly bulletins
cmd = {command}
startup_dir = {installation.data}
days = 127
time = 1
settings = XTRN_NATIVE"""
    return Entry(oldest, text)


def _rlogin(installation: Installation) -> Entry:
    address = f"{installation.rlogin_host}:{installation.rlogin_port}"
    command, oldest = _COMMAND.choose(f"?rlogin {address} TG_RLOGINSWAP SECRET")
    lengths = " and ".join(f"{length} on {version}" for version, length in _LENGTHS.items())
    text = f"""\
This is only for calling a Rampdoor server, in place of the door above. Without
TG_RLOGINSWAP, the caller's real name would be shown as the player.
SECRET is this board's secret on the server, in letters and digits; leave it out if there
is none. The whole command is cut at {lengths}.
The server's [[boards]] table needs sends_tag = false.
[prog:RAMPSERV]
name = Rampdoor
cmd = {command}
settings = XTRN_MULTIUSER"""
    return Entry(oldest, HOST.commented(text))


HOST = Host(
    "Synchronet",
    """\
; Save this as install-xtrn.ini in a new folder, such as /sbbs/xtrn/rampdoor.
; Then run: jsexec install-xtrn ../xtrn/rampdoor
Name: Rampdoor
Desc: {games}
Cats: Games
Subs: Puzzle""",
    {
        "The door": _door,
        "The bulletin": _bulletin,
        AT_LOGON: _logon,
        "The nightly event": _nightly,
        "rlogin": _rlogin,
    },
    comment="; ",
)
