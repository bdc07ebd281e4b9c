"""Finding a player, and what can be done to them, their games and their calls."""

from functools import partial

from door.board import time_zone
from door.board.errors import RampdoorError
from door.board.names import BBS, LOCAL, MAX_NAME, TELNET
from door.console.sysop import Sysop
from door.features.desk.desk import Desk, Offer, Sheet
from door.features.players import changes, grants, queries
from door.features.players.queries import PlayerListing
from door.features.presence.folder import Listing
from door.features.scores.changes import delete_score
from door.store import players
from door.store.database import Database
from door.ui.blocks import Labelled
from door.ui.finder import Finder, Item
from door.ui.table import Column
from door.ui.writing import ask
from games.catalogue import GAMES

_PLAYER_COLUMNS = Column("No.", 8), Column("Kind", 8), Column("Last call", 12)
_KINDS = {TELNET: "an account", BBS: "a BBS caller", LOCAL: "at this machine"}
_STATES = {0: "", 1: "banned", players.HELD: "held"}


def _day(moment: float) -> str:
    return str(time_zone.day_of(moment)) if moment else "never"


def _everyone(db: Database) -> list[Item[int]]:
    rows = db.execute(
        "SELECT id, name, kind, banned, last_call FROM players ORDER BY last_call DESC, id"
    )
    return [
        Item.of(number, name, f"#{number}", _STATES.get(banned) or kind, _day(last_call))
        for number, name, kind, banned, last_call in rows.fetchall()
    ]


async def find_player(desk: Desk) -> None:
    finder = Finder[int](desk.call, "Players", _PLAYER_COLUMNS, [])
    while player_id := await finder.showing(await desk.read(_everyone)):
        await desk.attempt(partial(desk.keep_showing, partial(_player_page, desk, player_id)))


def _look_up(db: Database, player_id: int) -> tuple[PlayerListing, bool] | None:
    if not db.execute("SELECT 1 FROM players WHERE id = ?", (player_id,)).fetchone():
        return None
    return queries.listing(db, player_id), player_id in grants.holders(db)


async def _player_page(desk: Desk, player_id: int) -> Sheet | None:
    if not (found := await desk.read(_look_up, player_id)):
        return None
    player, has_desk = found
    origin = [
        f"#{player.id}, {_KINDS.get(player.kind, player.kind)}",
        f"board {player.board}" if player.board else "",
        f"user {player.number}" if player.number else "",
    ]
    if player.banned == players.HELD:
        state = "Held out: they have a banned player's user number"
    else:
        state = "Banned" if player.banned else "Has the desk" if has_desk else "May play"
    facts = {
        "Player": ", ".join(filter(None, origin)),
        "Games": f"{player.games:,}",
        "Last call": _day(player.last_call),
        "State": state,
    }
    offers = [
        ("g", "Games", _games),
        ("r", "Rename", _rename),
        ("m", "Merge", _merge),
        ("u", "Unban", _unban) if player.banned else ("b", "Ban", _ban),
        ("p", "Reset password", _reset_password),
        ("d", "Delete", _delete),
    ]
    return Sheet(
        desk.call,
        player.name,
        [Labelled(label, [words]) for label, words in facts.items()],
        [Offer(key, label, partial(do, desk, player)) for key, label, do in offers],
    )


async def _rename(desk: Desk, player: PlayerListing) -> None:
    lines = [f"What is {player.name} to be called?"]
    if name := await ask(desk.call, "Rename", lines, "New name", _checked_name):
        await desk.carry_out(changes.rename(player, name))


def _checked_name(typed: str) -> str:
    if len(typed) > MAX_NAME:
        raise RampdoorError(f"a name can have up to {MAX_NAME} characters")
    return typed


async def _merge(desk: Desk, source: PlayerListing) -> None:
    others = [item for item in await desk.read(_everyone) if item.value != source.id]
    title = f"Merge {source.name} into"
    if target_id := await Finder(desk.call, title, _PLAYER_COLUMNS, others, verb="merge"):
        target = await desk.read(queries.listing, target_id)
        await desk.carry_out(await desk.read(changes.merge, source, target))


async def _ban(desk: Desk, player: PlayerListing) -> None:
    await desk.carry_out(await desk.read(changes.ban, player))


async def _unban(desk: Desk, player: PlayerListing) -> None:
    await desk.carry_out(changes.unban(player))


async def _delete(desk: Desk, player: PlayerListing) -> None:
    await desk.carry_out(changes.delete(player))


async def _reset_password(desk: Desk, player: PlayerListing) -> None:
    call = desk.call
    if call.info.identity is None and await desk.read(players.find, call.player) == player.id:
        # The desk would close before the new password could be read.
        raise RampdoorError("change your own password in Options, on the menu")
    await desk.carry_out(await desk.read(changes.reset_password, player))


def _games_of(db: Database, player_id: int) -> list[Item[int]]:
    rows = db.execute(
        """SELECT id, game, daily, relaxed, score, date FROM games INDEXED BY games_finished
           WHERE player = ? AND finished IS NOT NULL ORDER BY finished DESC""",
        (player_id,),
    )
    items = []
    for game_id, game, daily, relaxed, score, date in rows.fetchall():
        title = GAMES[game].title if game in GAMES else game
        name = f"{date} {title}{' daily' * daily}{' relaxed' * relaxed}"
        items.append(Item.of(game_id, name, score, f"#{game_id}"))
    return items


async def _games(desk: Desk, player: PlayerListing) -> None:
    columns = Column("Score", 7), Column("ID", 10)
    finder = Finder[int](desk.call, f"{player.name}'s games", columns, [], verb="delete")
    while game_id := await finder.showing(await desk.read(_games_of, player.id)):
        await desk.carry_out(await desk.read(delete_score, game_id))


def _calls(sysop: Sysop) -> list[Item[Listing]]:
    calls = sorted(changes.presence(sysop).listings(), key=lambda call: call.began)
    return [
        Item.of(
            call,
            f"{call.name or 'Somebody'}: {call.doing}",
            call.line if call.node is None else f"node {call.node}",
            call.seconds(sysop.clock()) // 60,
        )
        for call in calls
    ]


async def who_is_on(desk: Desk) -> None:
    columns = Column("Line", 9), Column("Minutes", 9)
    finder = Finder[Listing](desk.call, "Who is on", columns, [], verb="kick")
    while call := await finder.showing(await desk.work(_calls)):
        await desk.carry_out(changes.kick(call.name or "somebody", [call]))
