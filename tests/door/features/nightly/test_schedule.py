import time
from datetime import date, timedelta

from door.features.backups.nights import last_backup
from door.features.nightly import schedule
from door.store.data_folder import DataFolder
from tests.door.processes import Server
from tests.door.store.sample import ANN, TODAY, YESTERDAY, noon

DAY = 86_400


def test_one_call_a_day_starts_the_chores_but_none_on_a_new_boards_first(board, nights_started):
    for days in range(3):
        board.call("Ann").hang_up(), board.call("Bob").hang_up()
        assert len(nights_started) == days
        board.time += DAY


def test_chores_that_did_not_finish_are_started_again_after_an_hour(sample, nights_started):
    sample.finish(ANN, 100, YESTERDAY), sample.turn_to()
    for seconds, starts in (0, 1), (3599, 1), (3600, 2):
        schedule.start_if_due(sample.data, noon(TODAY) + seconds)
        assert len(nights_started) == starts


def test_after_the_timed_event_no_call_starts_them(sample, rampdoor, nights_started):
    sample.finish(ANN, 100, YESTERDAY)
    rampdoor("nightly")
    schedule.start_if_due(sample.data, noon(TODAY) + 7200)
    assert nights_started == []


def test_a_process_that_keeps_watch_needs_no_call(board, nights_started):
    idle = board.call("Ann")
    runtime, loop = idle.runtime, idle.loop
    loop.run(lambda: schedule.keep_watch(runtime), until=loop.now + 1)
    idle._began += DAY
    assert nights_started == []
    loop.run(until=loop.now + 31)
    assert len(nights_started) == 1


def test_a_real_server_backs_up_with_nobody_on(sample, host):
    sample.finish(ANN, 100, str(date.today() - timedelta(days=3)))
    host.own(Server(sample.folder))
    deadline = time.monotonic() + 20
    while "nightly: Wrote" not in host.log and time.monotonic() < deadline:
        time.sleep(0.02)
    assert last_backup(DataFolder(sample.folder))
