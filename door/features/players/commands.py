"""The commands that look after players. None holds the store's lock while it asks a question."""

import secrets
import time
from argparse import Namespace
from contextlib import closing

from ansi_art.glyphs import safe_text
from door.board import time_zone
from door.board.errors import RampdoorError
from door.board.names import TELNET, clean_name
from door.console.command import JSON, YES, Command, option
from door.console.folder import change, log_change, open_store
from door.console.output import (
    confirm,
    say,
    show_json_array,
    show_other_spellings,
    show_table,
    warn,
)
from door.features.accounts.passwords import hash_password
from door.features.players import queries as admin
from door.features.players.queries import PlayerListing
from door.features.presence.folder import Listing, PresenceFolder
from door.session.endings import BANNED, DELETED, KICKED, Ending
from door.store.data_folder import DataFolder
from door.store.players import HELD
from door.store.players import find as find_player
from games.words import counted


def _described(player: PlayerListing) -> str:
    """The name alone would not do, because two players may share one."""
    return f"{player.name} (#{player.id}, {player.kind}, {counted(player.games, 'game')})"


def players(arguments: Namespace) -> None:
    with closing(admin.all_players(open_store(arguments).store)) as everyone:
        if arguments.json:
            show_json_array(map(_as_json, everyone))
        else:
            headings = ("No.", "Name", "Kind", "Games", "Last call", "Board", "User", "")
            show_table("Players", headings, everyone, _row)


def _last_call(player: PlayerListing) -> str:
    return str(time_zone.day_of(player.last_call)) if player.last_call else ""


def _row(player: PlayerListing) -> tuple[object, ...]:
    state = "held" if player.banned == HELD else "banned" if player.banned else ""
    return *player[:4], _last_call(player), player.board, player.number, state


def _as_json(player: PlayerListing) -> dict[str, object]:
    return player._asdict() | {
        "last_call": _last_call(player),
        "banned": bool(player.banned),
        "board": player.board or None,
        "number": player.number or None,
    }


def rename(arguments: Namespace) -> None:
    folder, name = open_store(arguments), clean_name(arguments.new_name)
    player = admin.choose_player(folder.store, arguments.player)
    signs_in, longest = player.kind == TELNET, folder.settings.handle_length
    if signs_in and (len(name) > longest or safe_text(name) != name):
        raise RampdoorError(
            f"a telnet account signs in by name, so it needs up to {longest} ordinary letters"
        )
    change(folder, lambda db: admin.rename(db, player, name))
    log_change(f"rename {_described(player)} to {name}")
    note = " That is now their handle at sign-in." if signs_in else ""
    say(f"Renamed {player.name} to {name}.{note}")
    show_other_spellings(name)


def merge(arguments: Namespace) -> None:
    folder = open_store(arguments)
    source = admin.choose_player(folder.store, arguments.player)
    target = admin.choose_player(folder.store, arguments.into)
    if source.id == target.id:
        raise RampdoorError("those are the same player")
    confirm(
        arguments, f"Merge {_described(source)} into {_described(target)}? This cannot be undone."
    )
    change(folder, lambda db: admin.merge(db, source, target))
    log_change(f"merge {_described(source)} into {_described(target)}")
    say(f"Merged {source.name} into {target.name}.")


def ban(arguments: Namespace) -> None:
    folder = open_store(arguments)
    player = admin.choose_player(folder.store, arguments.player)
    confirm(arguments, f"Shut {player.name} out, and hide their scores?")
    change(folder, lambda db: admin.set_banned(db, player, True))
    log_change(f"ban {_described(player)}")
    end_calls(folder, player.id, BANNED)
    say(f"Banned {player.name}. `rampdoor unban` undoes it.")


def unban(arguments: Namespace) -> None:
    folder = open_store(arguments)
    player = admin.choose_player(folder.store, arguments.player)
    change(folder, lambda db: admin.set_banned(db, player, False))
    log_change(f"unban {_described(player)}")
    say(f"{player.name} may play again.")


def delete(arguments: Namespace) -> None:
    folder = open_store(arguments)
    player = admin.choose_player(folder.store, arguments.player)
    confirm(arguments, f"Delete {_described(player)} and all their scores? This cannot be undone.")
    end_calls(folder, player.id, DELETED)
    change(folder, lambda db: admin.delete_player(db, player))
    log_change(f"delete-player {_described(player)}")
    say(f"Deleted {player.name}.")


def reset_password(arguments: Namespace) -> None:
    folder = open_store(arguments)
    player = admin.choose_player(folder.store, arguments.player)
    confirm(arguments, f"Replace {player.name}'s password, and forget any SSH keys?")
    password = "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(10))
    hashed = hash_password(password)
    with folder.store.transaction(write=True) as db:
        forgotten = admin.set_password(db, player, hashed)
    log_change(f"reset-password {_described(player)}")
    if forgotten:
        say(f"Forgot {counted(forgotten, 'SSH key')} that signed {player.name} in.")
    say(f"{player.name}'s password is now {password}")


def kick(arguments: Namespace) -> None:
    folder = open_store(arguments)
    presence = PresenceFolder(folder.path, time.time)
    try:
        player = admin.choose_player(folder.store, arguments.player)
        name, calls = player.name, _calls_of(folder, presence, player.id)
    except RampdoorError:
        # Guests, and newcomers who are still at the title, are not in the store.
        name = arguments.player
        strangers = _calls_of(folder, presence, None)
        if not (calls := [call for call in strangers if call.name.casefold() == name.casefold()]):
            raise
    if not calls:
        raise RampdoorError(f"{name} is not on; see rampdoor who")
    for call in calls:
        presence.order_end(call, KICKED.logged)
    log_change(f"kick {name}")
    say(f"Ending {counted(len(calls), 'call')} of {name}.")


def end_calls(folder: DataFolder, player_id: int, ending: Ending) -> None:
    """A ban or a deletion goes ahead even if the player's calls cannot be reached."""
    presence = PresenceFolder(folder.path, time.time)
    try:
        for call in _calls_of(folder, presence, player_id):
            presence.order_end(call, ending.logged)
    except OSError as error:
        warn(f"a call of theirs may still be on: {presence.path}: {error.strerror}")


def _calls_of(folder: DataFolder, presence: PresenceFolder, player_id: int | None) -> list[Listing]:
    """The store says whose each call is, since its player may have been renamed or merged."""
    calls = [call for call in presence.listings() if call.name]
    with folder.store.transaction(write=False) as db:
        return [
            call
            for call in calls
            if (find_player(db, call.player) if call.player else None) == player_id
        ]


_WHICH = "a name, or a number from `rampdoor players`"
_PLAYER = option("player", help=_WHICH)

COMMANDS = [
    Command("players", "list the players", players, [JSON]),
    Command("kick", "end a player's calls, and keep their game", kick, [_PLAYER, YES]),
    Command("rename", "rename a player", rename, [_PLAYER, option("new_name")]),
    Command(
        "merge",
        "move a player's games to another",
        merge,
        [_PLAYER, option("into", help=_WHICH), YES],
    ),
    Command("ban", "shut a player out and hide their scores", ban, [_PLAYER, YES]),
    Command("unban", "lift a ban", unban, [_PLAYER]),
    Command("delete-player", "delete a player and all their games", delete, [_PLAYER, YES]),
    Command(
        "reset-password", "give a telnet account a new password", reset_password, [_PLAYER, YES]
    ),
]
