"""Dice Rollers: shut the box, five rounds. After the 1991 door by Tim Rivers."""

__all__: list[str] = []
