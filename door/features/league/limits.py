"""The limits that each end of a league sets on the other. docs/league-protocol.md states them."""

PACKET_BYTES = 512 * 1024
INFLATED_BYTES = 1024 * 1024
GAMES_PER_REQUEST = 50
RECORD_CHARACTERS = 100_000
RECORD_CHARACTERS_PER_PACKET = 400_000
REPLAY_SECONDS, REPLAY_SECONDS_PER_PACKET = 1.0, 2.0  # These are processor time.
REQUESTS_PER_HOUR, GAMES_PER_DAY = 600, 2000  # These are for each board.
BOARDS = 200
EXCHANGE_SECONDS = 10
HUB_LOCK_WAIT_SECONDS = 3  # After this the hub says that it is busy, while the member still waits.
LONGEST_DAY_SECONDS = 26 * 3600 - 1

LATE_DAYS = 2  # A game counts if it reaches the hub within this many days of its day's end.
OVERTIME_SECONDS = 15 * 60  # A game must be finished this soon after its day's end.

PLACES_TODAY, PLACES_OF_A_PAST_DAY, PAST_DAYS = 50, 5, 7
PLACES_IN_A_STANDING = 50
MONTHS_OF_CHAMPIONS = 24
RECORD_DAYS = 35  # The hub keeps each game's record for this long, and its score for good.
