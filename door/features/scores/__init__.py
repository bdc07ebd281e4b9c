"""High scores on the menu, on the command line and on the web, and a player's own record."""
