"""Part of the step to format 3: closing periods."""

SQL = ""
