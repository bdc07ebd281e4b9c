"""SSH as a line into the driver. It needs the `ssh` extra."""
