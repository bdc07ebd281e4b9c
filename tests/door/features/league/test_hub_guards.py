"""Members that cheat, break or overreach, and what the hub makes of them."""

import json
import socket
import threading
import zlib
from contextlib import closing
from http.client import HTTPConnection
from unittest.mock import patch

import pytest

from door.features.league import checking, envelope, limits, outbox
from door.features.league.hub import service
from door.features.league.packets import Answer, Refusal, Request
from door.lines.web import limits as web_limits
from door.store import calendar
from door.store.calendar import Calendar
from games.catalogue import RAMPCUBE
from games.dice.rules import DiceGame
from games.protocol import DAILY_START, NEXT, QUIT
from games.record import STOPS_ALLOWED, Recorder, Stop
from tests.door.features.league.league import DAY, dice_daily
from tests.door.store.sample import ANN, BOB, CY, TODAY
from tests.measure.players import PLAYERS, play_rampcube

NOTHING = envelope.pack(Request([], 0, []))
TOMORROW = "2026-03-15"


@pytest.fixture
def abc(league):
    return league.member("ABC")


def signed(board, body=NOTHING, tag=None):
    link = board.link
    sender = envelope.sign_request(link.secret, tag or link.tag, next(board.league.serials), body)
    return sender.to_header(), body


def post(league, header, body):
    with closing(HTTPConnection("127.0.0.1", league.port, timeout=5)) as connection:
        connection.request("POST", "/league/sync", body, {envelope.HEADER: header})
        response = connection.getresponse()
        return response.status, response.read()


def refusal(league, header, body):
    status, reply = post(league, header, body)
    return status, envelope.unpack(Refusal, reply).reason


def verdicts(board, *entries):
    return [verdict.refusal for verdict in board.send(*entries).receipt.verdicts]


def counted(league):
    return league.hub.sql("SELECT game, score FROM league_games ORDER BY id")


def by_different_players(board, *changes):
    return [
        board.entry(id=number, player=f"{number:016x}", **change)
        for number, change in enumerate(changes)
    ]


@pytest.mark.parametrize("game", ["dice", "rampcube"])
def test_only_a_whole_legal_game_on_the_leagues_deal_counts(league, abc, game):
    seed = abc.deal(game).seed
    played = dice_daily(seed)
    if game == "rampcube":
        played = play_rampcube(PLAYERS["novice"], seed, DAILY_START)
    record = played.record()
    fewer_moves = record.moves[: record.moves.index(" ") + 1]
    first_move_at = int(fewer_moves.partition(":")[0])
    cases = [
        (record._replace(seed="0" * 32), "not played on the league's deal"),
        (record._replace(start={}), "did not start as"),
        (record._replace(start={**DAILY_START, "total": 9000}), "did not start as"),
        (record._replace(game="rampcube" if game == "dice" else "dice"), "did not start as"),
        (record._replace(rules=record.rules + 1), f"not played under version {record.rules}"),
        (record._replace(moves=fewer_moves, clock=first_move_at), "stop before the game ends"),
        (record._replace(moves="0:zz " + record.moves), "move 1 is illegal"),
        (record._replace(moves=record.moves + "0:n "), "is illegal"),
        (record._replace(moves="?" + record.moves), "unreadable from character 1"),
        (record._replace(clock=10**30), "impossible time"),
        (record._replace(clock="soon"), "heading is unreadable"),
    ]
    texts = [each.to_text() for each, _ in cases] + [record.to_text()]
    *refused, sound = verdicts(
        abc, *by_different_players(abc, *({"game": game, "record": text} for text in texts))
    )
    for reason, (_, expected) in zip(refused, cases, strict=True):
        assert expected in reason
    assert sound == "" and counted(league) == [(game, played.game.score)]


