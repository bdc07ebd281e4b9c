"""This month's standings in the league, for players and for boards."""

from door.features.league.listings import Listing, standings
from door.features.league.screens.frame import Tab
from door.features.league.screens.tables import TablesScreen


class Standings(TablesScreen):
    tab, while_empty = Tab.STANDINGS, "Nobody yet. Play today's challenge to take the lead."

    def read_listings(self) -> list[Listing]:
        return standings(self.view.report)

    def notes(self) -> tuple[str, ...]:
        return ("Each daily earns points by place. A board's entry is its best score.",)
