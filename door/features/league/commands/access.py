"""What the league's commands share."""

from argparse import Namespace

from door.board.errors import RampdoorError
from door.console.folder import now, open_store, publish_quietly
from door.features.league import membership
from door.features.league.hub.report import refresh_report
from door.features.league.membership import Membership
from door.store.data_folder import DataFolder


def open_league(arguments: Namespace) -> tuple[DataFolder, Membership]:
    folder = open_store(arguments)
    with folder.store.transaction(write=False) as db:
        member = membership.read(db)
    if member is None:
        raise RampdoorError("this board is in no league; see rampdoor league join, or invite")
    return folder, member


def open_hub(arguments: Namespace) -> DataFolder:
    folder, member = open_league(arguments)
    if not member.is_hub:
        raise RampdoorError(f"only the hub's sysop can do that; the hub is at {member.url}")
    return folder


def refresh_hub(folder: DataFolder) -> None:
    refresh_report(folder.store, now())
    publish_quietly(folder)