@pytest.mark.parametrize("extra, reason", [(0, ""), (1, "it is a relaxed game")])
def test_a_game_that_was_paused_too_often_does_not_count(abc, extra, reason):
    recorder = Recorder(RAMPCUBE, abc.deal("rampcube").seed, DAILY_START)
    if not recorder.game.running:
        recorder.play(NEXT)
    for _ in range(STOPS_ALLOWED + extra):
        recorder.stop(Stop.PLAYER), recorder.play_on()
    recorder.play(QUIT)
    assert verdicts(abc, abc.entry(game="rampcube", record=recorder.record().to_text())) == [reason]


def test_a_players_first_game_counts_once_however_it_is_sent(league, abc):
    worse = dice_daily(abc.deal().seed, rounds=1)
    first, better = abc.entry(record=worse.record().to_text()), abc.entry(id=2, name="Renamed")
    expected = ["", "", "only a player's first attempt counts"]
    assert verdicts(abc, first, first, better) == expected == verdicts(abc, first, first, better)
    assert counted(league) == [("dice", worse.game.score)]


def test_a_board_cannot_speak_for_another_and_a_body_cannot_be_changed(league, abc):
    xyz, body = league.member("XYZ"), envelope.pack(Request([abc.entry()], 0, []))
    header, _ = signed(abc)
    as_the_hub = envelope.sign_request("", "HUB", next(league.serials), body).to_header()
    _, tag, serial, signature = header.split()
    forgeries = [
        *(signed(abc, body, tag) for tag in ("XYZ", "HUB", "NOBODY")),
        (as_the_hub, body),
        (header, body),
        (f"2 {tag} {int(serial) + 1} {signature}", NOTHING),
    ]
    assert [post(league, *each)[0] for each in forgeries] == [401] * 6 and not counted(league)
    # The same player's key on another board is another player.
    assert verdicts(abc, abc.entry()) == verdicts(xyz, xyz.entry(name="[ABC]Mal")) == [""]
    assert [name for name, _ in league.hub.league_table()] == ["[ABC]Mal", "[XYZ][ABC]Mal"]


def test_a_bad_header_is_refused(league, abc):
    header, _ = signed(abc)
    headers = ["", "2", header.lower(), header + "0", "2 ABC -1 " + "0" * 64, "1" + header[1:]]
    assert [post(league, each, NOTHING)[0] for each in headers] == [400] * 5 + [426]


def test_a_recorded_request_gains_nothing(league, abc, monkeypatch):
    recorded = signed(abc)
    assert post(league, *recorded)[0] == 200
    heard = league.hub.status["boards"][0]["last_heard"]
    league.now += DAY
    monkeypatch.setattr(limits, "REQUESTS_PER_HOUR", 1)
    for _ in range(2):
        status, reply = post(league, *recorded)
        assert status == 409 and json.loads(zlib.decompress(reply)).keys() == {*Refusal._fields}
    assert league.hub.status["boards"][0]["last_heard"] == heard
    assert isinstance(abc.send(), Answer), "the board still has its allowance"


def test_a_board_is_held_to_its_rate_and_what_was_turned_away_cannot_be_used_later(
    league, abc, monkeypatch
):
    xyz = league.member("XYZ")
    monkeypatch.setattr(limits, "REQUESTS_PER_HOUR", 3)  # Joining took two.
    assert isinstance(abc.send(), Answer)
    recorded = signed(abc)
    assert refusal(league, *recorded) == (429, "it takes 3 requests an hour from a board")
    assert isinstance(xyz.send(), Answer)
    league.now += DAY
    assert post(league, *recorded)[0] == 409 and isinstance(abc.send(), Answer)


def test_a_board_has_one_request_at_a_time(league, abc, monkeypatch):
    entered, go_on, answer = threading.Event(), threading.Event(), service.answer

    def slow_answer(*arguments):
        entered.set(), go_on.wait(5)
        return answer(*arguments)

    monkeypatch.setattr(service, "answer", slow_answer)
    first = threading.Thread(target=post, args=(league, *signed(abc)))
    first.start(), entered.wait(5)
    assert refusal(league, *signed(abc)) == (503, "it is busy")
    go_on.set(), first.join()


