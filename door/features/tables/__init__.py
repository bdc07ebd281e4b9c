"""The score tables: reading them, setting them out and picking a game from one."""
