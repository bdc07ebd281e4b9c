"""What a member and its hub send to each other."""

from typing import Annotated, NamedTuple

from door.features.league import limits
from door.features.league.json_shapes import matching, real_day, words

TAG_PATTERN = "[A-Z0-9]{1,8}"

Number = Annotated[int, range(2**53)]
Points = Annotated[int, range(-(10**9), 10**9)]
Count = Annotated[int, range(10**7)]
Day = Annotated[str, real_day]
Month = Annotated[str, matching("2[0-9]{3}-(0[1-9]|1[0-2])")]
GameName = Annotated[str, matching("[A-Za-z0-9_-]{1,40}")]
Name = Annotated[str, words(48)]
Sentence = Annotated[str, words(200)]
RecordText = Annotated[str, matching(f"[ -~\n]{{0,{limits.RECORD_CHARACTERS}}}")]


class Entry(NamedTuple):
    """One finished daily."""

    id: Number  # This is the member's own number for it, which the verdict repeats.
    player: Annotated[str, matching("[0-9a-f]{16}")]  # This stays the same through a rename.
    name: Name
    day: Day
    game: GameName
    record: RecordText
    overtime: bool  # It was finished well after its day had ended.


class Request(NamedTuple):
    entries: Annotated[list[Entry], limits.GAMES_PER_REQUEST]
    waiting: Count  # This many more did not fit.
    have: Annotated[list[Number], 500]  # The member has the records of these games already.


class Verdict(NamedTuple):
    id: Number
    refusal: Sentence  # This is empty if the game counts.


class Deal(NamedTuple):
    game: GameName
    seed: Annotated[str, matching("[0-9a-f]{32}")]
    rules: Annotated[int, range(1, 10_000)]


class Place(NamedTuple):
    rank: Count
    id: Number
    name: Name  # This is [TAG]name.
    score: Points
    reach: Points


class DayTable(NamedTuple):
    day: Day
    game: GameName
    players: Count  # This counts those below the last place that is listed, too.
    places: Annotated[list[Place], limits.PLACES_TODAY]


class StandingRow(NamedTuple):
    rank: Count
    name: Name  # This is [TAG]name for a player, and TAG for a board.
    points: Count
    dailies: Count
    wins: Count


class Champions(NamedTuple):
    month: Month
    players: Annotated[list[StandingRow], 10]  # There are several if they tied.
    boards: Annotated[list[StandingRow], 10]


class News(NamedTuple):
    id: Annotated[str, matching("[A-Za-z0-9_-]{1,80}")]  # This names the event for good.
    day: Day
    headline: Sentence
    detail: Sentence


class Report(NamedTuple):
    """The whole state of the league, which is the same for every board."""

    day: Day
    tables: Annotated[list[DayTable], 8 * (limits.PAST_DAYS + 1)]  # The newest day comes first.
    players: Annotated[list[StandingRow], limits.PLACES_IN_A_STANDING]
    boards: Annotated[list[StandingRow], limits.BOARDS]
    champions: Annotated[list[Champions], limits.MONTHS_OF_CHAMPIONS]
    news: Annotated[list[News], 100]

    def watchable(self) -> dict[int, tuple[DayTable, Place]]:
        """The games whose records the members get: today's leaders, and closed days' best."""
        return {
            place.id: (table, place)
            for table in self.tables
            for place in table.places[: 1 if table.day == self.day else limits.PLACES_OF_A_PAST_DAY]
        }


class GameRecord(NamedTuple):
    id: Number
    record: RecordText


class Answer(NamedTuple):
    # The report's day ends after this long.
    seconds_left: Annotated[int, range(1, limits.LONGEST_DAY_SECONDS + 1)]
    deals: Annotated[list[Deal], 8]
    verdicts: Annotated[list[Verdict], limits.GAMES_PER_REQUEST]
    report: Report
    records: Annotated[list[GameRecord], 500]


class Refusal(NamedTuple):
    """The hub knows who sent the request, but has not acted on it."""

    reason: Sentence
    serial: Number  # The board's next request must have a higher number than this.
    expelled: bool
