import pytest

from door.board.names import (
    BBS,
    LOCAL,
    MAX_NAME,
    clean_name,
    default_initials,
    identify,
    printable,
    skeleton,
)
from door.features.accounts import passwords

HOSTILE = [
    "@HANGUP@",
    "|DFsecret",
    "%UN",
    "pipe│DF",  # which becomes a real one in ASCII
    "\x1b[2Jwipe",
    "\x9b2Jwipe",
    "can\x18cel\x01",
    "end\x1aof file",
    "iac\xff\xa0\x7f",
    "two\r\nlines",
    "<script>alert(1)</script>",
    "漢<script>",
    "[/x] [bold]B",
    ":smile:",
    "ＷＩＤＥ",
    "Zoe\u0308 a\u0300\u0301\u0302",
    "\u202edrawkcab",
    "Игрок",
    "漢字" * 20,
    "\u0301\u0301",
    "W" * 80,
]


@pytest.mark.parametrize("name", HOSTILE)
def test_a_clean_name_is_short_printable_and_stays_clean(name):
    cleaned = clean_name(name)
    assert cleaned.isprintable() and 0 < len(cleaned) <= MAX_NAME
    assert clean_name(cleaned) == cleaned
    assert 1 <= len(default_initials(cleaned).encode("cp437")) <= 3


@pytest.mark.parametrize("name", ["", " \t", "\x1b", "\u200b", "\u0301"])
def test_a_name_that_would_show_as_nothing_is_a_question_mark(name):
    assert clean_name(name) == "?"


def test_printable_keeps_letters_and_drops_what_a_terminal_would_obey():
    assert printable("Игрок\n\x1b[1m\x9b\u202e漢") == "Игрок [1m漢"


def test_the_key_ignores_case_and_how_accents_are_composed():
    assert identify(BBS, " ZOE\u0308 ").key == identify(BBS, "zoë").key
    assert identify(BBS, "Игрок").key != identify(BBS, "Робот").key
    assert identify(BBS, "x" * 40 + "a").key != identify(BBS, "x" * 40 + "b").key


def test_stray_bytes_from_a_command_line_make_a_name_that_can_be_stored():
    identity = identify(LOCAL, "Zo\udceb")
    assert (identity.key.encode(), identity.name) == (b"zo\\udceb", "Zo")


def test_a_player_from_another_board_is_shown_with_its_tag():
    assert identify(BBS, "Ann", board="ABC").name == "[ABC]Ann"


def test_look_alikes_share_a_skeleton():
    assert {skeleton(name) for name in ("Lois", "L0IS", "l.ó.1.$", "Ｌｏｉｓ")} == {"lols"}
    assert skeleton("Lois") != skeleton("Luis")


@pytest.mark.parametrize(
    ("name", "initials"),
    [("Ann Lee", "AL"), ("tester", "TES"), ("[ABC]Ann", "ANN"), ("a b c d", "ABC"), ("漢", "HAN")],
)
def test_default_initials(name, initials):
    assert default_initials(name) == initials


def test_a_password_is_salted_and_keeps_the_cost_it_was_hashed_at(monkeypatch):
    monkeypatch.setattr(passwords, "_COST", (16, 1, 1))
    stored = passwords.hash_password("open sesame")
    assert stored != passwords.hash_password("open sesame")
    monkeypatch.undo()
    assert passwords.password_matches("open sesame", stored)
    assert not passwords.password_matches("Open sesame", stored)
