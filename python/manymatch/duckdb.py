"""SQL functions for DuckDB that search a column, one vector of rows at a time.

>>> manymatch.duckdb.register(connection, Matcher(terms, whole_word=True), "terms")
>>> connection.sql("FROM 'posts/*.parquet' WHERE terms_contains(body)")
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import duckdb
import pyarrow

from manymatch import _arrow
from manymatch._matcher import Matcher
from manymatch._replacements import prepared_if_given

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from manymatch._types import ByLabel, Conditions, Replacements

__all__ = ["register"]

_MATCHES = 'STRUCT(start BIGINT, "end" BIGINT, pattern BIGINT)[]'


def register(
    connection: duckdb.DuckDBPyConnection,
    matcher: Matcher,
    name: str = "manymatch",
    replacements: Replacements = None,
    *,
    by_label: ByLabel = None,
    **conditions: Unpack[Conditions],
) -> None:
    """Adds NAME_contains, NAME_count, NAME_find, NAME_labels and NAME_replace to a connection.

    Each takes one VARCHAR, ENUM or BLOB, and gives NULL for NULL. NAME_replace takes no BLOB, and
    uses `replacements` or `by_label` as `Matcher.replace` does. NAME_contains applies
    `min_matches`, `min_cover` and `where`. Functions that were registered under the same name are
    replaced.
    """
    # A vector is too short to share out, and DuckDB runs a task on each core already.
    matcher = matcher.with_options(threads=1)
    ready = prepared_if_given(matcher, replacements, by_label)

    def add(
        suffix: str,
        scan: Callable[[Matcher, _arrow.Texts], pyarrow.Array],
        result: str,
        parameters: list[Any] | None = None,
    ) -> None:
        # DuckDB reads the signature: a parameter with no annotation takes any type.
        function: Any = lambda texts: scan(matcher, texts)  # noqa: E731
        options: dict[str, Any] = {"type": "arrow", "null_handling": "special"}
        with contextlib.suppress(duckdb.InvalidInputException):  # There was none.
            connection.remove_function(f"{name}_{suffix}")
        connection.create_function(f"{name}_{suffix}", function, parameters, result, **options)

    add(
        "contains",
        partial(_arrow.contains, conditions=_arrow.checked(matcher, conditions)),
        "BOOLEAN",
    )
    add("count", _arrow.count, "BIGINT")
    add("find", _arrow.find, _MATCHES)
    add("labels", _arrow.labels, "VARCHAR[]")
    add("replace", partial(_arrow.replace, **ready), "VARCHAR", ["VARCHAR"])
