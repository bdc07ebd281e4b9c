import pytest

from door.board.settings import Board
from door.lines.addresses import AddressSet, parse_address

BANS = ("192.0.2.7", "198.51.100.9/24", "2001:db8:1::/48", "2001:db8::5", "::ffff:203.0.113.0/120")


@pytest.mark.parametrize(
    ("address", "is_in"),
    [
        ("192.0.2.7", True),
        ("192.0.2.6", False),
        ("::ffff:192.0.2.7", True),
        ("::192.0.2.7", False),
        ("198.51.100.255", True),
        ("198.51.101.0", False),
        ("2001:db8:1:ffff::1%eth0", True),
        ("2001:db8:2::1", False),
        ("2001:db8::5", True),
        ("2001:db8::6", False),
        ("203.0.113.200", True),
    ],
)
def test_a_set_holds_addresses_and_networks_of_both_versions(address, is_in):
    assert (parse_address(address) in AddressSet(BANS)) is is_in


def test_a_ban_holds_on_every_port_and_even_for_a_gateway(serve):
    boards = (Board("ABC", ("127.0.0.0/24",)),)
    server = serve(banned_addresses=("127.0.0.2/31",), boards=boards)
    assert "banned calls from your address" in server.call("127.0.0.2").to_the_end().text
    assert "banned calls" in server.call("127.0.0.3", listener=1).to_the_end().text
    server.logs("refused: address=127.0.0.3 reason='The sysop has banned")
    assert "begin:" not in server.log
    server.call("127.0.0.4").as_guest()
