"""The results of batch calls. pyarrow is imported only by those that return its arrays."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pyarrow

    from manymatch._types import Binary, Booleans, Integers


@dataclass(frozen=True, eq=False)
class BatchMatches:
    """The matches in a column, ordered by row. Offsets count from the start of their row.

    `row`, `start`, `end` and `pattern` have an entry for each match, and iterating gives tuples of
    the four. `is_null` has an entry for each row.
    """

    row: Integers
    start: Integers
    end: Integers
    pattern: Integers
    is_null: Booleans

    def __len__(self) -> int:
        return len(self.row)

    def __iter__(self) -> Iterator[tuple[int, int, int, int]]:
        return zip(self.row.data, self.start.data, self.end.data, self.pattern.data, strict=True)

    def to_arrow(self) -> pyarrow.LargeListArray:
        """For each row, a list of (start, end, pattern) structs; null where the row is."""
        import numpy
        import pyarrow

        names = ["start", "end", "pattern"]
        matches = pyarrow.StructArray.from_arrays([self.start, self.end, self.pattern], names)
        offsets = numpy.zeros(len(self.is_null) + 1, numpy.int64)
        numpy.bincount(self.row, minlength=len(self.is_null)).cumsum(out=offsets[1:])
        return pyarrow.LargeListArray.from_arrays(
            offsets, matches, mask=pyarrow.array(self.is_null)
        )


def arrow_strings(data: Binary, offsets: Integers, is_null: Booleans, text: bool) -> pyarrow.Array:
    import numpy
    import pyarrow

    validity = numpy.packbits(~is_null, bitorder="little")
    buffers = [pyarrow.py_buffer(part) for part in (validity, offsets, data)]
    array = pyarrow.Array.from_buffers(pyarrow.large_binary(), len(is_null), buffers)
    # The cast refuses a row that a pattern or a replacement of bytes has left invalid as UTF-8.
    return array.cast(pyarrow.large_string()) if text else array
