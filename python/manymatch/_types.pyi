"""Types for the annotations. Only type checkers import this module."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Buffer

class ArrowArray(Protocol):
    def __arrow_c_array__(self) -> tuple[object, object]: ...

class ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...

class Tensor(Protocol):
    def __dlpack_device__(self) -> tuple[Any, int]: ...

Kind: TypeAlias = Literal["all", "longest", "first"]
Device: TypeAlias = Literal["cpu", "cuda"]
Format: TypeAlias = Literal["text", "jsonl", "csv", "tsv", "fasta", "fastq", "pcap"]
Path: TypeAlias = str | bytes | PathLike[str] | PathLike[bytes]
Engine: TypeAlias = Literal["auto", "filter", "dfa", "wu-manber"]

Integers: TypeAlias = NDArray[np.int64]
Octets: TypeAlias = NDArray[np.uint8]
Booleans: TypeAlias = NDArray[np.bool_]
Binary: TypeAlias = Buffer | NDArray[Any]
Text: TypeAlias = str | Binary
Arrow: TypeAlias = ArrowArray | ArrowStream
Strings: TypeAlias = Iterable[Text] | Arrow
Flags: TypeAlias = Iterable[bool] | Mapping[Any, bool] | Arrow
Limits: TypeAlias = tuple[int, int | None]
Placements: TypeAlias = Limits | Iterable[Limits | None] | Mapping[Any, Limits | None]
Column: TypeAlias = Iterable[Text | None] | Arrow
Rewrite: TypeAlias = Callable[[Any, int], Text]
Replacements: TypeAlias = Text | Sequence[Text] | Mapping[Any, Text] | Arrow | Rewrite | None
ByLabel: TypeAlias = Mapping[Any, Text] | None

class ScanOptions(TypedDict, total=False):
    """What one call may change, besides `threads`."""

    kind: Kind | None
    whole_word: bool | None
    device: Device | None
    max_per_pattern: int | None

class Conditions(TypedDict, total=False):
    """What `contains` may ask of a row, as `Matcher.contains_batch` does."""

    min_matches: int | None
    min_cover: float | None
    where: str | None

class MatcherOptions(TypedDict, total=False):
    """What `Matcher.with_options` may change."""

    kind: Kind
    whole_word: bool
    whole_line: bool
    word_chars: str
    word_chars_left: str
    word_chars_right: str
    threads: int
    device: Device
    max_per_pattern: int | None
