from tests.door.setups import post_score


def test_being_passed_at_a_game_that_has_been_removed_is_not_news(board):
    post_score(board, "Tester", "dice", 500)
    post_score(board, "Rival", "dice", 600)
    for table in ("games", "bests"):
        board.sql(f"UPDATE {table} SET game = 'removed'")
    text = board.at_menu().text
    assert "Your record" in text and "passed you" not in text
