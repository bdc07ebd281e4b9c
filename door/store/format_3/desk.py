"""Part of the step to format 3: who may open the sysop's desk."""

SQL = """
    -- A copy of each identity that the player had when they were granted it.
    CREATE TABLE grants (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        kind TEXT NOT NULL,
        board TEXT NOT NULL,
        key TEXT NOT NULL,
        number TEXT NOT NULL,
        person TEXT NOT NULL,
        PRIMARY KEY (player, kind, board, key, number)
    ) WITHOUT ROWID
"""
