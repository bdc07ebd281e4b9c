"""Copying the data folder, and putting a copy back."""
