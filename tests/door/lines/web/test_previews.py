"""What a link shows in a message, and what a home screen shows."""

import json
import re
import struct
from datetime import date
from importlib.resources import files
from urllib.parse import urljoin

from tests.door.lines.web.test_calls import ANN, play_dice, store  # noqa: F401


def _said(page, name):
    return re.search(f'property="og:{name}" content="(.*)"', page.text)[1]


def test_a_link_to_a_daily_tells_only_a_score_that_the_store_has(site, store):  # noqa: F811
    recorder = play_dice("the seed")
    daily = store.keep(ANN._replace(name='"Ann"'), recorder, date.today().isoformat(), daily=True)
    ordinary = store.keep(ANN._replace(name='"Ann"'), play_dice("another"))
    site = site(web_url="https://bbs.example.org/door/")
    page = site.get(f"/?daily=dice&result={daily}")
    title = f"&quot;Ann&quot;: {recorder.game.score} points at the Dice Rollers daily"
    assert _said(page, "title") == title and "the seed" not in page.text
    assert _said(page, "image") == "https://bbs.example.org/door/static/icon-512.png"
    for result in ordinary, 99, "9" * 30, "x", "%D9%A1", "":
        page = site.get(f"/?daily=dice&result={result}&score=9999")
        assert _said(page, "title") == "Today&#x27;s Dice Rollers daily"
    assert "Ann" not in site.get(f"/?daily=rampcube&result={daily}").text
    assert _said(site.get("/?daily=none"), "title") == "Rampdoor"
    store.sql("UPDATE players SET banned = 1")
    assert "Ann" not in site.get(f"/?daily=dice&result={daily}").text


def test_the_manifest_names_the_board_and_holds_under_any_path(site):
    site = site(board_name='The "Attic"')
    manifest = json.loads(site.get("/static/manifest.webmanifest").text)
    address = "https://bbs.example.org/door/static/manifest.webmanifest"
    assert manifest["name"] == 'The "Attic"'
    assert urljoin(address, manifest["start_url"]) == "https://bbs.example.org/door/"
    for icon in manifest["icons"]:
        assert site.get(f"/static/{icon['src']}").headers["Content-Type"] == "image/png"
        png = (files("door.lines.web") / "static" / icon["src"]).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]
