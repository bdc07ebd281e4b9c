"""The monthly standing, seasons and the hall of fame."""
