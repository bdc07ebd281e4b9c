"""The web port: the game in a browser, the score pages and fTelnet's socket.

Only `rampdoor serve` imports this, and only for a web port.
"""
