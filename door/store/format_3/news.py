"""Part of the step to format 3: an event that the news command did not take is tried again."""

SQL = """
    ALTER TABLE news_sent ADD COLUMN tries INTEGER NOT NULL DEFAULT 1;
    -- NULL once the command has taken the event, or it has been given up.
    ALTER TABLE news_sent ADD COLUMN retry_at REAL
"""
