"""The last days' events, the sysop's announcements and the news command."""
