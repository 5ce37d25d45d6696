"""Columns of pandas, Polars and NumPy that neither iterating nor Arrow would read rightly."""

from __future__ import annotations

import hashlib
import importlib.util
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any


def _is_a(value: object, module: str, *names: str) -> bool:
    """Like `isinstance`, with no import: a library that is not loaded has made no objects."""
    loaded = sys.modules.get(module)
    # Another thread may be importing it, so that its classes are not there yet.
    return any(isinstance(value, getattr(loaded, name, ())) for name in names)


def plain(column: Any) -> Any:
    """The same rows in a form that the extension reads: Arrow if they lie in it, else objects."""
    if _is_a(column, "pandas", "Series", "Index") and not _is_a(column, "pandas", "MultiIndex"):
        column = column.array
    if _is_a(column, "pandas.arrays", "ArrowExtensionArray"):
        return column.__arrow_array__()
    if _is_a(column, "pandas.api.extensions", "ExtensionArray"):
        # pandas' own conversion needs pyarrow, and makes all rows bytes if one is.
        return column.to_numpy(object).tolist()
    if _is_a(column, "polars", "Series") and column.dtype.is_object():
        return column.to_list()  # Through Arrow they would be the objects' addresses.
    if _is_a(column, "numpy.ma", "MaskedArray") and column.ndim == 1:
        return column.tolist()
    return column


def wants_arrow(column: object) -> bool:
    """Whether a result with a value for each row should be a pyarrow array, and not a list."""
    offers_arrow = hasattr(column, "__arrow_c_array__") or hasattr(column, "__arrow_c_stream__")
    return offers_arrow and importlib.util.find_spec("pyarrow") is not None


def row_order(column: Any) -> bytes | None:
    """A digest of a pandas column's index, by which to tell that another has the same rows.

    None stands for the natural order: no index, or numbers or times that ascend.
    """
    if not _is_a(column, "pandas", "Series", "Index"):
        return None
    index = getattr(column, "index", column)
    if index.dtype.kind in "iufmM" and index.is_monotonic_increasing:
        return None
    return hashlib.sha256(repr(index.tolist()).encode()).digest()


def for_patterns(values: Any, pattern_order: bytes | None, noun: str) -> Any:
    """A value for each pattern, made plain. A pandas Series indexed by pattern becomes a dict."""
    if not _is_a(values, "pandas", "Series") or row_order(values) == pattern_order:
        return plain(values)
    keys = values.index.tolist()
    if not all(isinstance(key, str | bytes) for key in keys):
        raise ValueError(
            f"the index of the {noun}s is in another order than that of the patterns: "
            "index them by pattern, or call to_numpy() to pair them by position"
        )
    by_pattern: dict[str | bytes, object] = {}
    for key, value in zip(keys, values.to_numpy(object, na_value=None), strict=True):
        if by_pattern.setdefault(key, value) != value:
            raise ValueError(f"the {noun}s give {key!r} two different values")
    return by_pattern


def flags_for_patterns(
    flags: Any, pattern_order: bytes | None, noun: str
) -> list[bool] | Callable[[Any], object] | None:
    """A flag for each pattern, as a list or a function of the pattern. None if one serves all."""
    if not isinstance(flags, Iterable) or isinstance(flags, str) or getattr(flags, "ndim", 1) == 0:
        return None
    given = for_patterns(flags, pattern_order, noun)
    if isinstance(given, Mapping):
        return given.__getitem__
    return list(given.to_pylist() if hasattr(given, "to_pylist") else given)
