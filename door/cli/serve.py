"""`rampdoor serve`."""

import asyncio
from argparse import Namespace
from contextlib import suppress
from datetime import date

from door.bulletins.publish import publish_quietly
from door.cli.startup import call_info_from, check_store, open_data_folder
from door.errors import RampdoorError
from door.lines import server
from door.lines.admission import parse_address
from door.settings_file import checked_addresses


def serve(arguments: Namespace) -> None:
    folder = open_data_folder(arguments)
    given = {key: getattr(arguments, key) for key in ("host", "port", "rlogin_port")}
    folder.settings = settings = folder.settings._replace(
        **{key: value for key, value in given.items() if value is not None},
        allow=folder.settings.allow + checked_addresses("--allow", arguments.allow or []),
    )
    if arguments.nodes > 1 and "{node}" not in (arguments.dropfile or ""):
        raise RampdoorError(
            "--nodes needs a --dropfile with {node} in it, so that each node has its own"
        )
    if arguments.dropfile and not (_is_loopback(settings.host) or settings.allow):
        raise RampdoorError(
            f"anyone who reached {settings.host} would become the drop file's caller; "
            "name your BBS's address with --allow, or listen on 127.0.0.1"
        )
    rlogin = arguments.rlogin_port is not None or bool(settings.rlogin_port)
    if rlogin and not settings.boards:
        raise RampdoorError(
            "rlogin needs at least one [[boards]] in rampdoor.toml; see rampdoor config"
        )
    check_store(folder, thorough=True)
    publish_quietly(folder, date.today().isoformat())
    info = call_info_from("telnet", arguments, settings)
    asyncio.run(server.serve(folder, info, arguments.dropfile, arguments.nodes, rlogin))


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return parse_address(host).is_loopback
    return host == "localhost"
