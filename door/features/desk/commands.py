"""`rampdoor desk`."""

from argparse import Namespace
from functools import partial

from door.board.names import LOCAL, identify
from door.board.owner import give_up_root
from door.console.command import ENCODING, FIRST, Command, option
from door.console.folder import make_store, no_store_in, publish_quietly
from door.lines.host import at_this_terminal, take_call
from door.lines.host_io import Stdio
from door.session.call_info import CallInfo
from door.session.hooks import Hooks
from door.session.runtime import App
from door.store.data_folder import find_data_folder


def desk(arguments: Namespace) -> int:
    from door.features.desk.home import open_at_console  # No other command needs all of it.

    give_up_root()
    warning = no_store_in(find_data_folder(arguments.data))
    flow = partial(open_at_console, warning=warning)
    folder = make_store(arguments, is_expected=False)
    publish_quietly(folder)
    info = CallInfo(
        "desk",
        identify(LOCAL, "Sysop's desk"),
        is_local=True,
        ansi=not arguments.plain,
        encoding=arguments.encoding or "auto",
    )
    app = App(flow, lambda: [Hooks(after_change=arguments.after_change)])
    return take_call(folder, app, Stdio(local=True), at_this_terminal(info), flow)


COMMANDS = [
    Command(
        "desk",
        "look after players, news, seasons, the league and settings",
        desk,
        [ENCODING, option("--plain", action="store_true", help="lines and no pictures")],
        group=FIRST,
    )
]
