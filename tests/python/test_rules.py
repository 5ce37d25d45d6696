"""The library's matching rules, as keywords."""

import pickle
import subprocess
import sys

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import manymatch.duckdb
import manymatch.polars
from manymatch import Matcher, NullError

# Keywords, entries, a text, and the matches' texts and entries.
CASES = [
    ({"hex": True}, ["4d 5a ?? 0?"], b"MZ\xff\x10 MZ\xff\x0a", [(b"MZ\xff\x0a", 0)]),
    ({"wide": True}, ["ab"], b"ab a\0b\0", [(b"ab", 0), (b"a\0b\0", 0)]),
    (
        {"indicators": True},
        ["# a feed", "0.0.0.0 a.example b.example", "bad[.]example", "10.8.0.0/20"],
        "é www.BAD.example notbad.example 10.8.3.4 10.8.16.1 b.example",
        [("BAD.example", 2), ("10.8.3.4", 3), ("b.example", 1)],
    ),
    (
        {"normalize": "nfkc,accents,punctuation,spaces"},
        ["cafe fin", "f"],
        "😀 cafe\u0301, \n ﬁn!",
        [("cafe\u0301, \n ﬁn", 0), ("f", 1)],
    ),
    ({"ngrams": 2}, ["x", "a b c"], "é b c x", [("b c", 1), ("x", 0)]),
    ({"kmers": 3, "both_strands": True}, ["AACN", "GGGA"], "gtt TCC", [("gtt", 0), ("TCC", 1)]),
    ({"mismatches": 1}, ["AAC"], "é AGC", [("AGC", 0)]),
    ({"iupac": True}, ["ARC"], "ATC agc", [("agc", 0)]),
    ({"both_strands": True}, ["AAC"], "guu AAC", [("guu", 0), ("AAC", 0)]),
    ({"canonical": True}, ["é"], "e\u0301 é", [("e\u0301", 0), ("é", 0)]),
    ({"escapes": True}, ["é"], "\\u00e9 é", [("\\u00e9", 0), ("é", 0)]),
]
each_case = pytest.mark.parametrize(
    ("rules", "entries", "text", "expected"), CASES, ids=[next(iter(case[0])) for case in CASES]
)


@each_case
def test_a_rule_holds_in_every_copy_and_every_way_in(rules, entries, text, expected, tmp_path):
    first = Matcher(entries, **rules)
    first.save(tmp_path / "index")
    copies = [Matcher.load(tmp_path / "index", rebuild=rebuild) for rebuild in (False, True)]
    for matcher in [first, pickle.loads(pickle.dumps(first)), first.with_options(), *copies]:
        assert matcher.rules == rules
        found = list(matcher.find(text))
        assert [(text[start:end], matcher.entry(at)) for start, end, at in found] == expected
        assert list(matcher.finditer(text)) == found
        assert [match[1:] for match in matcher.find_batch(pa.array([None, text]))] == found
        stream = matcher.stream()
        fed = [match for at in range(len(text)) for match in stream.feed(text[at : at + 1])]
        assert fed + list(stream.finish()) == found


@each_case
def test_the_command_applies_a_saved_rule(rules, entries, text, expected, tmp_path):
    Matcher(entries, **rules).save(tmp_path / "index")
    command = [sys.executable, "-m", "manymatch", "--matches", "--load", tmp_path / "index"]
    rows = subprocess.check_output(command, input=text.encode() if isinstance(text, str) else text)
    assert len(rows.splitlines()) == len(expected)


def test_labels_and_listed_replacements_go_by_entry_and_mappings_by_pattern():
    # As many patterns as entries, so that a mix-up would pass in silence.
    feed = ["# a feed", "0.0.0.0 a.example b.example"]
    matcher = Matcher(feed, labels=["none", "hosts"], indicators=True)
    connection = duckdb.connect()
    for replacements, expected in [
        (None, "hosts hosts "),
        (["0", "1"], "1 1 "),
        (pa.array(["0", "1"]), "1 1 "),
        ({"a.example": "A", "b.example": "B"}, "A B "),
    ]:
        for times in (1, 1000):
            text = "a.example b.example " * times
            assert matcher.replace(text, replacements) == expected * times
        query = manymatch.polars.replace("body", matcher, replacements)
        assert pl.DataFrame({"body": [text]}).select(query).item() == expected * times
    manymatch.duckdb.register(connection, matcher)
    assert connection.sql("SELECT manymatch_labels('b.example')").fetchall() == [(["hosts"],)]


