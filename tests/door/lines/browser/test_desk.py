"""The sysop's desk on the page."""

from door.cli.main import main


def test_the_longest_announcement_is_pasted_whole(board, new_tab, host):
    tab, text = new_tab().at_title(board).press("Enter"), "Très bien. " * 25 + "Merci"
    tab.type_into_field("", after="Handle").page.keyboard.type("Gus\nsecret\nsecret\nn")
    tab.sees("High scores")
    assert main(["grant", "Gus", "--data", str(board.data.path)]) == 0
    tab.press("Shift+Digit1").sees("Last backup").press("a").sees("Write a new one")
    tab.press("Enter").sees("Up to 280").page.keyboard.insert_text(text)
    tab.sees("Merci").press("Enter").sees("Announce it?").press("Enter").sees("Announced")
    assert len(text) == 280 and host.sql("SELECT text FROM announcements") == [(text,)]
