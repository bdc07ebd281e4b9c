"""The step to format 3, in parts."""
