"""The parts of the server that need a library which a plain install leaves out."""

import os
import shlex
import sys
from importlib import import_module
from importlib.metadata import requires
from pathlib import Path

from door.errors import RampdoorError

_LIBRARIES = {"ssh": "asyncssh", "web": "aiohttp"}


def require_extra(extra: str) -> None:
    try:
        import_module(_LIBRARIES[extra])
    except ImportError as error:
        raise RampdoorError(
            f"the {extra} port needs rampdoor[{extra}] ({error}); "
            f"install it with: {_install_command(extra)}"
        ) from None


def _install_command(extra: str) -> str:
    """It names the library and not Rampdoor, which may have come from a clone or a git URL."""
    library = _LIBRARIES[extra]
    listed = (line.partition(";")[0].strip() for line in requires("rampdoor") or [])
    wanted = _quoted(next((line for line in listed if line.startswith(library)), library))
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return f"pipx inject rampdoor {wanted}"
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return f"uv pip install --python {_quoted(sys.executable)} {wanted}"
    return f"{_quoted(sys.executable)} -m pip install {wanted}"


def _quoted(word: str) -> str:
    return f'"{word}"' if os.name == "nt" else shlex.quote(word)
