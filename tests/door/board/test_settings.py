import cProfile
import tracemalloc

import pytest

from door.board.errors import RampdoorError
from door.board.settings import Board, Settings
from door.board.settings_file import default_text
from door.store.data_folder import DataFolder, find_data_folder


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
        Board("ABC", ("192.0.2.7",), "ChangeThisToRandomLetters", sends_tag=False),
    )


def test_a_setting_pasted_above_its_default_is_told_apart_from_other_mistakes(read):
    text = f"web_port = 8080\n{default_text()}"
    line = text.splitlines().index("web_port = 0") + 1
    with pytest.raises(RampdoorError, match=f"the setting on line {line} is also higher up"):
        read(text)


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


@pytest.mark.parametrize(
    "name",
    [
        *("Café Olé", "Müller", "Köln", "Die Bären", "Straße", "Crème", "Côte", "Peña", "Umeå"),
        *("Río", "l'école", "Émile", "░▒▓ Test ▓▒░", "══Test══", "─── Test ───", "█▄ Test"),
    ],
)
def test_a_file_saved_by_a_dos_editor_opens(read, name):
    settings = read(f'board_name = "{name}"\r\nport = 23', "cp437")
    assert (len(settings.board_name), settings.port) == (len(name), 23)


@pytest.mark.parametrize(
    "name",
    [
        *("Škoda", "Œuvre", "Žaba", "€uro", "PÄÄ", "SÜÜ", "Goiás", "¡hola!", "Miloš", "Größe"),
        *(
            "Bob\u2019s",
            "“Test”",
            "„Test“",
            "Test™",
            "Test…",
            "A • B",
            "a—b",
            "a\xa0b",
            "90°",
            "£5",
        ),
    ],
)
def test_a_name_saved_by_a_windows_editor_is_not_taken_for_dos(read, name):
    assert read(f'board_name = "{name}"', "cp1252").board_name == name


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
    "guests = 'no'": "guests must be true or false, not 'no'",
    'baud = "9600"': "baud must be a whole number, not '9600'",
    "idle_minutes = 9.0": "must be a whole number, not 9.0",
    "board_name = 1991": "must be text in quotes, not 1991",
    "[[boards]]\ntag = 42": "in quotes, not 42",
    "port = 23\n# port = 24\n'port' = 25": "on line 3 is also higher up",
    "\nport 23": "(at line 2,",
    board(more="name_string = 'frist'"): "board abc: name_string cannot be 'frist'; did you mean",
    board(more="sends_tag = 'yes'"): "sends_tag must be true or false",
    "port = true": "port must be a whole number",
    "port = 70000": "port must be from 0 to 65535, not 70000",
    "allow = ['bbs.example']": "allow: 'bbs.example' is not an IP address",
    "gateways = [1]": "gateways: 1 is not an IP address",
    "board_name = My Board": "(at line 1, column 14)",
    'bulletin_ans = "C:\\sbbs\\x.ans"': "(at line 1,",
    'bulletin_ans = "C:\\bbs\\top.ans"': "write a Windows path in 'single quotes'",
    board(tag="no good"): "a tag of 1 to 8 letters or digits, in quotes, not 'no good'",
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


def test_endless_brackets_are_refused(read):
    with pytest.raises(RampdoorError, match="nested"):
        read("allow = " + "[" * 5000)


def test_boards_with_their_own_secrets_may_share_an_address(read):
    boards = read(board("a", more="secret = 'x'") + board("b", more="secret = 'y'")).boards
    assert boards == (Board("A", ("192.0.2.7",), "x"), Board("B", ("192.0.2.7",), "y"))


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        ("10.0.0.0/8", "10.9.9.9", True),
        ("10.9.9.9", "10.0.0.0/8", True),
        ("2001:db8::/32", "2001:db8::1", True),
        ("10.0.0.0/24", "10.0.1.0/24", False),
        ("0.0.0.0/0", "::/0", False),
    ],
)
@pytest.mark.parametrize("secrets", [("", ""), ("x", ""), ("", "x"), ("x", "x")])
def test_boards_that_could_not_be_told_apart_are_refused(read, first, second, shared, secrets):
    text = board("a", [first, first], f"secret = '{secrets[0]}'")
    text += board("b", [second], f"secret = '{secrets[1]}'")
    if shared:
        with pytest.raises(RampdoorError, match="each needs its own secret"):
            read(text)
    else:
        assert len(read(text).boards) == 2


@pytest.mark.parametrize("address", ["10.0.0.{}", "10.0.0.1"])
def test_the_work_grows_in_step_with_the_boards(read, address):
    def calls_to_read(count):
        text = "".join(board(n, [address.format(n)], f"secret = 's{n}'") for n in range(count))
        with cProfile.Profile() as profile:
            assert len(read(text).boards) == count
        return sum(entry.callcount for entry in profile.getstats())

    assert calls_to_read(200) < 12 * calls_to_read(20)


def test_an_enormous_file_is_refused_unread(tmp_path):
    with (tmp_path / "rampdoor.toml").open("wb") as file:
        file.truncate(2**26)
    tracemalloc.start()
    try:
        with pytest.raises(RampdoorError, match="larger than 1,048,576 bytes"):
            DataFolder(tmp_path)
        assert tracemalloc.get_traced_memory()[1] < 2**22
    finally:
        tracemalloc.stop()


def test_a_broken_link_is_not_taken_for_no_settings(tmp_path):
    (tmp_path / "rampdoor.toml").symlink_to("gone.toml")
    with pytest.raises(RampdoorError, match="No such file"):
        DataFolder(tmp_path)


def test_the_data_folder_is_the_one_given_or_else_the_environments(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RAMPDOOR_DATA", "inherited")
    assert find_data_folder("given") == tmp_path / "given"
    assert find_data_folder(None) == tmp_path / "inherited"


@pytest.mark.parametrize("value", ['"Sysop, Admin"', '["*"]', "[7]", '[""]', "true"])
def test_a_forbidden_handle_that_could_not_work_is_refused(read, value):
    with pytest.raises(RampdoorError, match=r"forbidden_handles: .* is not one handle"):
        read(f"forbidden_handles = {value}")
