"""A game that the door has never heard of goes through every screen, command and bulletin."""

import json
import re

import pytest

from ansi_art.colours import YELLOW
from door.cli.main import main
from door.lines import server
from door.session.clicks import key_at
from games import catalogue
from games.catalogue import DICE, GAMES, RAMPCUBE
from games.record import Playback, Record, Recorder
from tests.door.calls import DAY, DOWN, RIGHT, UP, Board, click_at
from tests.door.processes import ROOT
from tests.door.setups import post_score
from tests.summit import SUMMIT

SEED = "firm 11"  # No slip comes in the first three steps of any climb.
WHOLE_GAME = (UP * 3 + "r") * 3
FOURTH = SUMMIT._replace(name="fourth", title="The Fourth Climb", key="U", designer="D" * 30)


@pytest.fixture
def offer(board, monkeypatch):
    """Makes a board on which these are the only games."""
    monkeypatch.setattr("games.plug_ins._entry_points", list)  # Or our own two would come back.
    before, boards = dict(GAMES.registered), []

    def offer(*specs):
        GAMES.registered.clear()
        for spec in specs:
            catalogue.register(spec)
        boards.append(Board(board.data.path))
        return boards[-1]

    yield offer
    for made in boards:
        made.close()
    GAMES.registered = before
    GAMES.forget()


@pytest.fixture
def three(offer):
    return offer(DICE, RAMPCUBE, SUMMIT)


def climbing(board, name="Tester", **more):
    return board.at_menu(name, seed=SEED, **more).type("m\r")


def test_nothing_outside_the_games_package_names_a_game():
    files = [path for package in ("door", "ansi_art") for path in (ROOT / package).rglob("*.*")]
    texts = {f: f.name + (f.read_text("utf-8") if f.suffix == ".py" else "") for f in files}
    assert [f for f, text in texts.items() if re.search(r"(?i)\bdice|cube", text)] == []


def test_it_is_played_by_its_own_regions_and_its_line_of_keys(three):
    caller = three.at_menu(seed=SEED).type("ou\r").click("Summit  ").click("Enter play")
    for _ in range(3):
        caller.type(click_at(39, 9) * 3).click("R rest")
    assert "Score 90" in caller.click("Enter go on").click("Enter keeps").text


def test_it_is_opened_played_ranked_and_watched(three):
    caller = three.at_menu(seed=SEED)
    assert "S U M M I T" in caller.type("m").text
    assert "Summit: Climb and rest" in caller.type("?").text
    assert "Score 20" in caller.type("\r\r" + UP * 2).text
    assert "Summit - All time" in caller.type("c").text
    assert "Your initials" in caller.type("\r" + WHOLE_GAME[2 * len(UP) :] + "\r").text
    assert "Game over: Summit" in caller.type("abc\r").text and "coach" not in caller.text
    assert re.search(r"1\. Tester ·+ ABC +90 +3 ", caller.text)
    assert "The replay is over: 90 points" in caller.type("w").wait(30_000).text
    assert re.search(r"Highest climb +3", caller.type("\r\ry" + RIGHT).text)
    for suffix in ("ans", "txt", "html"):
        assert b"Summit - All time" in three.bulletin(suffix) and b"ABC" in three.bulletin(suffix)


def test_a_move_that_is_a_word_is_resumed(three):
    climbing(three).type(UP * 2).hang_up()
    caller = three.at_menu()
    assert "Your game of Summit is waiting, in climb 1 with 20 points." in caller.text
    assert "height 3" in caller.type("\r" + UP).text


def test_it_is_saved_and_loaded(three):
    assert "Game saved." in climbing(three).type(UP + "rs").text
    caller = three.at_menu().type("ny\r\rm\r")
    assert "a saved game, at climb 2 with 10 points" in caller.text
    assert "Climb 2 of 3. Score 10." in caller.type("l").text


