"""Render every state of both games, in both layouts, to build/pictures/games."""

from ansi_art.canvas import NARROW_WIDTH, WIDE, Size
from ansi_art.export import to_ans
from tests.games.states import options_for, states
from tests.measure.pictures import ROOT, render

LOOKS = {
    "wide": options_for(WIDE),
    "24": options_for(Size(NARROW_WIDTH, 24)),
    "28-marks": options_for(Size(NARROW_WIDTH, 28), marks=True, mouse=True),
    "32-touch": options_for(Size(NARROW_WIDTH, 32), touch=True),
    "40": options_for(Size(NARROW_WIDTH, 40)),
}


def main():
    folder = ROOT / "build" / "pictures" / "games"
    folder.mkdir(parents=True, exist_ok=True)
    for look, options in LOOKS.items():
        for name, canvas in states(options).items():
            render(to_ans(canvas.rows), folder / f"{look}-{name}.png")
    print(f"The pictures are in {folder}")


if __name__ == "__main__":
    main()
