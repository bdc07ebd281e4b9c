"""IP addresses, and lists of them from the settings."""

from asyncio import BaseTransport
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

Address = IPv4Address | IPv6Address

_LOCALHOST = (ip_address("127.0.0.1"), ip_address("::1"))


def parse_address(text: str) -> Address:
    address = ip_address(text.partition("%")[0])
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return parse_address(host).is_loopback
    return host == "localhost"


def is_this_machine(peer: Address, transport: BaseTransport) -> bool:
    """A program here connects from localhost, or else from the very address that it calls."""
    return peer in _LOCALHOST or peer == parse_address(transport.get_extra_info("sockname")[0])


def address_group(address: Address) -> str:
    """The limits count an IPv6 address by its /64, since one subscriber has all of it."""
    wide = isinstance(address, IPv6Address) and not address.is_loopback
    return str(ip_network((address, 64), strict=False) if wide else address)


class AddressSet:
    """Addresses and networks. A look-up takes one step for each size of network in the set."""

    def __init__(self, networks: Iterable[str]) -> None:
        # The key is an IP version, and the number of last bits that a network leaves open.
        self._prefixes: defaultdict[tuple[int, int], set[int]] = defaultdict(set)
        for text in networks:
            network = ip_network(text, strict=False)
            open_bits = network.max_prefixlen - network.prefixlen
            # A caller at ::ffff:192.0.2.7 is known as 192.0.2.7, so the list must be read that way.
            first = parse_address(str(network.network_address))
            self._prefixes[first.version, open_bits].add(int(first) >> open_bits)

    def __contains__(self, address: Address) -> bool:
        return any(
            version == address.version and int(address) >> open_bits in prefixes
            for (version, open_bits), prefixes in self._prefixes.items()
        )


def is_among(address: Address, networks: Iterable[str]) -> bool:
    """For a short list. Keep a long one in an AddressSet."""
    return address in AddressSet(networks)
