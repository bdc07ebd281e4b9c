"""`rampdoor setup`: a host's menu entries, with this installation's paths filled in."""

from argparse import Namespace

from door.board import credits
from door.board.errors import RampdoorError
from door.board.names import printable
from door.cli.setup import enigma, mystic, synchronet, wwiv
from door.cli.setup.entries import LEAGUE, Host, Installation, NothingFits, find_installation
from door.console.command import FIRST, Command, option
from door.console.folder import make_store, now
from door.console.output import warn
from door.features.bulletins.publish import publish
from door.store.dailies import is_in_league
from door.store.data_folder import bulletin_files
from games.catalogue import GAMES, tagline, titles

HOSTS = {
    "synchronet": synchronet.HOST,
    "enigma": enigma.HOST,
    "mystic": mystic.HOST,
    "wwiv": wwiv.HOST,
}
_NO_LEAGUE = "  Leave this out until the board has joined a league, since its file comes only then."


def setup(arguments: Namespace) -> None:
    folder = make_store(arguments, is_expected=False)
    files = bulletin_files(folder, in_league=True)
    if not (files.scores_ans or files.scores_txt):
        raise RampdoorError("rampdoor.toml turns off both bulletin_ans and bulletin_txt")
    publish(folder, now())  # The bulletin entry should work before anyone has played.
    with folder.store.transaction(write=False) as db:
        in_league = is_in_league(db)
    _print_entries(HOSTS[arguments.host], find_installation(folder, files, in_league))
    credits.remember(folder.path)


def _print_entries(host: Host, installation: Installation) -> None:
    _ = GAMES.contents  # A glance is not enough.
    print(host.introduction.format(games=f"{titles()}, {tagline()}"))
    for title, make_entry in host.entries().items():
        if title in installation.turned_off():
            continue
        print()
        try:
            entry = make_entry(installation)
        except NothingFits as error:
            # An entry that the host would cut short or alter does more harm than none.
            data = printable(installation.data)
            print(host.commented(f"{title}: no entry can work for {data} until a path is changed."))
            warn(f"no entry for {title.lower()} can work: {host.name} {error}")
            warn(installation.cure(error.value))
            continue
        version = f" ({host.name} {entry.oldest} or later)" if entry.oldest else ""
        text = entry.text
        if title == LEAGUE and not installation.in_league:
            text = host.commented(f"{_NO_LEAGUE}\n{text}")
        print(host.commented(f"{title}{version}"), text, sep="\n")
        if entry.warning:
            print(host.commented(entry.warning))
            warn(" ".join(entry.warning.split()))


COMMANDS = [
    Command(
        "setup",
        "print the menu entries for a BBS",
        setup,
        [option("host", choices=HOSTS)],
        group=FIRST,
    )
]
