"""SSH as a line into the driver. Only `rampdoor serve` imports this, and only for an SSH port."""

__all__: list[str] = []
