"""An EGA text canvas, the painter that sends its changes, and the door's .ANS art."""

__all__: list[str] = []
