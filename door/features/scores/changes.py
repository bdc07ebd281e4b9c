"""Deleting a score, from the command or from the desk."""

from door.console.sysop import Change, Done, Sysop
from door.features.tables import stored_games
from door.store.database import Database
from games.words import counted


def delete_score(db: Database, game_id: int) -> Change:
    game = stored_games.stored_game(db, game_id)
    points = counted(game.score, "point")

    def make(sysop: Sysop) -> Done:
        with sysop.writing() as db:
            stored_games.delete_game(db, game)
        sysop.log(f"delete-score {game.id}: {game.player}, {game.game}, {game.day}, {points}")
        note = " The attempt at that daily stays spent." if game.daily else ""
        return Done([f"Deleted game {game.id}.{note}"])

    return Change(f"Delete {game.player}'s {game.game} game of {game.day}, with {points}?", make)