def test_it_is_practised_with_hints_and_played_daily_without(three):
    caller = three.at_menu()
    assert "press R for Rampcube or M for Summit." in caller.type("p").text
    assert "Best: climb." in caller.type("m\rh").text
    assert "SUMMIT  Daily" in caller.type("qy\rtm\rh").text and "Best:" not in caller.text
    assert "Summit: you have" in caller.type("rrr\r\r").text


def test_it_is_played_as_plain_lines_and_with_no_menu(three):
    caller = three.call(game="summit", ansi=False, seed=SEED).type("\r")
    for key in "uuur" * 3 + "\r\r":
        caller.type(key)
    assert b"You are at height 3." in caller.received and b"\x1b" not in caller.received
    assert b"Game over. Score 90." in caller.received


def test_every_command_knows_it_and_survives_its_removal(three, offer, capsys, tmp_path):
    def run(*words):
        assert main([*words, "--data", str(three.data.path)]) == 0
        return capsys.readouterr().out

    climbing(three).type(WHOLE_GAME)
    climbing(three, "Other").hang_up()
    (row,) = json.loads(run("scores", "--json"))
    assert (row["game"], row["score"], row["height"]) == ("summit", 90, 3)
    assert "Height" in run("scores") and "Summit" in run("scores", "--all")
    assert "Checked 2 games: 0 wrong" in run("verify")
    assert "Wrote" in run("replay", "1", "--cast", str(tmp_path / "game.cast"))
    assert "Dice Rollers, Rampcube and Summit, three games" in run("setup", "synchronet")
    server._load_everything(three.data)

    without = offer(DICE, RAMPCUBE)
    assert run("scores", "--json", "--all") == "[]\n"
    assert "0 wrong, 2 not replayable" in run("verify")
    assert "Backed up" in run("backup", str(tmp_path / "copy.db"))
    assert "High scores" in without.at_menu("Other").text


def test_its_old_rules_play_beside_its_new_ones(three):
    scores = {}
    for version in (1, 2):
        recorder = Recorder(SUMMIT, "versions", {}, rules=version)
        while not recorder.game.over:
            recorder.play("up" if recorder.game.height < 4 else "rest")
        replayed = Playback(Record.from_text(recorder.record().to_text())).finish()
        assert (replayed.rules, replayed.game.score) == (version, recorder.game.score)
        scores[version] = recorder.game.score
    assert scores[1] != scores[2]


@pytest.mark.parametrize(
    "specs",
    [[SUMMIT], [RAMPCUBE], [DICE, RAMPCUBE, SUMMIT], [DICE, RAMPCUBE, SUMMIT, FOURTH]],
    ids=len,
)
def test_the_screens_have_room_for_one_to_four_games(offer, specs):
    board = offer(*specs)
    for spec in specs:
        post_score(board, f"Star of {spec.key}", spec.name, 70)
    board.time += DAY
    caller = board.call()
    title, menu = caller.text, caller.type("\r").text
    scores, daily = caller.type("h").text, caller.type("\rt").text
    record = caller.type("\ry").text + caller.type(RIGHT).text
    for spec in specs:
        assert spec.title in title and spec.title in record
        assert f"[{spec.key}] {spec.title}" in menu and spec.pitch in menu
        assert f"{spec.title} - All time" in scores and f"1. Star of {spec.key}" in scores
        for words in (f"{spec.title}: one attempt", f"{spec.title}: nobody played"):
            assert words in daily
    assert daily.count("Today's daily, 2026-03-15") == len(specs) and "Streaks" in daily
    assert "High scores" in menu and "Options" in menu
    assert ("Practice" in menu) == any(spec.practice for spec in specs)
    assert f"1. Star of {specs[-1].key}" in next(
        line for line in caller.type("\rh" + DOWN * (len(specs) - 1)).lines if "»" in line
    )


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"key": "H"}, "key H is already in use"),
        ({"key": "D"}, "key D is already in use"),
        ({"key": "m"}, "capital letter"),
        ({"name": "Summit!"}, "lower case"),
        ({"name": "dice"}, "already a game called dice"),
        ({"name": "news"}, "already a picture called news"),
        ({"art": {"title": 3}}, "already a picture called title"),
        ({"reach_key": "score"}, "already has a meaning"),
        ({"colour": YELLOW}, "bright"),
        ({"reach_name": "Greatest height"}, "reach_name has room for only 8"),
    ],
)
def test_an_entry_that_would_break_the_door_is_refused(offer, change, reason):
    with pytest.raises(ValueError, match=reason):
        offer(DICE, SUMMIT._replace(**change))


