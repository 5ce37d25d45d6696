"""Column expressions and SQL functions for Spark. The executors need manymatch installed.

>>> frame.filter(manymatch.spark.contains("body", Matcher(terms, whole_word=True)))

`column` is a name or a Column, of strings or binary. A null row gives null. If each row is an array
of them, `contains` and `count` judge it whole, and the others give a result for each item. `spark`
is the session that will run the query, by default the active one.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from pyspark.sql import Column, DataFrame, SparkSession, functions, types

from manymatch import _arrow
from manymatch import _spark_udfs as udfs
from manymatch._matcher import Matcher
from manymatch._replacements import prepared, prepared_if_given
from manymatch._spark_shipping import ship

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from manymatch._types import ByLabel, Conditions, Replacements

__all__ = ["SparkMatcher", "contains", "count", "find", "labels", "register", "replace"]


def contains(
    column: str | Column,
    matcher: Matcher,
    *,
    spark: SparkSession | None = None,
    **conditions: Unpack[Conditions],
) -> Column:
    """Whether each row holds a match, or meets `min_matches`, `min_cover` and `where`."""
    texts = _Texts(column, matcher, spark)
    return texts.scanned(udfs.containing(_arrow.checked(matcher, conditions))).alias("contains")


def count(column: str | Column, matcher: Matcher, *, spark: SparkSession | None = None) -> Column:
    """The number of matches in each row."""
    return _Texts(column, matcher, spark).scanned(udfs.COUNT).alias("count")


def find(column: str | Column, matcher: Matcher, *, spark: SparkSession | None = None) -> Column:
    """Each row's matches, as an array of (start, end, pattern) structs."""
    return _Texts(column, matcher, spark).scanned(udfs.FIND).alias("matches")


def labels(column: str | Column, matcher: Matcher, *, spark: SparkSession | None = None) -> Column:
    """The labels of each row's matches, as `Matcher.labels_batch` gives them."""
    return _Texts(column, matcher, spark).scanned(udfs.LABELS).alias("labels")


def replace(
    column: str | Column,
    matcher: Matcher,
    replacements: Replacements = None,
    *,
    by_label: ByLabel = None,
    spark: SparkSession | None = None,
) -> Column:
    """Each row with its matches replaced, as `Matcher.replace` does it, in the column's type."""
    texts = _Texts(column, matcher, spark)
    replaced = texts.scanned(udfs.replacing(prepared(matcher, replacements, by_label)))
    # The result is null just where the row is. This tells Spark so, which keeps NOT NULL.
    return functions.coalesce(texts.typed_alike(replaced), texts.rows).alias("replaced")


def register(
    spark: SparkSession,
    matcher: Matcher,
    name: str = "manymatch",
    replacements: Replacements = None,
    *,
    by_label: ByLabel = None,
    **conditions: Unpack[Conditions],
) -> None:
    """Adds NAME_contains, NAME_count, NAME_find, NAME_labels and NAME_replace to a session's SQL.

    A SQL function has one result type, so for arrays of strings the last three come as
    NAME_find_each, NAME_labels_each and NAME_replace_each. NAME_replace gives a string for binary.
    NAME_contains applies `min_matches`, `min_cover` and `where`.
    """
    calls = {
        "contains": udfs.containing(_arrow.checked(matcher, conditions)),
        "count": udfs.COUNT,
        "find": udfs.FIND,
        "labels": udfs.LABELS,
        "replace": udfs.replacing(prepared_if_given(matcher, replacements, by_label)),
    }
    shipped = ship(matcher, spark)
    for suffix, call in calls.items():
        spark.udf.register(f"{name}_{suffix}", udfs.sql_udf(call, shipped, of_lists=False))
        if not call.judges_lists:
            spark.udf.register(f"{name}_{suffix}_each", udfs.sql_udf(call, shipped, of_lists=True))


def _by_type(is_first: Column, first: Column, second: Column) -> Column:
    """Like `when`, for a condition on types alone, and branches whose types may differ.

    Spark works out a struct's field names as it analyses a query, and then drops the unread field.
    """
    names = is_first.cast("string"), (~is_first).cast("string")
    return functions.named_struct(names[0], first, names[1], second)["true"]


