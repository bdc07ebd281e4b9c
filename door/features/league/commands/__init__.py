"""`rampdoor league`."""

from argparse import SUPPRESS, ArgumentParser, Namespace

from door.console.command import Command
from door.features.league import lease
from door.features.league.commands import hub, member, scores, status

_ACTIONS = {
    "invite": hub.invite,
    "expel": hub.expel,
    "strike": hub.strike,
    "join": member.join,
    "sync": member.sync_now,
    "leave": member.leave,
    "status": status.status,
    "scores": scores.scores,
}


def league(arguments: Namespace) -> None:
    _ACTIONS[arguments.action](arguments)


def _add_actions(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION", dest="action")

    def add(name: str, about: str, *, asks: bool = False, json: bool = False) -> ArgumentParser:
        action = actions.add_parser(name, help=about, description=f"{about.capitalize()}.")
        # With a default of its own, this would undo a --data that came before the action.
        action.add_argument("--data", metavar="DIR", default=SUPPRESS, help="the data folder")
        if asks:
            action.add_argument("--yes", "-y", action="store_true", help="do not ask first")
        if json:
            action.add_argument("--json", action="store_true", help="print JSON")
        return action

    invite = add("invite", "make this board a hub, and print another board's invitation", asks=True)
    invite.add_argument("tag", help="1 to 8 letters or digits, shown before that board's players")
    invite.add_argument("--url", help="where it reaches this web port (default: web_url)")
    invite.add_argument("--hub-tag", metavar="TAG", help="this board's own tag (default: HUB)")
    invite.add_argument("--new-secret", action="store_true", help="cancel its old invitation")
    join = add("join", "join a league, and make the first sync")
    join.add_argument("invitation", nargs="+", help="from the hub's sysop; - reads standard input")
    add("sync", "send finished dailies, and fetch the deals and tables")
    add("status", "show when each board was last heard, and what waits or was refused", json=True)
    add("scores", "show the league's tables", json=True)
    add("leave", "leave the league or, on its hub, close it", asks=True)
    add("expel", "on the hub, remove a board and its scores", asks=True).add_argument("tag")
    strike = add("strike", "on the hub, take a player or a score out of the tables", asks=True)
    strike.add_argument("target", help="'[TAG]name', or an ID from `rampdoor league scores`")
    strike.add_argument("--undo", action="store_true", help="put it back")


COMMANDS = [
    Command("league", "play the daily against other boards", league, [_add_actions]),
    Command(lease.COMMAND, "", member.sync_in_background),
]
