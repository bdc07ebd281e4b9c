"""Takes up changed settings and art in a running server.

The files are looked at only when somebody connects, so an idle server never wakes for this. They
are read on another thread, and only the new connections wait for it.
"""

import asyncio
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress

from door.board import board_name, time_zone
from door.board.errors import RampdoorError
from door.board.log import log
from door.board.settings import Settings
from door.board.settings_file import read_settings
from door.store.data_folder import DataFolder, FileStamp, file_stamp

NEED_A_RESTART = ("host", "port", "rlogin_port", "ssh_port", "ssh_old_ciphers", "web_port", "games")
# Beyond either of these, a new call goes ahead with the old settings. A waiting connection has not
# been admitted yet, so its file descriptor is one of the reserved ones.
_MAX_WAITING, _MAX_WAIT_SECONDS = 16, 1.0


class Reloader:
    def __init__(
        self,
        folder: DataFolder,
        adjust: Callable[[Settings], Settings],
        use: Callable[[Settings], Awaitable[None]],
    ) -> None:
        """Settings that have been read go through `adjust`, and are then given to `use`."""
        self._folder, self._adjust, self._use = folder, adjust, use
        self._zone_path = folder.path / time_zone.FILE_NAME
        self._zone_stamp = file_stamp(self._zone_path)
        self._name_stamp: FileStamp = None
        self._art_stamps: dict[str, FileStamp] = {}
        self._art_stamps = self._stamp_art()
        self._task: asyncio.Task[None] | None = None
        self._may_wait = False  # Set while a reload is young enough to be waited for.
        self._waiting: list[Callable[[], None]] = []

    def when_up_to_date(self, go_on: Callable[[], None]) -> None:
        """Call `go_on` at once, unless a file has changed and must be read first."""
        if self._task is None:
            self._look_for_changes()
        if self._task and self._may_wait and len(self._waiting) < _MAX_WAITING:
            self._waiting.append(go_on)
        else:
            go_on()

    async def up_to_date(self) -> None:
        ready = asyncio.Event()
        self.when_up_to_date(ready.set)
        await ready.wait()

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        self._stop_waiting()

    def _look_for_changes(self) -> None:
        folder = self._folder
        if (stamp := file_stamp(self._zone_path)) != self._zone_stamp:
            self._zone_stamp = stamp
            if time_zone.written(folder.path) != (folder.time_zone or ""):
                log.warning("Restart the server to take up the change to %s", time_zone.FILE_NAME)
        if (stamp := file_stamp(folder.path / board_name.FILE_NAME)) != self._name_stamp:
            self._name_stamp = stamp
            folder.learn_board_name()
        # The stamps are kept even if a file turns out to be wrong, so its fault is logged once.
        old_settings, folder.settings_stamp = (
            folder.settings_stamp,
            file_stamp(folder.settings_path),
        )
        old_art, self._art_stamps = self._art_stamps, self._stamp_art()
        settings_changed = folder.settings_stamp != old_settings
        pictures = {name[:-4].lower() for name, _ in old_art.items() ^ self._art_stamps.items()}
        if settings_changed or pictures:
            self._may_wait = True
            self._task = asyncio.create_task(self._reload(settings_changed, sorted(pictures)))

    def _stamp_art(self) -> dict[str, FileStamp]:
        with suppress(OSError):
            return {
                name: file_stamp(os.path.join(self._folder.path, name))
                for name in self._folder.art_file_names()
            }
        return self._art_stamps  # The folder has been moved away, which is no change of art.

    async def _reload(self, settings_changed: bool, pictures: list[str]) -> None:
        timer = asyncio.get_running_loop().call_later(_MAX_WAIT_SECONDS, self._stop_waiting)
        try:
            if settings_changed:
                await self._reload_settings()
            if pictures:
                log.info("Reading changed art for new calls: %s", ", ".join(pictures))
                folder = self._folder
                folder.gallery = await asyncio.to_thread(folder.gallery.reloaded, pictures)
        except Exception:
            log.exception("Reloading the settings and art crashed")
        finally:
            timer.cancel()
            self._task = None
            self._stop_waiting()

    async def _reload_settings(self) -> None:
        path, old = self._folder.settings_path, self._folder.settings
        try:
            # Going back to the defaults would lift every ban while an editor replaces the file.
            if self._folder.settings_stamp is None:
                raise RampdoorError(f"{path} is gone")
            new = self._adjust(await asyncio.to_thread(read_settings, path))
        except RampdoorError as error:
            log.warning("Keeping the old settings: %s", error)
            return
        new = self._folder.with_board_name(new)
        await asyncio.to_thread(self._folder.keep_settings)
        changed = [key for key in Settings._fields if getattr(new, key) != getattr(old, key)]
        await self._use(new._replace(**{key: getattr(old, key) for key in NEED_A_RESTART}))
        # Only the keys are logged, because a value may be a board's secret.
        if taken_up := [key for key in changed if key not in NEED_A_RESTART]:
            log.info("New calls get the changed settings: %s", ", ".join(taken_up))
        if left := [key for key in changed if key in NEED_A_RESTART]:
            log.warning("Restart the server to take up the change to %s", ", ".join(left))

    def _stop_waiting(self) -> None:
        self._may_wait = False
        while self._waiting:
            self._waiting.pop(0)()
