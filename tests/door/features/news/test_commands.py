import pytest

from door.features.news import announcements
from tests.door.calls import Emulator
from tests.door.store.sample import ANN

WORDS = "Café night — prize €20. Привет!"
NEAREST = "Café night - prize EUR20. Privet!"


def bulletin(sample, name="news.txt"):
    return (sample.folder / "bulletins" / name).read_text("cp437")


def test_the_sysop_is_shown_each_other_spelling(rampdoor, sample):
    assert rampdoor("announce", WORDS).err.rstrip().endswith(f"show: {NEAREST}")
    assert NEAREST in bulletin(sample, "news.ans") and WORDS in rampdoor("announce", "--list").out
    assert rampdoor("announce", "Try @HANGUP@").err.rstrip().endswith("show: Try _HANGUP@")
    assert not rampdoor("announce", "Café: sysop@example.org - 100% fun").err


def test_one_is_listed_changed_and_withdrawn(rampdoor, sample):
    assert rampdoor("announce", "--list").out == ""
    rampdoor("announce", "First"), rampdoor("announce", "Secnod")
    assert rampdoor("announce", "--change", "2", "Second", "--yes").status == 0
    assert "nothing was changed" in rampdoor("announce", "--withdraw", "1").err
    assert [row.split()[::2] for row in rampdoor("announce", "--list").rows] == [
        ["1", "First"],
        ["2", "Second"],
    ]
    assert rampdoor("announce", "--withdraw", "1", "--yes").status == 0
    assert "First" not in bulletin(sample) and "Second" in bulletin(sample)
    assert "no announcement 1" in rampdoor("announce", "--withdraw", "1", "--yes").refusal


def test_a_withdrawn_one_leaves_room_and_its_id_is_not_used_again(sample):
    for number in range(announcements.KEPT):
        sample.do(announcements.add, f"Notice {number}", 1)
    sample.do(announcements.withdraw, announcements.KEPT), sample.do(announcements.add, "New", 2)
    assert [each.id for each in sample.do(announcements.kept)] == [*range(1, 20), 21]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["Caf\udce9"], "character set"),
        (["😀" * 100], "in Latin letters"),
        (["--change", "1", "--list"], "the new text"),
    ],
)
def test_a_refusal_names_its_cause(rampdoor, words, reason):
    assert reason in rampdoor("announce", *words).refusal


def test_the_sysop_is_shown_the_spelling_of_names_too(rampdoor, sample):
    sample.finish(ANN, 100)
    assert "show: Anna" in rampdoor("rename", "Ann", "Анна").err
    assert "show: Vesna" in rampdoor("season", "Весна").err
    (sample.folder / "rampdoor.toml").write_text('board_name = "Маяк"', "utf-8")
    assert "show: Mayak" in rampdoor("check").out


@pytest.mark.parametrize("ansi", [True, False])
def test_the_news_is_whole_on_a_unicode_terminal(board, ansi):
    caller = board.at_menu(ansi=ansi, likely_encoding="utf-8", emulator=Emulator("utf-8"))
    with board.data.store.transaction(write=True) as db:
        announcements.add(db, WORDS, board.time)
    assert WORDS in caller.type("n").text
