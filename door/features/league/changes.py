"""The sysop's changes to a league, with their questions and words, for the command and the desk."""

from door.console.sysop import Change, Done, Sysop
from door.features.league import admin
from door.features.league.envelope import Invitation
from door.features.league.hub.boards import Board, Target
from door.features.league.membership import Membership
from door.features.league.outbox import refusals
from door.features.league.rows import remove_league_bulletins
from games.words import counted

_TABLES_FOLLOW = "Each board's tables follow at its next sync."


def _why_local(sysop: Sysop) -> list[str]:
    with sysop.reading() as db:
        status = admin.read_status(db, sysop.clock())
    return admin.why_local(status.deals) if status else []


def invite(tag: str, url: str, *, hub_tag: str = "", new_secret: bool = False) -> Change:
    """All that it says is the invitation."""

    def make(sysop: Sysop) -> Done:
        invited = admin.invite(
            sysop.folder, tag, url, sysop.clock(), hub_tag=hub_tag, new_secret=new_secret
        )
        sysop.log(f"league invite {tag} --url {url}")
        notes = []
        if invited.is_new_hub:
            own = f"[{invited.hub_tag}]name"
            notes.append(f"this board is now a hub, and its own players appear as {own}")
            if not sysop.folder.settings.web_port:
                notes.append("members can reach it only while rampdoor serve runs with a web port")
        return Done([invited.invitation.to_word()], notes + _why_local(sysop))

    return Change(f"Shut {tag} out until it joins with a new invitation?" * new_secret, make)


def join(invitation: Invitation) -> Change:
    def make(sysop: Sysop) -> Done:
        member = admin.join(sysop.folder.store, invitation, sysop.clock)
        names = f"[{member.tag}]name"
        if member.is_hub:
            sysop.log(f"league join: the hub's own tag is now {member.tag}")
            return Done([f"This board is the hub. Its own players now appear as {names}."])
        sysop.log(f"league join: {member.tag} at {member.url}")
        joined = f"Joined the league at {member.url}. Players here appear as {names}."
        return Done([joined, *_why_local(sysop)])

    return Change("", make)


def sync() -> Change:
    def make(sysop: Sysop) -> Done:
        admin.require_league(sysop.folder.store)
        with sysop.reading() as db:
            before = refusals(db)
        judged = admin.sync_in_turn(sysop.folder.store, sysop.clock)
        with sysop.reading() as db:
            notes = [
                f"{each.player}'s {each.game} daily of {each.day} was refused: {each.reason}"
                for each in refusals(db)
                if each not in before
            ]
        return Done([f"Synced. Sent {counted(judged, 'game')}.", *_why_local(sysop)], notes)

    return Change("", make)


def leave(member: Membership) -> Change:
    def make(sysop: Sysop) -> Done:
        unsent = admin.leave(sysop.folder.store, sysop.clock)
        sysop.log("league leave")
        remove_league_bulletins(sysop.folder)
        said = "Closed the league." if member.is_hub else "Left the league."
        note = f"{counted(unsent, 'game')} could not be sent, and will count only on this board"
        stays = "A daily that somebody has begun stays until its day ends."
        return Done([said, stays], [note] if unsent else [])

    if member.is_hub:
        return Change("Close the league for every board, and delete its tables?", make)
    return Change(f"Leave the league at {member.url}? This board keeps its own scores.", make)


def expel(board: Board) -> Change:
    def make(sysop: Sysop) -> Done:
        admin.expel(sysop.folder.store, board, sysop.clock())
        sysop.log(f"league expel {board.tag}")
        return Done([f"Expelled {board.tag}. {_TABLES_FOLLOW}"])

    return Change(f"Expel {board.tag}, and take all its scores out of the league's tables?", make)


def strike(target: Target, *, undo: bool = False) -> Change:
    def make(sysop: Sysop) -> Done:
        admin.strike(sysop.folder.store, target, sysop.clock(), undo=undo)
        sysop.log(f"league strike{' --undo' * undo} {target.description}")
        return Done([f"{'Put back' if undo else 'Struck'} {target.description}. {_TABLES_FOLLOW}"])

    return Change("" if undo else f"Take {target.description} out of the league's tables?", make)
