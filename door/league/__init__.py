"""A league of boards that play one daily deal. A board that is in no league never loads this.

docs/league-protocol.md describes what a member and its hub say to each other.
"""

__all__: list[str] = []
