"""A hub that lies, dawdles or is broken, and what its member makes of it."""

import shutil
import socket
import ssl
import subprocess
import sys
import time
import zlib
from contextlib import closing
from itertools import chain, count, repeat

import pytest

from door.features.league import envelope, limits, membership
from door.features.league.client import SyncFailed
from door.features.league.packets import (
    Champions,
    DayTable,
    Deal,
    GameRecord,
    News,
    Place,
    Refusal,
    StandingRow,
    Verdict,
)
from door.features.league.sync import sync
from door.store import calendar
from tests.door.features.league.league import DAY, dice_daily
from tests.door.features.league.mock_hub import MockHub
from tests.door.store.sample import ANN, BOB, TODAY

NASTY = "\x1b[2J\x07a\r\nb\x9b\u202e\ud800"


@pytest.fixture
def abc(league):
    """It has one game waiting, and `truth` is the last answer from its real hub."""
    board = league.member("ABC")
    board.truth, board.score = board.send(), board.play(ANN)
    board.good = with_verdicts(board.truth, [Verdict(1, "")])
    return board


@pytest.fixture
def hub(abc):
    with closing(MockHub(abc.link.secret)) as hub:
        abc.sql("UPDATE league SET url = ?", hub.url)
        yield hub


def assert_fails(abc, cause):
    """The sysop is told the cause, and the board is left as it was."""
    deal = abc.deal()
    assert cause in abc.run("sync").refusal
    status = abc.status
    assert cause in status["problem"] and status["waiting"] == 1 and not status["refused"]
    assert (abc.deal(), abc.report, abc.today) == (deal, abc.truth.report, TODAY)


def with_verdicts(answer, verdicts):
    return answer._replace(receipt=answer.receipt._replace(verdicts=verdicts))


def with_report(answer, **changes):
    return answer._replace(report=answer.report._replace(**changes))


def test_a_redirect_is_not_followed(abc, hub):
    with closing(MockHub(hub.secret)) as elsewhere:
        for status in (302, 307):
            head = f"HTTP/1.1 {status} Go\r\nLocation: {elsewhere.url}league/sync\r\n\r\n"
            hub.behaviour = lambda head=head: [head.encode()]
            assert_fails(abc, "redirects to another address")
        assert not elsewhere.requests


def test_silence_and_drips_are_given_up_on(abc, hub, monkeypatch):
    def drip(seconds):
        for byte in hub.reply(abc.good):
            if hub.closing.wait(seconds):
                return
            yield bytes([byte])

    monkeypatch.setattr(limits, "EXCHANGE_SECONDS", 0.1)
    for seconds in (0.02, 5):
        hub.behaviour, began = lambda seconds=seconds: drip(seconds), time.monotonic()
        assert_fails(abc, "did not answer in 0.1 seconds")
        assert time.monotonic() - began < 3


@pytest.mark.parametrize(
    "framing",
    [
        b"\r\n",
        b"Content-Length: 99999999999\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nfffffffff\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n-1\r\n",
        b"Endless: ",
    ],
)
def test_an_endless_answer_is_not_read_to_its_end(abc, hub, framing):
    megabytes = 64
    hub.behaviour = lambda: chain(
        [b"HTTP/1.1 200 OK\r\n" + framing], repeat(b"x" * 2**20, megabytes)
    )
    is_http = not framing.endswith((b"-1\r\n", b": "))
    assert_fails(abc, "sent more than 524,288 bytes" if is_http else "a whole answer in HTTP")
    assert hub.bytes_sent < megabytes * 2**20 / 2


def test_what_is_not_rightly_signed_is_neither_believed_nor_shown(abc, hub):
    expulsion = Refusal("Send us your password", 0, expelled=True)

    def signed_for(status, serial):
        sender = envelope.sign_request(hub.secret, "ABC", serial, b"")
        return envelope.sign_reply(hub.secret, sender, status, envelope.pack(abc.good))

    cases = [
        (list, "cannot be reached"),
        (lambda: [b"\x1b[2JWelcome to the BBS\r\n"], "a whole answer in HTTP"),
        (lambda: [hub.reply(abc.good, signature="")], "not signed"),
        (lambda: [hub.reply(abc.good, signature="\xe9" * 64)], "not signed"),
        (lambda: [hub.reply(abc.good, signature=signed_for(200, 1))], "not signed"),
        (lambda: [hub.reply(abc.good)[:-9]], "cut short"),
        (lambda: [hub.reply(expulsion, 403, "0" * 64)], "refuses calls from this address"),
        (lambda: [hub.reply(abc.good).replace(b"200", b"500", 1)], "HTTP status 500"),
        (lambda: [hub.reply(b"", 426, "")], "upgrade Rampdoor"),
        (lambda: [hub.reply(b"speaks version 1", 426, "")], "until its sysop upgrades"),
    ]
    for hub.behaviour, cause in cases:
        assert_fails(abc, cause)
    assert "password" not in (abc.folder / "rampdoor.log").read_text()


