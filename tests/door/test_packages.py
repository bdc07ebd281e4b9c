"""Games that come as packages: finding them, choosing among them, and surviving the bad ones."""

import json
import os
import subprocess
import sys
import time

import pytest

from door import app
from door.features.champions.standing import read_standing
from door.features.league.daily import DealState, deal_state
from door.lines import server
from door.session.hooks import MenuItem, check_menu_keys
from games.catalogue import GAMES
from games.protocol import DAILY_START
from games.record import Recorder
from tests.door.calls import DAY, UP, Board
from tests.door.features.league.league import League
from tests.door.processes import ROOT
from tests.door.store.sample import ANN

SCORING = "self.points += 10 * self.run"
ALWAYS_SCORES = ("rules", SCORING, "self.points += 10")
DRAWING = "canvas = Canvas.blank(self.draw_options.size)"
EXIT = "__import__('sys').exit()"
SORRY = "Sorry, Hop has gone wrong."


@pytest.fixture
def open_board(tmp_path, packages):
    """Unlike `board`, it expects tracebacks in the log."""
    boards = []

    def open_board(settings=""):
        (tmp_path / "data").mkdir(exist_ok=True)
        (tmp_path / "data" / "rampdoor.toml").write_text(settings)
        boards.append(Board(tmp_path / "data"))
        boards[-1].time += 60 * len(boards)
        boards[-1].serial = boards[0].serial
        return boards[-1]

    yield open_board
    for board in boards:
        board.close()


def test_a_package_is_on_the_menu_in_the_daily_the_bulletins_and_setup(
    packages, open_board, rampdoor
):
    packages.install("moon-hop", ALWAYS_SCORES)
    board = open_board()
    caller = board.at_menu()
    assert "[M] Moon Hop" in caller.text
    assert "Game over: Moon Hop" in caller.type("tm\r" + UP * 10 + "\r").text
    assert b"Moon Hop - Today's daily" in board.bulletin()
    assert "Rampcube and Moon Hop, three games" in rampdoor("setup", "synchronet").out
    assert "Checked 1 game: 0 wrong" in rampdoor("verify").out


@pytest.mark.parametrize(
    ("key", "reason"), [("B", "a game may take it"), ("H", "High scores"), ("S", "sound")]
)
def test_a_feature_cannot_have_a_key_that_a_game_or_another_item_may_have(key, reason):
    items = [item for hooks in app.hooks() for item in hooks.menu]
    check_menu_keys([*items, MenuItem("G", "Mine", None), MenuItem("*", "Also mine", None)])
    with pytest.raises(ValueError, match=f"Mine cannot have the menu key {key}: .*{reason}"):
        check_menu_keys([*items, MenuItem(key, "Mine", None)])


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (("__init__", "SPEC = ", "import no_such_thing\nSPEC = "), "No module named 'no_such"),
        (("__init__", "SPEC = ", "print('Hello'); raise SystemExit(3)\nSPEC = "), "SystemExit: 3"),
        (("__init__", "SPEC = ", "SPEC = 3\n_ = "), "must be a GameSpec"),
        (("__init__", 'name="hop"', 'name="dice"'), "already a game called dice"),
        (("__init__", 'key=""', 'key="D"'), 'key D is already in use; list it as "hop:1"'),
        (("__init__", 'key=""', 'key="T"'), "key T is already in use"),
        (("__init__", 'key=""', 'key="", art={"bonus": 3}'), "already a picture called bonus"),
        (("__init__", 'key=""', 'key="", art=7'), "cannot be loaded"),
        (("__init__", 'title="Hop"', "title=None"), "title must be one line"),
        (("rules", "def play(", "def play(("), "SyntaxError"),
        (("rules", "def play(", "def go("), "its GAME lacks play"),
        (("rules", "RULES_VERSION = 1", ""), "needs a RULES_VERSION"),
        (("ui", ", can_save: bool", ""), "its UI must be made from"),
        (("lessons", "LESSONS =", "LESSONS = ()\n_ ="), "at least one Lesson"),
    ],
)
def test_a_bad_one_is_left_out_and_check_and_the_log_say_why(
    packages, rampdoor, tmp_path, edit, reason
):
    packages.install("hop", edit)
    packages.install("zip")
    result = rampdoor("check", "--json")
    report = json.loads(result.out)
    assert report["games"] == ["dice", "rampcube", "zip"] and result.status == 1
    (problem,) = report["problems"]
    assert "the game hop " in problem and reason in problem
    packages.forget()
    assert rampdoor("setup", "mystic").status == 0
    assert reason in (tmp_path / "data" / "rampdoor.log").read_text()


