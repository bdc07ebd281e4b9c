"""The `league` bulletin."""

from door.data_folder import DataFolder


def remove_bulletin(folder: DataFolder) -> None:
    """A board that has left must not go on showing old tables."""
