from door.store.calendar import GRACE_SECONDS
from tests.door.store.sample import ANN, BOB


def night(league, board):
    result = league.rampdoor("nightly", "--data", board.folder)
    return result, " ".join((board.folder / "bulletins" / "digest.txt").read_text().split())


def test_nightly_syncs_and_the_digest_has_the_league_once_its_day_has_closed(league):
    abc, xyz = league.member("ABC"), league.member("XYZ")
    abc.play(ANN, rounds=2), xyz.play(BOB)
    night(league, xyz)
    league.now += 12 * 3600 + 60
    assert "Bob wins" not in night(league, abc)[1]
    league.now += GRACE_SECONDS
    result, digest = night(league, abc)
    assert result.status == 0 and "[XYZ]Bob wins the league's Dice Rollers daily" in digest
    assert "Boards: XYZ (10) and ABC (7)" in digest and "daily on this board" in digest


def test_a_hub_that_refuses_stops_no_other_chore(league):
    abc = league.member("ABC")
    league.hub.must("expel", "ABC", "-y")
    result, _ = night(league, abc)
    assert "sync failed" in result.refusal and "Backed up" in result.out and "Wrote" in result.out
