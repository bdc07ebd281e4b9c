"""The hub's side of a league: its boards, its deals, judging games and making the tables."""

__all__: list[str] = []
