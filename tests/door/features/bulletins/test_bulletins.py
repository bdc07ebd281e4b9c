import os
import re
import sqlite3

import pytest

from ansi_art.canvas import WIDTH
from door.board.errors import RampdoorError
from door.board.log import quietly
from door.board.settings import BULLETIN_SECTIONS
from door.features.bulletins import layout
from door.features.bulletins import publish as publishing
from door.features.bulletins.publish import publish_patiently
from door.features.news import announcements
from door.features.scores.sections import SECTIONS
from door.store import games
from door.store.data_folder import file_stamp
from door.store.database import StoreBusy
from tests.ansi_art.host_codes import codes_in
from tests.door.board.test_names import HOSTILE
from tests.door.store.sample import ANN, BOB, TODAY, YESTERDAY, SampleStore, member, noon

SUFFIXES = ("ans", "txt")  # test_scores_page.py has the web page.
EXPECTED = """\
                       Rampdoor high scores at Test Board

=== Dice Rollers - All time                     Points  Cleared        Date ===
     1. Ann ..............................         400        3  2026-02-01
     2. Bob ..............................         250        1  2026-03-14

=== Rampcube - All time                         Points    Level        Date ===
     1. Bob .............................. BOB    9000        7  2026-03-14

=== Dice Rollers - This month, 2026-03          Points  Cleared        Date ===
     1. Bob ..............................         250        1  2026-03-14
     2. Ann ..............................         200        0  2026-03-14

=== Rampcube - This month, 2026-03              Points    Level        Date ===
     1. Bob .............................. BOB    9000        7  2026-03-14

=== Dice Rollers - Today's daily, 2026-03-14    Points  Cleared        Date ===
     1. Ann ..............................         150        0  2026-03-14

=== Dice Rollers - Yesterday's winner, 2026-03-13  Pts  Cleared        Date ===
     1. Bob ..............................         120        0  2026-03-13

=== Daily standing - March 2026                 Points  Dailies        Wins ===
     1. Ann ..................................      17        2           1
     2. Bob ..................................      10        1           1

=== Daily streaks, 2026-03-14                                 Days in a row ===
     1. Ann .......................................................       2
     2. Bob .......................................................       1
"""


def shown(sample, suffix):
    """The lines that a reader sees, without the art."""
    content = sample.bulletin(suffix)
    text = re.sub("\x1b\\[[0-9;]*m", "", content.decode("cp437")).replace("\r\n", "\n")
    lines = text.translate(str.maketrans("░▒▓·", "===.")).rstrip("\n").split("\n")
    return lines[0 if suffix == "txt" else len(sample.data.gallery.picture("bulletin")) :]


def test_both_hold_every_table_under_its_date(sample):
    sample.configure(board_name="Test Board")
    sample.finish(ANN, 400, "2026-02-01", reach=3), sample.finish(ANN, 200)
    sample.finish(BOB, 250, reach=1), sample.finish(BOB, 90)
    sample.finish(BOB, 9000, game="rampcube", reach=7)
    sample.finish(ANN, 110, YESTERDAY, daily=True), sample.finish(BOB, 120, YESTERDAY, daily=True)
    sample.finish(ANN, 150, daily=True)
    sample.publish()
    for suffix in SUFFIXES:
        assert [line.rstrip() for line in shown(sample, suffix)] == EXPECTED.splitlines(), suffix


def test_hostile_names_and_initials_stay_text_and_keep_the_columns(sample):
    sample.configure(bulletin_length=100, board_name="".join(HOSTILE))
    for number, name in enumerate(HOSTILE):
        sample.finish(member(name, str(number)), 777, daily=True)
        sample.finish(member(name, str(number)), 777, game="rampcube")
    for initials in ("@|%", "|CL", "%UN", "\x1b\x1a\xff", "<b>", "漢字漢", "e\u0301\u0301"):
        sample.sql("UPDATE games SET initials = ?", initials)
        publishing.publish(sample.data, noon(TODAY), always=True)
        for suffix in SUFFIXES:
            assert not codes_in(sample.bulletin(suffix))
            assert not set(sample.bulletin(suffix)) & set(b"\x00\x01\x18\x1a\x7f\xff")
            lines = shown(sample, suffix)
            assert all(line.isprintable() and len(line) <= WIDTH for line in lines)
            places = [line for line in lines if " 777 " in line]
            assert [line[46:75] for line in places] == [f"{777:>8}{0:>9}  {TODAY}"] * (
                3 * len(HOSTILE)
            )
            assert {len(line) for line in lines[-len(HOSTILE) :]} == {75}
        assert sample.bulletin("txt").isascii()


def test_the_web_page_spells_a_name_that_cp437_cannot(sample):
    sample.finish(member("Игрок <i>"), 100)
    sample.publish()
    assert "<bdi>Игрок &lt;i&gt;</bdi>" in sample.bulletin("html").decode()
    assert b"Igrok <i>" in sample.bulletin("ans")


