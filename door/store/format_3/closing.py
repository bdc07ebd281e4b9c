"""Part of the step to format 3: closing periods."""

SQL = """
    -- NULL for a game that an earlier release began.
    ALTER TABLE games ADD COLUMN began REAL;
    -- The periods in which a game takes no place, although it ended in them.
    CREATE TABLE exclusions (
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        period TEXT NOT NULL,
        PRIMARY KEY (game_id, period)
    ) WITHOUT ROWID;
    -- The ID that the attempt's game had, so that a merge can still tell which came first.
    ALTER TABLE attempts ADD COLUMN deleted_game INTEGER;
    -- The real name in the drop file, which tells a new handle from a new person.
    ALTER TABLE identities ADD COLUMN person TEXT NOT NULL DEFAULT '';
    -- The challenger's run. Only each player's newest at each game is kept.
    ALTER TABLE races ADD COLUMN record TEXT NOT NULL DEFAULT ''
"""