def test_another_packages_damaged_metadata_costs_no_game(packages):
    packages.install("hop")
    (packages.folder / "other-1.dist-info").mkdir()
    (packages.folder / "other-1.dist-info" / "entry_points.txt").write_text("[group]\nnonsense")
    assert "hop" in GAMES


@pytest.mark.parametrize(
    ("setting", "offered", "problems"),
    [
        ("[]", "dice:D rampcube:R aim:1 zap:A", 0),
        ('["zap", "dice"]', "zap:A dice:D", 0),
        ('["aim"]', "aim:A", 0),
        ('["aim:d", "dice:7"]', "aim:D dice:7", 0),
        ('["dice", "zpa", "aim:D"]', "dice:D", 2),
        ('["gone"]', "dice:D rampcube:R aim:1 zap:A", 2),
    ],
)
def test_the_setting_chooses_the_games_their_order_and_their_keys(
    packages, open_board, setting, offered, problems
):
    packages.install("aim")
    packages.install("zap", ("__init__", 'key=""', 'key="A"'))
    open_board(f"games = {setting}")
    assert " ".join(f"{name}:{spec.key}" for name, spec in GAMES.items()) == offered
    assert len(GAMES.contents.left_out) == problems


@pytest.mark.parametrize(
    ("edit", "score"),
    [
        (("rules", SCORING, "self.points += 10; 1 / (self.guesses - 3)"), 20),
        (("rules", SCORING, f"self.points += 10; self.guesses < 3 or {EXIT}"), 20),
        (("ui", DRAWING, f"{DRAWING}; self.game.guesses < 3 or {EXIT}"), 30),
        (("rules", SCORING, "self.points += 10 if self.guesses < 3 else 0.5"), 20),
        (("ui", DRAWING, f"{DRAWING}; 1 / (self.game.guesses - 3)"), 30),
        (("ui", "return canvas", "return canvas if self.game.guesses < 3 else None"), 30),
        (("ui", "return MOVES.get(key)", "return 'lower' if self.game.guesses < 2 else '?'"), 20),
    ],
)
@pytest.mark.parametrize("keys", ["1\r", "t1\r"], ids=["ordinary", "daily"])
def test_a_crash_ends_the_game_with_its_score_and_not_the_call(
    packages, open_board, rampdoor, caplog, edit, score, keys
):
    packages.install("hop", *([] if edit[0] == "rules" else [ALWAYS_SCORES]), edit)
    board = open_board()
    caller = board.at_menu().type(keys).type(UP).type(UP).type(UP)
    assert SORRY in caller.text and "The game hop crashed" in caplog.text
    assert "High scores" in caller.type("\r").text
    assert [each.score for each in board.scores()] == [score]
    assert "High scores" in board.at_menu().text
    assert rampdoor("check").status == 0


