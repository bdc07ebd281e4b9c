"""The sysop's desk: the chores of the commands, done from inside the door."""
