"""`rampdoor setup`: a host's menu entries, with this installation's paths filled in."""

import json
import os
import re
import shlex
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

from door.bulletins.publish import bulletin_files, publish
from door.cli.store_access import make_store, today
from door.errors import RampdoorError
from door.names import printable
from games.catalogue import tagline, titles

_SYNCHRONET_LIMIT = 100  # It silently cuts a longer command or folder.


class _Paths:
    def __init__(self, program: list[str], data: Path, bulletin: Path) -> None:
        self.program, self.data, self.bulletin = program, str(data), str(bulletin)

    def command(self, *words: str) -> str:
        """`words` hold the host's own codes, so they are not quoted."""
        quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        return " ".join([quote(self.program), *words, "--data", quote([self.data])])


def _warn(warning: str, value: str) -> None:
    print(f"rampdoor: {warning}: {printable(value)}", file=sys.stderr)


def _too_long(value: str) -> bool:
    return len(os.fsencode(value)) > _SYNCHRONET_LIMIT


def _double_quoted(word: str) -> str:
    """Synchronet splits a command at its spaces, unless a double quote calls up a shell."""
    if sys.platform == "win32":
        return subprocess.list2cmdline([word])
    return word if shlex.quote(word) == word else '"' + re.sub(r'([$`"\\])', r"\\\1", word) + '"'


def _printfile(path: str, written_as: str = "") -> str:
    quote = '"' if " " in path else ""
    return f"?printfile {quote}{written_as or path}{quote} P_NOATCODES"


def _synchronet(paths: _Paths) -> str:
    # The door starts in its data folder, which keeps the commands short.
    program = " ".join(map(_double_quoted, paths.program))
    door, nightly = f"{program} door %f --data .", f"{program} bulletins --data ."
    bulletin = _printfile(paths.bulletin)
    if _too_long(bulletin) and paths.bulletin.startswith(paths.data + os.sep):
        bulletin = _printfile(paths.bulletin, "%s" + paths.bulletin.removeprefix(paths.data))
    for value in filter(_too_long, (door, nightly, bulletin, paths.data)):
        _warn(f"Synchronet cuts this at {_SYNCHRONET_LIMIT} characters; use a shorter path", value)
    line = "" if sys.platform == "win32" else " | XTRN_IO_INTS"
    return f"""\
; Save this as install-xtrn.ini in a new folder, such as /sbbs/xtrn/rampdoor.
; Then run: jsexec install-xtrn ../xtrn/rampdoor
Name: Rampdoor
Desc: {titles()}, {tagline()}
Cats: Games
Subs: Puzzle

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
startup_dir = {paths.data}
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
  ANSI:         No (callers without it get plain text)
  Exec Mode:    STDIO
  Multi user:   Yes

The bulletin: in the menu editor, add an item.
  Command:      PrintFile
  Data:         {paths.bulletin}
"""


_HOSTS = {"synchronet": _synchronet, "enigma": _enigma, "mystic": _mystic, "wwiv": _wwiv}


def _program() -> list[str]:
    """On Windows this is the interpreter, since a launcher in between may not pass a socket on."""
    script = os.path.abspath(sys.argv[0])
    if sys.platform != "win32" and os.path.basename(script) == "rampdoor":
        return [script]
    return [sys.executable, "-m", "door"]


def setup(arguments: Namespace) -> None:
    folder = make_store(arguments)
    ansi, text, _ = bulletin_files(folder)
    if not (bulletin := ansi or text):
        raise RampdoorError("rampdoor.toml turns off both bulletin_ans and bulletin_txt")
    publish(folder, today())  # The bulletin entry should work before anyone has played.
    paths = _Paths(_program(), folder.path, bulletin)
    code_mark = "{" if arguments.host == "enigma" else "%"
    for path in (paths.program[0], paths.data):
        if code_mark in path:
            _warn(f"the BBS may take {code_mark} for one of its codes; use a path without it", path)
    print(_HOSTS[arguments.host](paths), end="")
