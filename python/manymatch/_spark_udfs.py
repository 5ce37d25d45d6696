"""The vectorised functions that Spark's executors run.

A Spark string may hold any bytes, so one that is not UTF-8 must pass through them unharmed.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas
import pyarrow
from pyspark.sql import types
from pyspark.sql.functions import pandas_udf  # type: ignore[attr-defined]

from manymatch import _arrow
from manymatch._batch import arrow_strings
from manymatch._matcher import Matcher
from manymatch._spark_shipping import ShippedMatcher, opened

if TYPE_CHECKING:
    from manymatch._types import Conditions

_MATCH = types.StructType(
    [types.StructField(name, types.LongType()) for name in ("start", "end", "pattern")]
)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


class Call(NamedTuple):
    scan: Callable[[Matcher, _arrow.Texts], pyarrow.Array]
    result: types.DataType  # For one string.
    judges_lists: bool = False  # Whether a list of strings gets one result, and not a list.


def _mended(strings: _arrow.Texts) -> _arrow.Texts:
    """With U+FFFD for each byte that is not UTF-8, so that it counts as one character."""
    try:
        strings.validate(full=True)
    except pyarrow.ArrowInvalid:
        rows = strings.cast(pyarrow.large_binary()).to_pylist()
        texts = (row and row.decode(errors="surrogateescape") for row in rows)
        mended = [text and _STRAY_BYTE.sub("\ufffd", text) for text in texts]
        return pyarrow.array(mended, pyarrow.large_string())
    return strings


def _on_mended(
    scan: Callable[[Matcher, _arrow.Texts], pyarrow.Array], matcher: Matcher, texts: _arrow.Texts
) -> pyarrow.Array:
    return _arrow.for_each_string(lambda strings: scan(matcher, _mended(strings)), texts)


def _replace(ready: dict[str, Any], matcher: Matcher, texts: _arrow.Texts) -> pyarrow.Array:
    """Gives strings, even for binary, and does not check that they are UTF-8."""
    by_label = "by_label" in ready
    given = ready.get("by_label" if by_label else "replacements")

    def replace(strings: _arrow.Texts) -> pyarrow.Array:
        parts: Any = matcher._replace_batch(strings, given, by_label, True)
        data, offsets, is_null, _ = parts
        return arrow_strings(data, offsets, is_null, text=False).view(pyarrow.large_string())

    return _arrow.for_each_string(replace, texts)


COUNT = Call(_arrow.count, types.LongType(), judges_lists=True)
FIND = Call(partial(_on_mended, _arrow.find), types.ArrayType(_MATCH))
LABELS = Call(partial(_on_mended, _arrow.labels), types.ArrayType(types.StringType()))


def containing(conditions: Conditions) -> Call:
    scan = partial(_arrow.contains, conditions=conditions)
    return Call(scan, types.BooleanType(), judges_lists=True)


def replacing(ready: dict[str, Any]) -> Call:
    return Call(partial(_replace, ready), types.StringType())


class _ArrowResult(pandas.Series):  # type: ignore[misc]
    """PySpark rebuilds a result's lists one by one with `apply`. These need no converting."""

    def apply(self, *_: object, **__: object) -> _ArrowResult:
        return self


def _result_type(call: Call, of_lists: bool) -> types.DataType:
    return types.ArrayType(call.result) if of_lists and not call.judges_lists else call.result


def _scan(call: Call, shipped: ShippedMatcher, texts: _arrow.Texts) -> pandas.Series:
    return _ArrowResult(pandas.arrays.ArrowExtensionArray(call.scan(opened(shipped), texts)))


def column_udf(call: Call, shipped: ShippedMatcher, of_lists: bool) -> Any:
    """Takes rows as binary, which pandas does not decode, and whether they stand for text."""

    def rows_of(kind: pyarrow.DataType) -> pyarrow.DataType:
        return pyarrow.large_list(kind) if of_lists else kind

    def manymatch(rows: pandas.Series, is_text: pandas.Series) -> pandas.Series:
        texts = pyarrow.array(rows, rows_of(pyarrow.large_binary()))
        as_text = rows_of(pyarrow.large_string())
        return _scan(call, shipped, texts.view(as_text) if is_text.any() else texts)

    return pandas_udf(manymatch, _result_type(call, of_lists))


def sql_udf(call: Call, shipped: ShippedMatcher, of_lists: bool) -> Any:
    """Takes rows as they are, since SQL cannot wrap a function's argument."""

    def manymatch(rows: pandas.Series) -> pandas.Series:
        texts = pyarrow.array(rows)
        if of_lists and texts.null_count == len(texts):  # pandas has lost their type.
            texts = pyarrow.nulls(len(texts), pyarrow.list_(pyarrow.string()))
        is_known = texts.null_count < len(texts) and not call.judges_lists
        if is_known and _arrow.holds_lists(texts) != of_lists:
            raise TypeError("an array of strings needs the function whose name ends in _each")
        return _scan(call, shipped, texts)

    return pandas_udf(manymatch, _result_type(call, of_lists))
