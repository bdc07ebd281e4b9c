"""Work that must go on after a door has exited runs in a process of its own."""

import subprocess
import sys
import threading
from pathlib import Path

from door.board.owner import reading_installation


def start_detached(command: str, data_folder: Path) -> None:
    """It shares nothing with this process, least of all the caller's line."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    # If it has to start as root, it too becomes the folder's owner.
    with reading_installation():
        process = subprocess.Popen(
            [sys.executable, "-m", "door", command, "--data", data_folder],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            close_fds=True,
            cwd=Path(__file__).parents[2],  # From here, Python finds this very release.
            start_new_session=True,
            creationflags=flags,
        )
    # A server would otherwise collect dead processes.
    threading.Thread(target=process.wait, daemon=True).start()
