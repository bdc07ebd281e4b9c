"""Every setting, with its default, its allowed values and the words that explain it."""

from collections.abc import Container
from typing import Annotated, NamedTuple

from ansi_art.glyphs import ENCODINGS

# Kinds of value that stand in place of a setting's allowed values.
ADDRESSES = "addresses"  # A list of IP addresses or networks.
HANDLES = "handles"
URL = "url"
ORIGINS = "origins"  # A list of web sites.
BULLETIN_SECTIONS = (
    "season",
    "all time",
    "month",
    "today",
    "yesterday",
    "standing",
    "relaxed",
    "streaks",
)


class About(NamedTuple):
    text: str
    allowed: Container[object] | str | None = None
    heading: str = ""  # Starts a new group in the printed file.


class Board(NamedTuple):
    """A BBS that may send its callers over rlogin."""

    tag: str
    addresses: tuple[str, ...]
    secret: str = ""
    # None in these two means that nobody has said, and a call that depends on it is refused.
    name_string: str | None = None  # The rlogin string that is the name. The other is the secret.
    sends_tag: bool | None = None  # Whether it puts [TAG] before each name.


def _from(lowest: int, highest: int = 1_000_000_000) -> range:
    return range(lowest, highest + 1)


class Settings(NamedTuple):
    board_name: Annotated[
        str,
        About(
            'Shown on the status line and the bulletins. "" takes it from the drop file, if any.',
            None,
            "The board",
        ),
    ] = ""
    games: Annotated[
        tuple[str, ...],
        About(
            "The games on offer, in order, by the names that rampdoor check lists. [] is all.\n"
            '"NAME:K" gives a game the key K.'
        ),
    ] = ()
    encoding: Annotated[str, About("The character set sent to callers.", ("auto", *ENCODINGS))] = (
        "auto"
    )
    baud: Annotated[
        int, About("Pace output for a line of this speed. 0 is a fast line.", _from(0))
    ] = 0

    minutes_per_call: Annotated[
        int, About("For callers whose board sets no time limit. 0 is no limit.", _from(0), "Calls")
    ] = 60
    max_minutes_per_call: Annotated[
        int, About("No call lasts longer, whatever its board allows. 0 is no cap.", _from(0))
    ] = 0
    idle_minutes: Annotated[int, About("A call ends after this long with no key.", _from(1))] = 5
    plays_per_day: Annotated[
        int,
        About(
            "Ranked games of each kind for a player, besides the daily. 0 is no limit.", _from(0)
        ),
    ] = 0
    guests: Annotated[bool, About("Telnet callers may play unranked without an account.")] = True
    sign_ups: Annotated[bool, About("A new telnet handle makes an account.")] = True
    forbidden_handles: Annotated[
        tuple[str, ...],
        About(
            "No new telnet account may have one of these, or a look-alike.\n"
            'A * stands for anything, as in "*admin*".',
            HANDLES,
        ),
    ] = ("Sysop",)

    show_players_by: Annotated[
        str, About("The name shown for a BBS caller.", ("handle", "real name"), "Players")
    ] = "handle"
    key_players_by: Annotated[
        str, About('Use "name" if your host renumbers its users.', ("number and name", "name"))
    ] = "number and name"

    bulletin_ans: Annotated[
        str, About('From the data folder, or absolute. "" writes no such file.', None, "Bulletins")
    ] = "bulletins/scores.ans"
    bulletin_txt: Annotated[str, About("The same in plain ASCII.")] = "bulletins/scores.txt"
    bulletin_html: Annotated[str, About("The same as a web page.")] = "bulletins/scores.html"
    bulletin_length: Annotated[int, About("Places in each bulletin's tables.", _from(1, 100))] = 10
    bulletin_sections: Annotated[
        tuple[str, ...], About("What the score bulletins show, in this order.", BULLETIN_SECTIONS)
    ] = BULLETIN_SECTIONS
    bulletin_top: Annotated[
        str, About('The leaders, on one screen. .ans and .txt are added. "" writes neither.')
    ] = "bulletins/top"
    bulletin_news: Annotated[str, About("The same for the news.")] = "bulletins/news"
    bulletin_league: Annotated[str, About("And for the league, if the board is in one.")] = (
        "bulletins/league"
    )
    bulletin_digest: Annotated[str, About("Yesterday as one message, in plain ASCII.")] = (
        "bulletins/digest.txt"
    )

    backups_kept: Annotated[
        int,
        About("Nightly backups to keep in backups/. 0 makes none.", _from(0, 10_000), "Each night"),
    ] = 7
    digest_command: Annotated[
        str,
        About(
            "Posts the digest, once a day. It runs with no shell, in its program's own folder.\n"
            "rampdoor setup prints the one for your BBS."
        ),
    ] = ""
    digest_area: Annotated[
        str, About("For ENiGMA: the area's tag. With it, digest.json is written for the command.")
    ] = ""
    digest_to: Annotated[str, About("And the user to whom that message is addressed.")] = ""

    news_command: Annotated[
        str,
        About(
            "Run with no shell for each event, which it reads as JSON on its input.", None, "News"
        ),
    ] = ""
    news_command_seconds: Annotated[
        int, About("It is then stopped, and so is digest_command.", _from(1, 600))
    ] = 30

    host: Annotated[
        str, About('The address to listen on. "0.0.0.0" is every one.', None, "rampdoor serve")
    ] = "127.0.0.1"
    port: Annotated[int, About("The telnet port.", _from(0, 65535))] = 2323
    rlogin_port: Annotated[
        int, About("The rlogin port, for the boards at the end. 0 is off.", _from(0, 65535))
    ] = 0
    ssh_port: Annotated[int, About("The SSH port. 0 is off.", _from(0, 65535))] = 0
    ssh_old_ciphers: Annotated[
        bool, About("Also offer the weak ciphers that some old BBS terminals need.")
    ] = False
    web_port: Annotated[int, About("The port for browsers. 0 is off.", _from(0, 65535))] = 0
    web_url: Annotated[
        str,
        About('Where the public reaches that port, as in "https://bbs.example.org/door/".', URL),
    ] = ""
    web_origins: Annotated[
        tuple[str, ...],
        About(
            'Other sites whose pages may call that port, as in ["https://example.org"].', ORIGINS
        ),
    ] = ()
    web_proxies: Annotated[
        tuple[str, ...],
        About(
            "Reverse proxies on other machines, which are believed about who is calling.\n"
            "One on this machine is believed without being listed.",
            ADDRESSES,
        ),
    ] = ()
    allow: Annotated[
        tuple[str, ...], About("With --dropfile, who may connect besides this machine.", ADDRESSES)
    ] = ()
    banned_addresses: Annotated[
        tuple[str, ...],
        About('Refused on every port, as in ["192.0.2.7", "2001:db8::/48"].', ADDRESSES),
    ] = ()

    connections: Annotated[int, About("Calls at once, in all.", _from(1), "Limits")] = 1200
    gateways: Annotated[
        tuple[str, ...],
        About(
            "Addresses that bring many callers. They have no limits of their own on calls,\n"
            "accounts or web requests, and their wrong passwords are counted for each handle.\n"
            "Callers who come through a web proxy on this machine are limited all the same.",
            ADDRESSES,
        ),
    ] = ("127.0.0.1", "::1")
    connections_per_address: Annotated[int, About("Calls at once from one address.", _from(1))] = 5
    new_accounts_per_hour: Annotated[int, About("Sign-ups from one address.", _from(1))] = 3
    wrong_passwords_per_hour: Annotated[int, About("From one address.", _from(1))] = 10
    web_requests_per_minute: Annotated[int, About("From one address.", _from(20))] = 900
    sign_in_seconds: Annotated[
        int, About("To give a handle, and as long again to sign in.", _from(1))
    ] = 120
    input_bytes_per_second: Annotated[
        int, About("A caller may send four seconds' worth at once.", _from(64))
    ] = 1024
    handle_length: Annotated[int, About("The longest telnet handle.", _from(3, 30))] = 20
    sequence_length: Annotated[
        int, About("The longest escape sequence or telnet subnegotiation read.", _from(48, 4096))
    ] = 128
    unsent_bytes: Annotated[int, About("Output waiting for one caller.", _from(16384))] = 65536
    stalled_seconds: Annotated[int, About("How long a caller may accept no output.", _from(1))] = 60
    games_per_hour: Annotated[
        int, About("Ranked games that one player may begin on a server, or in one call.", _from(1))
    ] = 120
    moves_per_game: Annotated[int, About("The game then ends, and its score counts.", _from(1))] = (
        100_000
    )
    log_kilobytes: Annotated[
        int, About("The size of rampdoor.log. One older log is kept beside it.", _from(1))
    ] = 1024

    boards: tuple[Board, ...] = ()
