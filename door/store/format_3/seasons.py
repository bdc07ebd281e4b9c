"""Part of the step to format 3: seasons that open and close on a date."""

SQL = """
    CREATE TABLE season_plans (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        day TEXT NOT NULL,         -- the season's first day if it opens, and else its last
        opens INTEGER NOT NULL,
        name TEXT NOT NULL
    )
"""
