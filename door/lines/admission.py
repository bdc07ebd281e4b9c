"""Who may connect to the server, how many at once, and how fast they may send."""

from collections import Counter

from door.board.settings import Settings
from door.lines.addresses import Address, AddressSet, address_group

# Each connection takes a file descriptor. This many are kept back for the store, the log, the
# bulletins and the connections that are being turned away.
RESERVED_DESCRIPTORS = 96
WEB_REQUESTS = 256  # A web port takes this many more, for requests that are not calls.
_MAX_LINGERING = 32
_BURST_SECONDS = 4
BANNED_ADDRESS = "The sysop has banned calls from your address."


class AdmissionRules:
    """The settings in the form that admission needs. A long list of bans takes a while to read."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        boards = [address for board in settings.boards for address in board.addresses]
        self.gateways = AddressSet([*settings.gateways, *settings.allow, *boards])
        self.banned = AddressSet(settings.banned_addresses)
        self.proxies = AddressSet(settings.web_proxies)


class Admission:
    def __init__(self, settings: Settings) -> None:
        self.rules = AdmissionRules(settings)  # The counts carry on when these are replaced.
        self._open: Counter[str] = Counter()
        self._total = self._lingering = 0

    def is_gateway(self, address: Address) -> bool:
        return address in self.rules.gateways

    def admit(self, address: Address, is_gateway: bool) -> str | None:
        """Count the connection in, or say why not."""
        settings = self.rules.settings
        if address in self.rules.banned:
            return BANNED_ADDRESS
        if self._total >= settings.connections:
            return "All lines are busy. Please call again soon."
        crowded = self._open[address_group(address)] >= settings.connections_per_address
        if crowded and not is_gateway:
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


class InputLimit:
    """Each byte uses up a share of a second, and a caller may run only a few seconds ahead."""

    def __init__(self, bytes_per_second: int) -> None:
        self._bytes_per_second = bytes_per_second
        self._allowed_at = 0.0

    def is_exceeded(self, byte_count: int, now: float) -> bool:
        self._allowed_at = max(now, self._allowed_at) + byte_count / self._bytes_per_second
        return self._allowed_at > now + _BURST_SECONDS