def test_no_game_counts_for_a_day_that_has_not_opened(league, abc):
    league.now += DAY
    abc.must("sync")
    tomorrows = abc.entry()
    league.now -= DAY  # The hub's clock was wrong, so it has tomorrow's deal in its store.
    entries = [tomorrows, tomorrows._replace(day="2999-01-01")]
    answer = abc.send(*entries, tomorrows._replace(day=TODAY, game="chess"))
    not_dealt = (1, "the league has not dealt that game for that day")
    assert answer.receipt.verdicts == [not_dealt] * 2 and not counted(league)
    assert answer.report.day == TODAY and answer.deals[0].seed not in tomorrows.record
    league.now += DAY
    assert verdicts(abc, tomorrows) == [""]


def test_champions_that_a_wrong_clock_named_early_are_forgotten(league, abc):
    abc.play(ANN, rounds=1), abc.must("sync")
    for days in (30, -29):
        league.now += days * DAY
        abc.must("sync")
    for days in (1, 30):
        abc.play(BOB), abc.must("sync")
        league.now += days * DAY
        abc.must("sync")
    assert abc.report.champions[0].players[0].name == "[ABC]Bob"


def test_a_day_that_is_held_for_long_does_not_spoil_the_answer(league, abc):
    league.hub.do(calendar._write, Calendar(held_day=TOMORROW))
    assert abc.send().seconds_left == limits.LONGEST_DAY_SECONDS


def test_a_body_that_breaks_a_limit_is_refused_with_the_reason(league, abc):
    entry = abc.entry()

    def one(**changes):
        return envelope.pack(Request([entry._replace(**changes)], 0, []))

    bodies = {
        b"junk": "not compressed",
        NOTHING[:-2]: "cut short",
        NOTHING + b"x": "something after its end",
        zlib.compress(b" " * (limits.INFLATED_BYTES + 1)): "inflates to more than 1,048,576",
        zlib.compress(b"[" * 100_000): "not JSON",
        zlib.compress(b"[]"): "request is missing",
        envelope.pack(Request([entry] * 51, 0, [])): "request.entries is not within",
        envelope.pack(Request([], 0, ["a" * 16] * 501)): "request.have is not within",
        one(record="x" * (limits.RECORD_CHARACTERS + 1)): "entries.record is not within",
        one(name="x" * 49): "entries.name is not within",
        one(day="2026-02-30"): "entries.day is not within",
        one(id=2**63): "entries.id is not within",
    }
    for body, expected in bodies.items():
        status, reason = refusal(league, *signed(abc, body))
        assert status == 400 and expected in reason
    assert not counted(league) and verdicts(abc, entry) == [""]


def test_a_body_that_is_too_large_too_slow_or_cut_short_is_refused(league, abc, monkeypatch):
    def begin(framing, body=b""):
        line = socket.create_connection(("127.0.0.1", league.port), 5)
        head = f"POST /league/sync HTTP/1.1\r\nHost: h\r\n{envelope.HEADER}: {signed(abc)[0]}\r\n"
        line.sendall(f"{head}{framing}\r\n\r\n".encode() + body)
        return line

    def status(line):
        with line:
            return int(line.recv(100).split()[1])

    too_many = limits.PACKET_BYTES + 1
    assert status(begin(f"Content-Length: {too_many}")) == 413
    assert (
        status(begin("Transfer-Encoding: chunked", b"%x\r\n" % too_many + bytes(too_many))) == 413
    )
    begin("Content-Length: 100", b"some").close()
    monkeypatch.setattr(web_limits, "REQUEST_SECONDS", 0.1)
    assert status(begin("Content-Length: 100", b"some")) == 408
    assert status(begin("Transfer-Encoding: chunked", b"junk\r\n")) in (400, 408)
    monkeypatch.setattr(web_limits, "REQUEST_SECONDS", 10)
    assert isinstance(abc.send(), Answer)


