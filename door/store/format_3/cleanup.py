"""Part of the step to format 3: drops what format 2 kept for its sliced backup."""

SQL = ""
