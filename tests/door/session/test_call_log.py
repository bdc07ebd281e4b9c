import logging

import pytest

from door.board.log import CALL_BEGAN, SIGN_UP, WRONG_PASSWORD
from door.board.settings import Settings
from door.session.call import Call
from door.session.call_info import CallInfo
from door.session.call_log import CallLog
from door.session.endings import HUNG_UP
from door.store.players import PlayerId
from tests.door.virtual_loop import VirtualLoop


@pytest.fixture
def loop(caplog):
    caplog.set_level(logging.INFO, "rampdoor")
    yield (loop := VirtualLoop())
    loop.close()


def call_from(address):
    return Call(CallInfo("telnet", address=address), Settings(), None, None, 0)


def test_a_flood_of_empty_calls_is_summed_up_and_a_player_is_still_logged(loop, caplog):
    call_log, empty, player = CallLog(loop), call_from("192.0.2.1"), call_from("192.0.2.1")
    for _ in range(17_500):
        call_log.ended(empty, HUNG_UP)
    player.sign_in(PlayerId(1, 0, "Ann"))
    call_log.ended(player, HUNG_UP)
    loop.run(until=5)
    assert len(caplog.messages) == 32 and "player='Ann'" in caplog.messages[30]
    assert caplog.messages[31] == "flood: 17470 more connections, with 17470 from 192.0.2.1"


def test_a_long_flood_from_many_addresses_takes_a_few_hundred_lines_an_hour(loop, caplog):
    call_log = CallLog(loop)
    for second in range(3500):
        call_log.refused(f"2001:db8:{second:x}::/64", "busy")
        loop.run(until=second)
    call_log.summarise()
    floods = [int(line.split()[1]) for line in caplog.messages if line.startswith("flood")]
    assert len(caplog.messages) - len(floods) == 300 and len(floods) == 10 and sum(floods) == 3200


def test_a_flood_of_one_event_hides_no_other_and_each_call_is_counted_once(loop, caplog):
    call_log, empty = CallLog(loop), call_from("192.0.2.1")
    for number in range(1000):
        call_log.event(empty.info, CALL_BEGAN, "")
        call_log.event(empty.info, WRONG_PASSWORD, f"Player {number}")
        call_log.ended(empty, HUNG_UP)
    call_log.event(empty.info, SIGN_UP, "Ann's")
    loop.run(until=5)
    assert caplog.messages[90:] == [
        """sign-up: player="Ann's" node=- line=telnet:192.0.2.1""",
        "flood: 970 more connections, with 970 from 192.0.2.1",
        "flood: 970 more of 'wrong password'",
    ]
