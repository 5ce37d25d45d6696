"""Polars' expressions and DuckDB's functions give what the naive matcher does."""

import collections
import random
import sys
import types

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from reference import expected_for_list, naive_matches

import manymatch.duckdb
import manymatch.polars
from manymatch import Matcher, NullError

PATTERNS = ["café", "tea", "teapot"]
LABELS = ["C", "T", "P"]
MATCHER = Matcher(PATTERNS, "longest", labels=LABELS)
CALLS = ["contains", "count", "find", "labels", "replace"]


def expected_for(text):
    if text is None:
        return dict.fromkeys(CALLS)
    found = naive_matches(PATTERNS, text, "longest")
    return {
        "contains": bool(found),
        "count": len(found),
        "find": [dict(zip(["start", "end", "pattern"], each, strict=True)) for each in found],
        "labels": [LABELS[pattern] for _, _, pattern in found],
        "replace": text.replace("teapot", "P").replace("tea", "T").replace("café", "C"),
    }


def random_texts(count):
    chance = random.Random(1)
    words = [*PATTERNS, "😀", "milk"]
    texts = (" ".join(chance.choices(words, k=chance.randrange(5))) for _ in range(count))
    return [text if chance.random() < 0.9 else None for text in texts]


TEXTS = random_texts(5000)  # More than one of DuckDB's vectors.
EXPECTED = list(map(expected_for, TEXTS))


def expressions():
    """Polars holds each to the type that it first learns for it."""
    return {call: getattr(manymatch.polars, call)("body", MATCHER) for call in CALLS}


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
@pytest.mark.parametrize("kind", [pl.String, pl.Categorical])
def test_polars_gives_each_row_s_result(engine, kind, tmp_path):
    frame = pl.DataFrame({"body": TEXTS}, {"body": kind})
    frame.write_parquet(tmp_path / "a.parquet", row_group_size=999)
    query = pl.scan_parquet(tmp_path / "a.parquet").slice(3).select(**expressions())
    result = query.collect(engine=engine)
    assert result.to_dicts() == EXPECTED[3:]
    assert query.collect_schema() == result.schema


@pytest.mark.parametrize("rows", [[], [None], ["milk"]])
def test_polars_types_do_not_depend_on_the_rows(rows):
    result = pl.DataFrame({"body": rows}, {"body": pl.String}).select(**expressions())
    assert result.to_dicts() == list(map(expected_for, rows))
    assert result.schema == pl.DataFrame({"body": ["tea"]}).select(**expressions()).schema


def test_polars_expressions_compose():
    frame = pl.DataFrame({"key": [1, 2, 1], "body": ["TEA", "milk", "tea tea"]})
    count = pl.col("body").str.to_lowercase().pipe(manymatch.polars.count, MATCHER)
    assert frame.group_by("key").agg(count.sum()).sort("key").rows() == [(1, 3), (2, 0)]
    assert frame.filter(expressions()["contains"]).rows() == [(1, "tea tea")]


def test_polars_binary_stays_binary():
    query = pl.LazyFrame({"body": [b"\xfftea"]}).select(manymatch.polars.replace("body", MATCHER))
    assert query.collect_schema()["body"] == pl.Binary
    assert query.collect()["body"].to_list() == [b"\xffT"]


def test_polars_objects_are_read_as_their_strings():
    frame = pl.DataFrame({"body": pl.Series(["tea", None], dtype=pl.Object)})
    assert frame.select(**expressions()).to_dicts() == [expected_for("tea"), expected_for(None)]


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_polars_judges_a_list_whole_and_searches_each_of_its_strings(engine):
    chats = [["tea"], None, [], [None], *(TEXTS[at : at + at % 5] for at in range(300))]
    query = pl.LazyFrame({"body": chats}, {"body": pl.List(pl.String)}).slice(1)
    result = query.select(**expressions()).collect(engine=engine)
    assert result.to_dicts() == [expected_for_list(chat, expected_for) for chat in chats[1:]]
    assert query.select(**expressions()).collect_schema() == result.schema


def test_polars_takes_lists_of_one_size_and_the_fields_of_messages():
    pairs = pl.DataFrame({"body": [["tea", "a teapot"]]}, {"body": pl.Array(pl.String, 2)})
    assert pairs.select(expressions()["replace"]).rows() == [(["T", "a P"],)]
    chats = pl.DataFrame({"chat": [[{"role": "tea", "text": "tea, tea"}]]})
    texts = pl.col("chat").list.eval(pl.element().struct.field("text"))
    assert chats.select(manymatch.polars.count(texts, MATCHER)).item() == 2


