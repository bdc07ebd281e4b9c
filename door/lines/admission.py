"""Who may connect to the server, and how many at once."""

from collections import Counter
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from door.settings import Settings

# Each connection takes a file descriptor. This many are kept back for the store, the log, the
# bulletins and the connections that are being turned away.
RESERVED_DESCRIPTORS = 96
_MAX_LINGERING = 32

Address = IPv4Address | IPv6Address


def parse_address(text: str) -> Address:
    address = ip_address(text.partition("%")[0])
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def is_among(address: Address, networks: Iterable[str]) -> bool:
    return any(address in ip_network(network, strict=False) for network in networks)


def address_group(address: Address) -> str:
    """The limits count an IPv6 address by its /64, since one subscriber has all of it."""
    wide = isinstance(address, IPv6Address) and not address.is_loopback
    return str(ip_network((address, 64), strict=False) if wide else address)


class Admission:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        boards = [address for board in settings.boards for address in board.addresses]
        self._gateways = [*settings.gateways, *settings.allow, *boards]
        self._open: Counter[str] = Counter()
        self._total = self._lingering = 0

    def is_gateway(self, address: Address) -> bool:
        return is_among(address, self._gateways)

    def admit(self, address: Address) -> str | None:
        """Count the connection in, or say why not."""
        if self._total >= self._settings.connections:
            return "All lines are busy. Please call again soon."
        crowded = self._open[address_group(address)] >= self._settings.connections_per_address
        if crowded and not self.is_gateway(address):
            return "Too many calls from your address. Please close one and call again."
        self._open[address_group(address)] += 1
        self._total += 1
        return None

    def let_linger(self) -> bool:
        """Whether a refused connection may stay open a moment, so that its message is not lost."""
        if self._lingering == _MAX_LINGERING:
            return False
        self._lingering += 1
        return True

    def stop_lingering(self) -> None:
        self._lingering -= 1

    def leave(self, address: Address) -> None:
        self._total -= 1
        self._open[key := address_group(address)] -= 1
        if not self._open[key]:
            del self._open[key]
