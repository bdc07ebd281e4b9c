"""What the canvas shows."""

import unicodedata

from tests.door.lines.browser.pixels import assert_canvas_matches
from tests.door.lines.browser.tab import DESKTOP

_PRINTABLE = bytes([*range(0x21, 0x7F), *range(0x80, 0xFF)]).decode("cp437")
_BOXES = [glyph for glyph in _PRINTABLE if "\u2500" <= glyph <= "\u257f"]
_LETTERS = [glyph for glyph in _PRINTABLE if not "\u2500" <= glyph <= "\u25a0"]

# This counts the separate lines that reach each side of the cell, and notes where they reach it.
_BOX_EDGES = """async ([glyphs, width, height]) => {
  const { Shapes } = await import("./static/glyphs.js");
  return glyphs.map((glyph) => {
    const context = new OffscreenCanvas(width, height).getContext("2d");
    new Shapes(context, width, height).draw(glyph, 0, 0, "#fff", "#000");
    const edge = (...box) =>
      context.getImageData(...box).data.filter((_, i) => i % 4 === 0).map(Boolean).join("");
    return { UP: edge(0, 0, width, 1), DOWN: edge(0, height - 1, width, 1),
             LEFT: edge(0, 0, 1, height), RIGHT: edge(width - 1, 0, 1, height) };
  });
}"""
# With clipping switched off, any firm ink outside the cell is ink that would have been cut off.
_LETTERS_THAT_SPILL = """async ([glyphs, width, height, family]) => {
  const { Letters } = await import("./static/glyphs.js");
  const context = new OffscreenCanvas(3 * width, 3 * height).getContext("2d");
  context.clip = () => {};
  const letters = new Letters(context, width, height, family);
  const inked = () =>
    context.getImageData(0, 0, 3 * width, 3 * height).data.some((v, i) => i % 4 === 3 && v > 127);
  return glyphs.filter((glyph) => {
    context.clearRect(0, 0, 3 * width, 3 * height);
    letters.draw(glyph, width, height, "#fff");
    const drawn = inked();
    context.clearRect(width, height, width, height);
    return !drawn || inked();
  });
}"""


def _lines_by_side(glyph):
    """Unicode's name for a box glyph says how many lines leave by each side."""
    name = (
        unicodedata.name(glyph).replace("VERTICAL", "UP DOWN").replace("HORIZONTAL", "LEFT RIGHT")
    )
    parts = name.split(" AND ") if "SINGLE" in name else [name]
    lines = {side: 2 if "DOUBLE" in part else 1 for part in parts for side in part.split()}
    return {side: lines.get(side, 0) for side in ("UP", "DOWN", "LEFT", "RIGHT")}


def test_the_canvas_matches_the_screen_to_the_pixel_at_any_size_and_ratio(board, new_tab):
    odd = {"viewport": {"width": 803, "height": 517}, "device_scale_factor": 1.25}
    tab = new_tab(odd).at_title(board)
    assert_canvas_matches(tab)
    tab.page.set_viewport_size({"width": 611, "height": 702})
    tab.press("Enter").sees("Handle").press("Enter").sees("High scores")
    tab.press("r").sees("how to play").press("Enter").sees("Target 550").press("p")
    tab.sees("Paused")
    assert_canvas_matches(tab)
    box = tab.page.locator("canvas").bounding_box()
    assert box["x"] >= 0 and 0.85 * 611 < box["width"] <= 611


def test_box_lines_meet_their_neighbours_and_no_letter_is_clipped(board, new_tab):
    page = new_tab(DESKTOP).visit(board).page
    for size in (9, 17), (14, 33):
        edges = dict(zip(_BOXES, page.evaluate(_BOX_EDGES, [_BOXES, *size]), strict=True))
        for glyph in _BOXES:
            for side, lines in _lines_by_side(glyph).items():
                edge, straight = edges[glyph][side], "│║" if side in ("UP", "DOWN") else "─═"
                assert edge.count("01") == lines, (glyph, side, size)
                assert not lines or edge == edges[straight[lines - 1]][side], (glyph, side, size)
        for family in "monospace", "serif":
            assert page.evaluate(_LETTERS_THAT_SPILL, [_LETTERS, *size, family]) == []
