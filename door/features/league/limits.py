"""The limits that each end of a league sets on the other. docs/league-protocol.md states them."""

PACKET_BYTES = 512 * 1024
INFLATED_BYTES = 1024 * 1024
GAMES_PER_REQUEST = 50
CHANGES_PER_REQUEST = 200  # Of each kind: players, and games that are withdrawn.
RECORD_CHARACTERS = 100_000
RECORD_CHARACTERS_PER_PACKET = 400_000
REPLAY_SECONDS, REPLAY_SECONDS_PER_PACKET = 1.0, 2.0  # Processor time.
REQUESTS_PER_HOUR, GAMES_PER_DAY, PLAYERS = 600, 2000, 20_000  # For each board.
PLAYERS_PER_ANSWER = 2000
BOARDS = 200
DEALS = 8  # A hub deals the first of the games that it offers. Any others have local dailies.
EXCHANGE_SECONDS = 10
CONNECT_SECONDS = 3  # For each of the hub's addresses, so that a dead one leaves time for the next.
HUB_LOCK_WAIT_SECONDS = 3  # After this the hub says that it is busy, while the member still waits.
LONGEST_DAY_SECONDS = 26 * 3600 - 1

LATE_DAYS = 2  # A game counts if it reaches the hub within this many days of its day's end.
# The hub keeps a record for this long, and its score for good. A loss mends this far back.
RECORD_DAYS = 35

PLACES_TODAY, PLACES_OF_A_PAST_DAY, PAST_DAYS = 50, 5, 7
PLACES_IN_A_STANDING = 50
MONTHS_OF_CHAMPIONS, TIED_CHAMPIONS = 24, 10
