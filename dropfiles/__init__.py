"""Read the drop file in which a BBS tells a door who is calling."""

from dropfiles.caller import Caller, DropFileError
from dropfiles.reader import SAMPLE, read_caller

__all__ = ["SAMPLE", "Caller", "DropFileError", "read_caller"]
