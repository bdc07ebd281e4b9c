"""What a game's own tests import."""

from door.features.authoring.checker import check_game

__all__ = ["check_game"]