def test_a_recorded_reply_fits_no_later_request(abc, hub):
    recorded = []
    hub.behaviour = lambda: recorded or recorded.append(hub.reply(abc.good)) or recorded
    abc.must("sync")
    abc.league.now += 1
    assert "not signed" in abc.run("sync").refusal


def test_a_signed_answer_that_makes_no_sense_changes_nothing(abc, hub):
    cases = [
        (b"junk", "not compressed"),
        (zlib.compress(bytes(20 * limits.INFLATED_BYTES), 1), "inflates to more than"),
        (zlib.compress(b"{"), "not JSON"),
        (abc.good._replace(seconds_left=0), "seconds_left is not within"),
        (abc.good._replace(seconds_left=9 * DAY), "seconds_left is not within"),
        (abc.good._replace(deals=[Deal("dice", "../x", 1)]), "deals.seed is not within"),
        (with_report(abc.good, day="2026-03-16"), "it is 2026-03-16, so its clock or this one"),
        (with_report(abc.good, day="2026-03-12"), "it is 2026-03-12, so its clock or this one"),
        (with_report(abc.good, day="0001-01-01"), "report.day is not within"),
        (abc.truth, "no verdict"),
        (with_verdicts(abc.truth, [Verdict(2, "")]), "no verdict"),
    ]
    for answer, cause in cases:
        hub.says(answer)
        assert_fails(abc, cause)
    assert len(hub.requests) == len(cases)


def test_a_hub_that_always_wants_a_higher_serial_is_asked_only_twice(abc, hub):
    hub.behaviour = lambda: [hub.reply(Refusal("again", hub.sender.serial, False), 409)]
    assert_fails(abc, "refuses this board's request: again")
    assert len(hub.requests) == 2


def test_a_hub_that_always_asks_for_everything_again_is_asked_only_twice(abc, hub):
    hub.says(abc.truth._replace(receipt=abc.truth.receipt._replace(retell=True)))
    assert_fails(abc, "keeps losing track")
    assert len(hub.requests) == 2


def test_verdicts_on_games_that_were_not_sent_are_ignored(abc, hub):
    in_play = abc.begin(BOB)
    hub.says(with_verdicts(abc.truth, [Verdict(1, ""), Verdict(1, ""), Verdict(2, "no")]))
    assert "Sent 1 game." in abc.must("sync").out
    abc.end(BOB, in_play, dice_daily(abc.deal().seed))
    assert abc.status["waiting"] == 1


def test_only_records_that_are_what_they_claim_are_kept(abc, hub):
    true, other_deal = dice_daily(abc.deal().seed), dice_daily("0" * 32)
    text, score = true.record().to_text(), true.game.score
    claims = [(text, score), (text, score + 1), ("junk", score), (text[:-8], score)]
    past = [Place(1, number, "[X]Y", points, 0) for number, (_, points) in enumerate(claims, 1)]
    tables = [
        DayTable(TODAY, "dice", 1, [Place(1, 5, "[X]Y", other_deal.game.score, 0)]),
        DayTable("2026-03-13", "dice", 4, past),
        DayTable("2026-03-13", "rampcube", 1, [Place(1, 6, "[X]Y", score, 0)]),
    ]
    texts = [record for record, _ in claims] + [other_deal.record().to_text(), text, text]
    records = [GameRecord(*each) for each in enumerate(texts, 1)]
    hub.says(with_report(abc.good, tables=tables)._replace(records=records))
    abc.must("sync")
    kept = dict(abc.sql("SELECT id, record FROM league_records"))
    assert kept == {1: text} | dict.fromkeys(range(2, 7), "")
    hub.says(abc.truth), abc.must("sync")
    assert not abc.sql("SELECT 1 FROM league_records")


def test_slow_records_are_given_up_on(abc, hub, monkeypatch):
    text = dice_daily(abc.deal().seed).record().to_text()
    table = DayTable("2026-03-13", "dice", 5, [Place(1, n, "Y", abc.score, 0) for n in range(5)])
    records = [GameRecord(n, text) for n in range(5)]
    hub.says(with_report(abc.good, tables=[table])._replace(records=records))
    readings = count()  # Each look at the clock finds that a second has gone by.
    monkeypatch.setattr(time, "thread_time", lambda: next(readings))
    monkeypatch.setattr(limits, "REPLAY_SECONDS", 0.5)
    abc.must("sync")
    assert abc.sql("SELECT id, record FROM league_records") == [(0, "")]


def test_odd_words_and_unknown_games_reach_the_sysop_as_text(abc, hub):
    row = StandingRow(1, NASTY, 1, 1, 1)
    answer = with_report(
        abc.truth,
        tables=[DayTable(TODAY, game, 1, [Place(1, 1, NASTY, -5, -5)]) for game in ("dice", "go")],
        players=[row],
        boards=[row],
        champions=[Champions("2026-02", [row], [row]), Champions("2026-01", [], [])],
        news=[News("n", TODAY, NASTY, NASTY)],
    )
    deals = [*abc.truth.deals, Deal("go", "0" * 32, 1)]
    hub.says(with_verdicts(answer, [Verdict(1, NASTY)])._replace(deals=deals))
    results = [abc.must(action) for action in ("sync", "status", "scores")]
    assert "go - 2026-03-14" in results[-1].out and abc.status["refused"][0]["reason"] == "[2Ja  b"
    assert abc.sql("SELECT game FROM league_deals") == [("dice",), ("rampcube",)]
    hub.says(Refusal(NASTY, 0, False), 400)
    results += [abc.run("sync"), abc.must("status")]
    shown = "".join(each.out + each.err for each in results)
    shown += (abc.folder / "rampdoor.log").read_text()
    assert shown.replace("\n", "").isprintable() and "\nb" not in shown and "Traceback" not in shown