class _Texts:
    """A column to be searched. Its type is not known until Spark analyses the query."""

    def __init__(self, column: str | Column, matcher: Matcher, spark: SparkSession | None) -> None:
        _arrow.check_arguments(column, matcher)
        self._shipped = ship(matcher, spark)
        given = functions.col(column) if isinstance(column, str) else column
        kind = functions.typeof(given)
        self._holds_lists = kind.startswith("array")
        self._is_text = ~kind.contains("binary")
        # Any other type fails the analysis: "No such struct field `strings or binary` in `int`".
        wanted = "strings or binary"
        field = functions.regexp_replace(kind, r"^(array<)?(string|\w*char|binary|void).*", wanted)
        self.rows = functions.named_struct(field, given)[wanted]

    def scanned(self, call: udfs.Call) -> Column:
        lists = _by_type(self._holds_lists, self.rows, functions.array(self.rows))
        strings = _by_type(self._holds_lists, functions.lit(None), self.rows)
        on_lists, on_strings = (udfs.column_udf(call, self._shipped, of) for of in (True, False))
        return _by_type(
            self._holds_lists,
            on_lists(lists.cast("array<binary>"), self._is_text),
            on_strings(strings.cast("binary"), self._is_text),
        )

    def typed_alike(self, strings: Column) -> Column:
        """Strings, or arrays of them, as binary if the column is."""
        nothing = functions.lit(None)
        lists = _by_type(self._holds_lists, strings, nothing).cast("array<binary>")
        single = _by_type(self._holds_lists, nothing, strings).cast("binary")
        return _by_type(self._is_text, strings, _by_type(self._holds_lists, lists, single))


class SparkMatcher:
    """The same functions, from a DataFrame to a DataFrame.

    A null row never passes a filter. As with `withColumn`, an `output` that names an existing
    column replaces it. So does one that names a struct's field.
    """

    def __init__(self, matcher: Matcher, spark: SparkSession | None = None) -> None:
        self._matcher = matcher
        ship(matcher, spark)

    def filter(
        self,
        frame: DataFrame,
        column: str,
        *,
        invert: bool = False,
        **conditions: Unpack[Conditions],
    ) -> DataFrame:
        """The rows for which `contains` holds, or with `invert` does not."""
        found = contains(
            _quoted(frame, column), self._matcher, spark=frame.sparkSession, **conditions
        )
        return frame.filter(~found if invert else found)

    def count(self, frame: DataFrame, column: str, output: str = "count") -> DataFrame:
        """Adds the number of matches in each row."""
        values = count(_quoted(frame, column), self._matcher, spark=frame.sparkSession)
        return _with_column(frame, output, values)

    def find(self, frame: DataFrame, column: str, output: str = "matches") -> DataFrame:
        """Adds each row's matches, as an array of (start, end, pattern) structs."""
        values = find(_quoted(frame, column), self._matcher, spark=frame.sparkSession)
        return _with_column(frame, output, values)

    def labels(self, frame: DataFrame, column: str, output: str = "labels") -> DataFrame:
        """Adds the labels of each row's matches, as `Matcher.labels_batch` gives them."""
        values = labels(_quoted(frame, column), self._matcher, spark=frame.sparkSession)
        return _with_column(frame, output, values)

    def replace(
        self,
        frame: DataFrame,
        column: str,
        replacements: Replacements = None,
        output: str | None = None,
        *,
        by_label: ByLabel = None,
    ) -> DataFrame:
        """Replaces the matches, in the column itself unless `output` names another."""
        name, session = _quoted(frame, column), frame.sparkSession
        values = replace(name, self._matcher, replacements, by_label=by_label, spark=session)
        return _with_column(frame, output or name, values)


def _in_backticks(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def _path(frame: DataFrame, name: str) -> list[str]:
    """A column's name and then those of fields. A column's whole name may hold dots unquoted."""
    if name.lower() in map(str.lower, frame.columns):
        return [name]
    parts = re.findall(r"`((?:[^`]|``)*)`|([^.]+)", name)
    return [bare or quoted.replace("``", "`") for quoted, bare in parts]


def _quoted(frame: DataFrame, name: str) -> str:
    return ".".join(map(_in_backticks, _path(frame, name)))


def _with_column(frame: DataFrame, name: str, values: Column) -> DataFrame:
    top, *fields = _path(frame, name)
    if not fields:
        return frame.withColumn(top, values)
    if top.lower() not in map(str.lower, frame.columns):
        return frame.withColumn(name, values)
    holder = functions.col(_in_backticks(top))
    field = ".".join(map(_in_backticks, fields))
    if isinstance(frame.select(holder).schema[0].dataType, types.ArrayType):
        changed = functions.zip_with(holder, values, lambda item, new: item.withField(field, new))
        return frame.withColumn(top, changed)
    return frame.withColumn(top, holder.withField(field, values))
