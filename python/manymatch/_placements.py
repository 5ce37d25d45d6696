"""Where in a text each pattern may match."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from manymatch._columns import for_patterns


class Placement(NamedTuple):
    """Limits on a match, in bytes from the start of the text, row or flow. A str is its UTF-8."""

    min_start: int = 0
    max_end: int | None = None


def placements_for_patterns(
    placements: Any, pattern_order: bytes | None
) -> list[object] | Callable[[Any], object] | None:
    """A placement for each pattern, as a list or a function of the pattern."""
    if placements is None:
        return None
    if isinstance(placements, Placement):
        return lambda _: placements
    given = for_patterns(placements, pattern_order, "placement")
    return given.get if isinstance(given, Mapping) else list(given)
