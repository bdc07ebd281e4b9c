"""Every screen of the door itself, on a board where every name is as long as it can be."""

from door.board.names import MAX_NAME
from door.features.news import announcements
from door.store import seasons
from tests.door.calls import DAY, DOWN, RIGHT, Emulator
from tests.door.features.league.reports import full_report, join_with
from tests.door.setups import configure, pass_time, post_score, score_a_point, seed_rolling

NAMES = [f"Simulated {word} ".ljust(MAX_NAME, word[0]) for word in ("Wide", "Vast", "Huge", "Long")]
OWN, RIVAL = NAMES[:2]
ANNOUNCEMENT = ("Simulated news, of the greatest length that is allowed. " * 5)[:279] + "!"


def dial(board, size, name=OWN, **more):
    caller = board.call(name, emulator=Emulator(columns=size[0], rows=size[1]), **more)
    caller.driver.resize(*size)
    return caller.type("")


def write(board, function, *arguments):
    with board.data.store.transaction(write=True) as db:
        function(db, *arguments)


def fill(board):
    configure(board, board_name="The Simulated Board of Long Name")
    board.time -= 31 * DAY
    write(board, seasons.open_new, "A Simulated Season, Now Closed", board.time)
    for days in 30, 1, 0:
        for number, name in enumerate(NAMES[1:]):
            post_score(board, name, "rampcube", 123_456 - number)
            board.call(name, game="dice", daily=True).type("\r").play_dice().hang_up()
        if days == 30:
            write(board, seasons.open_new, "A Simulated Season, Still Open", board.time + 1)
        board.time += days * DAY
    board.playing("dice", RIVAL, seed=seed_rolling(9)).type(" 9\rqy").hang_up()
    write(board, announcements.add, ANNOUNCEMENT, board.time)


def screens(board, size):
    """Each screen's name, and the caller who is looking at it."""
    fill(board)
    caller = dial(board, size, seed=seed_rolling(8))
    yield "title", caller
    for name, keys in {
        "announcement": "\r",
        "menu": "\r",
        "scores": "h",
        "race-offer": "g",
        "race-over": "\r 9\rqy",
        "daily": "\r\rt",
        "no-peeking": "w",
        "standing": "\rs",
        "hall": "\r\rf",
        "news": "\rn",
        "options": "\ro",
        "lesson": "\r?",
        "practice": "qp",
        "opening": "qd",
        "quit": "\r q",
        "resume": "ld",
        "end-it": "n",
        "game-over": "y",
        "daily-opening": "\rtd",
    }.items():
        yield name, caller.type(keys)
    yield "daily-over", caller.type("\r").play_dice()
    yield "record", caller.type("\r\ry")
    yield "rivals", caller.type("\x1b[D")
    yield "paused", score_a_point(caller.type("\rr\r")).type("p")
    yield "initials", caller.type("qy")
    player = board.at_menu(RIVAL).type("\r\rd\r")
    pass_time(board, 1200)
    yield "who", caller.type("\r\rw")
    player.hang_up()
    yield "goodbye", caller.type("\rq")
    guest = dial(board, size, None, seed=seed_rolling(9))
    yield "handle", guest.type("\rSimulated Newcomer 1")
    yield "new-password", guest.type("\rabc\r")
    yield "guest-menu", guest.type("\r\r\r")
    yield "guest-over", guest.type("d\r 9\rqy")
    yield "keep", guest.type("\r")
    yield "idle", guest.wait(275_000)
    yield "idle-out", guest.wait(30_000)
    join_with(board, full_report())
    caller = dial(board, size, "Sampler").type("\r\r")
    for name, keys in {"league": "l", "league-standings": RIGHT, "league-best": "b" + DOWN}.items():
        yield name, caller.type(keys)
