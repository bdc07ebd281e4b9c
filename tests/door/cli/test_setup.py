import json
import re
import shlex
import sqlite3
import subprocess
import sys
import tempfile
from configparser import ConfigParser
from contextlib import closing
from pathlib import Path

import pytest

from door.board.settings_file import read_settings
from door.cli.main import parse
from door.cli.setup import HOSTS
from door.lines.rlogin import identify_caller

PROGRAMS = ["/opt/bin/rampdoor", "/opt/Bob's doors/rampdoor"]


@pytest.fixture
def root():
    """pytest's own folders are too long for a host."""
    with tempfile.TemporaryDirectory(prefix="", dir="/tmp") as folder:
        yield Path(folder)


@pytest.fixture
def data(root):
    return root / "door data"


@pytest.fixture
def entries(rampdoor, monkeypatch, data):
    def entries(host, program=PROGRAMS[0], data=data):
        monkeypatch.setattr(sys, "argv", [program])
        result = rampdoor("setup", host, *(["--data", data] if data else []))
        assert result.status == 0
        return result

    return entries


def of_length(length, start, end=""):
    return f"{start}/".ljust(length - len(end), "x") + end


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


def files_made(text, folder):
    """Run the shell commands in an entry, and read what they make."""
    folder.mkdir(parents=True)
    script = "\n".join(re.findall(r"^    ((?:ln|echo) .*)$", text, re.MULTILINE))
    subprocess.run(["sh", "-ec", f"mkdir gfiles\n{script}"], cwd=folder, check=True)
    return {path.name: path.read_bytes() for path in folder.rglob("*.*") if path.exists()}


def bulletin(data, name):
    return (data / "bulletins" / name).read_bytes()


def test_wwiv_has_a_file_for_each_kind_of_caller_and_pauses_after_it(entries, root, data):
    text = entries("wwiv").out
    assert files_made(text, root / "wwiv") == {
        "rampscor.ans": bulletin(data, "scores.ans"),
        "rampscor.msg": bulletin(data, "scores.txt"),
        "ramptop.ans": bulletin(data, "top.ans"),
        "ramptop.msg": bulletin(data, "top.txt"),
        "rampnews.ans": bulletin(data, "news.ans"),
        "rampnews.msg": bulletin(data, "news.txt"),
    }
    assert re.findall(r"PrintFile\n +Data: +(.*)\n +Cmd: +Pause", text) == [
        "rampscor",
        "ramptop",
        "rampnews",
        "rampleag",
    ]


def test_mystic_has_a_file_for_each_kind_of_caller_and_pauses_after_it(entries, root, data):
    text = entries("mystic").out
    assert files_made(text, root / "text") == {
        "logon1.ans": bulletin(data, "top.ans"),
        "logon1.asc": bulletin(data, "top.txt"),
        "logon2.asc": b"|PA\n",
    }
    assert re.findall(r"Access: +(E\d).*\n +Data: +(.*)", text) == [
        (access, f"{data}/bulletins/{name}.{suffix}")
        for name in ("scores", "news", "league")
        for access, suffix in (("E1", "ans"), ("E0", "txt"))
    ]
    assert re.search(r"scores.txt\n +Command: +GT.*\n +Data: +\|PA", text)


def synchronet_files(text):
    """The file that is shown, by who has access to it and whether it is for the logon."""
    return {
        (entry["ars"], "event" in entry): Path(shlex.split(entry["cmd"])[1]).name
        for entry in sections(text).values()
        if entry.get("cmd", "").startswith("?printfile") and "scores" in entry["name"]
    }


def test_synchronet_shows_escape_codes_only_to_callers_with_ansi(entries, data):
    assert synchronet_files(entries("synchronet").out) == {
        ("ANSI", False): "scores.ans",
        ("NOT ANSI", False): "scores.txt",
        ("ANSI", True): "top.ans",
        ("NOT ANSI", True): "top.txt",
    }
    (data / "rampdoor.toml").write_text("bulletin_txt = ''\nbulletin_top = ''")
    assert synchronet_files(entries("synchronet").out) == {("ANSI", False): "scores.ans"}


def test_synchronets_installer_replaces_earlier_entries_and_stops_at_none(entries):
    text = entries("synchronet").out
    assert re.search("jsexec install-xtrn .* -overwrite", text)
    assert not any("required" in entry for entry in sections(text).values())


def test_wwiv_takes_a_pipx_install_whole(entries, root):
    data = of_length(len("/home/bbs/.local/share/rampdoor"), root)
    result = entries("wwiv", "/home/bbs/.local/bin/rampdoor", data)
    (command,) = values(result.out, "Filename")
    assert len(command) <= 78 and command.endswith(f"--data {data}") and not result.err
    assert "//CE " in result.out