def test_replays_are_held_to_their_time(league, abc, monkeypatch):
    entries = by_different_players(abc, {}, {}, {})
    readings = iter(range(10**6))  # Each look at the clock finds that a second has gone by.
    monkeypatch.setattr(checking.time, "thread_time", lambda: next(readings))
    monkeypatch.setattr(limits, "REPLAY_SECONDS", 0.5)
    answer = abc.send(*entries)
    assert answer.receipt.verdicts == [(0, "it takes too long to replay")]
    assert league.hub.status["boards"][0]["waiting"] == 2


def test_a_board_is_held_to_its_games_a_day(league, abc, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_PER_DAY", 2)
    entries = by_different_players(abc, {}, {}, {})
    expected = ["", "", "a board may enter 2 games a day"]
    assert verdicts(abc, *entries) == expected == verdicts(abc, *entries)
    xyz = league.member("XYZ")
    assert verdicts(xyz, xyz.entry()) == [""] and len(counted(league)) == 3


def test_names_stay_text_and_refusals_do_not_pile_up(league, abc):
    names = {
        "\x1b[2JA\x07\r\nB\x9b": "[2JA B",
        "\ud800\u202e": "?",
        "": "?",
        "'); DROP TABLE league;--": "'); DROP TABLE league;--",
        "\U0001f3b2" * 48: "\U0001f3b2" * 30,
    }
    abc.send(*by_different_players(abc, *({"name": name} for name in names)))
    assert [name for name, _ in league.hub.league_table()] == [f"[ABC]{n}" for n in names.values()]
    abc.send(*(abc.entry(name=f"\x1b{n}", record="") for n in range(50)))
    assert len(league.hub.status["boards"][0]["refused"]) == 20
    assert "\x1b" not in league.hub.must("status").out + league.hub.must("scores").out


def test_a_hub_whose_store_is_locked_says_so_in_time_and_nothing_is_lost(league, monkeypatch):
    assert limits.HUB_LOCK_WAIT_SECONDS < limits.EXCHANGE_SECONDS
    monkeypatch.setattr(limits, "HUB_LOCK_WAIT_SECONDS", 0.05)
    abc = league.member("ABC")
    score = abc.play(ANN)
    with league.hub.locked():
        assert "is busy" in abc.run("sync").refusal
    abc.must("sync")
    assert counted(league) == [("dice", score)]


@pytest.mark.parametrize(
    "damage, field",
    [
        ("record = record || char(7)", "record"),
        ("record = printf('%.100001c', 'x')", "record"),
        ("day = 'someday'", "day"),
        ("game = printf('%.41c', 'x')", "game"),
    ],
)
def test_a_game_that_cannot_be_sent_does_not_block_the_others(league, abc, damage, field):
    abc.play(ANN), abc.play(BOB)
    abc.sql(f"UPDATE games SET {damage} WHERE id = 1")
    assert [entry.name for entry in abc.do(outbox.next_request).entries] == ["Bob"]
    (refused,) = abc.do(outbox.refusals)
    assert refused.reason == f"it cannot be sent, because entry.{field} is not within its limits"


@pytest.mark.parametrize("fault", [OSError, MemoryError, ZeroDivisionError])
def test_a_game_whose_replay_fails_blocks_no_other_and_is_tried_again(league, abc, fault):
    first, second, play = abc.play(ANN, rounds=1), abc.play(CY), DiceGame.play

    def fail_on_quitting(game, move):
        if move == QUIT:
            raise fault
        return play(game, move)

    with patch.object(DiceGame, "play", fail_on_quitting):
        assert "no verdict" in abc.run("sync").refusal
    assert counted(league) == [("dice", second)] and not abc.status["refused"]
    league.now += (limits.LATE_DAYS + 1) * DAY
    abc.must("sync")
    assert counted(league) == [("dice", second), ("dice", first)]


def test_a_long_id_strikes_no_other_game(league, abc):
    abc.send(abc.entry())
    assert "has no" in league.hub.run("strike", "0" * 17 + "15", "--yes").refusal
