"""`rampdoor new-game`: writes a small game as a package."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path
from string import Template

from door.board.errors import RampdoorError
from door.board.names import printable
from door.board.owner import reading_installation, writing_named
from games.catalogue import GAMES
from games.spec import GameSpec

# Where each template goes.
_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "gitignore": ".gitignore",
    "test_game.py": "tests/test_game.py",
    **{file: f"$package/{file}" for file in ("__init__.py", "rules.py", "ui.py", "lessons.py")},
}


def new_game(arguments: Namespace) -> None:
    folder = Path(os.path.abspath(arguments.name))
    names = _names(folder.name)
    if os.path.lexists(folder):
        raise RampdoorError(f"{folder} is there already; choose another name, or move it away")
    with reading_installation():
        texts = {
            place: Path(__file__).with_name("template").joinpath(f"{file}.in").read_text("utf-8")
            for file, place in _FILES.items()
        }
    with writing_named(folder):
        for place, text in texts.items():
            path = folder / Template(place).substitute(names)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(Template(text).substitute(names), "utf-8")
    print(printable(f"Wrote {names['title']} in {folder}. To install, check and play it:"), "\n")
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    for command in (
        [*_installer(), str(folder)],
        [*_rampdoor(), "check-game", names["name"]],
        [*_rampdoor(), "play", "--data", str(folder / "try"), "--game", names["name"]],
    ):
        print("   ", printable(join(command)))
    print("\nOnce it is installed, your edits take effect at the next call.")


def _names(given: str) -> dict[str, str]:
    if not re.fullmatch("[A-Za-z][A-Za-z0-9]*([-_ ][A-Za-z0-9]+)*", given):
        raise RampdoorError(
            f"{given!r} cannot name a game: use a letter and then letters, digits or hyphens, "
            "as in star-hop"
        )
    words = re.split("[-_ ]", given)
    name = "_".join(words).lower()
    title = " ".join(word[0].upper() + word[1:] for word in words)[:16].strip()
    spec = GameSpec(name, title, "", "", "", "", "")
    if problem := spec.problem(GAMES.contents.installed.values()):
        raise RampdoorError(f"a game cannot be called {name}: {problem}")
    # With the prefix, a game called random or door hides no other module.
    package = f"rampdoor_{name}"
    return {
        "name": name,
        "title": title,
        "package": package,
        "distribution": package.replace("_", "-"),
    }


def _installer() -> list[str]:
    """None of these installs Rampdoor afresh, so none asks an index for it."""
    prefix = Path(sys.prefix)
    if (prefix / "pipx_metadata.json").exists():
        return ["pipx", "inject", "--editable", prefix.name]
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "install", "--editable"]
    return ["uv", "pip", "install", "--python", sys.executable, "--editable"]


def _rampdoor() -> list[str]:
    ours, on_path = (
        shutil.which("rampdoor", path=sysconfig.get_path("scripts")),
        shutil.which("rampdoor"),
    )
    if ours and on_path and os.path.samefile(ours, on_path):
        return ["rampdoor"]
    return [ours] if ours else [sys.executable, "-m", "door"]
