"""What the sysop's commands are made from."""
