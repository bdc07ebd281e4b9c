"""`rampdoor scores` and `rampdoor delete-score`."""

import json
from argparse import Namespace

from door.bulletins.layout import has_marks, read_bulletin
from door.cli.console import changing, confirm, open_store, say, show_table, today
from door.score_rows import LEGEND
from door.store import admin, tables
from door.store.tables import Score
from games.catalogue import GAMES
from games.words import counted


def scores(arguments: Namespace) -> None:
    folder = open_store(arguments)
    with folder.store.transaction(write=False) as db:
        bulletin = read_bulletin(db, today(), folder.settings.bulletin_length)
        if arguments.all:
            listed = tables.every_score(db)
        elif arguments.json:
            found = tables.tables(db, reversed(tables.periods(today())), tables.UNLIMITED)
            listed = list({score.id: score for table in found for score in table.scores}.values())
    if arguments.json:
        print(
            json.dumps(
                [_as_json(score) for score in sorted(listed, key=lambda s: (-s.score, s.id))]
            )
        )
    elif arguments.all:
        rows = [(s.id, _game_title(s), s.name, s.score, s.date) for s in listed]
        show_table("Every finished game", ("ID", "Game", "Player", "Score", "Date"), rows)
    else:
        for table in bulletin.tables:
            title = f"{table.spec.title} - {table.period.title}"
            places = [
                (s.rank, s.name, s.initials, s.score, s.reach, s.date, s.id) for s in table.scores
            ]
            if places:
                show_table(
                    title,
                    ("Rank", "Player", "", "Score", table.spec.reach_name, "Date", "ID"),
                    places,
                )
            else:
                say(f"{title}: nobody")
        if bulletin.streaks:
            show_table(f"Daily streaks, {bulletin.today}", ("Player", "Days"), bulletin.streaks)
        if has_marks(bulletin):
            say(LEGEND)


def _game_title(score: Score) -> str:
    title = GAMES[score.game].title
    return f"{title} daily" if score.daily else title


def _as_json(score: Score) -> dict[str, object]:
    return {
        "id": score.id,
        "game": score.game,
        "player": score.player,
        "player_kind": score.kind,
        "score": score.score,
        GAMES[score.game].reach_key: score.reach,
        "initials": score.typed_initials or None,
        "date": score.date,
        "daily": bool(score.daily),
    }


def delete(arguments: Namespace) -> None:
    folder = open_store(arguments)
    with folder.store.transaction(write=False) as db:
        game = admin.stored_game(db, arguments.id)
    points = counted(game.score, "point")
    confirm(arguments, f"Delete {game.player}'s {game.game} game of {game.day}, with {points}?")
    with changing(folder) as db:
        admin.delete_game(db, game)
    say(f"Deleted game {game.id}.")
