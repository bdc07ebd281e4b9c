"""Part of the step to format 3: remembered browsers, and the game to which one comes back."""

SQL = """
    -- Words such as 'Firefox on Android'. Empty for an SSH key.
    ALTER TABLE ssh_keys ADD COLUMN browser TEXT NOT NULL DEFAULT '';
    ALTER TABLE games ADD COLUMN resumed REAL
"""