def test_a_library_that_another_thread_is_still_importing_is_passed_over(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", types.ModuleType("pandas"))
    assert MATCHER.count_batch(["tea"]).tolist() == [1]


def test_polars_names_a_mistake():
    with pytest.raises(TypeError, match="and then a Matcher"):
        manymatch.polars.count("body", PATTERNS)
    with pytest.raises(TypeError, match="strings or binary"):
        pl.DataFrame({"body": [1]}).select(expressions()["count"])


@pytest.fixture
def connection():
    with duckdb.connect() as opened:
        manymatch.duckdb.register(opened, MATCHER)
        yield opened


def select_all(connection, source):
    calls = ", ".join(f"manymatch_{call}(body)" for call in CALLS)
    rows = connection.sql(f"SELECT {calls} FROM {source}").fetchall()
    return [dict(zip(CALLS, row, strict=True)) for row in rows]


@pytest.mark.parametrize("large_buffers", [False, True])
def test_duckdb_gives_each_row_s_result(connection, large_buffers):
    connection.execute(f"SET arrow_large_buffer_size = {large_buffers}")
    connection.register("texts", pa.table({"body": TEXTS}))
    assert select_all(connection, "texts") == EXPECTED


@pytest.mark.parametrize(
    ("value", "text"),
    [("'tea'", "tea"), ("''", ""), ("NULL", None), ("'tea'::ENUM('milk', 'tea')", "tea")],
)
def test_duckdb_takes_constants_and_enums(connection, value, text):
    assert select_all(connection, f"(SELECT {value} AS body)") == [expected_for(text)]


def test_duckdb_searches_the_bytes_of_a_blob(connection):
    found = connection.sql(r"SELECT manymatch_find('\xC3\xA9tea'::BLOB)").fetchall()
    assert found == [([{"start": 2, "end": 5, "pattern": 1}],)]
    with pytest.raises(duckdb.Error, match="strings or binary"):
        connection.sql("SELECT manymatch_count(1)").fetchall()


@pytest.mark.parametrize(
    "replacements",
    [
        "*",
        ["", "*", "*"],
        (None, b"*", "*"),
        {"tea": "*"},
        collections.defaultdict(lambda: "*"),
        pd.Series({"tea": "*", "café": "", "teapot": ""}),
        pl.Series(["", "*", ""]),
    ],
)
def test_replacements_take_every_form(connection, replacements):
    manymatch.duckdb.register(connection, MATCHER, "other", replacements)
    assert connection.sql("SELECT other_replace('a tea')").fetchall() == [("a *",)]
    replaced = manymatch.polars.replace(pl.lit("a tea"), MATCHER, replacements)
    assert pl.select(replaced).item() == "a *"


def test_a_match_with_no_replacement_is_an_error():
    with pytest.raises(NullError, match="pattern 0"):
        pl.select(manymatch.polars.replace(pl.lit("café"), MATCHER, {"tea": "*"}))


@pytest.mark.parametrize("rules", [{}, {"ngrams": 1}])
def test_replacements_by_label(connection, rules):
    matcher = Matcher(PATTERNS, labels=["drink", "drink", "pot"], **rules)
    codes = {"drink": "*", "pot": "#"}
    manymatch.duckdb.register(connection, matcher, "other", by_label=codes)
    assert connection.sql("SELECT other_replace('café, teapot')").fetchall() == [("*, #",)]
    replaced = manymatch.polars.replace(pl.lit("café, teapot"), matcher, by_label=codes)
    assert pl.select(replaced).item() == "*, #"


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"replacements": {"T": "*"}}, "no pattern, such as 'café'; to replace by label"),
        ({"replacements": {b"tea": "*"}}, "no pattern"),
        ({"by_label": {"tea": "*"}}, "no label, such as 'C'"),
        ({"replacements": ["*"]}, "1 replacements for 3"),
    ],
)
def test_replacements_that_cannot_serve_are_refused_before_the_query(connection, keywords, message):
    with pytest.raises(ValueError, match=message):
        manymatch.polars.replace("body", MATCHER, **keywords)
    with pytest.raises(ValueError, match=message):
        manymatch.duckdb.register(connection, MATCHER, **keywords)
    assert connection.sql("SELECT manymatch_replace('tea')").fetchall() == [("T",)]


def test_duckdb_registers_a_name_again(connection):
    assert connection.sql("SELECT manymatch_count('tea')").fetchall() == [(1,)]
    manymatch.duckdb.register(connection, Matcher(["e", "a"]), replacements="*")
    query = "SELECT manymatch_count('tea'), manymatch_replace('tea')"
    assert connection.sql(query).fetchall() == [(2, "t**")]
