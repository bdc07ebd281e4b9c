import os
import subprocess
import sys
import tomllib

import pytest

from tests.door.processes import ROOT


def test_it_writes_a_small_package_whose_own_tests_pass(rampdoor, tmp_path):
    result = rampdoor("new-game", "star-hop")
    install, check, play = [line.split() for line in result.out.splitlines() if line[:1] == " "]
    folder = tmp_path / "star-hop"
    assert install[-2:] == ["--editable", str(folder)] and "rampdoor" not in install[3:]
    assert check[-2:] == ["check-game", "star_hop"] and play[-2:] == ["--game", "star_hop"]
    assert tomllib.loads((folder / "pyproject.toml").read_text())["project"]["dependencies"] == []
    code = "".join(
        (folder / f"rampdoor_star_hop/{name}.py").read_text() for name in ("rules", "ui")
    )
    assert len(code.splitlines()) < 150
    tests = subprocess.run(
        [sys.executable, "-m", "unittest", "discover", "tests"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert "Ran 2 tests" in tests.stderr and tests.returncode == 0, tests.stderr


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("dice", "already a game called dice"),
        ("News", "already a picture called news"),
        ("2048", "use a letter and then"),
        ('a"b', "use a letter and then"),
        ("x" * 40, "room for only 32"),
    ],
)
def test_a_name_that_could_not_work_is_refused(rampdoor, tmp_path, name, reason):
    assert reason in rampdoor("new-game", name).refusal
    assert not (tmp_path / name).exists()


def test_it_overwrites_nothing(rampdoor, tmp_path):
    (tmp_path / "hop").mkdir()
    assert "is there already" in rampdoor("new-game", "hop").refusal
    assert not list((tmp_path / "hop").iterdir())