@pytest.mark.parametrize(
    ("edit", "keys"),
    [
        (("rules", "self.seed = seed", "1 / 0"), "1\r"),
        (("ui", "self.game = game", "1 / 0"), "t1\r"),
        (("rules", "self.seed = seed", EXIT), "1\r"),
        (("ui", 'return [("Longest run", self.game.longest_run)]', "return 3"), "1\rqy"),
        (("lessons", "        ),\n", "        ),\n        lambda *_: 1 / 0,\n"), "1?"),
        (("lessons", "        ),\n", f"        ),\n        lambda *_: {EXIT},\n"), "1?"),
        (("ui", "def tally", "def preview(self, _): 1 / 0\n\n    def tally"), f"1\r{UP}qyw"),
    ],
    ids=["start", "UI", "exit", "tally", "lesson", "exit in a lesson", "replay"],
)
def test_a_crash_anywhere_else_leads_back_to_the_menu(packages, open_board, edit, keys):
    packages.install("hop", ALWAYS_SCORES, edit)
    board = open_board()
    server._load_everything(board.data)
    caller = board.at_menu().type(keys).wait(5000)
    assert SORRY in caller.text
    assert "High scores" in caller.type("\r").text


def test_a_crash_in_its_lesson_does_not_end_the_game(packages, open_board):
    packages.install("hop", ("lessons", "        ),\n", "        ),\n        lambda *_: 1 / 0,\n"))
    caller = open_board().at_menu().type(f"1\r{UP}?")
    assert SORRY in caller.text and "Guess 2 of 10" in caller.type("\r").text


def test_a_watcher_outlives_a_picture_that_crashes_for_them(packages, open_board):
    packages.install("hop", ("ui", DRAWING, f"{DRAWING}; assert not self.remark"))
    board = open_board()
    player, watcher = board.at_menu("Player").type("1\r").wait(1500), board.at_menu().wait(1500)
    watcher.type("w").type("w")
    for _ in range(4):
        player.wait(600), watcher.wait(600)
    assert SORRY in watcher.text and "Guess 2 of 10" in player.type(UP).text


def test_records_that_crash_newer_rules_cost_no_daily_and_no_command(
    packages, open_board, rampdoor
):
    packages.install("hop", ALWAYS_SCORES)
    open_board().at_menu("First").type("t1\r" + UP * 10)
    rules = packages.folder / "rampdoor_hop" / "rules.py"
    rules.write_text(rules.read_text().replace("before = ", "assert move == LOWER; before = "))
    packages.forget()
    assert "Game over: Hop" in open_board().at_menu().type("t1\r" + "d" * 10 + "\r").text
    assert "its rules crashed: AssertionError" in rampdoor("verify").out
    assert "its rules crashed" in rampdoor("replay", 1).refusal


def test_removing_it_keeps_its_scores_and_its_points_in_the_standing(
    packages, open_board, rampdoor
):
    def standing(board):
        with board.data.store.transaction(write=False) as db:
            return read_standing(db, "2026-03", 5)

    packages.install("hop", ALWAYS_SCORES)
    board = open_board()
    board.at_menu().type("t1\r" + UP * 10).hang_up()
    board.at_menu("Other").type("1\r" + UP).hang_up()
    before = standing(board)
    assert "0 wrong, 0 not" in (open_board('games = ["dice"]') and rampdoor("verify").out)
    packages.remove("hop")
    board = open_board()
    board.time += 40 * DAY
    assert standing(board) == before
    for key in "tfhynw":
        assert "Hop" not in board.at_menu("Other").type(key).text
    assert "hop is not installed" in rampdoor("replay", 1).refusal
    packages.folder.joinpath("sources").rename(packages.folder / "old")
    packages.install("hop", ALWAYS_SCORES)
    assert [each.score for each in board.scores()] == [100]
    assert "Your game of Hop is waiting" in board.at_menu("Other").text


