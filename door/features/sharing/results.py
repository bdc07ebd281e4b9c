"""What a player can share: a daily's result, or a link to a replay."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from door.board.log import log
from door.features.tables.queries import SCORE_COLUMNS, Score
from door.session.buttons import Button, Place, Share
from door.session.call import Call
from door.store import players, records
from door.store.database import Database
from door.store.games import Snapshot
from door.store.players import PlayerRef
from games.catalogue import GAMES
from games.protocol import GameUI, Mode, UnknownRules
from games.record import DamagedRecord, Playback, Record, Recorder
from games.words import counted


def daily_line(game: Snapshot, ui: GameUI) -> str:
    line = f"{GAMES[game.game].title} daily {game.day}: {counted(game.score, 'point')}"
    details = [ui.highlight(), "relaxed" if game.relaxed else ""]
    return f"{line} ({', '.join(filter(None, details))})" if any(details) else line


def _button(call: Call, words: str, lines: list[str], path: str) -> Button:
    return Button("", words, Place.THUMB, Share("\n".join(lines), call.settings.web_url + path))


def _daily_button(
    call: Call, words: str, game: Snapshot, ui: GameUI, game_id: int | None
) -> Button:
    path = f"?daily={game.game}" + (f"&result={game_id}" if game_id else "")
    return _button(call, words, [daily_line(game, ui), *ui.squares()], path)


@contextmanager
def _surviving(game: str) -> Iterator[None]:
    """The screen goes without that one button."""
    try:
        yield
    except Exception:
        log.exception("The game %s crashed in sharing a daily", game)


async def after_game(call: Call, game: Snapshot, ui: GameUI) -> list[Button]:
    if not (call.info.own_page and call.player and ui.mode.is_ranked):
        return []
    game_id = await call.or_else(call.jobs.read(_id_of, game.token), None)
    if game.daily:
        with _surviving(game.game):
            return [_daily_button(call, "Share", game, ui, game_id)]
        return []
    if game_id is None:
        return []
    line = f"{GAMES[game.game].title}: {counted(game.score, 'point')}. Watch the replay:"
    return [_button(call, "Share", [line], f"replay/{game_id}")]


def _id_of(db: Database, token: str) -> int | None:
    query = "SELECT id FROM games WHERE token = ? AND finished IS NOT NULL"
    row = db.execute(query, (token,)).fetchone()
    return row[0] if row else None


async def todays_dailies(call: Call) -> list[Button]:
    if not (call.info.own_page and call.player):
        return []
    reading, buttons = call.jobs.read(_finished_dailies, call.player, call.clock.today), []
    for score, record in await call.or_else(reading, ()):
        if recorder := await call.jobs.compute(_played_again, record):
            spec = recorder.spec
            game = Snapshot(
                score.token, spec.name, True, score.date, record, score.score, relaxed=score.relaxed
            )
            with _surviving(spec.name):
                ui = spec.make_ui(recorder.game, call.terminal.draw_options, Mode.DAILY)
                buttons.append(_daily_button(call, f"Share {spec.title}", game, ui, score.id))
    return buttons


def _finished_dailies(db: Database, player: PlayerRef, day: str) -> list[tuple[Score, str]]:
    rows = db.execute(
        f"""SELECT 0, {SCORE_COLUMNS} FROM games g CROSS JOIN players p ON p.id = g.player
            WHERE g.player = ? AND g.day = ? AND g.daily AND g.finished IS NOT NULL
            AND g.id NOT IN (SELECT game_id FROM exclusions WHERE game_id = g.id)""",
        (players.find(db, player), day),
    )
    scores = {score.game: score for score in map(Score._make, rows)}
    return [(scores[name], records.read(db, scores[name].id)) for name in GAMES if name in scores]


def _played_again(record: str) -> Recorder | None:
    with suppress(DamagedRecord, UnknownRules):
        return Playback(Record.from_text(record)).finish()
    return None