def test_wwiv_reaches_a_data_folder_with_a_long_path_by_a_link(entries, root):
    data = Path(of_length(120, root))
    result = entries("wwiv", "/home/somebody/.local/bin/rampdoor", data)
    files_made(result.out, root / "wwiv")
    arguments = parse(shlex.split(values(result.out, "Filename")[0])[1:])
    assert (root / "wwiv" / arguments.data).resolve() == data and not result.err


@pytest.mark.parametrize(
    ("host", "key", "length", "others"),
    [
        ("wwiv", "Filename:", 78, " door %R --data rampdata"),
        ("mystic", "Data:", 160, " door %Pdoor32.sys --io stdio --data {}"),
        ("synchronet", "cmd =", 100, " door %f --data ."),
    ],
)
def test_a_command_is_printed_only_if_it_fits(entries, root, host, key, length, others):
    rest = others.format(root)
    fits, too_long = (of_length(n - len(rest), "", "/rampdoor") for n in (length, length + 1))
    assert f"{key} {fits}{rest}" in entries(host, fits, root).rows
    result = entries(host, too_long, root)
    assert f"{too_long} door" not in result.out and "no entry can work" in result.out
    assert f"at {length} characters, and this has {length + 1}" in result.err
    assert f"ln -s {too_long} /usr/local/bin/rampdoor" in result.err


def test_the_cure_for_a_long_data_folder_works(entries, root):
    data = Path(of_length(101, root))
    result = entries("synchronet", data=data)
    assert "at 100 characters" in result.err and f"ln -sn {data} " in result.err
    (root / "link").symlink_to(data)
    assert not entries("synchronet", data=root / "link").err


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
    for section, words in ("prog:RAMPDOOR", ["door", "%f"]), ("event:RAMPBULL", ["nightly"]):
        command = ini[section]["cmd"]
        assert shlex.split(command) == [program, *words, "--data", "."]
        assert ('"' in command) == (" " in program)
        assert ini[section]["startup_dir"] == str(data)
    scores = ini["prog:RAMPSCOR"]
    shown = shlex.split(scores["cmd"].replace("%s", scores["startup_dir"]))
    assert shown == ["?printfile", str(data / "bulletins" / "scores.ans"), "P_NOATCODES"]


def test_synchronet_entries_name_the_oldest_version_that_they_fit(entries, root):
    result = entries("synchronet", data=of_length(63, root))
    assert "The door (Synchronet 3.19 or later)" in result.out and not result.err
    assert "The bulletin (Synchronet 3.21 or later)" in result.out
    assert "3.19, use this instead: cmd = ?typeasc -noatcodes %s/bulletins/scores.ans" in result.out
    assert "cmd = ?printfile %s/bulletins/scores.ans P_NOATCODES" in result.out
    result = entries("synchronet", data=of_length(64, root))
    assert "The door (Synchronet 3.20 or later)" in result.out and "at 63 char" in result.err


def test_enigma_pauses_after_a_bulletin_that_needs_no_page_break(entries):
    menus = dict(re.findall(r"(?ms)^(\w+): {(.*?)^}", entries("enigma").out))
    (after,) = values(menus["rampdoorScores"], "next")
    assert values(menus[after], "pause") == ["true"] and values(menus[after], "cls") == ["false"]
    # Otherwise the pause would lead back to the bulletin, for ever.
    assert "noHistory" in menus["rampdoorScores"]


@pytest.mark.parametrize(
    ("host", "folder", "entry", "words"),
    [
        ("synchronet", "100%", "the door", "one of its codes"),
        ("synchronet", 'a"b', "the bulletin", "double quote"),
        ("synchronet", "a\nb", "the door", "control character"),
        ("enigma", "{node}", "the door", "one of its codes"),
        ("mystic", "100%", "the door", "one of its codes"),
        ("mystic", "DosGames", "the door", "removes the first /dos"),
        ("wwiv", "100%", "the door", "one of its codes"),
        ("wwiv", "café", "the door", "not ASCII"),
    ],
)
def test_a_path_that_the_host_would_alter_gets_a_cure(entries, root, host, folder, entry, words):
    result = entries(host, data=root / folder)
    assert f"{entry}: no entry can work" in result.out.lower()
    assert words in result.err and "give --data /srv/rampdoor" in result.err


def test_mystics_need_to_write_the_bulletin_is_warned_of(entries):
    assert "may also write" in entries("mystic").err


