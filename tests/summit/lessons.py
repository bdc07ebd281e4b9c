"""How to play Summit."""

from games.protocol import Lesson

LESSONS = (
    Lesson(
        "Climb and rest",
        (
            "[Up] climbs a step for [10] points, but you",
            "may slip and lose the whole climb.",
            "",
            "[R] rests, which banks it. You have [three].",
        ),
    ),
)
