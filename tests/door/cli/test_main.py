import errno
import re
import subprocess
import sys
from importlib.metadata import version

import pytest

from door.cli import main as main_module
from door.cli.main import commands
from door.console.command import Command

LOOKING = ["scores", "scores --json", "scores --all", "players", "verify", "config"]
NEEDING_A_STORE = ["replay 1", "delete-score 1", "rename a b", "merge a b", "ban a", "backup copy"]
MAKING = ["bulletins", "setup wwiv"]
USING_THE_STORE = [*LOOKING[:-1], *NEEDING_A_STORE, *MAKING]


def test_only_commands_that_write_make_the_data_folder(rampdoor, tmp_path):
    assert [rampdoor(*command.split()).status for command in LOOKING] == [0] * len(LOOKING)
    assert rampdoor("scores", "--json").out == "[]\n"
    for command in NEEDING_A_STORE:
        assert "there is no" in rampdoor(*command.split()).refusal
    assert list(tmp_path.iterdir()) == []


def test_a_folder_with_no_store_is_not_taken_for_an_empty_board_in_silence(rampdoor, tmp_path):
    for command in LOOKING[:-1]:
        assert f"there is no store in {tmp_path / 'data'}" in rampdoor(*command.split()).err
    (tmp_path / "data").mkdir()
    (tmp_path / "data/rampdoor.toml.txt").touch()
    rampdoor("bulletins")
    log = (tmp_path / "data/rampdoor.log").read_text()
    assert "Made a new, empty store" in log and "Ignoring rampdoor.toml.txt" in log
    assert rampdoor("scores").err == ""


def test_looking_changes_nothing(rampdoor, sample):
    before = sample.store.path.read_bytes()
    with sample.locked():
        assert [rampdoor(*command.split()).status for command in LOOKING] == [0] * len(LOOKING)
    assert [path.read_bytes() for path in sample.folder.iterdir()] == [before]


@pytest.mark.parametrize(
    ("file", "content", "reason"),
    [
        ("data/rampdoor.db", "garbage " * 1000, "is damaged"),
        ("data/rampdoor.toml", "prot = 23", "did you mean 'port'"),
        ("data", "a file", "data"),
    ],
    ids=["store", "settings", "folder"],
)
def test_a_bad_data_folder_gets_one_line(rampdoor, tmp_path, file, content, reason):
    path = tmp_path / file
    path.parent.mkdir(exist_ok=True)
    path.write_text(content)
    for command in USING_THE_STORE:
        assert reason in rampdoor(*command.split()).refusal
    assert path.read_text() == content


def test_an_impossible_path_gets_one_line(rampdoor, sample):
    too_long = "x" * 5000
    for command in ("scores --data", "bulletins --data", "backup", "check"):
        assert "x" * 100 in rampdoor(*command.split(), too_long).refusal


def test_a_path_that_the_terminal_cannot_spell_gets_one_line(rampdoor):
    sys.stdout.reconfigure(encoding="ascii")
    assert "is not ascii" in rampdoor("setup", "wwiv", "--data", "café").refusal


def test_output_that_cannot_be_written_gets_one_line(rampdoor, monkeypatch):
    def full():
        monkeypatch.setattr(sys.stdout, "flush", lambda: None)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(sys.stdout, "flush", full)
    assert rampdoor("config").refusal == "rampdoor: No space left on device\n"


@pytest.mark.parametrize(
    "command", ["", "dance", "replay 0", "replay ²", "serve --port 65536", "door --io connect:"]
)
def test_bad_arguments_get_the_usage(rampdoor, capsys, command):
    with pytest.raises(SystemExit, match="2"):
        rampdoor(*command.split())
    assert "usage: rampdoor" in capsys.readouterr().err


def test_the_version_is_the_packages(rampdoor, capsys):
    with pytest.raises(SystemExit, match="0"):
        rampdoor("--version")
    assert capsys.readouterr().out == f"rampdoor {version('rampdoor')}\n"


def test_every_command_has_help(rampdoor, capsys):
    for command in (name for name, each in commands().items() if each.about):
        with pytest.raises(SystemExit, match="0"):
            rampdoor(command, "--help")
        assert "--data DIR" in capsys.readouterr().out


@pytest.mark.parametrize(("extra", "library"), [("ssh", "asyncssh"), ("web", "aiohttp")])
def test_a_port_whose_extra_is_missing_gets_one_line(rampdoor, monkeypatch, extra, library):
    monkeypatch.setitem(sys.modules, library, None)
    refusal = rampdoor("serve", "--port", 0, f"--{extra}-port", 0).refusal
    assert f"rampdoor[{extra}]" in refusal
    # The package's metadata may give the upper bound first.
    assert re.search(rf"-m pip install '{library}(<\d+,)?>=.* --prefer-binary", refusal)


def test_one_command_installs_both_extras_under_pipx(rampdoor, monkeypatch, tmp_path):
    (tmp_path / "pipx_metadata.json").touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setitem(sys.modules, "asyncssh", None)
    monkeypatch.setitem(sys.modules, "aiohttp", None)
    refusal = rampdoor("serve", "--port", 0, "--ssh-port", 0, "--web-port", 0).refusal
    assert "ports need rampdoor[ssh,web]" in refusal
    assert "pipx inject rampdoor 'asyncssh" in refusal and "' 'aiohttp" in refusal
    assert "--pip-args=--only-binary=cryptography" in refusal


def test_help_groups_every_command_and_begins_with_what_a_new_sysop_needs(capsys, monkeypatch):
    offered = main_module.commands() | {"new": Command("new", "do more", print)}
    monkeypatch.setattr(main_module, "commands", lambda _: offered)
    with pytest.raises(SystemExit):
        main_module.parse(["--help"])
    text = capsys.readouterr().out
    groups = {
        heading: re.findall(r"(?m)^  (\S+)", rows)
        for heading, rows in re.findall(r"(?m)^([A-Z].*):\n((?:  .*\n)+)", text)
    }
    assert next(iter(groups.values()))[:4] == ["play", "setup", "check", "serve"]
    assert "new" in groups["Other"] and max(map(len, text.splitlines())) <= 79
    listed = [name for names in groups.values() for name in names]
    assert sorted(listed) == sorted(name for name, command in offered.items() if command.about)


def test_a_door_loads_nothing_for_writing_before_its_title():
    program = """import sys, door.cli.main as main
main.parse(["door"])
late = "door.store.spool door.store.games door.features.accounts zoneinfo".split()
print(*[name for name in late if name in sys.modules])"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""


@pytest.mark.parametrize(
    "command", ["announce hello", "season Cup", "league invite A --url http://a"]
)
def test_a_command_that_makes_a_store_says_so_once(rampdoor, command):
    assert "check --data" in rampdoor(*command.split()).err
    assert "check --data" not in rampdoor("players").err


def test_a_flag_without_its_dashes_is_not_announced(rampdoor):
    assert "did you mean --list?" in rampdoor("announce", "list").refusal


def test_check_finds_a_bulletin_that_would_replace_the_store(rampdoor, sample):
    sample.data.settings_path.write_text('bulletin_txt = "rampdoor.db"')
    result = rampdoor("check")
    assert result.status == 1 and "rampdoor.db is one of Rampdoor's own files" in result.out
