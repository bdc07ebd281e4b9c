"""The league: how it stands, joining one, and a hub's boards, players and scores."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten

from ansi_art.colours import WHITE
from door.board.errors import as_sentence
from door.board.urls import checked_url
from door.console.sysop import Change
from door.features.desk.desk import Chore, Desk, Offer, Sheet
from door.features.league import admin, changes
from door.features.league.admin import BoardStatus, Status
from door.features.league.envelope import checked_tag, read_invitation
from door.features.league.hub.boards import FULL_NAME, GAMES_AND_BOARDS, choose_target
from door.features.league.view import how_long
from door.session.call import Call
from door.session.screen import Action
from door.store.database import Database
from door.ui.blocks import Gap, Labelled, Text, Verbatim
from door.ui.finder import Finder, Item
from door.ui.keys import Keys
from door.ui.page import Body, Page
from door.ui.table import Column
from door.ui.writing import ask
from games.words import counted

_SCORES_LISTED = 5000
_LONGEST_IN_A_PICTURE = 500  # Letters of an invitation, in the narrow layout.
_Strikable = tuple[str, bool]  # As `rampdoor league strike` names it, and whether it is struck.


def _heard(moment: float, now: float) -> str:
    return f"{how_long(now - moment)} ago" if moment else "never"


def summary(db: Database, now: float) -> str:
    status = admin.read_status(db, now)
    if status and status.problem:
        return f"The link has a problem. {_role(status, now)}"
    return _role(status, now)


def _role(status: Status | None, now: float) -> str:
    if status is None:
        return "This board is in none."
    if not status.member.is_hub:
        return f"{status.member.tag}, a member. Hub heard {_heard(status.member.last_heard, now)}."
    members = [board for board in status.boards if board.state != "expelled"]
    heard = sum(board.state == "ok" for board in members)
    return (
        f"{status.member.tag}, the hub. {heard} of {counted(len(members), 'board')} heard lately."
    )


async def show(desk: Desk) -> None:
    async def page() -> Sheet:
        now = desk.call.clock.unix_time
        status = await desk.read(admin.read_status, now)
        facts = [Labelled("League", [_role(status, now)])]
        if status is None:
            join, start = partial(_join, desk), partial(_invite, desk, is_first=True)
            offers = [Offer("j", "Join one", join), Offer("i", "Invite a board", start)]
            return Sheet(desk.call, "The league", facts, offers)
        if not status.member.is_hub:
            facts.append(Labelled("Hub", [status.member.url]))
            facts.append(Labelled("To send", [counted(status.waiting, "game")]))
        if status.problem:
            facts.append(
                Labelled("Problem", [shorten(as_sentence(status.problem), 220, placeholder="...")])
            )
        elif local := admin.why_local(status.deals):
            facts.append(Labelled("Today", local[:2]))
        return Sheet(desk.call, "The league", facts, _offers(desk, status))

    await desk.keep_showing(page)


def _offers(desk: Desk, status: Status) -> list[Offer]:
    refused = Offer("r", "Refused games", partial(_refused, desk, status))
    leave = partial(desk.carry_out, changes.leave(status.member))
    if not status.member.is_hub:
        return [
            Offer("s", "Sync now", partial(desk.carry_out, changes.sync())),
            refused,
            Offer("j", "Join again", partial(_join, desk)),
            Offer("x", "Leave the league", leave),
        ]
    return [
        Offer("i", "Invite a board", partial(_invite, desk, is_first=False)),
        Offer("b", "Boards", partial(_boards, desk, status)),
        Offer("p", "Strike player", partial(_strike, desk, "League players", _players)),
        Offer("s", "Strike score", partial(_strike, desk, "League scores", _scores)),
        refused,
        Offer("x", "Close league", leave),
    ]


async def _join(desk: Desk) -> None:
    lines = ["Paste the invitation from the hub's sysop."]
    if word := await ask(desk.call, "Join a league", lines, "Word", read_invitation, is_long=True):
        await desk.carry_out(changes.join(word))


async def _invite(desk: Desk, *, is_first: bool) -> None:
    call, title, hub_tag = desk.call, "Invite a board", ""
    if is_first:
        lines = ["This board becomes the hub. A tag stands before its players, as in [HUB]Ann."]
        if not (hub_tag := await ask(call, title, lines, "This board's tag", checked_tag) or ""):
            return
    lines = ["A tag is 1 to 8 letters or digits. It stands before that board's players."]
    if tag := await ask(call, title, lines, "Their tag", checked_tag):
        await _show_invitation(desk, tag, partial(changes.invite, tag, hub_tag=hub_tag))


async def _show_invitation(desk: Desk, tag: str, invite: Callable[[str], Change]) -> None:
    call, lines = desk.call, [f"Where does {tag} reach this board's web port?"]
    check, usual = partial(checked_url, "the address"), call.settings.web_url
    if not (url := await ask(call, "Invite a board", lines, "Address", check, text=usual)):
        return
    if done := await desk.make(invite(url)):
        if done.notes:
            await desk.say(*map(as_sentence, done.notes))
        was_plain = call.terminal.options.plain
        if len(word := done.said[0]) > _LONGEST_IN_A_PICTURE:
            call.terminal.use(call.terminal.options._replace(plain=True))
        await _Invitation(call, tag, word)
        call.terminal.use(call.terminal.options._replace(plain=was_plain))


class _Invitation(Page[None]):
    """The word has its rows to itself, with no frame or margin, so that it can be copied."""

    def __init__(self, call: Call, tag: str, word: str) -> None:
        super().__init__(call)
        self._tag, self._word = tag, word

    def body(self) -> Body:
        advice = f"Send this privately to {self._tag}'s sysop. Line breaks in it do no harm."
        return advice, Gap(), Text(Verbatim(self._word), WHITE, centred=False)

    def keys(self) -> Keys:
        """On the page, only plain text can be selected."""
        terminal = self.call.terminal
        to_plain = partial(terminal.use, terminal.options._replace(plain=True))
        plain = [] if self.is_plain else [Action("p", "as plain text", to_plain)]
        return [*plain, self.leave(None)]


async def _boards(desk: Desk, status: Status) -> None:
    items = [Item.of(board, board.tag, board.state, board.games) for board in status.boards]
    columns = Column("State", 13), Column("Games", 8)
    if (board := await Finder(desk.call, "Boards", columns, items)) and (
        chore := await _board_page(desk, board)
    ):
        await chore()


def _board_page(desk: Desk, board: BoardStatus) -> Sheet:
    async def expel() -> None:
        found = await desk.work(lambda sysop: admin.choose_board(sysop.folder.store, board.tag))
        await desk.carry_out(changes.expel(found))

    def invitation(*, is_new: bool) -> Chore:
        invite = partial(changes.invite, board.tag, new_secret=is_new)
        return partial(_show_invitation, desk, board.tag, invite)

    facts = [
        Labelled("State", [board.state]),
        Labelled("Last heard", [_heard(board.last_heard, desk.call.clock.unix_time)]),
        Labelled("Games", [f"{board.games:,}, and {board.waiting:,} waiting"]),
    ]
    offers = [
        Offer("i", "Invite again", invitation(is_new=False)),
        Offer("n", "New secret", invitation(is_new=True)),
        Offer("x", "Expel", expel),
    ]
    return Sheet(desk.call, board.tag, facts, offers)


def _players(db: Database) -> list[Item[_Strikable]]:
    rows = db.execute(
        f"""SELECT {FULL_NAME}, max(struck) FROM league_players p
            JOIN league_boards b ON b.id = p.board GROUP BY 1"""
    )
    return [Item.of((name, struck), name, "struck" * struck) for name, struck in rows.fetchall()]


def _scores(db: Database) -> list[Item[_Strikable]]:
    rows = db.execute(
        f"""SELECT g.id, {FULL_NAME}, score, day, game, g.struck FROM {GAMES_AND_BOARDS}
            ORDER BY g.id DESC LIMIT {_SCORES_LISTED}"""
    )
    return [
        Item.of((str(number), struck), f"{name} {game} {day}", "struck" if struck else score)
        for number, name, score, day, game, struck in rows.fetchall()
    ]


async def _strike(
    desk: Desk, title: str, read: Callable[[Database], list[Item[_Strikable]]]
) -> None:
    finder = Finder[_Strikable](desk.call, title, [Column("", 8)], [], verb="strike or put back")
    while picked := await finder.showing(await desk.read(read)):
        target = await desk.read(choose_target, picked[0])
        await desk.carry_out(changes.strike(target, undo=bool(picked[1])))


async def _refused(desk: Desk, status: Status) -> None:
    refusals = {status.member.tag: status.refused} | {b.tag: b.refused for b in status.boards}
    items = [
        Item.of(as_sentence(each.reason), f"[{tag}]{each.player} {each.game}", each.day)
        for tag, refused in refusals.items()
        for each in refused
    ]
    finder = Finder(desk.call, "Refused games", [Column("Day", 11)], items, verb="see why")
    while reason := await finder:
        await desk.say(reason)
