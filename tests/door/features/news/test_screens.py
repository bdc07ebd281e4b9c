import pytest

from door.features.news import announcements
from tests.door.calls import DAY, LEFT, RIGHT
from tests.measure.players import play_dice


def announce(board, text):
    with board.data.store.transaction(write=True) as db:
        announcements.add(db, text, board.time)


def test_a_cleared_board_is_in_the_news_on_screen_and_in_plain_text(board):
    assert "All is quiet" in board.at_menu().type("n").text
    seed = next(s for s in map(str, range(99)) if play_dice(s, best=True).game.reach == 1)
    board.playing("dice", "[Ann]", seed=seed).play_record(play_dice(seed, best=True).record())
    for ansi in (True, False):
        caller = board.at_menu(ansi=ansi).type("n" if ansi else "n\r")
        assert b"[Ann] clears the board!" in caller.received or "[Ann] clears" in caller.text
        assert "[Ann] sets a new Dice Rollers record!" in caller.text
    assert "High scores" in board.at_menu().type("n\r").text


def test_every_event_is_on_some_page(board):
    caller = board.at_menu()
    for number in range(12):
        announce(board, f"Notice {number}.")
    assert "Notice 11." in caller.type("n").text and "Page 1 of 3" in caller.text
    text = caller.text + caller.type(RIGHT).text + caller.type("n").text
    assert [text.count(f"Notice {number}.") for number in range(12)] == [1] * 12
    assert "Page 2 of 3" in caller.type(LEFT).text


def test_each_player_sees_each_announcement_once_after_the_title(board):
    announce(board, "First [thing]"), announce(board, "Second")
    for name in ("Ann", "Bob"):
        caller = board.at_menu(name)
        assert "First [thing]" in caller.text and "Second" in caller.type("\r").text
        assert "High scores" in caller.type("\r").text
    announce(board, "Third")
    assert "Third" in board.at_menu("Ann").text
    assert "High scores" in board.at_menu("Ann").text


def test_a_guest_sees_an_announcement_for_three_days_and_a_player_for_longer(board):
    announce(board, "Hello")
    assert "Hello" in board.at_menu(None).text
    board.time += 4 * DAY
    assert "Hello" not in board.at_menu(None).text and "Hello" in board.at_menu().text


def test_with_no_menu_it_comes_before_the_game(board):
    announce(board, "Hello")
    caller = board.call(game="dice")
    assert "Hello" in caller.text and "Round 1 of 5" in caller.type("\r\r").text


def test_the_longest_announcement_is_shown_whole(board):
    words = ["x" * 39] * 7
    announce(board, announcements.cleaned(" ".join(words)))
    caller = board.at_menu()
    assert caller.text.count(words[0]) == 7 and "From the sysop" in caller.text
    assert caller.type("\rn").text.count(words[0]) == 7


def test_a_fault_in_the_announcements_does_not_stop_a_call(board, monkeypatch, caplog):
    monkeypatch.setattr(announcements, "unseen", lambda *arguments: 1 / 0)
    assert "Round 1 of 5" in board.playing("dice").text
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


@pytest.mark.parametrize(("text", "reason"), [(" \x1b ", "empty"), ("x" * 281, "this has 281")])
def test_announce_refuses_what_it_cannot_show(rampdoor, text, reason):
    assert reason in rampdoor("announce", text).refusal


def test_announce_writes_the_news_and_keeps_only_the_latest(rampdoor, sample):
    for number in range(announcements.KEPT + 1):
        assert rampdoor("announce", f"Notice\n{number}.").status == 0
    bulletin = (sample.folder / "bulletins" / "news.txt").read_text()
    assert "Notice 1." in bulletin and "Notice 0." not in bulletin
