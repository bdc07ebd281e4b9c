"""What the sysop can do to a player, from a command or from the desk."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from ansi_art.export import other_spellings
from ansi_art.glyphs import safe_text
from door.board.errors import RampdoorError
from door.board.names import BBS, TELNET, clean_name
from door.console.sysop import Change, Done, Sysop
from door.features.accounts.key_queries import in_words
from door.features.accounts.passwords import hash_password
from door.features.players import grants, queries
from door.features.players.queries import PlayerListing
from door.features.presence.folder import Listing, PresenceFolder
from door.session.endings import BANNED, DELETED, KICKED, Ending
from door.store import players
from door.store.database import Database
from games.words import counted, listed

_WHERE_IT_OPENS = {
    TELNET: "Their account opens it only over SSH or HTTPS, or from this machine.",
    BBS: "It opens only under this handle, from a BBS on this machine. rlogin needs a secret.",
}


def described(player: PlayerListing) -> str:
    """The name alone would not do, because two players may share one."""
    return f"{player.name} (#{player.id}, {player.kind}, {counted(player.games, 'game')})"


def _desk_lost(db: Database, *concerned: PlayerListing) -> list[str]:
    """Call it before the change."""
    holders = grants.holders(db)
    names = [player.name for player in concerned if player.id in holders]
    if not names:
        return []
    return [f"That takes the desk from {listed(names)}, until it is granted again."]


def rename(player: PlayerListing, typed: str) -> Change:
    name, signs_in = clean_name(typed), player.kind == TELNET

    def make(sysop: Sysop) -> Done:
        longest = sysop.folder.settings.handle_length
        if signs_in and (len(name) > longest or safe_text(name) != name):
            raise RampdoorError(
                f"a telnet account signs in by name, so it needs up to {longest} ordinary letters"
            )
        with sysop.writing() as db:
            queries.rename(db, player, name)
            has_namesake = queries.has_namesake(db, player.id, name)
        sysop.log(f"rename {described(player)} to {name}")
        note = " That is now their handle at sign-in." if signs_in else ""
        notes = [
            f"another player has a name like {name}; if they are one, merge them"
        ] * has_namesake
        return Done([f"Renamed {player.name} to {name}.{note}"], [*notes, *other_spellings(name)])

    return Change("", make)


def merge(db: Database, source: PlayerListing, target: PlayerListing) -> Change:
    if source.id == target.id:
        raise RampdoorError("those are the same player")

    def make(sysop: Sysop) -> Done:
        with sysop.writing() as db:
            lost = _desk_lost(db, source, target)
            queries.merge(db, source, target, sysop.clock())
        sysop.log(f"merge {described(source)} into {described(target)}")
        return Done([f"Merged {source.name} into {target.name}.", *lost])

    question = f"Merge {described(source)} into {described(target)}? This cannot be undone."
    return Change(" ".join([question, *_desk_lost(db, source, target)]), make)


def ban(db: Database, player: PlayerListing) -> Change:
    def make(sysop: Sysop) -> Done:
        with _ending_calls(sysop, player, BANNED) as (db, notes):
            queries.set_banned(db, player, True)
        sysop.log(f"ban {described(player)}")
        return Done([f"Banned {player.name}. `rampdoor unban` undoes it."], notes)

    question = f"Shut {player.name} out, and hide their scores?"
    return Change(" ".join([question, *_desk_lost(db, player)]), make)


def unban(player: PlayerListing) -> Change:
    def make(sysop: Sysop) -> Done:
        with sysop.writing() as db:
            queries.set_banned(db, player, False)
        sysop.log(f"unban {described(player)}")
        return Done([f"{player.name} may play again."])

    return Change("", make)


def delete(player: PlayerListing) -> Change:
    def make(sysop: Sysop) -> Done:
        with _ending_calls(sysop, player, DELETED) as (db, notes):
            queries.delete_player(db, player)
        sysop.log(f"delete-player {described(player)}")
        return Done([f"Deleted {player.name}."], notes)

    return Change(f"Delete {described(player)} and all their scores? This cannot be undone.", make)


def reset_password(db: Database, player: PlayerListing) -> Change:
    queries.require_account(db, player)

    def make(sysop: Sysop) -> Done:
        password = "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(10))
        hashed = hash_password(password)
        with sysop.writing() as db:
            said = _desk_lost(db, player)
            forgotten = queries.set_password(db, player, hashed)
        sysop.log(f"reset-password {described(player)}")
        if forgotten:
            said.append(f"Forgot {in_words(forgotten)} that signed {player.name} in.")
        return Done([*said, f"{player.name}'s password is now {password}"])

    question = f"Replace {player.name}'s password, and forget any SSH keys and browsers?"
    return Change(" ".join([question, *_desk_lost(db, player)]), make)


def grant(player: PlayerListing) -> Change:
    def make(sysop: Sysop) -> Done:
        with sysop.writing() as db:
            if queries.listing(db, player.id).banned:
                raise RampdoorError(f"{player.name} is banned; see rampdoor unban")
            grants.grant(db, player.id)
            kinds = grants.kinds(db, player.id)
        sysop.log(f"grant {described(player)}")
        where = [sentence for kind, sentence in _WHERE_IT_OPENS.items() if kind in kinds]
        return Done([f"{described(player)} may open the desk, with ! on the menu.", *where])

    return Change("", make)


def revoke(player: PlayerListing) -> Change:
    def make(sysop: Sysop) -> Done:
        with sysop.writing() as db:
            had_it = grants.revoke(db, player.id)
        if not had_it:
            return Done([f"{described(player)} did not have the desk."])
        sysop.log(f"revoke {described(player)}")
        return Done([f"{described(player)} no longer has the desk."])

    return Change("", make)


def kick(name: str, calls: list[Listing]) -> Change:
    def make(sysop: Sysop) -> Done:
        with sysop.reading():  # At the desk, a transaction is what checks the right.
            for call in calls:
                presence(sysop).order_end(call, KICKED.logged)
        sysop.log(f"kick {name}")
        return Done([f"Ending {counted(len(calls), 'call')} of {name}."])

    return Change(f"End {counted(len(calls), 'call')} of {name}? Their game is kept.", make)


def presence(sysop: Sysop) -> PresenceFolder:
    return PresenceFolder(sysop.folder.path, sysop.clock)


def calls_of(db: Database, calls: list[Listing], player_id: int | None) -> list[Listing]:
    """The store says whose each call is, since its player may have been renamed or merged."""
    return [
        call
        for call in calls
        if call.name and (players.find(db, call.player) if call.player else None) == player_id
    ]


@contextmanager
def _ending_calls(
    sysop: Sysop, player: PlayerListing, ending: Ending
) -> Iterator[tuple[Database, list[str]]]:
    """Give a transaction, and a list for notes. The change stands even if no call is reached."""
    folder, notes, calls = presence(sysop), list[str](), []

    @contextmanager
    def noting_failure() -> Iterator[None]:
        try:
            yield
        except OSError as error:
            notes.append(f"a call of theirs may still be on: {folder.path}: {error.strerror}")

    with sysop.writing() as db:
        with noting_failure():
            calls = calls_of(db, folder.listings(), player.id)
        yield db, notes
    with noting_failure():
        for call in calls:
            folder.order_end(call, ending.logged)
