#!/usr/bin/env python3
"""Times the Python package beside other matchers on one thread, and checks that all agree."""

import os

os.environ["POLARS_MAX_THREADS"] = "1"

import argparse
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

import ahocorasick
import ahocorasick_rs
import corpora
import daachorse
import duckdb
import polars
import pyarrow
from file_search import compare_file_searches
from report import best_seconds, print_heading, print_row
from spark_job import compare_spark_jobs

import manymatch
import manymatch.duckdb
import manymatch.polars

DOCUMENT_BYTES = 100
REPLACEMENT = "***"

Task = Callable[[], object]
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


def compare_packages(terms: list[str], documents: list[str]) -> None:
    """Polars builds its automaton in each call, so it has a table of its own."""
    column = polars.Series(documents)
    matcher = manymatch.Matcher(terms, threads=1)
    peers = make_peers(terms)
    expected = sorted(
        (row, start, pattern) for row, start, _, pattern in matcher.find_batch(column)
    )
    for peer in peers:
        require_same(peer.found(documents), expected, peer.name)

    ours: dict[str, Task] = {
        "manymatch, a list": lambda: matcher.find_batch(documents),
        "manymatch, a Polars column": lambda: matcher.find_batch(column),
    }
    theirs: dict[str, Task] = {peer.name: partial(peer.find_in_each, documents) for peer in peers}
    seconds = best_seconds([*ours.values(), *theirs.values()], rounds=5)
    title = f"{len(documents):,} documents, {len(terms):,} terms, {len(expected):,} matches"
    print_heading(f"{title}; built beforehand", "package", "ms", "speed over the fastest other")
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
        print_row(name, taken / len(documents) * 1e9, taken / min(seconds))


def compare_with_polars(terms: list[str], documents: list[str]) -> None:
    """Each timed query starts from the list of terms."""
    frame = polars.DataFrame({"body": documents})

    def ours(expression: Callable[[str, manymatch.Matcher], polars.Expr]) -> polars.Series:
        return frame.select(expression("body", manymatch.Matcher(terms, threads=1)))["body"]

    def contains_any() -> polars.Series:
        return frame["body"].str.contains_any(terms)

    def find_many() -> polars.Series:
        return frame["body"].str.find_many(terms, overlapping=True)

    contains = partial(ours, manymatch.polars.contains)
    find = partial(ours, manymatch.polars.find)
    require_same(contains_any().to_list(), contains().to_list(), "Polars")
    starts = find().list.eval(polars.element().struct.field("start"))
    require_same(find_many().list.sort().to_list(), starts.to_list(), "Polars")

    title = "Beside Polars' own, with building counted on both sides"
    print_heading(title, "query", "Polars, ms", "manymatch, ms", "speed over Polars'")
    for theirs, mine in ((contains_any, contains), (find_many, find)):
        their_time, our_time = best_seconds([theirs, mine], rounds=5)
        print_row(theirs.__name__, their_time * 1e3, our_time * 1e3, their_time / our_time)


def batch_calls(matcher: manymatch.Matcher, texts: Any) -> dict[str, Task]:
    return {
        "contains": lambda: matcher.contains_batch(texts),
        "count": lambda: matcher.count_batch(texts),
        "find": lambda: matcher.find_batch(texts).to_arrow(),
        "replace": lambda: matcher.replace_batch(texts, REPLACEMENT),
    }


def compare_expressions(matcher: manymatch.Matcher, documents: list[str]) -> None:
    frame = polars.DataFrame({"body": documents})
    title = "Polars expressions beside the batch calls on the same column"
    print_heading(title, "call", "batch, ms", "query, ms", "share of the speed")
    for call, batch in batch_calls(matcher, frame["body"]).items():
        arguments = [REPLACEMENT] if call == "replace" else []
        query = partial(frame.select, getattr(manymatch.polars, call)("body", matcher, *arguments))
        require_same(query()["body"].to_list(), pyarrow.array(batch()).to_pylist(), call)
        batch_time, query_time = best_seconds([batch, query], rounds=9)
        print_row(call, batch_time * 1e3, query_time * 1e3, batch_time / query_time)


def compare_functions(matcher: manymatch.Matcher, documents: list[str]) -> None:
    """The last column is what DuckDB takes to call a Python function that does nothing."""
    texts = pyarrow.table({"body": documents})
    connection = duckdb.connect(config={"threads": 1})
    connection.from_arrow(texts).create("documents")
    manymatch.duckdb.register(connection, matcher, replacements=REPLACEMENT)
    falses = pyarrow.repeat(False, len(documents))
    nothing: Any = lambda rows: falses[: len(rows)]  # noqa: E731
    vectorised: dict[str, Any] = {"type": "arrow"}
    connection.create_function("no_search", nothing, None, "BOOLEAN", **vectorised)

    def select(function: str) -> pyarrow.ChunkedArray:
        return pyarrow.table(connection.sql(f"SELECT {function}(body) FROM documents"))[0]

    title = "DuckDB functions beside the batch calls on an Arrow column"
    print_heading(title, "call", "batch, ms", "query, ms", "share of the speed", "empty call, ms")
    for call, batch in batch_calls(matcher, texts["body"]).items():
        query = partial(select, f"manymatch_{call}")
        require_same(query().to_pylist(), pyarrow.array(batch()).to_pylist(), call)
        tasks: list[Task] = [batch, query, partial(select, "no_search")]
        batch_ms, query_ms, empty_ms = (taken * 1e3 for taken in best_seconds(tasks, rounds=9))
        print_row(call, batch_ms, query_ms, batch_ms / query_ms, empty_ms)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=200_000)
    parser.add_argument("--terms", type=int, default=50_000)
    parser.add_argument("--spark-terms", type=int, default=100_000)
    parser.add_argument("--only-spark", action="store_true")
    sizes = parser.parse_args()

    text = re.sub(r"\s+", " ", corpora.english().decode())
    starts = range(0, sizes.documents * DOCUMENT_BYTES, DOCUMENT_BYTES)
    documents = [text[start : start + DOCUMENT_BYTES] for start in starts]
    words = [word.decode() for word in corpora.english_words() if len(word) >= 5]
    terms = Random(1).sample(words, sizes.terms)

    if not sizes.only_spark:
        compare_packages(terms, documents)
        compare_with_polars(terms, documents)
        matcher = manymatch.Matcher(terms, threads=1)
        compare_expressions(matcher, documents)
        compare_functions(matcher, documents)
        compare_file_searches(terms, documents)
    # Enough rows that the time to start a job is a small part.
    compare_spark_jobs(Random(1).sample(words, sizes.spark_terms), 5 * documents)


if __name__ == "__main__":
    main()
