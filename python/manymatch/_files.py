"""The matches in files, which the command's own readers search."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, Any

from manymatch._batch import arrow_strings

if TYPE_CHECKING:
    from collections.abc import Iterator

    import pyarrow

    from manymatch._core import FileSearch


class FileMatches:
    """Some of the matches in files, with the columns of the command's --matches.

    `batch[name]` is a NumPy array of numbers or a list of strings, and iterating gives a tuple for
    each match. Offsets count bytes. In a str, a byte that is not UTF-8 is a surrogate escape.
    """

    def __init__(self, columns: dict[str, Any], binary: bool) -> None:
        self._columns = columns  # A column of strings is their bytes and their offsets.
        self._binary = binary

    @property
    def column_names(self) -> list[str]:
        return list(self._columns)

    def __len__(self) -> int:
        return len(self._columns["start"])

    def __getitem__(self, name: str) -> Any:
        column = self._columns[name]
        if not isinstance(column, tuple):
            return column
        items = _split(*column)
        return items if self._is_binary(name) else _decoded(items, "surrogateescape")

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        columns = [self[name] for name in self._columns]
        return zip(*(c if isinstance(c, list) else c.tolist() for c in columns), strict=True)

    def to_arrow(self) -> pyarrow.RecordBatch:
        """A row for each match. In a string, a byte that is not UTF-8 becomes U+FFFD."""
        import pyarrow

        return pyarrow.RecordBatch.from_pydict({name: self._arrow(name) for name in self._columns})

    def _is_binary(self, name: str) -> bool:
        return self._binary and name == "pattern"

    def _arrow(self, name: str) -> pyarrow.Array:
        import pyarrow

        column = self._columns[name]
        if not isinstance(column, tuple):
            return pyarrow.array(column)
        data, offsets = column
        try:
            return arrow_strings(data, offsets, None, text=not self._is_binary(name))
        except pyarrow.ArrowInvalid:
            return pyarrow.array(_decoded(_split(data, offsets), "replace"), pyarrow.large_string())


def _split(data: Any, offsets: Any) -> list[bytes]:
    whole = data.tobytes()
    return [whole[begin:end] for begin, end in pairwise(offsets.tolist())]


def _decoded(items: list[bytes], errors: str) -> list[str]:
    return [item.decode(errors=errors) for item in items]


def column_names(format: str | None, rules: dict[str, Any], has_labels: bool) -> dict[str, str]:
    """The columns that a search shows, and what FileSearch calls each."""
    names = {"file": "file"}
    seeks_bases = "kmers" in rules or "both_strands" in rules
    if format in ("jsonl", "csv", "tsv"):
        names |= {"record": "record_number", "field": "field"}
    elif format not in (None, "text") or (format is None and seeks_bases):
        names["record"] = "record_name"
    names |= {name: name for name in ("start", "end", "index", "pattern")}
    if has_labels or "kmers" in rules or "ngrams" in rules:
        names["label"] = "label"
    if "both_strands" in rules:
        names["strand"] = "strand"
    return names


def read_batches(search: FileSearch, names: dict[str, str], binary: bool) -> Iterator[FileMatches]:
    """The search starts with the first batch, and stops when this generator is closed."""
    search.start()
    try:
        while (columns := search.next_batch()) is not None:
            yield FileMatches({shown: columns[name] for shown, name in names.items()}, binary)
    finally:
        search.close()
