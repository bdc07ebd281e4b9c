"""The readers of packets, invitations and records take anything, and raise only their own error."""

import json
import re
import zlib
from base64 import b32encode
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from door.board.errors import RampdoorError
from door.board.names import printable
from door.features.league import envelope
from door.features.league.checking import NotCounted, replay_daily
from door.features.league.envelope import Invitation, read_invitation
from door.features.league.json_shapes import BadPacket, from_json, to_json
from door.features.league.packets import (
    Answer,
    Champions,
    Changes,
    DayTable,
    Deal,
    Entry,
    GameRecord,
    KnownPlayer,
    News,
    Place,
    Player,
    Receipt,
    Refusal,
    Report,
    Request,
    StandingRow,
    Verdict,
    Withdrawal,
)
from games.protocol import DAILY_START
from tests.door.features.league.league import dice_daily
from tests.measure.players import PLAYERS, play_rampcube

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)
SEED, DAY, ROW = "0" * 32, "2026-03-14", StandingRow(1, "ABC", 10, 1, 1)
REPORT = Report(
    DAY,
    [DayTable(DAY, "dice", 1, [Place(1, 1, "[ABC]Ann", 100, 0)])],
    [ROW],
    [ROW],
    [Champions("2026-02", [ROW], [ROW])],
    [News("n", DAY, "Headline", "Detail")],
)
CHANGES = Changes([Player(1, "a" * 16, "Ann", True, "")], [Withdrawal(1, "a" * 16, DAY, "dice", 9)])
RECEIPT = Receipt([Verdict(1, "")], 1, True, [KnownPlayer("a" * 16, "Ann")])
PACKETS = [
    Request([Entry(1, "a" * 16, "Ann", DAY, "dice", "{}\n", False)], 0, ["b" * 16], CHANGES),
    Answer(60, [Deal("dice", SEED, 1)], RECEIPT, REPORT, [GameRecord(1, "{}\n")]),
    Refusal("busy", 1, False),
]
AWKWARD = [None, True, -1, 2**63, 10**400, 1.0, float("nan"), "", "\ud800", "\x1b[2J", "٣", [], {}]
AWKWARD += ["x" * 300, "2026-02-30", f"{DAY}\n", [[]], [None], {"daily": True}, {"level": 10**30}]
tags = st.text("ABZ019", min_size=1, max_size=8)
urls = st.sampled_from(["http://hub.example/", "https://[::1]:8080/a/b.c/", "http://127.0.0.1:1/"])
invitations = st.builds(Invitation, urls, tags, st.binary(min_size=16, max_size=16).map(bytes.hex))


@st.composite
def spliced(draw, whole, junk):
    start = draw(st.integers(0, len(whole)))
    return whole[:start] + draw(junk) + whole[start + draw(st.integers(0, 8)) :]


def with_each_part_replaced(value, other):
    yield other
    if isinstance(value, dict):
        for key, part in value.items():
            yield from ({**value, key: each} for each in with_each_part_replaced(part, other))
    elif isinstance(value, list):
        yield from ([each] for each in with_each_part_replaced(value[0], other))


def assert_read_or_refused(shape, body):
    try:
        packet = envelope.unpack(shape, body)
    except BadPacket as error:
        assert str(error).isprintable()
    else:
        assert from_json(shape, text := to_json(packet)) == packet and "\\u001b" not in text


@seeded
@given(st.integers(0, 2**53 - 1), st.text(max_size=48), st.booleans(), st.integers(0, 3))
def test_a_packet_comes_back_as_it_went_but_for_control_characters(number, name, overtime, count):
    def request(name):
        return Request(
            [Entry(number, "a" * 16, name, DAY, "x", "", overtime)] * count, 0, [], mark=number
        )

    assert envelope.unpack(Request, envelope.pack(request(name))) == request(printable(name))


@pytest.mark.parametrize("packet", PACKETS)
def test_any_field_may_hold_anything(packet):
    assert envelope.unpack(type(packet), envelope.pack(packet)) == packet
    for other in AWKWARD:
        for changed in with_each_part_replaced(json.loads(to_json(packet)), other):
            assert_read_or_refused(type(packet), zlib.compress(json.dumps(changed).encode()))


@seeded
@given(st.sampled_from(PACKETS), st.binary(max_size=60), st.data())
def test_any_bytes_as_a_packet(packet, junk, data):
    text = data.draw(spliced(to_json(packet).encode(), st.binary(max_size=4)))
    packed = data.draw(spliced(envelope.pack(packet), st.binary(max_size=4)))
    for body in (junk, zlib.compress(junk), zlib.compress(text), packed):
        assert_read_or_refused(type(packet), body)


@seeded
@given(tags, st.integers(0, 10**15 - 1), st.data())
def test_a_header_is_read_or_refused(tag, serial, data):
    sender = envelope.sign_request(SEED, tag, serial, b"")
    assert envelope.read_header(sender.to_header()) == sender
    with suppress(BadPacket):
        read = envelope.read_header(data.draw(spliced(sender.to_header(), st.text(max_size=4))))
        assert read.to_header().isascii() and 0 <= read.serial < 2**53


@seeded
@given(invitations, st.integers(1, 80), st.data())
def test_an_invitation_outlasts_wrapping_and_is_never_misread(invitation, width, data):
    word = invitation.to_word()
    assert read_invitation("\r\n> ".join(re.findall(f".{{1,{width}}}", word.upper()))) == invitation
    try:
        assert read_invitation(data.draw(spliced(word, st.text(max_size=4)))) == invitation
    except RampdoorError as error:
        assert word[20:30] not in str(error)


@seeded
@given(
    st.text(max_size=40), spliced(f"http://[::1]:80/ ABC {SEED}".encode(), st.binary(max_size=4))
)
def test_anything_as_an_invitation_even_with_a_right_checksum(text, content):
    checked = b32encode(content + zlib.crc32(content).to_bytes(4, "big")).decode()
    for pasted in (text, f"rampdoor1{text}", f"rampdoor1{checked}"):
        with suppress(RampdoorError):
            invitation = read_invitation(pasted)
            assert read_invitation(invitation.to_word()) == invitation


@cache
def daily(game):
    if game == "dice":
        return dice_daily(SEED)
    return play_rampcube(PLAYERS["novice"], SEED, DAILY_START)


def assert_replayed_or_refused(text, game):
    try:
        recorder = replay_daily(text, game, None, None)
    except NotCounted as refusal:
        assert len(str(refusal)) <= 200
    else:
        assert recorder.game.over and not recorder.relaxed


@pytest.mark.parametrize("game", ["dice", "rampcube"])
def test_a_record_gives_its_score_and_any_field_may_hold_anything(game):
    record = daily(game).record()
    assert replay_daily(record.to_text(), game, None, None).game.score == daily(game).game.score
    for field in ("game", "rules", "seed", "start", "clock"):
        for other in AWKWARD:
            text = record._replace(
                moves=record.moves[:60].rpartition(" ")[0] + " ", **{field: other}
            )
            assert_replayed_or_refused(text.to_text(), game)


@seeded
@given(st.sampled_from(["dice", "rampcube"]), st.text(max_size=40), st.data())
def test_any_text_as_a_record(game, junk, data):
    moves = st.sampled_from([" 0:q ", " 0:!p ", " 0:!r ", " 999999999:n ", " 0:g9 ", " 0:t ", "9"])
    changed = data.draw(spliced(daily(game).record().to_text(), moves | st.text(max_size=4)))
    for text in (junk, changed):
        assert_replayed_or_refused(text, game)
