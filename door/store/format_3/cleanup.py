"""Part of the step to format 3: drops the log of changes that format 2 kept for its backups."""

_LOGGED_TABLES = (
    *("meta", "players", "merged_players", "identities", "ssh_keys", "games", "moves", "bests"),
    *("attempts", "deals", "races", "saves", "collected", "seasons", "daily_counts"),
    *("calls_by_day", "game_news", "announcements", "news_sent", "calendar", "league"),
    *("league_report", "league_deals", "league_outbox", "league_records", "league_boards"),
    *("league_players", "league_games", "league_game_records", "league_refusals"),
    "league_champions",
)
# A store that comes from format 1 in the same transaction never had the triggers.
_DROP_TRIGGERS = [
    f"DROP TRIGGER IF EXISTS log_{table}_{event}"
    for table in _LOGGED_TABLES
    for event in ("insert", "update", "delete")
]

SQL = ";\n".join([*_DROP_TRIGGERS, "DROP TABLE changes"])
