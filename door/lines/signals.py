"""Signals as ordinary callbacks on the event loop."""

import asyncio
import signal
import sys
from collections.abc import Callable


def on_signals(names: str, callback: Callable[[], object]) -> None:
    """Any of the named signals that this platform lacks is passed over."""
    loop = asyncio.get_running_loop()
    for number in filter(None, (getattr(signal, name, None) for name in names.split())):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(callback))
        else:
            loop.add_signal_handler(number, callback)


def under_nohup() -> bool:
    return sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
