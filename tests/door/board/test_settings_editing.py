"""Changing one setting leaves the rest of the file as it was."""

import os
import random

import pytest

from door.board.errors import RampdoorError
from door.board.settings_editing import current_settings, read_typed, typed_form, write_setting
from door.board.settings_file import default_text
from door.features.desk.settings import EVERYDAY

OWN = """# Café's settings
idle_minutes = 7  # Pat is slow
banned_addresses = [
    "192.0.2.7",  # guesses passwords
    "192.0.2.8",
]

# Our friends
[[boards]]
tag = "ABC"
addresses = ["192.0.2.9"]
secret = 'hush'
"""


@pytest.fixture
def path(tmp_path):
    (made := tmp_path / "rampdoor.toml").write_text(OWN, "utf-8")
    return made


def set_to(path, key, typed):
    write_setting(path, key, getattr(current_settings(path), key), read_typed(key, typed))


@pytest.mark.parametrize(("start", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_only_the_value_changes(path, start, line_end):
    path.write_text(start + OWN, "utf-8", newline=line_end)
    before = path.read_bytes()
    set_to(path, "idle_minutes", "12")
    assert path.read_bytes() == before.replace(b"= 7", b"= 12")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_keeps_its_words(path, encoding):
    path.write_text(OWN, encoding)
    set_to(path, "idle_minutes", "12")
    assert path.read_text("utf-8") == OWN.replace("= 7", "= 12")


def test_a_new_key_goes_above_the_boards_and_an_item_keeps_its_comment(path):
    set_to(path, "guests", "No")
    set_to(path, "banned_addresses", "192.0.2.7, 2001:db8::/48")
    settings = current_settings(path)
    assert not settings.guests and settings.banned_addresses == ("192.0.2.7", "2001:db8::/48")
    assert '"192.0.2.7",  # guesses passwords' in path.read_text("utf-8")
    assert "# Our friends\n[[boards]]" in path.read_text("utf-8")


@pytest.mark.skipif(os.name != "posix", reason="it needs modes and owners")
def test_its_link_mode_and_owner_stay(path):
    path.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(path, 1234, 5678)
    (link := path.with_name("link.toml")).symlink_to(path)
    before = path.stat()
    set_to(link, "guests", "no")
    after = path.stat()
    assert link.is_symlink() and not current_settings(path).guests
    assert (after.st_mode, after.st_uid, after.st_gid) == (before[0], before[4], before[5])


@pytest.mark.skipif(os.name != "posix", reason="it needs owners")
def test_a_file_that_cannot_be_given_back_to_its_owner_is_written_in_place(path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(os, "chown", refuse)
    before = path.stat()
    set_to(path, "banned_addresses", "-")
    assert os.path.samestat(before, path.stat()) and current_settings(path).banned_addresses == ()


def test_a_change_by_somebody_else_is_not_overwritten(path):
    with pytest.raises(RampdoorError, match="somebody else"):
        write_setting(path, "idle_minutes", 5, 9)
    assert path.read_text("utf-8") == OWN


def test_whatever_is_typed_is_refused_or_changes_that_setting_alone(path):
    path.write_text(default_text())
    chance, saved = random.Random(20), 0
    pieces = ['"', "'", "\\", "#", "]", ",", " ", "é", "7", "-", "yes", "today", "news_command="]
    for _ in range(150):
        key, before = chance.choice(EVERYDAY), current_settings(path)
        typed = "".join(chance.choices(pieces, k=chance.randint(1, 3)))
        try:
            value = read_typed(key, typed)
        except RampdoorError:
            continue
        set_to(path, key, typed)
        saved += 1
        assert current_settings(path) == before._replace(**{key: value})
        assert read_typed(key, typed_form(value)) == value
    assert saved > 10
