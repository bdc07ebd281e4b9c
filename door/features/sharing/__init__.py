"""A result to share, and what its link shows in a message."""
