"""The players and the boards that have won the league's past months."""

from door.features.league.listings import Listing, champions
from door.features.league.screens.frame import Tab
from door.features.league.screens.tables import TablesScreen


class PastChampions(TablesScreen):
    tab, while_empty = Tab.CHAMPIONS, "None yet. A month's champions are named on the 3rd."

    def read_listings(self) -> list[Listing]:
        return champions(self.view.report)
