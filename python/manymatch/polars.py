"""Polars expressions that search a column, in eager, lazy and streaming queries.

>>> frame.filter(manymatch.polars.contains("body", Matcher(terms, whole_word=True)))

`texts` is a column's name or an expression. A null row gives null. If each row is a list of
strings, `contains` and `count` judge it whole, and the others give a result for each string.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import polars
import pyarrow

from manymatch import _arrow
from manymatch._columns import plain
from manymatch._matcher import Matcher
from manymatch._replacements import prepared

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from manymatch._types import ByLabel, Conditions, Replacements

__all__ = ["contains", "count", "find", "labels", "replace"]


def contains(
    texts: str | polars.Expr, matcher: Matcher, **conditions: Unpack[Conditions]
) -> polars.Expr:
    """Whether each row holds a match, or meets `min_matches`, `min_cover` and `where`."""
    _arrow.check_arguments(texts, matcher)
    scan = partial(_arrow.contains, conditions=_arrow.checked(matcher, conditions))
    return _mapped(texts, matcher, scan, polars.Boolean())


def count(texts: str | polars.Expr, matcher: Matcher) -> polars.Expr:
    """The number of matches in each row."""
    return _mapped(texts, matcher, _arrow.count, polars.Int64())


def find(texts: str | polars.Expr, matcher: Matcher) -> polars.Expr:
    """Each row's matches, as a list of (start, end, pattern) structs."""
    return _mapped(texts, matcher, _arrow.find)


def labels(texts: str | polars.Expr, matcher: Matcher) -> polars.Expr:
    """The labels of each row's matches, as `Matcher.labels_batch` gives them."""
    return _mapped(texts, matcher, _arrow.labels)


def replace(
    texts: str | polars.Expr,
    matcher: Matcher,
    replacements: Replacements = None,
    *,
    by_label: ByLabel = None,
) -> polars.Expr:
    """Each row with its matches replaced, as `Matcher.replace` does it."""
    _arrow.check_arguments(texts, matcher)
    ready = prepared(matcher, replacements, by_label)
    return _mapped(texts, matcher, partial(_arrow.replace, **ready))


def _mapped(
    texts: str | polars.Expr,
    matcher: Matcher,
    scan: Callable[[Matcher, _arrow.Texts], pyarrow.Array],
    result: polars.DataType | None = None,
) -> polars.Expr:
    """With no `result`, the type depends on the column's, and Polars learns it by a trial call."""
    _arrow.check_arguments(texts, matcher)

    def scan_series(series: polars.Series) -> polars.Series:
        # Series.to_arrow() would copy the strings to another layout.
        rows = pyarrow.chunked_array([plain(series)] if series.dtype.is_object() else series)
        # Polars 1.34 corrupts lists of large strings that it knows to be pyarrow's.
        anonymous: Any = SimpleNamespace(__arrow_c_array__=scan(matcher, rows).__arrow_c_array__)
        return polars.Series(series.name, anonymous)

    column = polars.col(texts) if isinstance(texts, str) else texts
    return column.map_batches(scan_series, result, is_elementwise=True)
