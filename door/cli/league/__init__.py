"""`rampdoor league`."""

from argparse import Namespace

from door.cli.league import hub, member, scores, status

__all__: list[str] = []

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
