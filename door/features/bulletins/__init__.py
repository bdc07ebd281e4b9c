"""The files that a host displays."""
