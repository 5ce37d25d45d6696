"""The batch calls from one pyarrow column to another, for query engines. A null gives a null.

A row may be a list of strings. `contains` and `count` then judge it whole, and the other calls give
a list with a result for each string.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy
import pyarrow
import pyarrow.compute

from manymatch._batch import arrow_validity
from manymatch._matcher import Matcher

if TYPE_CHECKING:
    from manymatch._types import Conditions, Integers

Texts: TypeAlias = pyarrow.Array | pyarrow.ChunkedArray


def check_arguments(texts: object, matcher: object) -> None:
    # The expressions of Polars, Spark and Spark Connect have this method, but no class in common.
    is_column = isinstance(texts, str) or hasattr(texts, "over")
    if not is_column or not isinstance(matcher, Matcher):
        raise TypeError("give a column's name or an expression, and then a Matcher")


def holds_lists(texts: Texts) -> bool:
    kinds = pyarrow.ListType | pyarrow.LargeListType | pyarrow.FixedSizeListType
    return isinstance(texts.type, kinds)


def _flattened(lists: Texts) -> tuple[Texts, Integers]:
    """The lists' items, and where each list starts among them and the last one ends."""
    offsets = numpy.zeros(len(lists) + 1, numpy.int64)
    numpy.cumsum(pyarrow.compute.list_value_length(lists).fill_null(0), out=offsets[1:])
    return pyarrow.compute.list_flatten(lists), offsets


def _with_nulls_of(
    texts: Texts, kind: pyarrow.DataType, values: object, items: pyarrow.Array | None = None
) -> pyarrow.Array:
    validity = arrow_validity(numpy.asarray(texts.is_null())) if texts.null_count else None
    buffers = [validity, pyarrow.py_buffer(values)]
    children = None if items is None else [items]
    return pyarrow.Array.from_buffers(kind, len(texts), buffers, children=children)


def _totals(scan: Callable[[Texts], Any], texts: Texts) -> Any:
    """A number for each row: its string's, or the sum of its strings'."""
    if not holds_lists(texts):
        return scan(texts)
    items, offsets = _flattened(texts)
    running = numpy.concatenate([[0], numpy.cumsum(_totals(scan, items), dtype=numpy.int64)])
    return numpy.diff(running[offsets])


def for_each_string(scan: Callable[[Texts], pyarrow.Array], texts: Texts) -> pyarrow.Array:
    if not holds_lists(texts):
        return scan(texts)
    items, offsets = _flattened(texts)
    results = for_each_string(scan, items)
    return _with_nulls_of(texts, pyarrow.large_list(results.type), offsets, results)


def checked(matcher: Matcher, conditions: Conditions) -> Conditions:
    """Raises now what a query would raise once it runs."""
    unknown = conditions.keys() - {"min_matches", "min_cover", "where"}
    if unknown:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    matcher.contains_batch([], **conditions)
    return conditions


def _meets(matcher: Matcher, texts: Texts, conditions: Conditions) -> Any:
    given = conditions.get("min_matches"), conditions.get("min_cover"), conditions.get("where")
    if given == (None, None, None):
        return _totals(matcher._contains_batch, texts)
    units = None
    while holds_lists(texts):
        texts, offsets = _flattened(texts)
        units = offsets if units is None else offsets[units]
    return matcher._judge_batch(texts, units, *given)


def contains(matcher: Matcher, texts: Texts, conditions: Conditions | None = None) -> pyarrow.Array:
    bits = numpy.packbits(_meets(matcher, texts, conditions or {}), bitorder="little")
    return _with_nulls_of(texts, pyarrow.bool_(), bits)


def count(matcher: Matcher, texts: Texts) -> pyarrow.Array:
    return _with_nulls_of(texts, pyarrow.int64(), _totals(matcher._count_batch, texts))


def find(matcher: Matcher, texts: Texts) -> pyarrow.Array:
    return for_each_string(lambda strings: matcher.find_batch(strings).to_arrow(), texts)


def labels(matcher: Matcher, texts: Texts) -> pyarrow.Array:
    return for_each_string(matcher.labels_batch, texts)


def replace(matcher: Matcher, texts: Texts, **replacements: Any) -> pyarrow.Array:
    return for_each_string(lambda strings: matcher.replace_batch(strings, **replacements), texts)