def test_a_door_looks_for_no_package_before_its_title(packages, rampdoor, monkeypatch):
    packages.install("hop")
    monkeypatch.setattr("door.console.folder.time", time.time)  # Or the door would turn the day.
    rampdoor("setup", "mystic")
    script = """if True:
        import os, sys
        from door.cli.main import main
        from door.session.session import Session
        from dropfiles import SAMPLE
        def frame(session):
            print(*session.screen.describe(), "games.plug_ins" in sys.modules, flush=True)
            os._exit(0)
        Session.frame = lambda session: frame(session) if session.screen else b""
        main(["door", str(SAMPLE), "--io", "stdio", *sys.argv[1:]])
    """

    def first_screen(*more):
        environment = os.environ | {"PYTHONPATH": f"{ROOT}{os.pathsep}{packages.folder}"}
        command = [sys.executable, "-c", script, *more]
        with subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as door:
            return door.stdout.read().decode().strip()

    title = first_screen()
    assert "three games" in title and "Hop" in title and title.endswith("False")
    assert "Is the next card higher or lower?" in first_screen("--game", "hop")


@pytest.fixture
def league(serve, rampdoor, tmp_path, monkeypatch, packages):
    league = League(serve, rampdoor, tmp_path, monkeypatch)
    yield league
    league.close()


def test_a_league_deals_what_its_hub_can_and_the_rest_is_local(packages, league):
    for letter in "abcefgjk":
        packages.install(f"hop{letter}", ALWAYS_SCORES)
    member = league.member("ABC")
    states = [member.do(deal_state, game, member.today) for game in GAMES]
    assert states == [DealState.LEAGUES] * 8 + [DealState.NOT_DEALT] * 2
    for game in ("hopa", "hopk"):
        snapshot = member.begin(ANN, game)
        recorder = Recorder(GAMES[game], member.deal(game).seed, DAILY_START)
        recorder.play("lower"), recorder.play("q")
        member.end(ANN, snapshot, recorder)
    member.must("sync")
    assert [table.game for table in member.report.tables if table.places] == ["hopa"]
    assert member.sql("SELECT count(*) FROM league_outbox WHERE refusal IS NOT NULL") == [(0,)]

    # The hub's last report stands, with a game that this board lacks.
    packages.remove("hopa")
    board = Board(member.folder)
    board.time = league.now
    caller = board.at_menu().type("l")
    for _ in range(6):
        assert "Hopa" not in caller.type("\t").text
    board.close()
    member.must("status"), member.must("scores")


def test_a_recording_ends_though_the_last_picture_never_keeps_still(
    packages, open_board, rampdoor, tmp_path
):
    restless = "def next_frame(self, now): return 100\n\n    def tally"
    packages.install("hop", ALWAYS_SCORES, ("ui", "def tally", restless))
    open_board().at_menu().type("1\r" + UP * 10)
    assert rampdoor("replay", 1, "--cast", "hop.cast").status == 0
    seconds, *_ = json.loads((tmp_path / "hop.cast").read_text().splitlines()[-1])
    assert 14 < seconds < 30


def test_a_pause_hides_a_real_time_game_that_has_no_picture_for_it(packages, open_board):
    clock = "running = property(lambda self: not self.over)\n\n    def play("
    real_time = ("__init__", "narrow=True", "narrow=True, real_time=True")
    packages.install("hop", real_time, ("rules", "def play(", clock))
    caller = open_board().at_menu().type("1\r")
    assert "Guess 1 of 10" in caller.text
    assert "Guess 1 of 10" not in caller.type("p").text and "Hop" in caller.lines[0]


def test_a_game_whose_rules_crash_is_not_called_wrong(packages, rampdoor, sample, monkeypatch):
    packages.install("hop", ALWAYS_SCORES)
    recorder = Recorder(GAMES["hop"], "seed", {})
    recorder.play("higher")
    sample.keep(ANN, recorder)
    monkeypatch.setattr(GAMES["hop"].rules, "play", lambda *_: 1 / 0)
    result = rampdoor("verify")
    assert result.status == 0 and "not replayable: its rules crashed" in result.out


def test_a_crash_in_sharing_costs_only_the_button(packages, open_board):
    packages.install("hop", ("ui", "self.game = game", "self.game = game; self.squares = []"))
    assert "Game over" in open_board().at_menu(own_page=True).type("t1\rqy").text
