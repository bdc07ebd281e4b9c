import select
import socket
from contextlib import suppress
from itertools import product

import pytest

from door.board.settings import Board
from door.lines.listener import CallRefused
from door.lines.rlogin import identify_caller
from tests.door.lines.threaded_server import eventually

BOARDS = (
    Board("ONE", ("127.0.0.2",), "first secret", sends_tag=True),
    Board("TWO", ("127.0.0.2",), "second secret"),
    Board("OPEN", ("127.0.0.3",), name_string="second"),
    Board("BARE", ("127.0.0.5",), name_string="second", sends_tag=False),
    Board("MUTE", ("127.0.0.8",)),
    Board("GOLD", ("127.0.0.9",), sends_tag=True),
    Board("REV", ("127.0.0.6",), name_string="first"),
    Board("REV2", ("127.0.0.7",), "third secret", name_string="first"),
)


@pytest.fixture
def server(serve):
    return serve(boards=BOARDS, wrong_passwords_per_hour=2, connections_per_address=1)


def rlogin(server, secret="first secret", user="Ann", terminal="ansi/38400", source="127.0.0.2"):
    return server.call(source, listener=1).send(f"\0{secret}\0{user}\0{terminal}\0")


def test_a_board_sends_its_caller_straight_in(server):
    caller = rlogin(server).to_menu().expect("[ONE]Ann")
    assert caller.raw[0] == 0 and 0xFF not in caller.raw
    caller.close()
    server.logs("call: player='[ONE]Ann' node=- line=rlogin:127.0.0.2 terminal='ansi cp437")


def test_each_board_has_its_own_players_and_cannot_pose_as_another(server, host):
    for secret, user in [
        ("first secret", "Ann"),
        ("first secret", "[one]Ann"),
        ("second secret", "Ann"),
        ("second secret", "[ONE]Ann"),
    ]:
        rlogin(server, secret, user).to_menu()
    rlogin(server, "first secret", source="127.0.0.3").to_menu()
    players = sorted(name for (name,) in host.sql("SELECT name FROM players"))
    assert players == ["[ONE]Ann", "[OPEN]Ann", "[TWO]Ann", "[TWO][ONE]Ann"]


def test_the_secret_is_no_use_from_another_address(server):
    assert "does not know your board" in rlogin(server, source="127.0.0.4").to_the_end().text


def test_wrong_secrets_are_refused_and_limited_but_right_ones_are_not_counted(server):
    for _ in range(3):
        rlogin(server).expect("to begin")
    for secret in ("", "first secreT"):
        assert "does not know your board" in rlogin(server, secret).to_the_end().text
    assert "Too many wrong" in rlogin(server).to_the_end().text


def test_a_board_with_an_old_secret_does_not_shut_out_its_neighbour(server):
    for number in range(10):
        assert "does not know" in rlogin(server, "old secret", f"User {number}").to_the_end().text
    rlogin(server, "second secret").to_menu().expect("[TWO]Ann")


def test_a_tag_in_a_name_is_kept_where_the_board_sends_none(server, host):
    for user in ("[BARE]Sysop", "Sysop"):
        rlogin(server, user=user, source="127.0.0.5").to_menu()
    assert sorted(host.sql("SELECT name FROM players")) == [
        ("[BARE]Sysop",),
        ("[BARE][BARE]Sysop",),
    ]


@pytest.mark.parametrize("bea_called_since_the_start", [False, True])
def test_without_sends_tag_a_tagged_name_is_refused(server, host, bea_called_since_the_start):
    if bea_called_since_the_start:
        rlogin(server, "second secret", "Bea").to_menu()
    assert "sends_tag" in rlogin(server, "second secret", "[two]Bea").to_the_end().text
    server.logs("board TWO needs sends_tag = true or false")
    assert len(host.sql("SELECT name FROM players")) == bea_called_since_the_start


@pytest.mark.parametrize("board_adds", ["", "[ABC]"])
@pytest.mark.parametrize("sysop_has_said", [False, True])
def test_no_two_users_of_a_board_are_ever_one_player(board_adds, sysop_has_said):
    board = Board("ABC", (), "hush", sends_tag=bool(board_adds) if sysop_has_said else None)
    parts = ["[ABC]", "[XYZ]", "[", "ABC", "]", "Bea"]
    users = {"".join(words) for count in (1, 2, 3) for words in product(parts, repeat=count)}
    keys = []
    for user in users:
        with suppress(CallRefused):
            keys.append(identify_caller(board, b"hush", f"{board_adds}{user}".encode()).key)
    assert len(keys) == len(set(keys))
    assert len(keys) == len(users) or not sysop_has_said


def test_a_real_name_that_matches_does_not_vouch_for_a_tag(server):
    assert "sends_tag" in rlogin(server, "Bea", "[MUTE]Bea", source="127.0.0.8").to_the_end().text


@pytest.mark.parametrize(("sends_tag", "user"), [(True, "[ABC]Ann"), (False, "Ann"), (None, "Ann")])
def test_a_stored_player_is_found_again(serve, host, sends_tag, user):
    server = serve(boards=(Board("ABC", ("127.0.0.2",), "first secret", sends_tag=sends_tag),))
    rlogin(server, user=user).to_menu()
    assert host.sql("SELECT kind, board, key, number FROM identities") == [
        ("bbs", "ABC", "ann", "")
    ]


