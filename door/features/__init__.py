"""One folder for each feature. door/app.py lists them, and says how they join the door."""
