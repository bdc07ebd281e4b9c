"""A day's chores, done by a timed event or else by whoever notices that they are due."""
