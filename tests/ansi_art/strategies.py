from hypothesis import settings
from hypothesis import strategies as st

from ansi_art.canvas import HEIGHT, WIDTH, cells

SAFE_GLYPHS = bytes([*range(0x20, 0x7F), *range(0x80, 0xFF)]).decode("cp437")


def examples(count):
    return settings(max_examples=count, derandomize=True, deadline=None, database=None)


def scribble(canvas, chooser):
    """A few changes, mostly where the painter has choices: close together, and at the edges."""
    for _ in range(chooser.randrange(12)):
        x = chooser.choice([0, WIDTH - 3, chooser.randrange(12), chooser.randrange(-5, WIDTH)])
        y = chooser.choice([0, 1, HEIGHT - 1, chooser.randrange(HEIGHT)])
        glyphs = chooser.choice([" ", "a ", "█▀ ", SAFE_GLYPHS])
        text = "".join(chooser.choices(glyphs, k=chooser.choice([1, 2, 5, 9, WIDTH])))
        foreground = chooser.choice([7, 15, chooser.randrange(16)])
        canvas.put(x, y, cells(text, foreground, chooser.choice([0, chooser.randrange(8)])))
    return canvas


choosers = st.randoms(use_true_random=True)
