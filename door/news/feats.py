"""Asks a game for its feats, in the form in which they are stored."""

from ansi_art.glyphs import safe_text
from door.log import log
from games.protocol import Game

_MAX_FEATS, _MAX_LENGTH = 2, 60


def feats_of(game: Game) -> str:
    """One on each line. A fault in a game's news must not cost the player their score."""
    try:
        feats = game.feats()[:_MAX_FEATS] if game.over else []
        return "\n".join(safe_text(feat)[:_MAX_LENGTH] for feat in feats if feat)
    except Exception:
        log.exception("A game's feats crashed")
        return ""
