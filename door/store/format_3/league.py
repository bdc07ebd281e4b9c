"""Part of the step to format 3: the league."""

SQL = ""
