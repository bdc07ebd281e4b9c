"""Today's league tables, and what has become of the caller's own dailies."""

from door.features.league.listings import Listing, day_listing
from door.features.league.screens.frame import Tab
from door.features.league.screens.tables import TablesScreen
from door.features.tables.rows import NOBODY_YET


class Today(TablesScreen):
    tab, while_empty = Tab.TODAY, NOBODY_YET

    def read_listings(self) -> list[Listing]:
        return [*map(day_listing, self.view.open_tables())]

    def notes(self) -> tuple[str, ...]:
        return self.own.notes

    def press_in_body(self, key: str) -> None:
        if key.lower() in ("w", "g"):
            self.call.tell("No peeking! Today's best games can be watched and raced tomorrow.")
        else:
            super().press_in_body(key)
