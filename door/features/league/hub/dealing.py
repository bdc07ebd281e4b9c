"""The league's deals. A day's seeds are worked out only when it opens, and are never sent early."""

from door.features.league.packets import Deal
from door.store.database import Database
from games.catalogue import GAMES
from games.chance import daily_seed


def open_day(db: Database, day: str) -> None:
    """The day keeps these rules even if the hub is upgraded before it ends."""
    # The seeds come from a secret, so a hub that is restored from a backup deals the same again.
    (secret,) = db.execute("SELECT secret FROM league").fetchone()
    for game, spec in GAMES.items():
        db.execute(
            "INSERT OR IGNORE INTO league_deals VALUES (?, ?, ?, ?)",
            (day, game, daily_seed(secret, game, day), spec.rules.RULES_VERSION),
        )


def deals_of(db: Database, day: str) -> list[Deal]:
    rows = db.execute("SELECT game, seed, rules FROM league_deals WHERE day = ?", (day,))
    return [*map(Deal._make, rows)]
