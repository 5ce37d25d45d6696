"""Lists that are files, which the command's own parser reads."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from manymatch._core import ListFile

if TYPE_CHECKING:
    from manymatch._types import Path


def existing_path(path: Path) -> bytes:
    os.stat(path)  # Raises the fitting subclass of OSError.
    encoded = os.fsencode(path)
    return b"./-" if encoded == b"-" else encoded  # The readers take "-" for standard input.


def list_at(path: Path, **syntax: Any) -> ListFile:
    has_list_column = syntax["list_column"] is not None
    has_label_column = syntax["label_column"] is not None
    if not has_list_column and (has_label_column or syntax["separator"] is not None):
        raise ValueError("label_column and separator need list_column")
    if has_list_column and syntax["labels"] and not has_label_column:
        raise ValueError("labels needs label_column if the list is a table")
    if syntax["verbatim"] and (syntax["trim"] or has_list_column):
        raise ValueError("verbatim cannot be used with trim or list_column")
    if not isinstance(syntax["labels"], bool):
        raise TypeError("labels says whether the list's lines have them, and must be a bool")
    for column in ("list_column", "label_column"):
        if isinstance(syntax[column], int):
            syntax[column] = str(syntax[column])
    return ListFile(existing_path(path), None, **syntax)


def as_list_if_open_file(patterns: Any) -> Any:
    if not hasattr(patterns, "readline"):
        return patterns
    contents = patterns.read()
    name = getattr(patterns, "name", None)
    is_text = isinstance(contents, str)
    return ListFile(
        os.fsencode(name) if isinstance(name, str | bytes) and name else b"the list",
        contents.encode(errors="surrogateescape") if is_text else contents,
        binary=not is_text,
    )
