"""Runs the sysop's news command for one event."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from datetime import datetime

from door.data_folder import DataFolder
from door.errors import RampdoorError
from door.news.events import Event

_COMPLAINT_BYTES = 300


def command_words(folder: DataFolder) -> list[str]:
    """The program's full path and its arguments. Raise if it cannot be run."""
    lexer = shlex.shlex(folder.settings.news_command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # A backslash is part of a path there.
    try:
        name, *arguments = list(lexer) or [""]
    except ValueError as error:
        raise RampdoorError(f"news_command cannot be read: {str(error).lower()}") from None
    name = os.path.expanduser(name)
    path = str(folder.path / name) if os.path.dirname(name) else name
    if program := shutil.which(path):
        return [os.path.abspath(program), *arguments]
    if not os.path.dirname(name):
        reason = f"{name!r} is not on the PATH; give the program's full path"
    elif os.path.exists(path):
        reason = f"{path} is not a program that this user may run"
    else:
        reason = f"there is no {path}"
    raise RampdoorError(f"news_command cannot be run: {reason}")


def as_json(event: Event, board_name: str) -> str:
    time = datetime.fromtimestamp(event.time).astimezone().isoformat(timespec="seconds")
    return json.dumps(event._asdict() | {"time": time, "text": event.text, "board": board_name})


def run_command(folder: DataFolder, event: Event) -> None:
    """Raise if it fails."""
    words, seconds = command_words(folder), folder.settings.news_command_seconds
    # These are files, because a program that the command leaves running could hold a pipe open.
    with tempfile.TemporaryFile() as message, tempfile.TemporaryFile() as complaints:
        message.write(f"{as_json(event, folder.settings.board_name)}\n".encode())
        message.seek(0)
        process = subprocess.Popen(
            words,
            stdin=message,
            stdout=subprocess.DEVNULL,
            stderr=complaints,
            cwd=folder.path,
            start_new_session=True,
        )
        try:
            status = process.wait(seconds)
        except subprocess.TimeoutExpired:
            _kill(process)
            raise RampdoorError(f"it was stopped at news_command_seconds ({seconds})") from None
        if status:
            complaints.seek(max(0, complaints.seek(0, os.SEEK_END) - _COMPLAINT_BYTES))
            last_words = complaints.read(_COMPLAINT_BYTES).decode(errors="replace").strip()
            raise RampdoorError(f"it ended with status {status}. {last_words}".strip())


def _kill(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)  # This takes in whatever it has started.
    process.kill()
    process.wait()
