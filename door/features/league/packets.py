"""What a member and its hub send to each other."""

from hashlib import sha256
from typing import Annotated, NamedTuple

from door.features.league import limits
from door.features.league.json_shapes import matching, real_day, words
from door.store.calendar import days_after

TAG_PATTERN = "[A-Z0-9]{1,8}"

Number = Annotated[int, range(2**53)]
Points = Annotated[int, range(-(10**9), 10**9)]
Count = Annotated[int, range(10**7)]
Day = Annotated[str, real_day]
Month = Annotated[str, matching("2[0-9]{3}-(0[1-9]|1[0-2])")]
GameName = Annotated[str, matching("[A-Za-z0-9_-]{1,40}")]
Key = Annotated[str, matching("[0-9a-f]{16}")]
Name = Annotated[str, words(48)]
Sentence = Annotated[str, words(200)]
RecordText = Annotated[str, matching(f"[ -~\n]{{0,{limits.RECORD_CHARACTERS}}}")]


class Entry(NamedTuple):
    """One finished daily."""

    id: Number  # The member's own number for it, which the verdict repeats.
    player: Key
    name: Name
    day: Day
    game: GameName
    record: RecordText
    overtime: bool  # It was finished after its daily had closed.


class Player(NamedTuple):
    """How one of the member's players stands."""

    id: Number  # The member's own number, which the hub ignores.
    key: Key
    name: Name
    hidden: bool  # Banned or deleted.
    merged_into: Annotated[str, matching("([0-9a-f]{16})?")]


class Withdrawal(NamedTuple):
    """A game that the member has sent, and no longer counts."""

    id: Number  # The member's own number, which the hub ignores.
    player: Key
    day: Day
    game: GameName
    score: Points


class Changes(NamedTuple):
    players: Annotated[list[Player], limits.CHANGES_PER_REQUEST]
    withdrawn: Annotated[list[Withdrawal], limits.CHANGES_PER_REQUEST]


class Request(NamedTuple):
    entries: Annotated[list[Entry], limits.GAMES_PER_REQUEST]
    waiting: Count  # How many more did not fit.
    have: Annotated[list[Key], 500]  # The fingerprints of the records that the member holds.
    changes: Changes = Changes([], [])
    # The hub keeps the mark of the last request that it took. If that is neither of the member's
    # last two, one of them has lost something.
    mark: Number = 0
    answered_mark: Number = 0
    sent_mark: Number = 0


class Verdict(NamedTuple):
    id: Number
    refusal: Sentence  # Empty if the game counts.


class KnownPlayer(NamedTuple):
    key: Key
    name: Name


class Receipt(NamedTuple):
    """What the hub made of one request."""

    verdicts: Annotated[list[Verdict], limits.GAMES_PER_REQUEST]
    mark: Number
    retell: bool  # The two are out of step, so the member is to send everything again.
    players: Annotated[list[KnownPlayer], limits.PLAYERS_PER_ANSWER]  # Only with `retell`.


class Deal(NamedTuple):
    game: GameName
    seed: Annotated[str, matching("[0-9a-f]{32}")]
    rules: Annotated[int, range(1, 10_000)]


class Place(NamedTuple):
    rank: Count
    id: Number
    name: Name  # [TAG]name.
    score: Points
    reach: Points


class DayTable(NamedTuple):
    day: Day
    game: GameName
    players: Count  # With those below the last place that is listed.
    places: Annotated[list[Place], limits.PLACES_TODAY]


class StandingRow(NamedTuple):
    rank: Count
    name: Name  # [TAG]name for a player, and TAG for a board.
    points: Count
    dailies: Count
    wins: Count


class Champions(NamedTuple):
    month: Month
    players: Annotated[list[StandingRow], limits.TIED_CHAMPIONS]  # Several if they tied.
    boards: Annotated[list[StandingRow], limits.TIED_CHAMPIONS]


class News(NamedTuple):
    id: Annotated[str, matching("[A-Za-z0-9_-]{1,80}")]  # It names the event for good.
    day: Day
    headline: Sentence
    detail: Sentence


class Report(NamedTuple):
    """The whole state of the league, which is the same for every board."""

    day: Day
    # The newest day comes first.
    tables: Annotated[list[DayTable], limits.DEALS * (limits.PAST_DAYS + 1)]
    players: Annotated[list[StandingRow], limits.PLACES_IN_A_STANDING]
    boards: Annotated[list[StandingRow], limits.BOARDS]
    champions: Annotated[list[Champions], limits.MONTHS_OF_CHAMPIONS]
    news: Annotated[list[News], 100]
    closing: bool = False  # The day before has ended, but can still be played.

    def is_closed(self, day: str) -> bool:
        return day < (days_after(self.day, -1) if self.closing else self.day)

    def watchable(self) -> dict[int, tuple[DayTable, Place]]:
        """The games whose records the members get: open days' leaders, and closed days' best."""
        return {
            place.id: (table, place)
            for table in self.tables
            for place in table.places[
                : limits.PLACES_OF_A_PAST_DAY if self.is_closed(table.day) else 1
            ]
        }


class GameRecord(NamedTuple):
    id: Number
    record: RecordText

    def fingerprint(self) -> str:
        """An ID is not enough, since a restored hub may give it to another game."""
        return sha256(f"{self.id} {self.record}".encode()).hexdigest()[:16]


class Answer(NamedTuple):
    # The report's day ends after this long.
    seconds_left: Annotated[int, range(1, limits.LONGEST_DAY_SECONDS + 1)]
    deals: Annotated[list[Deal], limits.DEALS]
    receipt: Receipt
    report: Report
    records: Annotated[list[GameRecord], 500]


class Refusal(NamedTuple):
    """The hub knows who sent the request, but has not acted on it."""

    reason: Sentence
    serial: Number  # The board's next request must have a higher number than this.
    expelled: bool