TITLES = (
    "Star Hop,The Fourth Climb,Snake,Minefield,Lunar Lander,Word Ladder,Blackjack,Kings and Queens"
)


def many(count):
    titles = [*TITLES.split(","), *(f"Number {letter} of them" for letter in "ABCDEFGHIJKLMN")]
    others = (
        SUMMIT._replace(name=f"game{index}", title=title, key="", narrow=True)
        for index, title in enumerate(titles[: count - 2])
    )
    return DICE, RAMPCUBE, *others


def seen(caller, keys=()):
    """All that is shown while these keys are pressed in turn."""
    pages = [caller.session.screen.draw().lines()]
    pages += (caller.type(key).session.screen.draw().lines() for key in keys)
    assert not any(lines[-1] for lines in pages)
    return " ".join(" ".join(line for lines in pages for line in lines).split())


def sized(board, columns):
    caller = board.call()
    caller.driver.resize(columns, 24)
    return caller.wait(100).type("\r")


@pytest.mark.parametrize("columns", [80, 40])
@pytest.mark.parametrize("count", [3, 4, 5, 8, 12, 16])
def test_every_game_is_on_the_menu_and_can_be_clicked(offer, count, columns):
    caller = sized(offer(*many(count)), columns)
    menu = caller.session.screen
    text, regions = seen(caller), menu.click_regions()
    assert "Options" in text and "Streak: 0 days" in text and "Q leave" in text
    for spec in GAMES.values():
        (y, line), *_ = [each for each in enumerate(menu.draw().lines()) if spec.title in each[1]]
        assert key_at(regions, line.index(spec.title), y) == spec.key.lower()
    assert f"{spec.pitch}." in seen(caller, spec.key)


@pytest.mark.parametrize("columns", [80, 40])
def test_every_screen_holds_a_dozen_games(offer, columns):
    board = offer(*many(12))
    for spec in GAMES.values():
        post_score(board, f"Star of {spec.key}", spec.name, 70)
    board.time += 31 * DAY
    caller = sized(board, columns)
    scores = seen(caller.type("h"), [RIGHT] * 11)
    daily = seen(caller.type("\rt"), "nn")
    hall = seen(caller.type("\rf"), [DOWN] * 11)
    record = seen(caller.type("\ry"), [RIGHT] * 11)
    lessons = seen(caller.type("\r?"), "n" * 11)
    practice = seen(caller.type("qp"), "n" * 11)
    top = (board.data.path / "bulletins" / "top.txt").read_text()
    assert "Daily standing" in hall and len(top.splitlines()) <= 22
    for spec in GAMES.values():
        assert f"{spec.title} - All time" in scores and f"1. Star of {spec.key}" in scores
        assert f"{spec.title}: one attempt" in daily
        # A narrow page scrolls only to tables that have rows.
        assert f"{spec.title} - Today's" in daily or columns == 40
        assert (
            f"Star of {spec.key}" in hall and spec.title in record and f"{spec.title}:" in lessons
        )
        assert f"N for {spec.title}" in practice
        assert re.search(f"{spec.title} +Star of {spec.key}", top)
        assert f"{spec.title} - All time".encode() in board.bulletin()
    assert "The daily challenge" in seen(caller.type("qt"), spec.key)


def test_games_beyond_the_last_key_are_left_out(offer):
    offer(*many(24))
    assert len(GAMES) == 23 and "every key on the menu is in use" in GAMES.contents.left_out[0]


def test_a_door_whose_games_have_no_practice_does_not_offer_it(offer):
    caller = offer(SUMMIT._replace(practice=False)).at_menu()
    assert "Practice" not in caller.text and "High scores" in caller.type("p").text
