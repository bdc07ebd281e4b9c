"""What the manual says to type works, its links lead somewhere, and it leaves nothing out."""

import re
import shlex
import socket
import sys
from argparse import ArgumentParser, _SubParsersAction

import pytest

from door import app, features
from door.board.settings import Board, Settings
from door.cli.main import commands, parse
from dropfiles import SAMPLE
from tests.door.processes import ROOT
from tests.door.store.sample import BOB
from tests.measure.players import play_dice

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
TEXTS = {page: page.read_text("utf-8") for page in PAGES}
MANUAL = "\n".join(TEXTS[page] for page in PAGES if page.parent != ROOT)
FENCED = re.compile(r"(?ms)^```(\w*)\n(.*?)^```")

# What a reader would put in place of each word in capitals.
FILLED_IN = {
    "ADDRESS": "127.0.0.1",
    "DATE": "2026-04-01",
    "DROPFILE": str(SAMPLE),
    "FILE": "spare.zip",
    "HOST": "enigma",
    "ID": "1",
    "INTO": "Bob",
    "LINE": "stdio",
    "N": "2",
    "NAME": "spring",
    "NEW_NAME": "Anne",
    "PLAYER": "Ann",
    "PORT": "2000",
    "TAG": "ABC",
    "TEXT": "Hello",
    "URL": "https://bbs.example.org/",
    "YYYY-MM": "2026-03",
}
# These need a terminal, a host, another board or a new game, so they are only parsed.
NOT_RUN = ("door", "play", "serve", "desk", "league join", "league strike", "check-game")
# What must have been done before a command that begins so has anything to work on.
INVITE = "league invite ABC --url https://bbs.example.org/"
BEFORE = {
    "announce": "announce Hello",
    "league": INVITE,
    "restore": "backup spare.zip",
    "season --cancel": "season Spring --on 2026-05-01",
    "season --end": "season Spring",
}


def code_in(text):
    """Each line of a block of code, and each span of code in a sentence."""
    yield from (line for _, block in FENCED.findall(text) for line in block.splitlines())
    prose = FENCED.sub("", text)
    yield from re.findall(r"(?m)^    (.*)", prose)
    yield from (" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose))


def shown_commands():
    """One with [optional parts] is given bare, and then with each of them."""
    found = set()
    for code in (code for text in TEXTS.values() for code in code_in(text)):
        if match := re.search(r"""(?:^|&& |bin/)rampdoor (.+)|rampdoor\.exe ([^"]+)""", code):
            line = match[1] or match[2]
            bare = re.sub(r" \[.*?\]", "", line)
            found |= {bare, *(f"{bare} {part}" for part in re.findall(r" \[(.*?)\]", line))}
    return sorted({shlex.join(shlex.split(line, comments=True)) for line in found})


@pytest.fixture
def busy_board(sample, rampdoor, monkeypatch):
    """Ann has an account and game 1. Nothing that is run may call another machine."""
    sample.keep(sample.account("Ann"), play_dice("manual"))
    sample.keep(BOB, play_dice("another"))
    (sample.folder / "rampdoor.toml").write_text('web_url = "https://bbs.example.org/"\n')
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("it called out"))
    return sample


@pytest.mark.parametrize("line", shown_commands())
def test_every_command_that_is_shown_works(line, busy_board, rampdoor, capsys):
    words = [FILLED_IN.get(word, word) for word in shlex.split(line)]
    if "--data" in words:  # The manual's folders are not this test's to write in.
        words[words.index("--data") + 1] = str(busy_board.folder)
    if words in (["--version"], ["--help"]):
        with pytest.raises(SystemExit, match=r"^0$"):
            parse(words)
        return
    arguments = parse(words)
    if line.startswith(NOT_RUN) or (words[0] == "replay" and not arguments.cast):
        return
    if words[0] == "kick":
        assert "Ann is not on" in rampdoor(*words).refusal
        return
    if line == "config --write":
        (busy_board.folder / "rampdoor.toml").unlink()
    for beginning, earlier in BEFORE.items():
        if line.startswith(beginning) and not line.startswith("league invite"):
            assert rampdoor(*earlier.split()).status == 0
    result = rampdoor(*words, typed=b"y\n")
    assert result.status == 0, result.err


def test_the_commands_are_found_in_every_kind_of_place():
    assert {
        "setup synchronet",  # with a comment after it
        "scores --month YYYY-MM",  # an optional part, in a table
        "serve --data /var/lib/rampdoor",  # in systemd's unit
        "nightly --data C:rampdoor",  # in Windows' event
    } <= set(shown_commands())


@pytest.mark.parametrize(
    "example",
    [block for kind, block in FENCED.findall(MANUAL) if kind == "toml" and "[project" not in block],
    ids=lambda example: example.split()[0],
)
def test_every_example_of_settings_is_read(example, rampdoor, sample):
    (sample.folder / "rampdoor.toml").write_text(example)
    result = rampdoor("scores")
    assert (result.status, result.err) == (0, "")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", FENCED.sub("", page.read_text("utf-8")))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", FENCED.sub("", TEXTS[page])):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
    for path in re.findall(r"`((?:ansi_art|door|games|tests)/[\w/]+\.py)`", TEXTS[page]):
        assert (ROOT / path).exists(), path


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in TEXTS[PAGES[0]]] == []


def _subcommands(parser):
    for action in parser._actions:
        if isinstance(action, _SubParsersAction):
            for command in action.choices.values():
                yield command
                yield from _subcommands(command)


def test_every_command_and_flag_is_mentioned(monkeypatch):
    monkeypatch.setattr(ArgumentParser, "parse_args", lambda parser, _: parser)
    internal = {f"rampdoor {name}" for name, command in commands().items() if not command.about}
    offered = [each for each in _subcommands(parse([])) if each.prog not in internal]
    flags = {flag for each in offered for flag in each._option_string_actions if flag[1] == "-"}
    wanted = {each.prog for each in offered} | flags
    assert {"rampdoor league strike", "--undo"} <= wanted
    assert {words for words in wanted if not re.search(rf"{words}(?![\w-])", MANUAL)} == set()


def test_every_setting_is_mentioned():
    mentioned = re.findall(r"(?m)(?:`|^\[\[|^(?=\w+ =))(\w+)", MANUAL)
    assert {*Settings._fields, *Board._fields} - set(mentioned) == set()


@pytest.fixture
def regulars(tmp_path, monkeypatch):
    """The feature that docs/architecture.md has its reader add."""
    folder = tmp_path / "features/regulars"
    folder.mkdir(parents=True)
    (folder / "__init__.py").touch()
    for _, block in FENCED.findall(TEXTS[ROOT / "docs/architecture.md"]):
        if named := re.match(r"# (\w+\.py)\n", block):
            (folder / named[1]).write_text(block)
    monkeypatch.setattr(features, "__path__", [*features.__path__, str(folder.parent)])
    monkeypatch.setattr(app, "FEATURES", (*app.FEATURES, "regulars"))
    app.hooks.cache_clear()
    yield
    app.hooks.cache_clear()
    for name in [name for name in sys.modules if name.startswith("door.features.regulars")]:
        del sys.modules[name]


def test_the_recipe_for_a_feature_works(regulars, board, rampdoor):
    board.playing("dice", "[Ann]").play_dice()
    caller = board.at_menu("Bob")
    assert "Regulars" in caller.text
    assert "[Ann]: 1" in caller.type("g").text
    assert "High scores" in caller.type("\r").text
    assert "[Ann] 1" in rampdoor("regulars", "--data", board.data.path).rows
