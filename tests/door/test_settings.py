import pytest

from door.data_folder import DataFolder, find_data_folder
from door.errors import RampdoorError
from door.settings import Board, Settings
from door.settings_file import default_text


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "rampdoor.toml").write_bytes(text.encode(encoding))
        return DataFolder(tmp_path).settings

    return read


def board(tag="abc", addresses='["192.0.2.7"]', more=""):
    return f'[[boards]]\ntag = "{tag}"\naddresses = {addresses}\n{more}\n'


def test_the_printed_file_names_every_setting_and_gives_the_defaults(read):
    text = default_text()
    assert read(text) == Settings()
    assert all(f"\n{key} = " in text for key in Settings._fields if key != "boards")


def test_the_printed_board_works_once_uncommented(read):
    example = default_text().partition("# [[boards]]")[2].replace("# ", "")
    assert read(f"[[boards]]{example}").boards == (
        Board("ABC", ("192.0.2.7",), "a long random phrase"),
    )


def test_values_are_read(read):
    text = "guests = false\nport = 23\nallow = '192.0.2.0/24'\nbulletin_ans = 'C:\\bbs\\top.ans'"
    assert read(text) == Settings(
        guests=False, port=23, allow=("192.0.2.0/24",), bulletin_ans="C:\\bbs\\top.ans"
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_it_makes_no_difference_how_an_editor_saved_it(read, encoding, line_end):
    text = f'board_name = "Café"{line_end}port = 23{line_end}\x1a'
    assert read(text, encoding) == Settings(board_name="Café", port=23)


def test_no_break_spaces_count_as_spaces_outside_quotes(read):
    assert read("\xa0board_name\xa0=\xa0'A\xa0B'").board_name == "A\xa0B"


MISTAKES = {
    "idle_minute = 5": "no setting 'idle_minute'; did you mean 'idle_minutes'?",
    "Sign-Ups = true": "did you mean 'sign_ups'?",
    "[[board]]": "did you mean 'boards'?",
    "[limits]\nport = 1": "remove the heading [limits]",
    "[boards]\ntag = 'A'": "each board needs a [[boards]] heading",
    "encoding = 'UTF8'": 'did you mean "utf-8"?',
    "show_players_by = 'realname'": 'did you mean "real name"?',
    "guests = 'no'": "guests must be true or false, as in guests = true, not 'no'",
    "port = true": "port must be a whole number",
    "port = 70000": "port must be from 0 to 65535, not 70000",
    "allow = ['bbs.example']": "allow: 'bbs.example' is not an IP address",
    "gateways = [1]": "gateways: 1 is not an IP address",
    "board_name = My Board": '(at line 1, column 14); text needs "straight quotes"',
    'bulletin_ans = "C:\\sbbs\\x.ans"': "write a Windows path in 'single quotes'",
    'bulletin_ans = "C:\\bbs\\top.ans"': "write a Windows path in 'single quotes'",
    board(tag="no good"): "a tag of 1 to 8 letters or digits, not 'no good'",
    board(addresses="[]"): "board abc needs addresses",
    board(more="secrets = 'x'"): "did you mean 'secret'?",
    board(more="port = 23"): "move port above the first [[boards]]",
    board() + board("ABC", '["192.0.2.8"]'): "two boards have the tag ABC",
    board() + board("B", '["192.0.2.0/24"]', "secret = 'x'"): "each needs its own secret",
}


@pytest.mark.parametrize("text", MISTAKES)
def test_a_mistake_is_named_with_its_cure(read, text):
    with pytest.raises(RampdoorError, match=r"rampdoor\.toml: ") as refused:
        read(text)
    assert MISTAKES[text] in str(refused.value)


def test_a_missing_equals_sign_gets_no_advice_about_paths(read):
    with pytest.raises(RampdoorError, match=r"line 2, column 6\)$"):
        read("\nport 23")


def test_endless_brackets_are_refused(read):
    with pytest.raises(RampdoorError, match="nested"):
        read("allow = " + "[" * 5000)


def test_boards_with_their_own_secrets_may_share_an_address(read):
    boards = read(board("a", more="secret = 'x'") + board("b", more="secret = 'y'")).boards
    assert boards == (Board("A", ("192.0.2.7",), "x"), Board("B", ("192.0.2.7",), "y"))


def test_a_broken_link_is_not_taken_for_no_settings(tmp_path):
    (tmp_path / "rampdoor.toml").symlink_to("gone.toml")
    with pytest.raises(RampdoorError, match="not an ordinary file"):
        DataFolder(tmp_path)


def test_the_data_folder_is_the_one_given_or_else_the_environments(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RAMPDOOR_DATA", "inherited")
    assert find_data_folder("given") == tmp_path / "given"
    assert find_data_folder(None) == tmp_path / "inherited"
