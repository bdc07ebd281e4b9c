"""The reasons for which a working store refuses a call's write."""

from enum import Enum


class Reason(Enum):
    NEWER_CALL = "a newer call has taken the game over"
    BANNED = "the player is banned"
    DELETED = "the player has been deleted"


class WriteRefused(Exception):
    """The write is not allowed, so trying it again will not help."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.value)
        self.reason = reason
