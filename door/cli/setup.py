"""`rampdoor setup`: a host's menu entries, with this installation's paths filled in."""

import json
import os
import shlex
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

from door.bulletins.publish import publish
from door.cli.console import open_store, today
from door.errors import Refusal

_SYNCHRONET_LIMIT = 100  # it cuts a longer command or folder without a word


class _Paths:
    def __init__(self, program: list[str], data: Path, bulletin: Path) -> None:
        self.program, self.data, self.bulletin = program, str(data), str(bulletin)

    def command(self, *words: str, data: str = "") -> str:
        """`words` hold the host's own codes, so they are not quoted."""
        quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        return " ".join([quote(self.program), *words, "--data", data or quote([self.data])])


def _synchronet(paths: _Paths) -> str:
    # The door starts in its data folder, which keeps the command short.
    door, nightly = (paths.command(*words, data=".") for words in (("door", "%f"), ("bulletins",)))
    door, nightly = door.replace("'", '"'), nightly.replace("'", '"')  # only " calls up a shell
    quote = '"' * (" " in paths.bulletin)
    bulletin = f"?printfile {quote}{paths.bulletin}{quote} P_NOATCODES"
    for value in (door, bulletin, paths.data):
        if len(value) > _SYNCHRONET_LIMIT:
            warning = f"Synchronet cuts this at {_SYNCHRONET_LIMIT} characters; use a shorter path"
            print(f"rampdoor: {warning}: {value}", file=sys.stderr)
    line = "" if sys.platform == "win32" else " | XTRN_IO_INTS"
    return f"""\
; Save this as install-xtrn.ini in a new folder, such as /sbbs/xtrn/rampdoor.
; Then run: jsexec install-xtrn ../xtrn/rampdoor
Name: Rampdoor
Desc: Dice Rollers and Rampcube, two games from 1991
Cats: Games
Subs: Puzzle, Dice

[prog:RAMPDOOR]
name = Rampdoor
cmd = {door}
startup_dir = {paths.data}
type = XTRN_DOOR32
settings = XTRN_NATIVE | XTRN_MULTIUSER{line}
required = true

[prog:RAMPSCOR]
name = Rampdoor high scores
cmd = {bulletin}
settings = XTRN_MULTIUSER | XTRN_PAUSE

[event:RAMPBULL]
name = Rampdoor's nightly bulletins
cmd = {nightly}
startup_dir = {paths.data}
days = 127
time = 1
settings = XTRN_NATIVE
"""


def _enigma(paths: _Paths) -> str:
    arguments = [
        *paths.program[1:],
        "door",
        "{dropFilePath}",
        "--io",
        "stdio",
        "--data",
        paths.data,
    ]
    return f"""\
// Paste these under "menus" in your menu file, and restart the board.
// Reach them from any menu with "action: @menu:rampdoor" and "action: @menu:rampdoorScores".
rampdoor: {{
    desc: Rampdoor
    module: abracadabra
    config: {{
        name: Rampdoor
        dropFileType: DOOR
        cmd: {json.dumps(paths.program[0])}
        args: {json.dumps([*arguments, "--encoding", "cp437"])}
        io: stdio
        encoding: cp437
    }}
}}
rampdoorScores: {{
    desc: Rampdoor high scores
    art: {json.dumps(paths.bulletin)}
    config: {{
        cls: true
        pause: pageBreak
    }}
}}
"""


def _mystic(paths: _Paths) -> str:
    line = "auto" if sys.platform == "win32" else "stdio"
    return f"""\
In the menu editor (mystic -cfg, Editors, Menu Editor), add two items.

The door
  Command:  D3 (run a DOOR32 program)
  Data:     {paths.command("door", "%Pdoor32.sys", "--io", line)}

The bulletin
  Command:  GD (display a file)
  Data:     {paths.bulletin}
"""


def _wwiv(paths: _Paths) -> str:
    return f"""\
The door: in //CHAINEDIT, insert a chain.
  Description:  Rampdoor
  Filename:     {paths.command("door", "%R", "--io", "stdio")}
  ANSI:         No (callers without it can play Dice Rollers)
  Exec Mode:    STDIO
  Multi user:   Yes

The bulletin: in the menu editor, add an item.
  Command:      PrintFile
  Data:         {paths.bulletin}
"""


_HOSTS = {"synchronet": _synchronet, "enigma": _enigma, "mystic": _mystic, "wwiv": _wwiv}


def _program() -> list[str]:
    """On Windows the interpreter itself, since a launcher in between may not pass a socket on."""
    script = os.path.abspath(sys.argv[0])
    if sys.platform != "win32" and os.path.basename(script) == "rampdoor":
        return [script]
    return [sys.executable, "-m", "door"]


def setup(arguments: Namespace) -> None:
    home = open_store(arguments)
    publish(home, today())  # so that the bulletin entry works before anyone has played
    written = [path for path in (home.settings.bulletin_ans, home.settings.bulletin_txt) if path]
    if not written:
        raise Refusal("rampdoor.toml turns off both bulletin_ans and bulletin_txt")
    bulletin = home.folder / os.path.expanduser(written[0])
    print(_HOSTS[arguments.host](_Paths(_program(), home.folder, bulletin)), end="")
