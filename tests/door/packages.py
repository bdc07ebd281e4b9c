"""Games as `rampdoor new-game` writes them, laid out as an installer would leave them."""

import importlib
import io
import shutil
import sys
import tomllib
from argparse import Namespace
from contextlib import redirect_stdout

from door.features.authoring.new_game import new_game
from games.catalogue import GAMES


class Packages:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()

    def install(self, name, *edits):
        """Each edit is a module, some text in it, and what takes its place."""
        source = self.folder / "sources" / name
        with redirect_stdout(io.StringIO()):
            new_game(Namespace(name=source))
        project = tomllib.loads((source / "pyproject.toml").read_text())["project"]
        (package,) = source.glob("rampdoor_*")
        for module, old, new in edits:
            text = (package / f"{module}.py").read_text()
            assert old in text
            (package / f"{module}.py").write_text(text.replace(old, new, 1))
        shutil.move(package, self.folder)
        about = self.folder / f"{package.name}-0.1.0.dist-info"
        about.mkdir()
        (about / "METADATA").write_text(f"Name: {project['name']}\nVersion: 0.1.0\n")
        ((group, entries),) = project["entry-points"].items()
        lines = [f"[{group}]", *(f"{key} = {value}" for key, value in entries.items())]
        (about / "entry_points.txt").write_text("\n".join(lines))
        self.forget()

    def remove(self, name):
        for path in self.folder.glob(f"rampdoor_{name}*"):
            shutil.rmtree(path)
        self.forget()

    def forget(self):
        """As a new process would."""
        for name in [name for name in sys.modules if name.startswith("rampdoor_")]:
            del sys.modules[name]
        importlib.invalidate_caches()
        GAMES.forget()
