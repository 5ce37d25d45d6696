"""The Matcher. Most scans are methods of its native base, which spares them a Python call."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Any, overload

from manymatch._batch import BatchMatches, arrow_lists, arrow_strings, list_offsets
from manymatch._columns import flags_for_patterns, for_patterns, plain, row_order, wants_arrow
from manymatch._core import Index, MatcherBase, Scratch
from manymatch._files import FileMatches, column_names, read_batches
from manymatch._lists import as_list_if_open_file, existing_path, list_at
from manymatch._placements import Placement, placements_for_patterns
from manymatch._settings import Settings

if TYPE_CHECKING:
    from collections.abc import Iterator

    from typing_extensions import Self, Unpack

    from manymatch._types import (
        Binary,
        Booleans,
        ByLabel,
        Column,
        Device,
        Engine,
        Flags,
        Format,
        Integers,
        Kind,
        MatcherOptions,
        Path,
        Placements,
        Replacements,
        ScanOptions,
        Strings,
        Text,
    )


def _joined(steps: str | Iterable[str] | None) -> str:
    if isinstance(steps, bool):
        raise TypeError("normalize must name steps, such as nfkc or typography")
    return steps if isinstance(steps, str) else ",".join(steps or ())


class Matcher(MatcherBase):
    """A compiled set of patterns. It never changes, so threads may share it.

    patterns: non-empty strs or buffers, in any iterable or column. An open file is read as a list.
    kind: "all" is every occurrence; "longest" and "first" are leftmost and do not overlap.
    ignore_case: Unicode simple case folding. A column or a mapping chooses for each pattern.
    whole_word: no letter, mark, digit or "_" may stand directly before or after a match.
    ascii: `ignore_case` and `whole_word` know ASCII only.
    labels: a string for each pattern, or a pandas Series of them that is indexed by pattern.
    whole_line: a match must be a whole line.
    word_chars, word_chars_left, word_chars_right: more word characters, on both sides or one.
    normalize: compare after some of "nfkc", "accents", "punctuation", "spaces", "typography".
    ngrams, kmers: each run of this many words, or bases, of an entry is a pattern of its own.
    both_strands: each entry, or each k-mer, is followed by its reverse complement.
    hex: the entries are hex digits, with "?" for any digit and spaces between bytes.
    wide: each pattern also matches in UTF-16LE.
    indicators: the entries are lines of a threat feed: addresses, ranges, domains, hashes, URLs.
    canonical: each pattern also matches composed and decomposed.
    escapes: each pattern also matches as JSON escapes it, and as CSV quotes it.
    mismatches: a match may differ from its pattern in up to this many bytes, at most 3.
    iupac: a pattern's R, Y, N and so on stand for their bases.
    placements: where each pattern may match: one Placement, one for each, or a mapping.
    short_texts, sample: hints to build for `which` and `feed`, and some typical text to plan with.
    max_per_pattern: keep this many matches of each pattern in each text or row.
    engine, partitions, threads, device: how to search, never what is found. 0 threads is all cores.
    """

    _pattern_order: bytes | None = None

    def __init__(
        self,
        patterns: Strings,
        kind: Kind = "all",
        ignore_case: bool | Flags = False,
        whole_word: bool = False,
        ascii: bool = False,
        *,
        labels: Strings | None = None,
        whole_line: bool = False,
        word_chars: str = "",
        word_chars_left: str = "",
        word_chars_right: str = "",
        normalize: str | Iterable[str] | None = None,
        ngrams: int | None = None,
        kmers: int | None = None,
        both_strands: bool = False,
        hex: bool = False,
        wide: bool = False,
        indicators: bool = False,
        canonical: bool = False,
        escapes: bool = False,
        mismatches: int = 0,
        iupac: bool = False,
        placements: Placements | None = None,
        short_texts: bool = False,
        sample: Text | None = None,
        max_per_pattern: int | None = None,
        engine: Engine = "auto",
        partitions: int = 1,
        threads: int | None = None,
        device: Device = "cpu",
    ) -> None:
        self._pattern_order = row_order(patterns)
        given = for_patterns(labels, self._pattern_order, "label")
        ignores_case = flags_for_patterns(ignore_case, self._pattern_order, "ignore_case value")
        index, binary = Index.compile(
            plain(as_list_if_open_file(patterns)),
            given.__getitem__ if given is not labels and isinstance(given, dict) else given,
            ignores_case,
            ignore_case=ignores_case is not None or ignore_case,
            ascii=ascii,
            normalize=_joined(normalize),
            ngrams=ngrams,
            kmers=kmers,
            both_strands=both_strands,
            hex=hex,
            wide=wide,
            indicators=indicators,
            canonical=canonical,
            escapes=escapes,
            mismatches=mismatches,
            iupac=iupac,
            placements=placements_for_patterns(placements, self._pattern_order),
            short_texts=short_texts,
            sample=sample,
            engine=engine,
            partitions=partitions,
            threads=threads or 0,
        )
        settings = Settings(
            binary=binary,
            kind=kind,
            whole_word=bool(whole_word),
            whole_line=bool(whole_line),
            ascii=bool(ascii),
            word_chars=word_chars,
            word_chars_left=word_chars_left,
            word_chars_right=word_chars_right,
            threads=threads or 0,
            device=device,
            max_per_pattern=max_per_pattern,
        )
        self._attach(index, settings)

    @classmethod
    def from_file(
        cls,
        path: Path,
        *,
        labels: bool = False,
        trim: bool = False,
        list_column: str | int | None = None,
        label_column: str | int | None = None,
        separator: str | None = None,
        encoding: str | None = None,
        verbatim: bool = False,
        format: Format | None = None,
        **options: Any,
    ) -> Self:
        """Reads a list as the command's -f does. Its notices are warnings.

        These keywords are the command's options for lists, and the others are those of Matcher.
        format: under "fasta" or "fastq" the list may be sequences, as under `kmers`.
        """
        entries: Any = list_at(
            path,
            labels=labels,
            trim=trim,
            list_column=list_column,
            label_column=label_column,
            separator=separator,
            encoding=encoding,
            verbatim=verbatim,
            format=format,
        )
        if isinstance(options.get("ignore_case"), Iterable):
            raise TypeError("for a list that is a file, ignore_case must be a bool")
        return cls(entries, **options)

    def _attach(self, index: Index, settings: Settings) -> None:
        super().__init__(index, **settings._asdict())
        self._index = index
        self._settings = settings

    @classmethod
    def _around(cls, index: Index, settings: Settings) -> Self:
        matcher = cls.__new__(cls)
        matcher._attach(index, settings)
        return matcher

    def with_options(self, **options: Unpack[MatcherOptions]) -> Self:
        """A matcher with other options that shares this one's tables."""
        matcher = self._around(self._index, self._settings.changed(options))
        matcher._pattern_order = self._pattern_order
        return matcher

    def finditer(
        self, text: Text, threads: int | None = None, **options: Unpack[ScanOptions]
    ) -> Iterator[tuple[int, int, int]]:
        """The matches of `find`, searched for as they are read, in bounded memory."""
        matches = self._find_lazily(text, threads, **options)

        def read() -> Iterator[tuple[int, int, int]]:
            while batch := matches.next_batch():
                yield from batch

        return read()

    @overload
    def replace(
        self,
        text: str,
        replacements: Replacements = None,
        threads: int | None = None,
        *,
        by_label: ByLabel = None,
        **options: Unpack[ScanOptions],
    ) -> str: ...

    @overload
    def replace(
        self,
        text: Binary,
        replacements: Replacements = None,
        threads: int | None = None,
        *,
        by_label: ByLabel = None,
        **options: Unpack[ScanOptions],
    ) -> bytes: ...

    def replace(
        self,
        text: Text,
        replacements: Replacements = None,
        threads: int | None = None,
        *,
        by_label: ByLabel = None,
        **options: Unpack[ScanOptions],
    ) -> str | bytes:
        """A copy of the text with its matches replaced.

        replacements: one string, a sequence or column with an item for each entry of the list, a
        mapping or a pandas Series from patterns, or None for the labels. A function is called with
        the matched text and its pattern's index.
        by_label: a mapping from labels, in place of `replacements`.
        """
        given = self._plain_replacements(replacements, by_label)
        return self._replace(text, given, by_label is not None, threads, **options)

    def _plain_replacements(self, replacements: Replacements, by_label: ByLabel) -> Replacements:
        if by_label is not None:
            if replacements is not None:
                raise TypeError("give replacements or by_label, not both")
            if not hasattr(by_label, "keys"):
                raise TypeError("by_label must be a mapping from labels to replacements")
            return by_label if isinstance(by_label, Mapping) else dict(by_label)
        if replacements is None or isinstance(replacements, (str, bytes, list, dict)):
            return replacements
        made_plain: Replacements = for_patterns(replacements, self._pattern_order, "replacement")
        return made_plain

    def count_batch(
        self, column: Column, threads: int | None = None, **options: Unpack[ScanOptions]
    ) -> Integers:
        """The number of matches in each row; 0 for a null."""
        return self._count_batch(plain(column), threads, **options)

    def contains_batch(
        self,
        column: Column,
        threads: int | None = None,
        *,
        min_matches: int | None = None,
        min_cover: float | None = None,
        where: str | None = None,
        **options: Unpack[ScanOptions],
    ) -> Booleans:
        """Whether each row holds a match, or meets the conditions that are given; False for a null.

        `min_matches` is a number of positions that start a match, and `min_cover` a share of the
        row's bytes. `where` joins labels or entries with `and`, `or`, `not` and `N of`.
        """
        if min_matches is None and min_cover is None and where is None:
            return self._contains_batch(plain(column), threads, **options)
        return self._judge_batch(
            plain(column), None, min_matches, min_cover, where, threads, **options
        )

    def tally_batch(
        self, column: Column, threads: int | None = None, **options: Unpack[ScanOptions]
    ) -> Integers:
        """The number of matches of each pattern, in all the rows together."""
        return self._tally_batch(plain(column), threads, **options)

    def find_batch(
        self, column: Column, threads: int | None = None, **options: Unpack[ScanOptions]
    ) -> BatchMatches:
        """The matches in each row of a list or an Arrow column."""
        return BatchMatches(*self._find_batch(plain(column), threads, **options))

    def which_batch(
        self, column: Column, scratch: Scratch | None = None
    ) -> tuple[Integers, Integers]:
        """`which` on each row, as (patterns, offsets): patterns[offsets[i] : offsets[i + 1]]."""
        return self._which_batch(plain(column), scratch)

    def labels_batch(
        self, column: Column, threads: int | None = None, **options: Unpack[ScanOptions]
    ) -> Any:
        """For each row, a list with the label of each match, or its pattern if no pattern has one.

        The result is a pyarrow array for an Arrow column, else a list. Nulls stay.
        """
        found = self.find_batch(column, threads, **options)
        data, offsets = self._packed_labels(found.pattern)
        if wants_arrow(column):
            return arrow_lists(found, arrow_strings(data, offsets, None, text=True))
        labels = [str(data.data[begin:end], "utf-8") for begin, end in pairwise(offsets.data)]
        rows = zip(pairwise(list_offsets(found).data), found.is_null, strict=True)
        return [None if is_null else labels[begin:end] for (begin, end), is_null in rows]

    def replace_batch(
        self,
        column: Column,
        replacements: Replacements = None,
        threads: int | None = None,
        *,
        by_label: ByLabel = None,
        **options: Unpack[ScanOptions],
    ) -> Any:
        """`replace` on each row: a pyarrow array for an Arrow column, else a list. Nulls stay."""
        replaced = self._replace_batch(
            plain(column),
            self._plain_replacements(replacements, by_label),
            by_label is not None,
            wants_arrow(column),
            threads,
            **options,
        )
        return replaced if isinstance(replaced, list) else arrow_strings(*replaced)

    def find_in_files(
        self,
        paths: Path | Iterable[Path],
        format: Format | None = None,
        field: str | int | Iterable[str | int] | None = None,
        archives: bool = False,
        *,
        input_encoding: str | None = None,
        decompress: bool = True,
        separator: str | None = None,
        header: bool = True,
        reassemble: bool = False,
        threads: int | None = None,
        **options: Unpack[ScanOptions],
    ) -> Iterator[FileMatches]:
        """The command's --matches, in batches, in bounded memory. A folder is searched whole.

        The keywords are the command's options. Its notices are warnings. A damaged file or a
        malformed record raises InputError, after the matches that precede it.
        """
        all_paths = [paths] if isinstance(paths, str | bytes | os.PathLike) else paths
        fields = [field] if isinstance(field, str | int) else field or ()
        query = {
            "paths": [existing_path(path) for path in all_paths],
            "format": format,
            "fields": list(dict.fromkeys(map(str, fields))),
            "archives": archives,
            "input_encoding": input_encoding,
            "decompress": decompress,
            "separator": separator,
            "header": header,
            "reassemble": reassemble,
        }
        search = self._search_files(query, threads, **options)
        names = column_names(format, self.rules, self._index.has_labels)
        return read_batches(search, names, self._settings.binary)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the tables, patterns, labels and options. It replaces nothing but an index."""
        self._index.save(path, **self._settings._asdict())

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], *, rebuild: bool = False, map: bool = False
    ) -> Self:
        """Copies and checks a saved index, which may come from anywhere.

        rebuild: compile the stored patterns again, for this machine.
        map: share the file's memory with the other processes that map it. The file is then
        trusted, and must not be overwritten in place.
        """
        os.stat(path)  # Raises the fitting subclass of OSError.
        index = Index.load(path, rebuild, map)
        return cls._around(index, Settings.stored_in(index))

    def to_bytes(self) -> bytes:
        """What `save` would write."""
        return self._index.serialize(**self._settings._asdict())

    @classmethod
    def from_bytes(cls, data: Binary, *, rebuild: bool = False) -> Self:
        """As `load`, from a copy of the data."""
        index = Index.deserialize(data, rebuild)
        return cls._around(index, Settings.stored_in(index))

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_index": self.to_bytes()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._attach(Index.deserialize(state["_index"], False), state["_settings"])

    def placement(self, index: int) -> Placement:
        """Where this pattern may match."""
        return Placement(*self._index.placement(range(len(self))[index]))

    @property
    def short_texts(self) -> bool:
        """Whether it was compiled with that hint."""
        return self._index.short_texts

    @property
    def engine(self) -> Engine:
        """The engine that was asked for or chosen."""
        return self._index.engine

    @property
    def rules(self) -> dict[str, str | int]:
        """The keywords from `normalize` to `iupac` that it was compiled with."""
        return self._index.rules

    @property
    def feed_report(self) -> dict[str, tuple[int, int]]:
        """Under `indicators`, the entries that are "unrecognized", "skipped" or "crowded".

        Each cause that occurs has their count, and the first one's place in the list.
        """
        return self._index.feed_report

    @property
    def nbytes(self) -> int:
        """The size of the index."""
        return self._index.nbytes

    def __repr__(self) -> str:
        rules = "".join(f", {name}={value!r}" for name, value in self.rules.items())
        return (
            f"<manymatch.Matcher of {len(self)} patterns, kind={self._settings.kind!r}, "
            f"ignore_case={self._index.ignore_case}, whole_word={self._settings.whole_word}{rules}>"
        )
