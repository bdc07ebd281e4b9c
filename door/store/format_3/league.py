"""Part of the step to format 3: what keeps a league's boards in step, and the hub's totals."""

SQL = """
    CREATE TABLE new_league (
        id INTEGER PRIMARY KEY,
        tag TEXT NOT NULL,
        url TEXT NOT NULL,         -- the hub's, or '' on the hub itself
        secret TEXT NOT NULL,      -- a member signs with it, and the hub deals from it
        serial INTEGER NOT NULL DEFAULT 0,
        syncing_until REAL NOT NULL DEFAULT 0,
        last_tried REAL NOT NULL DEFAULT 0,
        last_heard REAL NOT NULL DEFAULT 0,
        problem TEXT NOT NULL DEFAULT '',
        answered_mark INTEGER NOT NULL DEFAULT 0, -- of the hub's last answer
        sent_mark INTEGER NOT NULL DEFAULT 0      -- of this board's last request
    );
    INSERT INTO new_league (id, tag, url, secret, serial, last_heard, problem)
        SELECT id, tag, url, secret, serial, last_heard, problem FROM league;
    DROP TABLE league;
    ALTER TABLE new_league RENAME TO league;

    -- Each game that the hub may hold. The row outlasts its game, which tells a deletion from a
    -- loss: a restored backup lacks both.
    CREATE TABLE league_sent (
        id INTEGER PRIMARY KEY,
        game_id INTEGER UNIQUE REFERENCES games ON DELETE SET NULL,
        player INTEGER NOT NULL,   -- with the token, whose it was when it was first sent
        token INTEGER NOT NULL,
        day TEXT NOT NULL,
        game TEXT NOT NULL,
        score INTEGER NOT NULL,
        counted INTEGER NOT NULL DEFAULT 0,
        withdrawn INTEGER NOT NULL DEFAULT 0 -- the hub has heard that it has gone
    );
    INSERT INTO league_sent (game_id, player, token, day, game, score, counted)
        SELECT g.id, p.id, p.token, day, game, score,
               g.id NOT IN (SELECT game_id FROM league_outbox)
        FROM league CROSS JOIN games g CROSS JOIN deals USING (day, game)
        CROSS JOIN players p ON p.id = g.player
        WHERE daily AND finished IS NOT NULL AND league_seed IS NOT NULL;
    -- This board's players whom the hub may know, and what it last heard of each.
    CREATE TABLE league_roster (
        id INTEGER PRIMARY KEY,
        player INTEGER NOT NULL,
        token INTEGER NOT NULL,
        lost_key TEXT NOT NULL DEFAULT '',  -- the hub's key and name for a player whom this store
        lost_name TEXT NOT NULL DEFAULT '', -- has lost, who is player 0 until they call again
        told TEXT NOT NULL DEFAULT '',
        UNIQUE (player, token, lost_key)
    );
    INSERT INTO league_roster (player, token) SELECT DISTINCT player, token FROM league_sent;

    -- Only a hub fills the rest.
    ALTER TABLE league_boards ADD COLUMN mark INTEGER NOT NULL DEFAULT 0;
    -- Games from this day on are not late, because the board is not to blame for their delay.
    ALTER TABLE league_boards ADD COLUMN owed_from TEXT NOT NULL DEFAULT '';
    -- Their board has banned or deleted them.
    ALTER TABLE league_players ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE league_players ADD COLUMN merged_into INTEGER;

    -- Derived from league_games: what each player and board earned in each daily, and each month.
    CREATE TABLE league_points (
        day TEXT NOT NULL,
        game TEXT NOT NULL,
        is_board INTEGER NOT NULL,
        entrant INTEGER NOT NULL,
        game_id INTEGER NOT NULL,
        points INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        PRIMARY KEY (day, game, is_board, entrant)
    ) WITHOUT ROWID;
    CREATE TABLE league_totals (
        month TEXT NOT NULL,
        is_board INTEGER NOT NULL,
        entrant INTEGER NOT NULL,
        points INTEGER NOT NULL,
        dailies INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        PRIMARY KEY (month, is_board, entrant)
    ) WITHOUT ROWID;
    CREATE INDEX league_totals_ranked ON league_totals (month, is_board, points DESC);
    CREATE TABLE league_dailies (
        day TEXT NOT NULL,
        game TEXT NOT NULL,
        players INTEGER,           -- NULL while it is stale: its points must be worked out again
        PRIMARY KEY (day, game)
    ) WITHOUT ROWID;
    INSERT INTO league_dailies SELECT DISTINCT day, game, NULL FROM league_games;
    DROP TABLE league_champions
"""
