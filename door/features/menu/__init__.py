"""The title, the menu and the goodbye, which frame every call."""
