"""What every part of a board shares: its settings, its log, its files, names and the time zone."""
