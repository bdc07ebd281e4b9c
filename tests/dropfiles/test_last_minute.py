import pytest

from tests.dropfiles.files import callinfo, chain, door32, door_sys, dorinfo, synchronet_door_sys

SYNCHRONET = "Synchronet BBS for Linux  Version 3.22a"
SIGNED = {
    "Synchronet DOOR32.SYS": door32(software=SYNCHRONET, minutes=0),
    "Synchronet DOOR.SYS": synchronet_door_sys(minutes=0),
    "Synchronet CALLINFO.BBS": callinfo(minutes=0, line_12=""),
    "WWIV DOOR32.SYS": door32(software="WWIV 5.9.0", minutes=0),
    "WWIV DOOR.SYS": door_sys(minutes=0, password="X", line_23="1,2,3"),
    "WWIV CALLINFO.BBS": callinfo(minutes=0, password="X", line_12="ABCD"),
    "WWIV CHAIN.TXT": chain(seconds="0.00") + b"38400\r\n1\r\nN\r\nN\r\nN\r\n",
    "GameSrv DOOR32.SYS": door32(software="GameSrv v20.06.01", minutes=0),
}
UNSIGNED = {
    "DOOR32.SYS": door32(software="Mystic 1.10 A38", minutes=0),
    "DOOR.SYS": door_sys(minutes=0),
    "CALLINFO.BBS": callinfo(minutes=0),
    "CHAIN.TXT": chain(seconds=0),
    "DORINFO1.DEF": dorinfo(minutes=0),
}


@pytest.mark.parametrize("data", SIGNED.values(), ids=SIGNED)
def test_zero_is_the_last_minute_from_a_host_that_rounds_down(read, data):
    assert read(data).seconds_left == 60


@pytest.mark.parametrize("variable", ["SBBSNODE", "WWIV_INSTANCE"])
@pytest.mark.parametrize("data", UNSIGNED.values(), ids=UNSIGNED)
def test_the_environment_tells_such_a_host_in_any_format(read, data, variable):
    assert read(data, environ={variable: "1"}).seconds_left == 60


@pytest.mark.parametrize("data", UNSIGNED.values(), ids=UNSIGNED)
def test_zero_from_any_other_host_is_passed_on(read, data):
    assert read(data).seconds_left == 0


def test_part_of_a_second_is_not_taken_for_no_limit(read):
    assert read(chain(seconds="0.75")).seconds_left == 1
