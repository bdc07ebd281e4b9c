"""The commands that look after players. None holds the store's lock while it asks a question."""

import json
import secrets
from argparse import Namespace
from datetime import date

from ansi_art.glyphs import safe_text
from door.cli.console import changing, confirm, open_store, say, show_table
from door.data_folder import DataFolder
from door.errors import RampdoorError
from door.names import TELNET, clean_name
from door.passwords import hash_password
from door.store import admin
from door.store.admin import Listing
from games.words import counted


def _chosen(folder: DataFolder, name: str) -> Listing:
    with folder.store.transaction(write=False) as db:
        return admin.choose_player(db, name)


def _described(player: Listing) -> str:
    """The name alone would not do, because two players may share one."""
    return f"{player.name} (#{player.id}, {player.kind}, {counted(player.games, 'game')})"


def players(arguments: Namespace) -> None:
    with open_store(arguments).store.transaction(write=False) as db:
        everyone = admin.list_players(db)
    rows = [
        (
            *player[:4],
            str(date.fromtimestamp(player.last_call)) if player.last_call else "",
            bool(player.banned),
        )
        for player in everyone
    ]
    if arguments.json:
        print(json.dumps([dict(zip(Listing._fields, row, strict=True)) for row in rows]))
    else:
        columns = ("No.", "Name", "Kind", "Games", "Last call", "")
        show_table("Players", columns, [(*row[:-1], "banned" if row[-1] else "") for row in rows])


def rename(arguments: Namespace) -> None:
    folder, name = open_store(arguments), clean_name(arguments.new_name)
    longest = folder.settings.handle_length
    with changing(folder) as db:
        player = admin.choose_player(db, arguments.player)
        signs_in = player.kind == TELNET
        if signs_in and (len(name) > longest or safe_text(name) != name):
            raise RampdoorError(
                f"a telnet account signs in by name, so it needs up to {longest} ordinary letters"
            )
        admin.rename(db, player, name)
    note = " That is now their handle at sign-in." if signs_in else ""
    say(f"Renamed {player.name} to {name}.{note}")


def merge(arguments: Namespace) -> None:
    folder = open_store(arguments)
    source, target = _chosen(folder, arguments.player), _chosen(folder, arguments.into)
    if source.id == target.id:
        raise RampdoorError("those are the same player")
    confirm(
        arguments,
        f"Merge {_described(source)} into {_described(target)}? This cannot be undone.",
    )
    with changing(folder) as db:
        admin.merge(db, source, target)
    say(f"Merged {source.name} into {target.name}.")


def ban(arguments: Namespace) -> None:
    folder = open_store(arguments)
    player = _chosen(folder, arguments.player)
    confirm(arguments, f"Shut {player.name} out, and hide their scores?")
    with changing(folder) as db:
        admin.set_banned(db, player, True)
    say(f"Banned {player.name}. `rampdoor unban` undoes it.")


def unban(arguments: Namespace) -> None:
    with changing(open_store(arguments)) as db:
        player = admin.choose_player(db, arguments.player)
        admin.set_banned(db, player, False)
    say(f"{player.name} may play again.")


def delete(arguments: Namespace) -> None:
    folder = open_store(arguments)
    player = _chosen(folder, arguments.player)
    confirm(arguments, f"Delete {_described(player)} and all their scores? This cannot be undone.")
    with changing(folder) as db:
        admin.delete_player(db, player)
    say(f"Deleted {player.name}.")


def reset_password(arguments: Namespace) -> None:
    folder = open_store(arguments)
    player = _chosen(folder, arguments.player)
    confirm(arguments, f"Replace {player.name}'s password?")
    password = "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(10))
    hashed = hash_password(password)
    with changing(folder) as db:
        admin.set_password(db, player, hashed)
    say(f"{player.name}'s password is now {password}")
