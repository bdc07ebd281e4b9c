import pytest

from door.board.board_name import remember, remembered
from door.store.data_folder import DataFolder
from dropfiles import read_caller
from tests.door.store.sample import SampleStore

NOW, DAY = 1_800_000_000, 86_400
DOOR32 = "2\n-1\n{}\nThe Keep\n1\nAnn Lee\nAnn\n30\n{}\n1\n1\n"


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("Mystic Realms", "Mystic Realms"),
        ("|12The \x1b[1mKeep\x07 ", "The Keep"),
        ("Mystic BBS v1.12 A48", ""),
        ("Synchronet", ""),
        ("WWIV 5.9.0", ""),
        ("---", ""),
    ],
)
def test_only_a_boards_name_is_kept(tmp_path, given, kept):
    remember(tmp_path, given, NOW)
    assert remembered(tmp_path) == kept


def test_nodes_that_disagree_do_not_flap_but_a_renamed_board_is_followed(tmp_path):
    for day in range(20):
        for name in ("One", "Two", "ONE"):
            remember(tmp_path, name, NOW + day * DAY)
            assert remembered(tmp_path) == "One"
    remember(tmp_path, "Two", NOW + 28 * DAY)
    assert remembered(tmp_path) == "Two"


@pytest.mark.parametrize(
    ("speed", "minutes", "board"), [(115200, 546, "The Keep"), (115200, 60, None)]
)
def test_door32_names_the_board_only_from_enigma(tmp_path, speed, minutes, board):
    (tmp_path / "door32.sys").write_text(DOOR32.format(speed, minutes))
    assert read_caller(str(tmp_path / "door32.sys")).board == board


def test_every_process_takes_up_a_doors_name_unless_the_sysop_gave_one(host):
    earlier = SampleStore(host.data)
    host.own(earlier.store)
    host.drop("door32.sys", DOOR32.format(115200, 546).encode())
    host.on_pty().to_menu().expect("The Keep")
    earlier.publish()
    assert b"at The Keep" in earlier.bulletin()
    assert DataFolder(host.data).settings.board_name == "The Keep"
    (host.data / "rampdoor.toml").write_text("board_name = 'Mine'")
    (folder := DataFolder(host.data)).learn_board_name("The Keep")
    assert folder.settings.board_name == "Mine"
