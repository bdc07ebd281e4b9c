from contextlib import redirect_stdout

import pytest

from door.board.settings_file import default_text

OWN = "board_name = 'Café'\r\n".encode("cp1252")


@pytest.fixture
def settings(tmp_path):
    return tmp_path / "data/rampdoor.toml"


def redirected(rampdoor, path, mode):
    with path.open(mode) as file, redirect_stdout(file):
        return rampdoor("config")


def test_write_makes_the_folder_and_never_replaces_settings(rampdoor, settings):
    assert rampdoor("config", "--write").status == 0 and settings.read_text() == default_text()
    settings.write_bytes(OWN)
    assert "left as it is" in rampdoor("config", "--write").refusal
    assert settings.read_bytes() == OWN


def test_a_redirection_over_settings_in_use_loses_nothing(rampdoor, settings):
    settings.parent.mkdir()
    assert redirected(rampdoor, settings, "w").err == "" and settings.read_text() == default_text()
    settings.write_bytes(OWN)
    rampdoor("bulletins")
    assert "are back in it" in redirected(rampdoor, settings, "w").err
    assert "left as it is" in redirected(rampdoor, settings, "a").refusal
    assert settings.read_bytes() == OWN
