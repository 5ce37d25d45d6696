"""Conditions in batches, Polars and DuckDB give what a plain reading of the naive matches does."""

import doctest
import random
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa
import pytest
from reference import naive_matches

import manymatch.duckdb
import manymatch.polars
from manymatch import Matcher

PATTERNS = ["tea", "teapot", "pot", "é"]
MATCHER = Matcher(PATTERNS, "longest", labels=["drink", "drink", "", "accent"])
CONDITIONS = [
    {"min_matches": 3},
    {"min_cover": 0.5},
    {"where": "not pot"},
    {"where": "2 of drink", "min_matches": 3, "min_cover": 0.25},
]


def meets(texts, min_matches=0, min_cover=0, where=None):
    joined = "|".join(texts).encode()
    found = naive_matches([pattern.encode() for pattern in PATTERNS], joined, "all")
    seen = {pattern for _, _, pattern in found}
    covered = {at for start, end, _ in found for at in range(start, end)}
    return (
        len({start for start, _, _ in found}) >= min_matches
        and len(covered) >= min_cover * max(len("".join(texts).encode()), 1)
        and {None: True, "not pot": 2 not in seen, "2 of drink": {0, 1} <= seen}[where]
    )


def random_texts():
    chance = random.Random(1)
    texts = [
        " ".join(chance.choices([*PATTERNS, "milk"], k=chance.randrange(4))) for _ in range(300)
    ]
    return [text if chance.random() < 0.9 else None for text in texts]


TEXTS = random_texts()


@pytest.mark.parametrize("conditions", CONDITIONS, ids=str)
def test_every_front_end(conditions):
    expected = [None if text is None else meets([text], **conditions) for text in TEXTS]
    assert {True, False} <= {*expected}
    for column in (TEXTS, pa.chunked_array([TEXTS[:99], TEXTS[99:]])):
        assert MATCHER.contains_batch(column, **conditions).tolist() == [*map(bool, expected)]

    frame = pl.DataFrame({"body": TEXTS})
    judged = manymatch.polars.contains("body", MATCHER, **conditions)
    assert frame.select(judged)["body"].to_list() == expected

    connection = duckdb.connect()
    manymatch.duckdb.register(connection, MATCHER, **conditions)
    connection.register("posts", frame.to_arrow())
    rows = connection.sql("SELECT manymatch_contains(body) FROM posts").fetchall()
    assert [holds for (holds,) in rows] == expected

    chats = [None, *(TEXTS[at : at + at % 4] for at in range(200))]
    assert pl.DataFrame({"body": chats}).select(judged)["body"].to_list() == [
        None if chat is None else meets([*filter(None, chat)], **conditions) for chat in chats
    ]


@pytest.mark.parametrize(
    ("conditions", "error", "cause"),
    [
        ({"where": "coffee"}, ValueError, "'coffee'"),
        ({"where": " "}, ValueError, "empty"),
        ({"min_cover": 2}, ValueError, "min_cover"),
        ({"min_matches": "2"}, TypeError, "min_matches"),
        ({"min_match": 2}, TypeError, "min_match"),
    ],
)
def test_a_mistake_is_named_before_the_query_runs(conditions, error, cause):
    with pytest.raises(error, match=cause):
        manymatch.polars.contains("body", MATCHER, **conditions)


def test_the_manual():
    page = Path(__file__).parents[2] / "docs/conditions.md"
    assert doctest.testfile(str(page), module_relative=False) == (0, 4)
