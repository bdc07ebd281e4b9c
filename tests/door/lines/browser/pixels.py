"""Reads the page's canvas back, to compare it with the screen of another terminal."""

from base64 import b64decode, b64encode

# These are the EGA's own levels of red, green and blue, in ANSI order.
_EGA = [
    *[(0, 0, 0), (170, 0, 0), (0, 170, 0), (170, 85, 0)],
    *[(0, 0, 170), (170, 0, 170), (0, 170, 170), (170, 170, 170)],
    *[(85, 85, 85), (255, 85, 85), (85, 255, 85), (255, 255, 85)],
    *[(85, 85, 255), (255, 85, 255), (85, 255, 255), (255, 255, 255)],
]
_NAMES = ("black", "red", "green", "brown", "blue", "magenta", "cyan", "white")
_SHADES = {"░": 0.25, "▒": 0.5, "▓": 0.75}

# A screenshot is read, so that any stretching of the canvas by the browser would show. Each pixel
# becomes its number in the palette, or 255 if it is a blend.
_READ = """async ([png, palette]) => {
  const canvas = document.querySelector("canvas");
  const { width, height } = canvas, { x, y } = canvas.getBoundingClientRect();
  const copy = new OffscreenCanvas(width, height).getContext("2d");
  const file = new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt())]);
  const image = await createImageBitmap(file);
  copy.drawImage(image, -Math.round(x * devicePixelRatio), -Math.round(y * devicePixelRatio));
  const packed = ([red, green, blue]) => (255 << 24 | blue << 16 | green << 8 | red) >>> 0;
  const numbers = new Map(palette.map((colour, number) => [packed(colour), number]));
  const pixels = new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer);
  const bytes = new Uint8Array(pixels.map((pixel) => numbers.get(pixel) ?? 255));
  const rows = Array.from({ length: height }, (_, row) =>
    btoa(String.fromCharCode.apply(null, bytes.subarray(row * width, (row + 1) * width))));
  return rows.join(" ");
}"""


def assert_canvas_matches(tab):
    png = b64encode(tab.page.screenshot()).decode()
    rows = [b64decode(row) for row in tab.page.evaluate(_READ, [png, _EGA]).split()]
    across, down = tab.state["size"]
    (width, spare_width), (height, spare_height) = (
        divmod(len(rows[0]), across),
        divmod(len(rows), down),
    )
    assert not spare_width and not spare_height
    screen = tab.emulator.screen
    for y in range(down):
        for x in range(across):
            cell = [row[x * width : (x + 1) * width] for row in rows[y * height : (y + 1) * height]]
            char = screen.buffer[y][x]
            assert _shows(cell, char), f"column {x}, row {y}: {char}"


def _shows(cell, char):
    ink = _NAMES.index(char.fg.replace("default", "white")) + 8 * char.bold
    paper = _NAMES.index(char.bg.replace("default", "black"))
    width, height, pixels = len(cell[0]), len(cell), b"".join(cell)
    upper, left = (height + 1) // 2, (width + 1) // 2

    def stripes(first, count, second, total):
        return bytes([first] * count + [second] * (total - count))

    match char.data:
        case glyph if glyph == " " or ink == paper:
            return set(pixels) == {paper}
        case "█":
            return set(pixels) == {ink}
        case "▀":
            return pixels == stripes(ink, upper * width, paper, len(pixels))
        case "▄":
            return pixels == stripes(paper, upper * width, ink, len(pixels))
        case "▌":
            return pixels == stripes(ink, left, paper, width) * height
        case "▐":
            return pixels == stripes(paper, left, ink, width) * height
        case glyph if glyph in _SHADES:
            share = pixels.count(ink) / len(pixels)
            return set(pixels) == {ink, paper} and abs(share - _SHADES[glyph]) < 0.06
        case glyph if "\u2500" <= glyph <= "\u25a0":
            return set(pixels) == {ink, paper}
    # A letter has soft edges, so a small one may have no pixel of pure ink.
    return set(pixels) != {paper} and set(pixels) <= {ink, paper, 255, *_between(ink, paper)}


def _between(ink, paper):
    """The colours of the palette that a blend of these two could happen to be."""
    ends = list(zip(_EGA[ink], _EGA[paper], strict=True))
    return [
        number
        for number, colour in enumerate(_EGA)
        if all(min(end) <= level <= max(end) for level, end in zip(colour, ends, strict=True))
    ]
