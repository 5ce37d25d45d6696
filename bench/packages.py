#!/usr/bin/env python3
"""Times the Python package beside other matchers on one thread, and checks that all agree."""

import os

os.environ["POLARS_MAX_THREADS"] = "1"

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

import ahocorasick
import ahocorasick_rs
import corpora
import daachorse
import polars
from report import best_seconds, print_heading, print_row

import manymatch

DOCUMENTS = 200_000
DOCUMENT_BYTES = 100
TERMS = 50_000

Found = tuple[int, int, int]  # Row, start and pattern.


@dataclass
class Peer:
    name: str
    find: Callable[[str], Iterable[Any]]
    start_and_pattern: Callable[[Any], tuple[int, int]]

    def find_in_each(self, documents: list[str]) -> list[Iterable[Any]]:
        return list(map(self.find, documents))

    def found(self, documents: list[str]) -> list[Found]:
        rows = enumerate(self.find_in_each(documents))
        return sorted((row, *self.start_and_pattern(one)) for row, found in rows for one in found)


def make_peers(terms: list[str]) -> list[Peer]:
    automaton = ahocorasick.Automaton()
    for index, term in enumerate(terms):
        automaton.add_word(term, index)
    automaton.make_automaton()
    rust = ahocorasick_rs.AhoCorasick(terms, implementation=ahocorasick_rs.Implementation.DFA)
    return [
        Peer(
            "pyahocorasick",
            lambda text: list(automaton.iter(text)),
            lambda match: (match[0] + 1 - len(terms[match[1]]), match[1]),
        ),
        Peer(
            "ahocorasick_rs",
            lambda text: rust.find_matches_as_indexes(text, overlapping=True),
            lambda match: (match[1], match[0]),
        ),
        Peer(
            "daachorse",
            daachorse.CharwiseDoubleArrayAhoCorasick(terms).find_overlapping,
            lambda match: (match[0], match[2]),
        ),
    ]


def require_same(found: object, expected: object, name: str) -> None:
    if found != expected:
        sys.exit(f"{name} and manymatch find different matches")


def main() -> None:
    text = re.sub(r"\s+", " ", corpora.english().decode())
    starts = range(0, DOCUMENTS * DOCUMENT_BYTES, DOCUMENT_BYTES)
    documents = [text[start : start + DOCUMENT_BYTES] for start in starts]
    column = polars.Series(documents)
    words = [word.decode() for word in corpora.english_words() if len(word) >= 5]
    terms = Random(1).sample(words, TERMS)
    matcher = manymatch.Matcher(terms, threads=1)
    peers = make_peers(terms)

    def find_with_polars() -> polars.Series:
        return column.str.find_many(terms, overlapping=True)

    expected = sorted(
        (row, start, pattern) for row, start, _, pattern in matcher.find_batch(column)
    )
    for peer in peers:
        require_same(peer.found(documents), expected, peer.name)
    polars_rows = enumerate(find_with_polars().to_list())
    require_same(
        Counter((row, start) for row, found in polars_rows for start in found),
        Counter((row, start) for row, start, _ in expected),
        "Polars",
    )

    ours: dict[str, Callable[[], object]] = {
        "manymatch, a list": lambda: matcher.find_batch(documents),
        "manymatch, a Polars column": lambda: matcher.find_batch(column),
    }
    theirs: dict[str, Callable[[], object]] = {
        **{peer.name: partial(peer.find_in_each, documents) for peer in peers},
        "Polars": find_with_polars,
    }
    seconds = best_seconds([*ours.values(), *theirs.values()], rounds=5)
    title = f"{DOCUMENTS:,} documents, {TERMS:,} terms, {len(expected):,} matches"
    print_heading(title, "package", "ms", "speed over the fastest other")
    for name, taken in zip([*ours, *theirs], seconds, strict=True):
        print_row(name, taken * 1e3, min(seconds[len(ours) :]) / taken)

    def call_on_each(find: Callable[[str], object]) -> None:
        for document in documents:
            find(document)

    finders: dict[str, Callable[[str], object]] = {"manymatch": matcher.find}
    finders |= {peer.name: peer.find for peer in peers}
    seconds = best_seconds([partial(call_on_each, find) for find in finders.values()], rounds=5)
    print_heading(f"One call on {DOCUMENT_BYTES} bytes", "package", "ns", "time over the fastest")
    for name, taken in zip(finders, seconds, strict=True):
        print_row(name, taken / DOCUMENTS * 1e9, taken / min(seconds))


if __name__ == "__main__":
    main()
