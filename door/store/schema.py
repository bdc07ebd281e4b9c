"""The store's format. Never edit a released step: add one, and a fixture of the old version."""

APPLICATION_ID = 0x52414D50  # "RAMP"
_LOGGED_IN_FORMAT_2 = (
    *("meta", "players", "merged_players", "identities", "ssh_keys", "games", "moves", "bests"),
    *("attempts", "deals", "races", "saves", "collected", "seasons", "daily_counts"),
    *("calls_by_day", "game_news", "announcements", "news_sent", "calendar", "league"),
    *("league_report", "league_deals", "league_outbox", "league_records", "league_boards"),
    *("league_players", "league_games", "league_game_records", "league_refusals"),
    "league_champions",
)

# Step n takes a store from version n to version n + 1. Times are Unix seconds; dates are local.
MIGRATIONS = [
    """
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    INSERT INTO meta VALUES ('secret', hex(randomblob(32))), ('published', '');

    CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        skeleton TEXT NOT NULL,
        renamed INTEGER NOT NULL DEFAULT 0,
        banned INTEGER NOT NULL DEFAULT 0,
        options TEXT NOT NULL DEFAULT '{}',
        last_call REAL NOT NULL DEFAULT 0,
        streak INTEGER NOT NULL DEFAULT 0,
        streak_day TEXT NOT NULL DEFAULT ''
    );
    CREATE INDEX players_by_look ON players (kind, skeleton);
    CREATE INDEX players_by_streak ON players (streak_day, streak);

    -- How a caller is recognised. A merged player has several.
    CREATE TABLE identities (
        kind TEXT NOT NULL,
        board TEXT NOT NULL,
        key TEXT NOT NULL,
        number TEXT NOT NULL,
        password TEXT,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        PRIMARY KEY (kind, board, key, number)
    ) WITHOUT ROWID;
    CREATE INDEX identities_by_player ON identities (player);

    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        token TEXT NOT NULL UNIQUE,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        game TEXT NOT NULL,
        daily INTEGER NOT NULL,
        day TEXT NOT NULL,         -- on which it began
        owner INTEGER NOT NULL,    -- the one call that may write to it
        finished REAL,             -- NULL while it is in play or suspended
        date TEXT,                 -- on which it finished
        score INTEGER NOT NULL,
        reach INTEGER NOT NULL,
        initials TEXT NOT NULL DEFAULT '',
        record TEXT NOT NULL
    );
    CREATE INDEX games_by_player ON games (player, game, day);
    CREATE INDEX games_unfinished ON games (player) WHERE finished IS NULL;

    -- Derived from games, so that reading a table costs the same however many there are.
    CREATE TABLE bests (
        period TEXT NOT NULL,      -- 'all', a month, or a daily challenge's day
        game TEXT NOT NULL,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        score INTEGER NOT NULL,
        finished REAL NOT NULL,
        game_id INTEGER NOT NULL,
        PRIMARY KEY (player, period, game)
    ) WITHOUT ROWID;
    CREATE INDEX bests_ranked ON bests (period, game, score DESC, finished);
    CREATE INDEX bests_recent ON bests (period, game, finished);

    CREATE TABLE saves (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        game TEXT NOT NULL,
        start TEXT NOT NULL,
        PRIMARY KEY (player, game)
    ) WITHOUT ROWID
    """,
    """
    -- The moves of each game in play, in the pieces in which they were stored.
    CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        position INTEGER NOT NULL, -- how many characters of moves come before this piece
        text TEXT NOT NULL,
        PRIMARY KEY (game, position)
    ) WITHOUT ROWID;
    INSERT INTO moves
        SELECT id, 0, substr(record, instr(record, char(10)) + 1) FROM games
        WHERE finished IS NULL AND typeof(record) = 'text'
        AND instr(record, char(10)) BETWEEN 1 AND length(record) - 1;
    UPDATE games SET record = substr(record, 1, instr(record, char(10)))
        WHERE id IN (SELECT game FROM moves);

    -- This random number tells a player from whoever has the same id in another copy of the store.
    ALTER TABLE players ADD COLUMN token INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX players_banned ON players (banned) WHERE banned;
    CREATE INDEX identities_by_number ON identities (kind, board, number);

    -- Whoever proves one of these keys over SSH is signed in as its player.
    CREATE TABLE ssh_keys (
        fingerprint TEXT PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        added REAL NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX ssh_keys_by_player ON ssh_keys (player);

    -- A call that began before a merge still holds the old id.
    CREATE TABLE merged_players (
        old_id INTEGER PRIMARY KEY,
        old_token INTEGER NOT NULL,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
    );
    CREATE INDEX merged_by_player ON merged_players (player);

    -- An attempt at a daily stays here, spent, even if its game is deleted.
    CREATE TABLE attempts (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        day TEXT NOT NULL,
        game TEXT NOT NULL,
        completed INTEGER NOT NULL, -- it counts toward a streak
        PRIMARY KEY (player, day, game)
    ) WITHOUT ROWID;
    INSERT INTO attempts SELECT player, day, game, max(finished IS NOT NULL)
        FROM games NOT INDEXED WHERE daily GROUP BY player, day, game;

    -- A day's deal keeps the version of the rules under which it was first played.
    CREATE TABLE deals (
        day TEXT NOT NULL,
        game TEXT NOT NULL,
        rules INTEGER NOT NULL,
        league_seed TEXT,          -- NULL for a deal of the board's own
        PRIMARY KEY (day, game)
    ) WITHOUT ROWID;
    INSERT INTO deals SELECT DISTINCT day, game, 1, NULL FROM attempts;

    -- This call may have shown its caller moves that are not stored yet, until this time.
    ALTER TABLE games ADD COLUMN playing_call INTEGER;
    ALTER TABLE games ADD COLUMN playing_until REAL;

    -- This is the token of the game that made the save, if that is known.
    ALTER TABLE saves ADD COLUMN made_by TEXT NOT NULL DEFAULT '';

    -- Games that were loaded from a save move to the relaxed table, and 0 points holds no place.
    ALTER TABLE games ADD COLUMN relaxed INTEGER NOT NULL DEFAULT 0;
    UPDATE games SET relaxed = 1 WHERE NOT daily AND instr(substr(record, 1, 200), '"start": {"');
    -- With this, a player's figures and next best game are found without reading their records.
    CREATE INDEX games_finished
        ON games (player, game, relaxed, daily, score DESC, finished, date, reach)
        WHERE finished IS NOT NULL;
    CREATE TEMP TABLE regraded AS
        SELECT id, player, game, relaxed, score, finished, date FROM games
        WHERE finished IS NOT NULL AND daily = 0 AND score > 0
        AND player IN (SELECT player FROM games WHERE finished IS NOT NULL AND relaxed);
    DELETE FROM bests WHERE score <= 0 OR game_id IN (SELECT id FROM regraded WHERE relaxed);
    INSERT OR IGNORE INTO bests
        SELECT CASE WHEN relaxed THEN 'relaxed' ELSE 'all' END, game, player, score, finished, id
        FROM regraded ORDER BY score DESC, finished;
    INSERT OR IGNORE INTO bests SELECT substr(date, 1, 7), game, player, score, finished, id
        FROM regraded WHERE NOT relaxed ORDER BY score DESC, finished;
    DROP TABLE regraded;

    CREATE INDEX dailies_unfinished ON games (day, game) WHERE finished IS NULL AND daily;

    -- The challenger played the deal of the owner's game, the ghost. The higher score won.
    CREATE TABLE races (
        id INTEGER PRIMARY KEY,
        token TEXT NOT NULL UNIQUE,
        challenger INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        owner INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        ghost INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        game TEXT NOT NULL,
        score INTEGER NOT NULL,
        ghost_score INTEGER NOT NULL,
        finished REAL NOT NULL,
        told INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX races_by_time ON races (finished);
    CREATE INDEX races_by_challenger ON races (challenger, owner);
    CREATE INDEX races_by_owner ON races (owner, told);
    CREATE INDEX races_by_ghost ON races (ghost);

    -- These are the spool files that have been applied, but may not have been deleted.
    CREATE TABLE collected (name TEXT PRIMARY KEY, digest TEXT NOT NULL) WITHOUT ROWID;

    CREATE TABLE changes (serial INTEGER PRIMARY KEY, table_name TEXT NOT NULL, key);

    -- Each season is also a period in `bests`. Only the newest can be running.
    CREATE TABLE seasons (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        opened REAL NOT NULL,
        closed REAL
    );

    -- Derived from bests: in how many of a month's dailies each player holds a place.
    CREATE TABLE daily_counts (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        month TEXT NOT NULL,
        dailies INTEGER NOT NULL,
        PRIMARY KEY (player, month)
    ) WITHOUT ROWID;
    INSERT INTO daily_counts SELECT player, substr(period, 1, 7), count(*) FROM bests
        WHERE period GLOB '????-??-??' GROUP BY 1, 2;
    CREATE INDEX daily_counts_ranked ON daily_counts (month, dailies DESC);

    CREATE TABLE calls_by_day (
        day TEXT PRIMARY KEY,
        calls INTEGER NOT NULL,
        seconds INTEGER NOT NULL
    ) WITHOUT ROWID;

    -- This is what was news about the latest games, where the other tables cannot tell it later.
    CREATE TABLE game_news (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        kind TEXT NOT NULL,
        time REAL NOT NULL,
        number INTEGER NOT NULL,   -- a streak's days, or the game whose record was beaten
        text TEXT NOT NULL         -- a feat
    );
    CREATE INDEX game_news_by_kind ON game_news (kind, time);
    CREATE INDEX game_news_by_game ON game_news (game_id);
    CREATE TABLE announcements (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        time REAL NOT NULL,
        text TEXT NOT NULL
    );
    ALTER TABLE players ADD COLUMN last_announcement INTEGER NOT NULL DEFAULT 0;
    -- These are the last days' events that the sysop's news command has been given.
    CREATE TABLE news_sent (event TEXT PRIMARY KEY, time REAL NOT NULL) WITHOUT ROWID;

    -- This has one row once the board has joined a league. See door/store/calendar.py.
    CREATE TABLE calendar (
        id INTEGER PRIMARY KEY,
        league_day TEXT NOT NULL,
        league_day_ends REAL NOT NULL,
        held_day TEXT NOT NULL,
        held_until REAL NOT NULL
    );
    -- This has one row while the board is in a league, as a member or as the hub.
    CREATE TABLE league (
        id INTEGER PRIMARY KEY,
        tag TEXT NOT NULL,
        url TEXT NOT NULL,         -- the hub's, or '' on the hub itself
        secret TEXT NOT NULL,      -- a member signs with it, and the hub deals from it
        serial INTEGER NOT NULL DEFAULT 0,
        syncing_until REAL NOT NULL DEFAULT 0,
        last_tried REAL NOT NULL DEFAULT 0,
        last_heard REAL NOT NULL DEFAULT 0,
        problem TEXT NOT NULL DEFAULT '',
        changes INTEGER NOT NULL DEFAULT 0,  -- on the hub, how often the tables have changed
        reported INTEGER NOT NULL DEFAULT -1 -- and how many of those changes the report has
    );
    CREATE TABLE league_report (id INTEGER PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE league_deals (
        day TEXT NOT NULL,
        game TEXT NOT NULL,
        seed TEXT NOT NULL,
        rules INTEGER NOT NULL,
        PRIMARY KEY (day, game)
    ) WITHOUT ROWID;
    -- A game on the league's deal is here from its beginning until the hub has counted it.
    CREATE TABLE league_outbox (
        game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        refusal TEXT
    );
    -- These are the league's games that can be watched here, or that run as a ghost.
    CREATE TABLE league_records (
        id INTEGER PRIMARY KEY,
        day TEXT NOT NULL,
        game TEXT NOT NULL,
        score INTEGER NOT NULL,
        record TEXT NOT NULL
    );

    -- Only a hub fills the rest.
    CREATE TABLE league_boards (
        id INTEGER PRIMARY KEY,
        tag TEXT NOT NULL UNIQUE,
        secret TEXT NOT NULL,      -- '' for the hub's own board
        serial INTEGER NOT NULL DEFAULT 0,
        last_heard REAL NOT NULL DEFAULT 0,
        waiting INTEGER NOT NULL DEFAULT 0,
        expelled INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE league_players (
        id INTEGER PRIMARY KEY,
        board INTEGER NOT NULL REFERENCES league_boards,
        key TEXT NOT NULL,
        name TEXT NOT NULL,
        struck INTEGER NOT NULL DEFAULT 0,
        UNIQUE (board, key)
    );
    CREATE TABLE league_games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        player INTEGER NOT NULL REFERENCES league_players,
        day TEXT NOT NULL,
        game TEXT NOT NULL,
        score INTEGER NOT NULL,
        reach INTEGER NOT NULL,
        struck INTEGER NOT NULL DEFAULT 0,
        UNIQUE (player, day, game)
    );
    CREATE INDEX league_games_ranked ON league_games (day, game, score DESC);
    CREATE TABLE league_game_records (
        game_id INTEGER PRIMARY KEY REFERENCES league_games,
        record TEXT NOT NULL
    );
    CREATE TABLE league_refusals (
        id INTEGER PRIMARY KEY,
        board INTEGER NOT NULL REFERENCES league_boards,
        name TEXT NOT NULL,
        day TEXT NOT NULL,
        game TEXT NOT NULL,
        reason TEXT NOT NULL,
        UNIQUE (board, name, day, game)
    );
    -- Derived from league_games, for each month that no late game can change any more.
    CREATE TABLE league_champions (month TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID
    """,
    # Format 2 logged every change, for its backups. A store from format 1 never had the triggers.
    "".join(
        f"DROP TRIGGER IF EXISTS log_{table}_{event};\n"
        for table in _LOGGED_IN_FORMAT_2
        for event in ("insert", "update", "delete")
    )
    + """
    DROP TABLE changes;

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
    ALTER TABLE races ADD COLUMN record TEXT NOT NULL DEFAULT '';

    ALTER TABLE news_sent ADD COLUMN tries INTEGER NOT NULL DEFAULT 1;
    -- NULL once the command has taken the event, or it has been given up.
    ALTER TABLE news_sent ADD COLUMN retry_at REAL;

    CREATE TABLE season_plans (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        day TEXT NOT NULL,         -- the season's first day if it opens, and else its last
        opens INTEGER NOT NULL,
        name TEXT NOT NULL
    );

    -- A copy of each identity that the player had when they were granted it.
    CREATE TABLE grants (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        kind TEXT NOT NULL,
        board TEXT NOT NULL,
        key TEXT NOT NULL,
        number TEXT NOT NULL,
        person TEXT NOT NULL,
        PRIMARY KEY (player, kind, board, key, number)
    ) WITHOUT ROWID;

    -- Words such as 'Firefox on Android'. Empty for an SSH key.
    ALTER TABLE ssh_keys ADD COLUMN browser TEXT NOT NULL DEFAULT '';
    ALTER TABLE games ADD COLUMN resumed REAL;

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
    """,
]