def test_a_telnet_account_cannot_pass_for_a_member(sample):
    sample.finish(sample.account("Ann"), 200)
    sample.publish()
    assert b"~" not in sample.bulletin()
    sample.finish(ANN, 100)
    sample.publish()
    for suffix in SUFFIXES:
        text = "\n".join(shown(sample, suffix))
        assert "1. ~Ann" in text and "2. Ann" in text and "~ marks a telnet account" in text


CHANGES = {
    "a score": lambda sample: sample.finish(BOB, 999),
    "initials": lambda sample: sample.do(games.set_initials, "t1", "XYZ"),
    "the board's name": lambda sample: sample.configure(board_name="New"),
    "the sections": lambda sample: sample.configure(bulletin_sections=("month",)),
    "the length": lambda sample: sample.configure(bulletin_length=1),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_leaves_them_stale_for_whichever_process_comes_next(sample, change):
    sample.finish(ANN, 100, game="rampcube"), sample.finish(BOB, 50, game="rampcube")
    sample.publish()
    before = sample.bulletin()
    assert sample.publish() == []
    CHANGES[change](sample)
    sample.store.close()
    assert len(sample.publish()) == 8 and sample.bulletin() != before


def test_they_are_rewritten_when_the_day_turns_or_one_is_deleted(sample):
    sample.finish(ANN, 100, daily=True)
    sample.publish(YESTERDAY)
    ans, *_ = sample.publish(TODAY)
    ans.unlink()
    sample.publish()
    assert f"Today's daily, {TODAY}".encode() in ans.read_bytes()


def test_they_go_where_the_settings_say_and_through_a_link(sample, tmp_path):
    (sample.folder / "link.txt").symlink_to(tmp_path / "linked.txt")
    elsewhere = tmp_path / "bbs" / "text" / "top.ans"
    sample.configure(bulletin_ans=str(elsewhere), bulletin_txt="link.txt", bulletin_html="")
    sample.configure(bulletin_top="", bulletin_news="", bulletin_digest="")
    assert sample.publish() == [elsewhere, sample.folder / "link.txt"]
    assert elsewhere.is_file() and (tmp_path / "linked.txt").is_file()


def test_another_user_can_reach_and_read_them_whatever_the_umask(tmp_path, strict_umask):
    for file in SampleStore(tmp_path / "new" / "data").publish():
        assert file.stat().st_mode & 0o777 == 0o644
        assert [folder.stat().st_mode & 0o777 for folder in file.parents[:3]] == [0o755] * 3


def test_each_is_swapped_in_whole_under_the_write_lock(sample, monkeypatch):
    sample.publish()
    sample.finish(ANN, 100)
    swapped, replace = [], os.replace

    def watch(draft, path):
        other = sqlite3.connect(sample.store.path, timeout=0)
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            other.execute("BEGIN IMMEDIATE")
        other.close()
        swapped.append((b"Ann" in path.read_bytes(), b"Ann" in draft.read_bytes()))
        replace(draft, path)

    monkeypatch.setattr(os, "replace", watch)
    sample.publish()
    assert swapped == [(False, True)] * 7  # The digest is of yesterday, and so stays.
    assert len(list((sample.folder / "bulletins").iterdir())) == 8


def test_one_that_fails_costs_no_score_and_no_other_and_is_logged_once(sample, caplog):
    obstacle = sample.folder / "bulletins" / "scores.ans"
    obstacle.mkdir(parents=True)
    for score in (100, 200):
        sample.finish(ANN, score)
        quietly(publish_patiently, sample.data, noon(TODAY))
    assert sample.table() == [("Ann", 200)] and b" 200 " in sample.bulletin()
    assert caplog.text.count("scores.ans cannot be written") == 1
    obstacle.rmdir()
    quietly(publish_patiently, sample.data, noon(TODAY))
    assert b"200" in sample.bulletin("ans")


def test_a_crash_in_writing_them_is_only_logged(sample, monkeypatch, caplog):
    monkeypatch.setattr(layout, "scores_lines", None)
    quietly(publish_patiently, sample.data, noon(TODAY))
    assert "publish_patiently crashed" in caplog.text


def test_a_moments_lock_does_not_leave_them_stale(sample, monkeypatch):
    publish = publishing.publish

    def busy_once(*arguments):
        monkeypatch.setattr(publishing, "publish", publish)
        raise StoreBusy

    monkeypatch.setattr(publishing, "publish", busy_once)
    quietly(publish_patiently, sample.data, noon(TODAY))
    assert b"Rampdoor" in sample.bulletin()


@pytest.mark.parametrize("path", ["rampdoor.db", "rampdoor.toml", ".", "rampdoor.db/scores.txt"])
def test_a_bulletin_never_takes_the_place_of_the_store_or_a_folder(sample, path):
    sample.turn_to()
    before = sample.store.path.read_bytes()
    sample.configure(bulletin_txt=path)
    with pytest.raises(RampdoorError, match="cannot be written"):
        sample.publish()
    assert sample.store.path.read_bytes() == before


def other_bulletin(sample, name):
    return (sample.folder / "bulletins" / name).read_bytes()


def test_a_new_board_gets_one_invitation_and_no_headings(sample):
    sample.publish()
    for name in ("scores.txt", "top.txt"):
        assert [line.strip() for line in other_bulletin(sample, name).splitlines() if line] == [
            b"Rampdoor high scores",
            b"Nobody yet. The top place is there for the taking.",
        ]


def test_the_sysop_chooses_the_sections_and_their_order(sample):
    sample.finish(ANN, 100), sample.finish(ANN, 150, daily=True)
    sample.configure(bulletin_sections=("streaks", "all time", "streaks"))
    sample.publish()
    headings = re.findall(rb"=== (.*?)  ", sample.bulletin())
    assert headings == [b"Daily streaks, 2026-03-14", b"Dice Rollers - All time"]


def test_the_settings_offer_every_section():
    assert tuple(SECTIONS) == BULLETIN_SECTIONS


@pytest.mark.parametrize("players", [1, 2, 3, 12])
def test_top_fits_a_logon_screen_and_keeps_every_leader(sample, players):
    everyone = [member(f"Member {number}", str(number)) for number in range(players)]
    for score, player in enumerate([*everyone, sample.account("Leader")], 1):
        for game in ("dice", "rampcube"):
            sample.finish(player, score, game=game)
            sample.finish(player, score, game=game, daily=True)
    sample.publish()
    for name in ("top.ans", "top.txt"):
        content = other_bulletin(sample, name)
        assert content.count(b"\n") <= 22 and content.count(b"~Leader") == 4
        assert b"~ marks a telnet account" in content


def test_scores_that_were_already_called_top_stay_the_scores(sample):
    sample.configure(bulletin_txt="bulletins/top.txt")
    sample.finish(ANN, 100)
    sample.publish()
    assert b"This month" in other_bulletin(sample, "top.txt")


def test_top_and_the_news_hold_no_codes_for_a_host(sample):
    for number, name in enumerate(HOSTILE):
        sample.finish(member(name, str(number)), 100 + number)
    sample.do(announcements.add, "@HANGUP@ |DF %UN \x1b[2J\x01n │CL ＠EOF＠", noon(TODAY) + 999)
    sample.publish()
    assert b"_HANGUP@ _DF _UN [2Jn _CL _EOF@" in other_bulletin(sample, "news.txt")
    for name in ("top.ans", "top.txt", "news.ans", "news.txt"):
        text = re.sub(b"\x1b\\[[0-9;]*m", b"", other_bulletin(sample, name))
        assert not codes_in(other_bulletin(sample, name))
        assert not set(text) & set(b"\x00\x01\x18\x1a\x1b\x7f\xff")
        assert max(map(len, text.splitlines())) <= WIDTH


def test_what_no_host_would_run_is_left_alone(sample):
    text = "sysop@example.org - 100% fun | ask @Ann or @Bob"
    sample.do(announcements.add, text, noon(TODAY))
    sample.publish()
    for name in ("news.ans", "news.txt"):
        assert text.encode() in other_bulletin(sample, name)


def test_equal_streaks_share_a_rank_everywhere(sample, rampdoor):
    sample.finish(ANN, 10, YESTERDAY, daily=True), sample.finish(BOB, 10, YESTERDAY, daily=True)
    for player in (ANN, BOB, member("Cy", "9")):
        sample.finish(player, 10, daily=True)
    sample.publish()
    html = re.sub("<[^>]*>", " ", sample.bulletin("html").decode())
    for text in (sample.bulletin().decode(), html, rampdoor("scores").out):
        ranks = re.findall(r"(\d)\.? +(Ann|Bob|Cy) ", text.partition("Daily streaks")[2])
        assert ranks == [("1", "Ann"), ("1", "Bob"), ("3", "Cy")]


def test_names_that_grow_in_their_nearest_letters_keep_the_columns(sample):
    sample.configure(board_name="Щ" * 40)
    sample.finish(member("Щ" * 30), 777, daily=True)
    sample.publish()
    lines = shown(sample, "txt")
    assert max(map(len, lines)) <= WIDTH and "high scores at ShchShch" in lines[0]
    assert [line[46:54] for line in lines if " 777 " in line] == [f"{777:>8}"]
    assert lines[-1].endswith(" 1") and len(lines[-1]) == 75


def test_a_bulletin_that_has_not_changed_is_left_alone(sample):
    sample.finish(ANN, 100)
    files = {file.name: file for file in sample.publish()}
    before = {name: file_stamp(file) for name, file in files.items()}
    sample.finish(BOB, 50)
    sample.publish()
    assert file_stamp(files["news.txt"]) == before["news.txt"]
    assert file_stamp(files["scores.txt"]) != before["scores.txt"]
