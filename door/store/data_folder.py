"""The data folder, and the things that live in it."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ansi_art.gallery import Gallery
from door.board import board_name
from door.board.errors import RampdoorError
from door.board.files import Access, create_folder, read_small_file, replacing
from door.board.owner import reading_installation
from door.board.settings import Settings
from door.board.time_zone import use_boards_zone
from door.store.database import Store
from games.catalogue import GAMES, game_pictures

SETTINGS_NAME, STORE_NAME, LOG_NAME = "rampdoor.toml", "rampdoor.db", "rampdoor.log"
_KEPT_SETTINGS_NAME = ".last-settings"
_MAX_SETTINGS_BYTES = 1024 * 1024

# Each SSH host key's file, by its algorithm.
HOST_KEY_FILES = {
    "ssh-ed25519": "ssh_host_ed25519_key",
    "ssh-rsa": "ssh_host_rsa_key",
    "ecdsa-sha2-nistp256": "ssh_host_ecdsa_key",
}

FileStamp = tuple[int, ...] | None


def file_stamp(path: str | Path) -> FileStamp:
    """It changes whenever the file is written, replaced or given other permissions."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def find_data_folder(given: str | None) -> Path:
    chosen = given or os.environ.get("RAMPDOOR_DATA")
    if not chosen:
        from platformdirs import user_data_dir

        chosen = user_data_dir("rampdoor", appauthor=False)
    return Path(os.path.abspath(os.path.expanduser(chosen)))


def why_unwritable(folder: Path, *file_names: str) -> str | None:
    """Return the reason, if any, why the folder or these files in it could not be written."""
    existing = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    if not os.path.isdir(existing):
        return f"{existing} is not a folder"
    if not os.access(existing, os.W_OK | os.X_OK):
        return f"this user may not write to {existing}"
    for path in (folder / name for name in file_names):
        if os.path.exists(path) and not os.access(path, os.R_OK | os.W_OK):
            return f"this user may not write to {path}"
    return None


def misnamed_settings(folder: Path) -> list[str]:
    """Files that were probably meant as the settings, such as Notepad's rampdoor.toml.txt."""
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    if SETTINGS_NAME in names:
        return []
    other_spellings = ("rampdoor", "rampdoor.txt", "rampdoor.ini", "rampdoor.cfg", "rampdoor.conf")
    return sorted(
        name
        for name in names
        if ".tom" in name.lower()
        or name.lower().endswith(".tml")
        or name.lower() in other_spellings
        if not (folder / SETTINGS_NAME).exists() and (folder / name).is_file()
    )


def kept_settings(folder: Path) -> bytes:
    """The settings file as it was when the board last used it, if it has."""
    with suppress(OSError, ValueError):
        return read_small_file(folder / _KEPT_SETTINGS_NAME, _MAX_SETTINGS_BYTES)
    return b""


class DataFolder:
    """Opening it takes up the board's settings, time zone and games. It makes nothing."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # What a command does once it has changed the store, such as rewriting the bulletins.
        self.after_change: Callable[[DataFolder, float], None] = lambda folder, now: None
        self.settings_path = path / SETTINGS_NAME
        self.settings = Settings()
        # Taken before the file is read, so that a server misses no change to it.
        self.settings_stamp = file_stamp(self.settings_path)
        if os.path.lexists(self.settings_path):
            from door.board.settings_file import read_settings

            self.settings = read_settings(self.settings_path)
        self.settings = self.with_board_name(self.settings)
        self.time_zone = use_boards_zone(path)
        GAMES.choose(self.settings.games)
        GAMES.reading = reading_installation
        self.gallery = Gallery(path, game_pictures(), reading_installation)
        self.log_path = path / LOG_NAME
        self.store = Store(path / STORE_NAME)

    def with_board_name(self, read: Settings) -> Settings:
        """The settings as they were read, but named by the drop files if the sysop gave no name."""
        self.is_named_by_sysop = bool(read.board_name)
        return read._replace(board_name=read.board_name or board_name.remembered(self.path))

    def learn_board_name(self, from_drop_file: str | None = None) -> None:
        """Given none, it takes up what another process has learned."""
        if not self.is_named_by_sysop:
            if from_drop_file:
                board_name.remember(self.path, from_drop_file, time.time())
            name = board_name.remembered(self.path)
            if name and name != self.settings.board_name:
                self.settings = self.settings._replace(board_name=name)

    def keep_settings(self) -> None:
        """Keep a copy, from which `config > rampdoor.toml` can put back what the shell wipes."""
        with suppress(OSError, ValueError):
            text = read_small_file(self.settings_path, _MAX_SETTINGS_BYTES)
            if text and text != kept_settings(self.path):
                with replacing(self.path / _KEPT_SETTINGS_NAME, Access.OWNER) as draft:
                    draft.write_bytes(text)
                    draft.chmod(self.settings_path.stat().st_mode & 0o666)

    def art_file_names(self) -> list[str]:
        """The files that stand in for built-in pictures."""
        return [
            name
            for name in os.listdir(self.path)
            if name[-4:].lower() == ".ans" and name[:-4].lower() in self.gallery.contents
        ]

    def why_not_replace(self, path: Path) -> str | None:
        """Return the reason, if any, why a file at this path must not be overwritten."""
        host_keys = [self.path / name for name in HOST_KEY_FILES.values()]
        ours = (self.store.path, self.log_path, self.settings_path, *host_keys)
        if os.path.realpath(path) in map(os.path.realpath, ours):
            return "it is one of Rampdoor's own files"
        if os.path.exists(path) and not os.path.isfile(path):
            return "it is not an ordinary file"
        return None

    def make_folder(self) -> None:
        reason = why_unwritable(self.path, STORE_NAME)
        try:
            create_folder(self.path)
        except OSError as error:
            reason = reason or error.strerror
        if reason:
            raise RampdoorError(f"the data folder {self.path} is not writable: {reason}")


class BulletinFiles(NamedTuple):
    """None is a file that the sysop has turned off."""

    scores_ans: Path | None
    scores_txt: Path | None
    scores_html: Path | None
    top_ans: Path | None
    top_txt: Path | None
    news_ans: Path | None
    news_txt: Path | None
    league_ans: Path | None
    league_txt: Path | None
    digest_txt: Path | None


def bulletin_files(folder: DataFolder, *, in_league: bool = False) -> BulletinFiles:
    settings = folder.settings
    names = [settings.bulletin_ans, settings.bulletin_txt, settings.bulletin_html]
    league = settings.bulletin_league if in_league else ""
    for stem in (settings.bulletin_top, settings.bulletin_news, league):
        names += stem and f"{stem}.ans", stem and f"{stem}.txt"
    names.append(settings.bulletin_digest)
    files: list[Path | None] = []
    for name in names:
        file = folder.path / os.path.expanduser(name) if name else None
        # A sysop may have called their scores top.ans before there was a bulletin of that name.
        files.append(None if file in files else file)
    return BulletinFiles(*files)