@pytest.mark.parametrize("source", ["127.0.0.8", "127.0.0.9"])
@pytest.mark.parametrize("strings", [("Ann", "S3cretPw"), ("S3cretPw", "Ann"), ("S3cretPw", "")])
def test_strings_in_an_unknown_order_are_refused_and_kept_nowhere(server, source, strings):
    caller = rlogin(server, *strings, source=source).to_the_end()
    assert "name_string" in caller.text
    server.logs('needs name_string = "first" or "second"')
    kept = server.log.encode() + server.data.store.path.read_bytes()
    assert b"s3cretpw" not in (caller.raw + kept).lower()


@pytest.mark.parametrize(
    "strings", [("", "Ann"), ("Ann", "Ann"), ("Ann", "[GOLD]Ann"), ("S3cretPw", "[gold]Ann")]
)
def test_strings_that_show_their_order_need_no_setting(server, strings):
    rlogin(server, *strings, source="127.0.0.9").to_menu().expect("[GOLD]Ann")


@pytest.mark.parametrize(
    ("source", "second", "player"),
    [("127.0.0.6", "hunter2", "[REV]Nightowl"), ("127.0.0.7", "third secret", "[REV2]Nightowl")],
)
def test_a_board_may_send_the_name_first(server, source, second, player):
    caller = rlogin(server, "Nightowl", second, source=source).to_menu().expect(player)
    caller.close()
    server.logs("call:")
    kept = server.log.encode() + server.data.store.path.read_bytes()
    assert second.encode() not in caller.raw + kept


def test_strings_in_the_wrong_order_are_refused_and_the_log_gives_the_cure(server):
    assert "does not know" in rlogin(server, "Ann", "first secret").to_the_end().text
    server.logs("board ONE sent its secret as the name; change its name_string")
    assert "first secret" not in server.log


def test_the_first_string_is_never_logged_shown_or_stored(server):
    refused = rlogin(server, "hunter2").to_the_end()
    taken = rlogin(server, "hunter2", source="127.0.0.3").to_menu()
    taken.close()
    server.logs("call:")
    kept = server.log.encode() + server.data.store.path.read_bytes()
    assert b"hunter2" not in refused.raw + taken.raw + kept


@pytest.mark.parametrize(
    ("terminal", "words"),
    [
        ("xtrn=dice", "Dice Rollers, after"),
        ("XTRN=RAMPCUBE/38400", "Rampcube, after"),
        ("dice", "Dice Rollers, after"),
        ("xtrn=dice-daily", "daily challenge"),
        ("xtrn=lord", "to begin"),
    ],
)
def test_xtrn_picks_the_game(server, terminal, words):
    rlogin(server, terminal=terminal).expect(words)


def test_a_greeting_may_come_a_byte_at_a_time_with_keys_behind_it(server):
    caller = server.call("127.0.0.3", listener=1)
    (end,) = eventually(lambda: list(server.server.runtime.call_enders))
    for byte in b"\0\0Ren\x82\0ansi\0\r":
        server.loop.call_soon_threadsafe(end.__self__.receive, bytes([byte]))
    caller.expect("Your record").expect("[OPEN]René")


def test_the_window_size_is_asked_for_in_urgent_data_that_is_not_shown(server):
    caller = rlogin(server)
    assert select.select([], [], [caller.socket], 5)[2]
    assert caller.socket.recv(1, socket.MSG_OOB) == b"\x80"
    unaware = rlogin(server).expect("to begin")
    assert unaware.raw.startswith(b"\0") and b"\x80" not in unaware.raw


def test_a_window_size_may_come_a_byte_at_a_time(server):
    caller = server.call("127.0.0.3", listener=1)
    (end,) = eventually(lambda: list(server.server.runtime.call_enders))
    for byte in b"\0\0Ann\0ansi\0\xff\xffss\0\x0a\0\x28\xff\xff\xff\xff":
        server.loop.call_soon_threadsafe(end.__self__.receive, bytes([byte]))
    caller.expect("40x10")


def test_a_window_size_is_not_taken_for_keys(server):
    caller = rlogin(server).send(b"\xff\xffss\0\x0a\0\x28\0\0\0\0").expect("40x10")
    caller.send(b"\xff\xffss\0\x18\0P\0\0\0\0").expect("to begin")


@pytest.mark.parametrize(
    ("greeting", "words"),
    [(b"GET /\r\n", "for rlogin"), (b"\0" + b"x" * 600, "for rlogin"), (b"\0\0 \0\0", "no name")],
    ids=["not rlogin", "endless", "nameless"],
)
def test_a_bad_greeting_is_refused(server, greeting, words):
    assert words in server.call("127.0.0.3", listener=1).send(greeting).to_the_end().text


def test_a_greeting_that_never_ends_is_timed_out(serve):
    server = serve(boards=BOARDS, sign_in_seconds=0.05)
    assert (
        "Nobody has signed in" in server.call("127.0.0.3", listener=1).send(b"\0").to_the_end().text
    )


def test_stopping_tells_a_board_that_is_still_greeting(server):
    playing, greeting = rlogin(server).to_menu(), server.call("127.0.0.3", listener=1)
    eventually(lambda: server.calls == 2)
    server.stop()
    for caller in (playing, greeting):
        assert "shutting down" in caller.to_the_end().text
    assert server.calls == 0
