import base64
import hashlib

from door.board.names import printable
from door.features.bulletins.publish import publish
from door.features.tables.rows import LEGEND, NOBODY_YET
from door.store import dailies, seasons
from tests.door.board.test_names import HOSTILE
from tests.door.page_reader import Page
from tests.door.store.sample import ANN, BOB, CY, TODAY, YESTERDAY, member, noon

URL = "https://bbs.example.org/door/"
DICE = ["#", "Player", "Points", "Cleared", "Date"]
CUBE = ["#", "Player", "Points", "Level", "Date"]
TAGS = "html head meta title style body main svg path text h1 bdi span table caption thead tbody"


def published(sample):
    sample.publish()
    return Page(sample.bulletin("html"))


def test_it_holds_every_table_under_its_caption_and_headings(sample):
    sample.configure(board_name="Test Board")
    sample.finish(ANN, 400, "2026-02-01", reach=3), sample.finish(BOB, 250, reach=1)
    sample.finish(BOB, 9000, game="rampcube", reach=7)
    sample.finish(ANN, 110, YESTERDAY, daily=True), sample.finish(BOB, 120, YESTERDAY, daily=True)
    sample.finish(ANN, 150, daily=True), sample.finish(ANN, 200)
    page = published(sample)
    bob, cube = ["Bob", "250", "1", TODAY], [CUBE, ["1", "Bob BOB", "9000", "7", TODAY]]
    assert page.texts["title"] == page.texts["h1"] == ["Rampdoor high scores at Test Board"]
    assert list(page.by_caption().items()) == [
        ("Dice Rollers - All time", [DICE, ["1", "Ann", "400", "3", "2026-02-01"], ["2", *bob]]),
        ("Rampcube - All time", cube),
        (
            "Dice Rollers - This month, 2026-03",
            [DICE, ["1", *bob], ["2", "Ann", "200", "0", TODAY]],
        ),
        ("Rampcube - This month, 2026-03", cube),
        (f"Dice Rollers - Today's daily, {TODAY}", [DICE, ["1", "Ann", "150", "0", TODAY]]),
        (
            f"Dice Rollers - Yesterday's winner, {YESTERDAY}",
            [DICE, ["1", "Bob", "120", "0", YESTERDAY]],
        ),
        (
            "Daily standing - March 2026",
            [
                ["#", "Player", "Points", "Dailies", "Wins"],
                ["1", "Ann", "17", "2", "1"],
                ["2", "Bob", "10", "1", "1"],
            ],
        ),
        (
            f"Daily streaks, {TODAY}",
            [["#", "Player", "Days in a row"], ["1", "Ann", "2"], ["2", "Bob", "1"]],
        ),
    ]
    assert page.values("scope").count("col") == sum(len(table[0]) for table in page.tables)
    assert page.values("scope").count("row") == sum(len(table) - 1 for table in page.tables)


def test_it_follows_the_sections_and_the_length(sample):
    sample.finish(ANN, 100, daily=True), sample.finish(ANN, 100), sample.finish(BOB, 50)
    sample.configure(bulletin_sections=("streaks", "all time"), bulletin_length=1)
    page = published(sample)
    assert page.texts["caption"] == [f"Daily streaks, {TODAY}", "Dice Rollers - All time"]
    assert [len(table) for table in page.tables] == [2, 2]


def test_a_new_board_gets_an_invitation_and_no_tables(sample):
    page = published(sample)
    assert (page.tables, page.texts["p"]) == ([], [NOBODY_YET])


def test_whatever_was_typed_stays_text_and_holds_no_code_for_a_host(sample):
    board, season = "</title>{0}" + "".join(HOSTILE), "<i>@|%{0} חורף"
    sample.configure(bulletin_length=100, board_name=board)
    sample.do(seasons.open_new, season, 0)
    (sample.folder / "bulletin.ans").write_bytes(b"<b>@|%&\xdb")
    players = [member(name, str(number)) for number, name in enumerate([*HOSTILE, "{0}"])]
    for player in players:
        sample.finish(player, 777, daily=True), sample.finish(player, 777, game="rampcube")
    for initials in ("@|%", "\x1b\x1a\xff", "<b>", "漢字漢"):
        sample.sql("UPDATE games SET initials = ?", initials)
        publish(sample.data, noon(TODAY), always=True)
        assert not set(sample.bulletin("html")) & set(b"@|%\x00\x01\x18\x1a\x1b\x7f\xff")
        page = Page(sample.bulletin("html"))
        assert {tag for tag, _ in page.elements} == {*TAGS.split(), "tr", "th", "td"}
        typed = {printable(board), season, printable(initials), *(p.name for p in players)}
        assert set(page.texts["bdi"]) == typed
        assert page.texts["title"] == page.texts["h1"]
        assert "".join(page.texts["text"]) == "<b>@|%&"


def test_a_telnet_account_cannot_pass_for_a_member(sample):
    sample.finish(sample.account("Ann"), 200)
    assert published(sample).texts["p"] == []
    sample.finish(ANN, 100)
    page = published(sample)
    assert [row[1] for row in page.tables[0][1:]] == ["~Ann", "Ann"]
    assert page.texts["p"] == [LEGEND]


def test_its_policy_allows_its_own_styles_and_nothing_else(sample):
    page = published(sample)
    digests = [hashlib.sha256(style.encode()).digest() for style in page.texts["style"]]
    hashes = " ".join(f"'sha256-{base64.b64encode(digest).decode()}'" for digest in digests)
    policy = f"default-src 'none'; style-src {hashes}; base-uri 'none'; form-action 'none'"
    assert policy in page.values("content")
    assert page.values("style") == page.values("src") == []


def test_it_links_only_once_the_boards_address_is_set(sample):
    game_id = sample.finish(ANN, 100)
    assert published(sample).values("href") == []
    sample.configure(web_url=URL)
    assert set(published(sample).values("href")) == {URL, f"{URL}replay/{game_id}"}


def test_it_links_to_just_the_dailies_that_a_guest_may_watch(sample):
    sample.configure(web_url=URL)
    todays, yesterdays, other_game = ids = (
        sample.finish(ANN, 100, daily=True),
        sample.finish(ANN, 100, YESTERDAY, daily=True),
        sample.finish(BOB, 100, YESTERDAY, daily=True, game="rampcube"),
    )

    def linked(today=TODAY):
        sample.publish(today)
        links = Page(sample.bulletin("html")).values("href")
        found = [i for i in ids if f"{URL}replay/{i}" in links]
        hidden = [i for i in ids if sample.do(dailies.record_to_watch, None, i, today) is None]
        assert not set(found) & set(hidden)
        return found

    sample.finish(CY, 0, YESTERDAY, daily=True, finished=None, token="suspended")
    assert linked(YESTERDAY) == []
    assert linked() == [yesterdays, other_game]
    assert todays in linked("2026-03-15")
