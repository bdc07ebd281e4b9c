"""The data folder, and the things that live in it."""

import os
from pathlib import Path

from ansi_art.gallery import Gallery
from door.errors import RampdoorError
from door.files import create_public_folder
from door.settings import Settings
from door.store.database import Store
from games.catalogue import game_pictures


def find_data_folder(given: str | None) -> Path:
    chosen = given or os.environ.get("RAMPDOOR_DATA")
    if not chosen:
        from platformdirs import user_data_dir

        chosen = user_data_dir("rampdoor", appauthor=False)
    return Path(os.path.abspath(os.path.expanduser(chosen)))


def why_unwritable(folder: Path) -> str | None:
    """Return the reason, if any, why the folder could not be made or written. It makes nothing."""
    existing = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    if not os.path.isdir(existing):
        return f"{existing} is not a folder"
    for path in (existing, folder / "rampdoor.db"):
        if os.path.exists(path) and not os.access(path, os.W_OK):
            return f"this user may not write to {path}"
    return None


class DataFolder:
    def __init__(self, folder: Path) -> None:
        self.path = folder
        self.settings = Settings()
        if os.path.lexists(folder / "rampdoor.toml"):
            from door.settings_file import read_settings

            self.settings = read_settings(folder / "rampdoor.toml")
        self.gallery = Gallery(folder, game_pictures())
        self.log_path = folder / "rampdoor.log"
        self.store = Store(folder / "rampdoor.db")

    def why_not_replace(self, path: Path) -> str | None:
        """Return the reason, if any, why a file at this path must not be overwritten."""
        ours = (self.store.path, self.log_path, self.path / "rampdoor.toml")
        if os.path.realpath(path) in map(os.path.realpath, ours):
            return "it is one of Rampdoor's own files"
        if os.path.exists(path) and not os.path.isfile(path):
            return "it is not an ordinary file"
        return None

    def make_folder(self) -> None:
        reason = why_unwritable(self.path)
        try:
            create_public_folder(self.path)
        except OSError as error:
            reason = reason or error.strerror
        if reason:
            raise RampdoorError(f"the data folder {self.path} is not writable: {reason}")
