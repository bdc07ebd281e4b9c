"""The score tables as a web page, for the bulletin and for the web port."""

from html import escape

from ansi_art.colours import GREEN
from door.board.names import TELNET_MARK
from door.features.champions.rows import standing_title
from door.features.champions.standing import Standing
from door.features.scores.sections import AnyTable, Streaks, places
from door.features.tables.queries import Score, ScoreTable
from door.features.tables.rows import LEGEND, NOBODY_YET
from door.store import dailies, seasons
from door.store.data_folder import DataFolder
from door.store.database import Database
from door.ui import web_page as page
from door.ui.web_page import Column, Row

_PLAYER, _POINTS = Column("Player", "name"), Column("Points", "points")


def scores_page(
    db: Database, today: str, found: list[AnyTable], folder: DataFolder, *, door_url: str
) -> bytes:
    """`door_url` is the game's address, which ends with a slash. If it is empty, nothing links."""
    links = _replay_links(db, today, found, door_url) if door_url else {}
    parts = [page.button(door_url, "Play")] if door_url else []
    if door_url and dailies.is_in_league(db):
        parts.append(
            page.linked_note(f"{door_url}league".removeprefix("./"), "The league's tables")
        )
    if links:
        parts.append(page.note("Underlined scores link to replays."))
    for table in found:
        if isinstance(table, ScoreTable):
            parts.append(_score_table(db, table, links))
        elif isinstance(table, Standing):
            parts.append(_standing_table(table))
        else:
            parts.append(_streak_table(table))
    if not found:
        parts.append(page.note(NOBODY_YET))
    if any(place.name.startswith(TELNET_MARK) for table in found for place in places(table)):
        parts.append(page.note(LEGEND))
    art = folder.gallery.picture("bulletin")
    return page.web_page(folder.settings.board_name, "high scores", art, parts)


def _replay_links(db: Database, today: str, found: list[AnyTable], door_url: str) -> dict[int, str]:
    """The address of each game that a guest may watch, by its ID."""
    scores = [score for table in found if isinstance(table, ScoreTable) for score in table.scores]
    deals = {(score.game, score.date) for score in scores if score.daily}
    in_play = {deal for deal in deals if not dailies.may_watch(db, None, *deal, today)}
    return {
        score.id: f"{door_url}replay/{score.id}".removeprefix("./")
        for score in scores
        if not (score.daily and (score.game, score.date) in in_play)
    }


def _score_table(db: Database, table: ScoreTable, links: dict[int, str]) -> str:
    season = seasons.with_period_key(db, table.period.key)
    period = f"Season: {page.text(season.name)}" if season else escape(table.period.title)
    caption = f"{escape(table.spec.title)} - {period}"
    columns = _PLAYER, _POINTS, Column(table.spec.reach_name), Column("Date", "date")
    rows = (_score_row(score, links.get(score.id)) for score in table.scores)
    return page.table(caption, table.spec.colour, columns, rows)


def _score_row(score: Score, url: str | None) -> Row:
    points = page.link(url, str(score.score)) if url else score.score
    player = page.player(score.name, score.initials)
    return Row(score.rank, (player, points, score.reach, page.day(score.date)))


def _standing_table(standing: Standing) -> str:
    columns = _PLAYER, _POINTS, Column("Dailies"), Column("Wins")
    rows = (Row(e.rank, (page.text(e.name), e.points, e.dailies, e.wins)) for e in standing.entries)
    return page.table(escape(standing_title(standing)), GREEN, columns, rows)


def _streak_table(streaks: Streaks) -> str:
    columns = _PLAYER, Column("Days in a row", "points")
    rows = (Row(streak.rank, (page.text(streak.name), streak.days)) for streak in streaks.entries)
    return page.table(escape(streaks.title), GREEN, columns, rows)
