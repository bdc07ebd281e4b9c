"""The parts of the server that need a library which a plain install leaves out."""

import os
import shlex
import sys
from importlib import import_module
from importlib.metadata import requires
from pathlib import Path

from door.board.errors import RampdoorError

_LIBRARIES = {"ssh": "asyncssh", "web": "aiohttp"}


def require_extras(extras: list[str]) -> None:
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
        return f"pipx inject rampdoor {wanted} --pip-args=--prefer-binary"
    python = _quoted(sys.executable)
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return f"uv pip install --python {python} {wanted} --only-binary cryptography"
    return f"{python} -m pip install {wanted} --prefer-binary"


def _quoted(word: str) -> str:
    return f'"{word}"' if os.name == "nt" else shlex.quote(word)
