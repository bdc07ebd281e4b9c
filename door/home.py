"""The data folder, and the things that live in it."""

import os
from pathlib import Path

from ansi_art.gallery import Gallery
from door.errors import Refusal
from door.settings import Settings
from door.store.database import Store


def data_folder(given: str | None) -> Path:
    chosen = given or os.environ.get("RAMPDOOR_DATA")
    if not chosen:
        from platformdirs import user_data_dir

        chosen = user_data_dir("rampdoor", appauthor=False)
    return Path(os.path.abspath(os.path.expanduser(chosen)))


def why_unwritable(folder: Path) -> str | None:
    """Says, without making anything, why the folder could not be made or written."""
    existing = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    if not existing.is_dir():
        return f"{existing} is not a folder"
    for path in (existing, folder / "rampdoor.db"):
        if os.path.exists(path) and not os.access(path, os.W_OK):
            return f"this user may not write to {path}"
    return None


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.settings = Settings()
        if os.path.exists(folder / "rampdoor.toml"):
            from door.settings_file import read_settings

            self.settings = read_settings(folder / "rampdoor.toml")
        self.gallery = Gallery(folder)
        self.log_path = folder / "rampdoor.log"
        self.store = Store(folder / "rampdoor.db")

    def make_folder(self) -> None:
        reason = why_unwritable(self.folder)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as fault:
            reason = reason or fault.strerror
        if reason:
            raise Refusal(f"the data folder {self.folder} is not writable: {reason}")