@pytest.mark.parametrize(
    ("host", "words"),
    [
        ("synchronet", '; cmd = ?rlogin 192.0.2.1:5130 TG_RLOGINSWAP "SECRET"'),
        ("enigma", "// rloginPort: 5130"),
        ("mystic", "Data: /ADDR=192.0.2.1:5130 /USER=@USER@ /PASS=SECRET"),
        ("wwiv", "no rlogin client"),
    ],
)
def test_each_host_gets_its_rlogin_entry(entries, data, host, words):
    data.mkdir()
    (data / "rampdoor.toml").write_text("host = '192.0.2.1'\nrlogin_port = 5130")
    assert words in " ".join(entries(host).out.split())


@pytest.mark.parametrize(
    ("host", "greeting"),
    [
        ("synchronet", "SECRET\0Ann"),
        ("enigma", "Ann\0[ABC]Ann"),
        ("mystic", "SECRET\0Ann"),
    ],
)
def test_the_printed_table_lets_that_hosts_callers_in(entries, data, host, greeting):
    table = "[[boards]]" + entries(host).out.partition("[[boards]]")[2]
    (data / "rampdoor.toml").write_text(re.sub("(?m)^(;|//)", "", table))
    (board,) = read_settings(data / "rampdoor.toml").boards
    assert board.addresses == ("127.0.0.1",) and board.secret in ("", greeting.split("\0")[0])
    assert identify_caller(board, *greeting.encode().split(b"\0")).name == "[ABC]Ann"


@pytest.mark.parametrize("host", HOSTS)
def test_every_host_is_told_its_oldest_version(entries, host):
    assert re.search(r"The door \(\w+ \d\S+ or later\)", entries(host).out)


def test_run_as_a_module_it_names_the_interpreter(entries):
    command = values(entries("mystic", "door/__main__.py").out, "Data")[0]
    assert shlex.split(command)[:4] == [sys.executable, "-m", "door", "door"]


def test_the_text_bulletin_stands_in_for_an_ansi_one_that_is_off(entries, rampdoor, data):
    data.mkdir()
    (data / "rampdoor.toml").write_text("bulletin_ans = ''")
    assert "scores.txt" in entries("mystic").out
    (data / "rampdoor.toml").write_text("bulletin_ans = ''\nbulletin_txt = ''")
    assert "turns off both" in rampdoor("setup", "wwiv", "--data", data).refusal


@pytest.mark.parametrize(
    ("host", "words"),
    [
        ("synchronet", "event = EVENT_LOGON cmd = ?printfile {} P_NOATCODES"),
        ("enigma", 'art: "{}" next: fullLoginSequenceLastCallers'),
        ("mystic", "ln -s {} logon1.ans"),
        ("wwiv", "ln -s {} gfiles/ramptop.ans"),
    ],
)
def test_each_host_gets_a_logon_entry_unless_top_is_off(entries, root, host, words):
    top = root / "bulletins" / "top.ans"
    assert words.format(top) in " ".join(entries(host, data=root).out.split()) and top.is_file()
    (root / "rampdoor.toml").write_text("bulletin_top = ''")
    assert "logon" not in entries(host, data=root).out.lower()


@pytest.mark.parametrize("host", HOSTS)
def test_each_host_gets_a_nightly_event_and_its_own_way_to_post_the_digest(entries, data, host):
    text = entries(host).out
    assert re.search(r'rampdoor nightly --data|\["nightly", "--data"', text)
    (data / "rampdoor.toml").write_text("\n".join(re.findall(r"digest_\w+ = .*", text)))
    words = shlex.split(read_settings(data / "rampdoor.toml").digest_command)
    tool = {
        "synchronet": "postmsg.js",
        "enigma": "oputil.js",
        "mystic": "mutil",
        "wwiv": "wwivutil",
    }
    assert tool[host] in [Path(word).name for word in words]
    given = values(text.replace("file1_name =", "file:"), "file") or words
    file = {"enigma": f"{data}/digest.json", "wwiv": "/dev/stdin"}
    assert file.get(host, f"{data}/bulletins/digest.txt") in [w.removeprefix("-i") for w in given]


def test_synchronet_installs_the_league_only_on_a_board_that_is_in_one(entries, rampdoor, data):
    assert {"prog:RAMPNEWS", "prog:RAMPLEAG"} & {*sections(entries("synchronet").out)} == {
        "prog:RAMPNEWS"
    }
    with closing(sqlite3.connect(data / "rampdoor.db")) as db, db:
        db.execute("INSERT INTO league (id, tag, url, secret) VALUES (1, 'ABC', '', 'x')")
    assert "league.ans" in sections(entries("synchronet").out)["prog:RAMPLEAG"]["cmd"]
    assert (data / "bulletins" / "league.ans").exists()
