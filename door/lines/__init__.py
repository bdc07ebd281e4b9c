"""The ways in which a caller arrives, and the driver that joins each to a session."""

__all__: list[str] = []