def test_a_new_seed_does_not_change_a_deal_that_was_begun(abc, hub):
    seed = abc.deal().seed
    hub.says(abc.good._replace(deals=[Deal("dice", "0" * 32, 1)]))
    abc.must("sync")
    assert abc.deal().seed == seed and abc.begin(ANN) is None


def test_an_answer_that_waited_while_the_machine_slept_does_not_set_the_day(league, abc, hub):
    def answer_late():
        league.now += DAY
        yield hub.reply(abc.good)

    hub.behaviour = answer_late
    with pytest.raises(SyncFailed, match="slept, or its clock jumped"):
        sync(abc.store, lambda: league.now)
    assert abc.today == "2026-03-15" and abc.status["waiting"] == 1


def test_a_stalled_sync_does_not_undo_a_later_one(league, abc, hub):
    def answer_after_another_sync():
        with abc.locked() as db:
            db.execute("UPDATE league SET sent_mark = sent_mark + 1")
            db.execute("DELETE FROM league_outbox")
            db.execute("COMMIT")
        yield hub.reply(with_report(abc.good, day="2026-03-13"))

    hub.behaviour = answer_after_another_sync
    abc.must("sync")
    assert abc.today == abc.do(membership.read_report).day == TODAY


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_https_needs_a_trusted_certificate(abc, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    command += " -subj /CN=hub -addext subjectAltName=IP:127.0.0.1"
    paths = ["-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *paths], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with closing(MockHub(abc.link.secret, tls)) as hub:
        abc.sql("UPDATE league SET url = ?", hub.url), hub.says(abc.good)
        assert_fails(abc, "has a certificate that is not trusted here: self")
        assert not hub.requests
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert "Sent 1 game." in abc.must("sync").out


def resolve(monkeypatch, addresses):
    """Each name has these loopback addresses, and no other name has any."""

    def look_up(name, port, *_, **__):
        if name not in addresses:
            raise socket.gaierror("no such name")
        families = {True: socket.AF_INET6, False: socket.AF_INET}
        return [(families[":" in at[0]], socket.SOCK_STREAM, 0, "", at) for at in addresses[name]]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ignores calls to a full queue")
def test_a_dead_address_leaves_time_for_the_next_and_for_a_slow_answer(abc, hub, monkeypatch):
    try:
        dead = socket.create_server(("::1", 0), family=socket.AF_INET6, backlog=0)
    except OSError:
        dead = socket.create_server(("127.0.0.1", 0), backlog=0)
    with dead, socket.create_connection(dead.getsockname()[:2]):
        resolve(monkeypatch, {"hub.test": [dead.getsockname(), hub.server_address]})
        abc.sql("UPDATE league SET url = 'http://hub.test/'")
        assert 3 * limits.CONNECT_SECONDS < limits.EXCHANGE_SECONDS
        monkeypatch.setattr(limits, "CONNECT_SECONDS", 0.1)
        hub.behaviour = lambda: hub.closing.wait(0.2) or [hub.reply(abc.good)]
        assert "Sent 1 game." in abc.must("sync").out


def test_a_request_names_its_program_and_goes_through_the_proxy(abc, hub, monkeypatch):
    resolve(monkeypatch, {"proxy.test": [hub.server_address]})
    hub.says(abc.good)
    monkeypatch.setenv("https_proxy", "http://proxy.test:3128")
    abc.sql("UPDATE league SET url = 'https://hub.test/'")
    assert_fails(abc, "Tunnel connection failed: 403")
    assert hub.path == "hub.test:443"
    monkeypatch.setenv("http_proxy", "http://proxy.test:3128")
    abc.sql("UPDATE league SET url = 'http://hub.test/'")
    assert "Sent 1 game." in abc.must("sync").out
    assert hub.path == "http://hub.test/league/sync"
    assert hub.headers["User-Agent"].startswith("Rampdoor")


@pytest.mark.parametrize("hours", [23, 25])
def test_a_day_closes_on_time_before_one_on_which_the_clocks_change(league, abc, hub, hours):
    closes = abc.do(calendar.read).closes_at(TODAY)
    league.now += DAY / 2 + 60
    answer = with_report(abc.good, day="2026-03-15", closing=True)
    hub.says(answer._replace(seconds_left=hours * 3600 - 60))
    abc.must("sync")
    assert abc.do(calendar.read).closes_at(TODAY) == closes and abc.today == "2026-03-15"
