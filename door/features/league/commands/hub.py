"""What a hub's sysop can do: `invite`, `expel` and `strike`."""

import sys
from argparse import Namespace
from contextlib import redirect_stdout

from door.board import time_zone
from door.board.errors import RampdoorError
from door.board.urls import checked_url
from door.console.folder import log_change, make_store
from door.console.output import confirm, say, warn
from door.features.league import membership
from door.features.league.commands.access import open_hub, refresh_hub
from door.features.league.envelope import Invitation, checked_tag
from door.features.league.hub import boards
from door.store.data_folder import DataFolder, find_data_folder


def invite(arguments: Namespace) -> None:
    tag, url = checked_tag(arguments.tag), _url(arguments)
    hub_tag = arguments.hub_tag and checked_tag(arguments.hub_tag)
    folder = make_store(arguments)
    if arguments.new_secret:
        with redirect_stdout(sys.stderr):  # Standard output is for the invitation alone.
            confirm(arguments, f"Shut {tag} out until it joins with a new invitation?")
    with folder.store.transaction(write=True) as db:
        member = membership.read(db)
        if member is None:
            boards.become_hub(db, hub_tag or boards.DEFAULT_HUB_TAG)
        elif not member.is_hub:
            raise RampdoorError("this board is a member of a league; leave it to start another")
        elif hub_tag:
            boards.rename_hub(db, hub_tag)
        secret = boards.invite(db, tag, new_secret=arguments.new_secret)
        own_tag = boards.own_board(db).tag
    if folder.time_zone is None:
        time_zone.make_this_the_boards_zone(folder.path)
    refresh_hub(folder)
    log_change(f"league invite {tag} --url {url}")
    print(Invitation(url, tag, secret).to_word())
    if member is None:
        warn(f"this board is now a hub, and its own players appear as [{own_tag}]name")
        if not folder.settings.web_port:
            warn("members can reach it only while rampdoor serve runs with a web port")
    warn(f"send that word privately to the sysop of {tag}, for: rampdoor league join WORD")


def _url(arguments: Namespace) -> str:
    if arguments.url is not None:
        return checked_url("--url", arguments.url)
    if url := DataFolder(find_data_folder(arguments.data)).settings.web_url:
        return url
    raise RampdoorError("give --url, the address at which that board reaches this one's web port")


def expel(arguments: Namespace) -> None:
    tag, folder = checked_tag(arguments.tag), open_hub(arguments)
    with folder.store.transaction(write=False) as db:
        board = boards.find(db, tag)
    if board is None or board.expelled:
        raise RampdoorError(f"the league has no board {tag}; see rampdoor league status")
    if not board.secret:
        raise RampdoorError(f"{tag} is the hub itself; rampdoor league leave closes the league")
    confirm(arguments, f"Expel {tag}, and take all its scores out of the league's tables?")
    with folder.store.transaction(write=True) as db:
        boards.expel(db, board)
    log_change(f"league expel {tag}")
    refresh_hub(folder)
    say(f"Expelled {tag}. Each board's tables follow at its next sync.")


def strike(arguments: Namespace) -> None:
    folder = open_hub(arguments)
    with folder.store.transaction(write=False) as db:
        target = boards.choose_target(db, arguments.target)
    if not arguments.undo:
        confirm(arguments, f"Take {target.description} out of the league's tables?")
    with folder.store.transaction(write=True) as db:
        boards.set_struck(db, target, not arguments.undo)
    log_change(f"league strike{' --undo' if arguments.undo else ''} {target.description}")
    refresh_hub(folder)
    done = "Put back" if arguments.undo else "Struck"
    say(f"{done} {target.description}. Each board's tables follow at its next sync.")
