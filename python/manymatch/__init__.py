"""Finds ten to many millions of fixed strings in large data.

>>> list(Matcher(["he", "she", "hers"]).find("ushers"))
[(1, 4, 1), (2, 4, 0), (2, 6, 2)]
"""

from manymatch._batch import BatchMatches
from manymatch._core import (
    BadIndexError,
    DeviceError,
    Flow,
    InputError,
    Matches,
    NullError,
    Scratch,
    Stream,
    __version__,
)
from manymatch._files import FileMatches
from manymatch._matcher import Matcher
from manymatch._placements import Placement

__all__ = [
    "BadIndexError",
    "BatchMatches",
    "DeviceError",
    "FileMatches",
    "Flow",
    "InputError",
    "Matcher",
    "Matches",
    "NullError",
    "Placement",
    "Scratch",
    "Stream",
    "__version__",
]
