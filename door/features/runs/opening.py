"""A game's opening screen, which comes before every new game."""

from collections.abc import Mapping

from door.features.accounts.options import show_options
from door.features.runs.lessons import Lessons
from door.session.call import Call
from door.ui.page import ENTER
from door.ui.questions import BACK, GO_ON, Answer, Question
from games.catalogue import GAMES
from games.spec import GameSpec
from games.words import listed_within

_OPTIONS = Answer("o", "options")


def can_show(call: Call, spec: GameSpec) -> bool:
    return spec.plain_text or not call.terminal.display.plain


async def ensure_playable(call: Call, spec: GameSpec) -> bool:
    """Tell a plain-text caller if the game needs ANSI, and let them switch it on."""
    if can_show(call, spec):
        return True
    lines = [f"{spec.title} needs ANSI: {spec.why_ansi},", "which plain lines cannot show."]
    if others := [other.title for other in GAMES.values() if other.plain_text]:
        lines[1] += (
            f" {listed_within(others, 60)} {'plays' if len(others) == 1 else 'play'} well this way."
        )
    if call.terminal.display.plain_for_size:
        lines.append("Enlarge the window to 80x24 for ANSI.")
    while not can_show(call, spec):
        if await Question(call, lines, GO_ON, _OPTIONS) != "o":
            return False
        await show_options(call)
    return True


async def show_opening(
    call: Call, spec: GameSpec, pitch: list[str], more_keys: Mapping[str, str] | None = None
) -> str:
    """Return ENTER to play, "q" to go back, or one of `more_keys`, which gives their buttons."""
    # The options are offered here too, because with --game there is no menu.
    answers = Answer(ENTER, "play", also=(" ",)), Answer("?", "how to play"), _OPTIONS
    more = (
        Answer("q", "back", also=BACK),
        *(Answer(key, "", button=words) for key, words in (more_keys or {}).items()),
    )
    page = Question(call, [*pitch, "", _credit(spec)], *answers, *more, art=spec.name)
    page.times_line = spec.real_time
    while (choice := await page) in ("?", "o"):
        await (Lessons(call, [spec]) if choice == "?" else show_options(call))
    if choice == ENTER and not await ensure_playable(call, spec):
        return "q"
    return choice


def _credit(spec: GameSpec) -> str:
    if not spec.designer:
        return f"[{spec.title}]"
    original = f"the {spec.year} game" if spec.year else "the game"
    return f"[{spec.title}], after {original} by {spec.designer}"
