"""`rampdoor serve`."""

import asyncio
import os
import shlex
import sys
from argparse import Namespace
from contextlib import closing
from functools import partial
from importlib import import_module
from importlib.metadata import requires
from pathlib import Path

from door import app
from door.board.errors import RampdoorError
from door.board.log import log
from door.board.settings import Settings
from door.board.settings_file import checked_addresses
from door.cli.door import PLAYING, call_info_from
from door.console.command import FIRST, Command, number, option, port
from door.console.folder import publish_quietly
from door.console.startup import open_data_folder, prepare_for_calls
from door.lines import server
from door.lines.addresses import is_loopback
from door.store import damage
from door.store.data_folder import DataFolder
from door.store.database import Store, StoreError, StoreUnusable

_LIBRARIES = {"ssh": "asyncssh", "web": "aiohttp"}  # A plain install leaves these extras out.


def serve(arguments: Namespace) -> None:
    folder = open_data_folder(arguments, stderr_is_sysops=True)
    with_command_line = partial(_with_command_line, arguments)
    folder.settings = settings = with_command_line(folder.settings)
    if arguments.nodes > 1 and "{node}" not in (arguments.dropfile or ""):
        raise RampdoorError(
            "--nodes needs a --dropfile with {node} in it, so that each node has its own"
        )
    if arguments.dropfile and not (is_loopback(settings.host) or settings.allow):
        raise RampdoorError(
            f"anyone who reached {settings.host} would become the drop file's caller; "
            "name your BBS's address with --allow, or listen on 127.0.0.1"
        )
    rlogin = arguments.rlogin_port is not None or bool(settings.rlogin_port)
    if rlogin and not settings.boards:
        raise RampdoorError(
            "rlogin needs at least one [[boards]] in rampdoor.toml; see rampdoor config"
        )
    openers: list[server.Opener] = [
        partial(server.open_telnet, drop_file=arguments.dropfile, nodes=arguments.nodes)
    ]
    if rlogin:
        openers.append(server.open_rlogin)
    extras = []
    if arguments.ssh_port is not None or settings.ssh_port:
        extras.append("ssh")
    if arguments.web_port is not None or settings.web_port:
        extras.append("web")
    _require_extras(extras)
    if "ssh" in extras:
        from door.lines.ssh.port import open_ssh

        openers.append(open_ssh)
    if "web" in extras:
        from door.lines.web.port import open_web

        openers.append(partial(open_web, routes=[m.add_routes for m in app.modules("routes")]))
    prepare_for_calls(folder)
    _check_store(folder)
    publish_quietly(folder)
    info = call_info_from("telnet", arguments, settings)
    asyncio.run(
        server.serve(
            folder,
            app.APP,
            info,
            openers,
            with_command_line=with_command_line,
        )
    )


def _with_command_line(arguments: Namespace, settings: Settings) -> Settings:
    """The command line overrules the file, and still does when the file changes."""
    keys = ("host", "port", "rlogin_port", "ssh_port", "web_port", "baud", "encoding")
    return settings._replace(
        **{key: value for key in keys if (value := getattr(arguments, key)) is not None},
        allow=settings.allow + checked_addresses("--allow", arguments.allow or []),
    )


def _check_store(folder: DataFolder) -> None:
    """Refuse a damaged store. One that is only locked must not keep callers out."""
    try:
        with closing(Store(folder.store.path)) as store:
            store.wait_for_locks(1)
            damage.check(store)
    except StoreUnusable:
        raise
    except StoreError as error:
        log.warning("The store was not checked: %s", error)


def _require_extras(extras: list[str]) -> None:
    """One command installs all that are missing, so the sysop is not sent away twice."""
    missing: dict[str, ImportError] = {}
    for extra in extras:
        try:
            import_module(_LIBRARIES[extra])
        except ImportError as error:
            missing[extra] = error
    if missing:
        ports_need = "port needs" if len(missing) == 1 else "ports need"
        raise RampdoorError(
            f"the {' and '.join(missing)} {ports_need} rampdoor[{','.join(missing)}] "
            f"({'; '.join(map(str, missing.values()))}); "
            f"install it with: {_install_command(list(missing))}"
        )


def _requirement(library: str) -> str:
    listed = (line.partition(";")[0].strip() for line in requires("rampdoor") or [])
    return next((line for line in listed if line.startswith(library)), library)


def _install_command(extras: list[str]) -> str:
    """It names the libraries and not Rampdoor, which may have come from a clone or a git URL."""
    wanted = " ".join(_quoted(_requirement(_LIBRARIES[extra])) for extra in extras)
    # Where the newest cryptography has no wheel, an older one is better than a build with Rust.
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return f"pipx inject rampdoor {wanted} --pip-args=--only-binary=cryptography"
    python = _quoted(sys.executable)
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return f"uv pip install --python {python} {wanted} --only-binary cryptography"
    return f"{python} -m pip install {wanted} --prefer-binary"


def _quoted(word: str) -> str:
    return f'"{word}"' if os.name == "nt" else shlex.quote(word)


_OPTIONS = [
    option("--host", help="the address to listen on (default: 127.0.0.1)"),
    option("--port", type=port, help="the telnet port (default: 2323)"),
    option("--rlogin-port", type=port, help="also take rlogin from the boards in the settings"),
    option("--ssh-port", type=port, help="also take calls over SSH"),
    option("--web-port", type=port, help="also serve the door to browsers"),
    option("--dropfile", help="take each caller from this file; it may hold {node}"),
    option("--nodes", type=number(1, 255), default=1, help="each has its own port"),
    option(
        "--allow",
        action="append",
        metavar="ADDRESS",
        help="with --dropfile, let this address connect to the nodes' ports",
    ),
    *PLAYING,
]

COMMANDS = [
    Command("serve", "run the server, for telnet, SSH and browsers", serve, _OPTIONS, group=FIRST)
]
