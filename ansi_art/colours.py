"""The 16 EGA colours, in ANSI order. Only the first eight can be backgrounds."""

BLACK, RED, GREEN, BROWN, BLUE, MAGENTA, CYAN, GREY = range(8)
DARK_GREY, LIGHT_RED, LIGHT_GREEN, YELLOW, LIGHT_BLUE, PINK, LIGHT_CYAN, WHITE = range(8, 16)
BRIGHT = 8
