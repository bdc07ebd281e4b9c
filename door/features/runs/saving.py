"""Saving a game, and offering the save at the next one. No single key ever destroys a save."""

from door.session.call import Call
from door.store import saves
from door.store.players import PlayerRef
from door.store.saves import Save
from door.ui.page import ENTER
from door.ui.questions import BACK, Answer, Question, confirm
from games.protocol import Start
from games.record import Recorder
from games.spec import GameSpec
from games.words import counted


def _described(spec: GameSpec, start: Start) -> str:
    position = spec.rules("", start)
    points = counted(position.score, "point", stress=True)
    return f"{spec.stage_name} [{position.stage}] with {points}"


async def _is_sure(call: Call, spec: GameSpec, situation: str, action: str) -> bool:
    question = f"{action.capitalize()} it?"
    return await confirm(call, [situation], question, f"{action} it", "keep it", art=spec.name)


async def save_game(call: Call, recorder: Recorder, token: str) -> str:
    """Return a line that tells the player what happened."""
    spec, start = recorder.spec, recorder.game.save_point()
    assert call.player and start
    reading = call.jobs.read(saves.get_save, call.player, spec.name)
    old = await call.or_else(reading, None)
    if reading.error:
        situation = "You may have a saved game, which cannot be read just now."
    elif old and _is_worth_keeping(old, recorder, token):
        situation = f"You already have a saved game, at {_described(spec, old.start)}."
    else:
        situation = ""
    if situation and not await _is_sure(call, spec, situation, "replace"):
        return "Not saved."
    saving = call.jobs.keep(saves.set_save, call.player, spec.name, start, token)
    await call.or_else(saving, None)
    return "Not saved yet: still trying." if saving.error else "Game saved."


def _is_worth_keeping(old: Save, recorder: Recorder, token: str) -> bool:
    """A game that was loaded from this save carries it on, so it is not another game."""
    position, game = recorder.spec.rules("", old.start), recorder.game
    is_from_this_game = old.made_by == token or old.start == recorder.start
    return not is_from_this_game or position.stage > game.stage or position.score > game.score


async def offer_save(call: Call, player: PlayerRef, spec: GameSpec, saved: Start) -> Start | None:
    """Return the start that the player chose, or None if they backed out."""
    situation = f"You have a saved game, at {_described(spec, saved)}."
    lines = [situation, "", "A loaded game is [relaxed], and stands only in the relaxed table."]
    answers = (
        Answer("l", "Load"),
        Answer("d", "Don't load"),
        Answer(ENTER, "Don't load", also=(" ",)),
        Answer("e", "Erase"),
        Answer("q", "back", also=BACK),
    )
    while (choice := await Question(call, lines, *answers, art=spec.name)) == "e":
        if await _is_sure(call, spec, situation, "erase"):
            call.jobs.keep(saves.set_save, player, spec.name, None)
            return {}
    if choice == "q":
        return None
    return saved if choice == "l" else {}
