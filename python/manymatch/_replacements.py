"""The replacements of a query, which are checked and read once, and then serve each batch."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy
import pyarrow

if TYPE_CHECKING:
    from manymatch._matcher import Matcher
    from manymatch._types import ByLabel, Replacements


def prepared(matcher: Matcher, replacements: Replacements, by_label: ByLabel) -> dict[str, Any]:
    """Keywords for `replace_batch`. A mistake raises here, and not later in the query's workers."""
    matcher.replace_batch([], replacements, by_label=by_label)
    given: Any = matcher._plain_replacements(replacements, by_label)
    if isinstance(given, Mapping):
        noun, key_of = (
            ("pattern", matcher.pattern) if by_label is None else ("label", matcher.label)
        )
        numbers = range(len(matcher))
        if numbers and all(_looked_up(given, key_of(number)) is None for number in numbers):
            raise ValueError(_misfit(given, noun, key_of(0)))
        if matcher._splits_entries:  # Then a sequence has too few items to stand for the mapping.
            return {"replacements" if by_label is None else "by_label": given}
        given = [_looked_up(given, key_of(number)) for number in numbers]
    if isinstance(given, list | tuple | numpy.ndarray):
        given = pyarrow.array(list(given), pyarrow.large_binary(), from_pandas=True)
    return {"replacements": given}


def prepared_if_given(
    matcher: Matcher, replacements: Replacements, by_label: ByLabel
) -> dict[str, Any]:
    """For a set of SQL functions, whose user may never replace anything."""
    is_given = replacements is not None or by_label is not None
    return prepared(matcher, replacements, by_label) if is_given else {}


def _looked_up(mapping: Mapping[str | bytes, object], key: str | bytes) -> object:
    try:
        return mapping[key]  # Not get(), which passes over a defaultdict's default.
    except KeyError:
        return None


def _misfit(mapping: Mapping[object, object], noun: str, example: object) -> str:
    hint = "; to replace by label, give by_label" if mapping and noun == "pattern" else ""
    return f"the mapping has a replacement for no {noun}, such as {example!r}{hint}"
