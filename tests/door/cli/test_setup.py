import json
import re
import shlex
import sys
from configparser import ConfigParser

import pytest

from door.cli import setup
from door.cli.arguments import HOSTS, parse

PROGRAMS = ["/opt/bin/rampdoor", "/opt/Bob's doors/rampdoor"]


@pytest.fixture
def data(tmp_path):
    return tmp_path / "door data"


@pytest.fixture
def entries(rampdoor, monkeypatch):
    def entries(host, program=PROGRAMS[0]):
        monkeypatch.setattr(sys, "argv", [program])
        return rampdoor("setup", host, "--data", "door data")

    return entries


def values(text, key):
    return re.findall(rf"^ *{key}: +(.*)$", text, re.MULTILINE)


def sections(text):
    ini = ConfigParser(interpolation=None)
    ini.read_string(f"[about]\n{text}")
    return ini


@pytest.mark.parametrize("program", PROGRAMS)
@pytest.mark.parametrize(
    ("host", "key", "drop_file"), [("mystic", "Data", "%Pdoor32.sys"), ("wwiv", "Filename", "%R")]
)
def test_hosts_that_use_a_shell_get_a_quoted_command(entries, data, program, host, key, drop_file):
    text = entries(host, program).out
    command, *words = shlex.split(values(text, key)[0])
    arguments = parse(words)
    assert (command, arguments.dropfile, arguments.data) == (program, drop_file, str(data))
    assert values(text, "Data")[-1] == str(data / "bulletins" / "scores.ans")
    assert (data / "bulletins" / "scores.ans").is_file()


@pytest.mark.parametrize("program", PROGRAMS)
def test_enigma_gets_its_arguments_as_a_list(entries, data, program):
    text = entries("enigma", program).out
    command, words, art = (json.loads(values(text, key)[0]) for key in ("cmd", "args", "art"))
    arguments = parse(words)
    assert (command, arguments.dropfile, arguments.data) == (program, "{dropFilePath}", str(data))
    assert art == str(data / "bulletins" / "scores.ans")


@pytest.mark.parametrize("program", PROGRAMS)
def test_synchronet_gets_an_installer_that_starts_in_the_data_folder(entries, data, program):
    ini = sections(entries("synchronet", program).out)
    for section, words in ("prog:RAMPDOOR", ["door", "%f"]), ("event:RAMPBULL", ["bulletins"]):
        command = ini[section]["cmd"]
        assert shlex.split(command) == [program, *words, "--data", "."]
        assert ('"' in command) == (" " in program)
        assert ini[section]["startup_dir"] == str(data)
    scores = ini["prog:RAMPSCOR"]
    shown = shlex.split(scores["cmd"].replace("%s", scores["startup_dir"]))
    assert shown == ["?printfile", str(data / "bulletins" / "scores.ans"), "P_NOATCODES"]


def test_synchronet_commands_are_shortened_or_else_warned_of(entries, data, monkeypatch):
    monkeypatch.setattr(setup, "_SYNCHRONET_LIMIT", max(len(str(data)), 50))
    result = entries("synchronet")
    assert '?printfile "%s/bulletins/scores.ans" P_NOATCODES' in result.out and not result.err
    assert "Synchronet cuts this" in entries("synchronet", f"/{'x' * 500}/rampdoor").err


@pytest.mark.parametrize("host", HOSTS)
def test_a_path_that_holds_a_hosts_code_is_warned_of(entries, host):
    assert "one of its codes" in entries(host, "/opt/%U{node}/rampdoor").err


def test_run_as_a_module_it_names_the_interpreter(entries):
    command = values(entries("wwiv", "door/__main__.py").out, "Filename")[0]
    assert shlex.split(command)[:4] == [sys.executable, "-m", "door", "door"]


def test_the_text_bulletin_stands_in_for_an_ansi_one_that_is_off(entries, data):
    data.mkdir()
    (data / "rampdoor.toml").write_text("bulletin_ans = ''")
    assert "scores.txt" in entries("wwiv").out
    (data / "rampdoor.toml").write_text("bulletin_ans = ''\nbulletin_txt = ''")
    assert "turns off both" in entries("wwiv").refusal