@pytest.mark.parametrize(
    "flags",
    [
        [True, False],
        np.array([True, False]),
        pa.chunked_array([[True], [False]]),
        pl.Series([True, False]),
        pd.Series([True, False], dtype="boolean"),
        pd.Series({"US": False, "éa": True}),
        {"US": False, "éa": True},
    ],
)
def test_each_pattern_may_ignore_case_or_not(flags):
    matcher = pickle.loads(
        pickle.dumps(Matcher(["éa", "US"], ignore_case=flags, labels=["a", "b"]))
    )
    assert list(matcher.find("us US ÉA éA")) == [(3, 5, 1), (6, 8, 0), (9, 11, 0)]
    assert matcher.label(1) == "b"
    assert Matcher(["éa", "US"], ignore_case=flags, ascii=True).count("us US ÉA éA") == 2


def test_max_per_pattern_is_chosen_for_a_matcher_or_a_call():
    matcher = pickle.loads(pickle.dumps(Matcher(["a", "b"], max_per_pattern=2)))
    text = "aaab" * 3000
    assert list(matcher.find(text)) == [(0, 1, 0), (1, 2, 0), (3, 4, 1), (7, 8, 1)]
    assert list(matcher.finditer(text)) == list(matcher.find(text))
    assert list(matcher.tally(text, max_per_pattern=5)) == [5, 5]
    assert list(matcher.count_batch(["aaa", None, "aaab"])) == [2, 0, 3]
    assert matcher.replace("aaab", "-", max_per_pattern=1) == "-aa-"
    assert matcher.with_options(max_per_pattern=None).count(text) == len(text)


@pytest.mark.parametrize(
    ("entries", "keywords", "error", "cause"),
    [
        (["a"], {"normalize": "nfc"}, ValueError, "'nfc' is not"),
        (["a"], {"normalize": True}, TypeError, "normalize must name"),
        (["a", "?!"], {"normalize": ["punctuation"]}, ValueError, "pattern 1 "),
        (["a"], {"ngrams": 0}, ValueError, "ngrams must be from 1"),
        (["a"], {"kmers": "3"}, TypeError, "kmers must be an int"),
        (["ax"], {"both_strands": True}, ValueError, "no other strand"),
        (["4d", "4g"], {"hex": True}, ValueError, "pattern 1 "),
        (["10.0.0.0/33"], {"indicators": True}, ValueError, "pattern 0 "),
        (["a"], {"hex": True, "indicators": True}, ValueError, "hex cannot be combined"),
        (["a"], {"max_per_pattern": 0}, ValueError, "max_per_pattern must be from 1"),
        (["a"], {"ignore_case": [True, True]}, ValueError, "2 values of ignore_case for 1"),
        (["a"], {"ignore_case": [None]}, NullError, "ignore_case of pattern 0 is null"),
        (["a"], {"ignore_case": ["no"]}, TypeError, "must be a bool"),
    ],
)
def test_a_mistake_in_a_rule_is_named(entries, keywords, error, cause):
    with pytest.raises(error, match=cause):
        Matcher(entries, **keywords)


def test_a_feed_reports_the_entries_that_it_could_not_use():
    feed = ["! Title", "||ads.example^", "@@||ok.example^", "/banner/*", "what?"]
    matcher = Matcher(feed, indicators=True)
    assert matcher.feed_report == {"skipped": (1, 2), "unrecognized": (2, 3)}
    assert Matcher(feed).feed_report == Matcher(feed[:2], indicators=True).feed_report == {}


def test_distance_counts_a_match_s_mismatches():
    matcher = Matcher(["GATTACA"], mismatches=2)
    text = "GATTACA GCTTTCA"
    assert [matcher.distance(p, text[start:end]) for start, end, p in matcher.find(text)] == [0, 2]
    with pytest.raises(ValueError, match="has 7 bytes"):
        matcher.distance(0, "GA")
