"""`rampdoor scores` and `rampdoor delete-score`."""

from argparse import Namespace
from contextlib import closing

from door.bulletins.layout import Bulletin, has_marks, read_bulletin
from door.cli.console import confirm, say, show_json_array, show_table
from door.cli.store_access import change, log_change, open_store, today
from door.score_rows import LEGEND
from door.store import admin, listings, tables
from door.store.tables import Score
from games.catalogue import GAMES
from games.words import counted


def scores(arguments: Namespace) -> None:
    folder = open_store(arguments)
    store = folder.store
    if not (arguments.all or arguments.json):
        with store.transaction(write=False) as db:
            bulletin = read_bulletin(db, today(), folder.settings.bulletin_length)
        _show_tables(bulletin)
        return
    found = (
        listings.all_scores(store)
        if arguments.all
        else listings.scores_in(store, tables.periods(today()))
    )
    with closing(found):
        if arguments.json:
            show_json_array(map(_as_json, found))
        else:
            headings = ("ID", "Game", "Player", "Score", "Date")
            show_table("Every finished game", headings, found, _game_row)


def _show_tables(bulletin: Bulletin) -> None:
    for table in bulletin.tables:
        title = f"{table.spec.title} - {table.period.title}"
        if table.scores:
            headings = ("Rank", "Player", "", "Score", table.spec.reach_name, "Date", "ID")
            show_table(title, headings, table.scores, _place_row)
        else:
            say(f"{title}: nobody")
    if bulletin.streaks:
        show_table(f"Daily streaks, {bulletin.today}", ("Player", "Days"), bulletin.streaks, tuple)
    if has_marks(bulletin):
        say(LEGEND)


def _place_row(score: Score) -> tuple[object, ...]:
    return score.rank, score.name, score.initials, score.score, score.reach, score.date, score.id


def _game_row(score: Score) -> tuple[object, ...]:
    words = [
        GAMES[score.game].title,
        "daily" if score.daily else "",
        "relaxed" if score.relaxed else "",
    ]
    return score.id, " ".join(filter(None, words)), score.name, score.score, score.date


def _as_json(score: Score) -> dict[str, object]:
    return {
        "id": score.id,
        "game": score.game,
        "player": score.player,
        "player_kind": score.kind,
        "score": int(score.score),  # A damaged value must raise, and not reach a script.
        GAMES[score.game].reach_key: score.reach,
        "initials": score.typed_initials or None,
        "date": score.date,
        "daily": bool(score.daily),
        "rank": score.rank or None,
        "relaxed": bool(score.relaxed),
    }


def delete(arguments: Namespace) -> None:
    folder = open_store(arguments)
    with folder.store.transaction(write=False) as db:
        game = admin.stored_game(db, arguments.id)
    points = counted(game.score, "point")
    confirm(arguments, f"Delete {game.player}'s {game.game} game of {game.day}, with {points}?")
    change(folder, lambda db: admin.delete_game(db, game))
    log_change(f"delete-score {game.id}: {game.player}, {game.game}, {game.day}, {points}")
    note = " The attempt at that daily stays spent." if game.daily else ""
    say(f"Deleted game {game.id}.{note}")
