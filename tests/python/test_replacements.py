"""Replacements that go by label, or that a function makes."""

import collections

import pandas as pd
import pyarrow as pa
import pytest

from manymatch import Matcher

NAMES = Matcher(["Red Oak", "Oak Street", "Zoë"], labels=["PLACE", "PLACE", "PERSON"])
CODES = {"PLACE": "[place]", "PERSON": "[name]"}


@pytest.mark.parametrize("repeats", [1, 500])
@pytest.mark.parametrize("codes", [CODES, pd.Series(CODES)])
def test_by_label(codes, repeats):
    text, expected = "Zoë of Red Oak Street. " * repeats, "[name] of [place]. " * repeats
    assert NAMES.replace(text, by_label=codes) == expected
    assert NAMES.replace_batch([text, None], by_label=codes) == [expected, None]


def test_by_label_where_an_entry_has_several_patterns():
    quotes = Matcher(["a b c", "x y"], ngrams=2, labels=["first", "second"])
    codes = collections.defaultdict(lambda: "?", first="1")
    assert quotes.replace("b c, x y", by_label=codes) == "1, ?"


def test_mistakes_with_by_label_are_named():
    with pytest.raises(KeyError, match="PERSON"):
        NAMES.replace("Zoë", by_label={"PLACE": ""})
    with pytest.raises(TypeError, match="not both"):
        NAMES.replace("Zoë", "*", by_label=CODES)
    with pytest.raises(TypeError, match="must be a mapping"):
        NAMES.replace("Zoë", by_label=["*"])
    with pytest.raises(ValueError, match="no labels"):
        Matcher(["a"]).replace("a", by_label=CODES)


def test_a_function_gets_the_text_as_it_is_written_and_the_pattern():
    matcher = Matcher(["zoë", "oak"], ignore_case=True)

    def describe(text, pattern):
        return f"<{text!r} {pattern}>"

    assert matcher.replace("ZOË, Oak", describe) == "<'ZOË' 0>, <'Oak' 1>"
    assert matcher.replace(b"\xffOAK", describe) == b"\xff<b'OAK' 1>"
    rows = ["an oak", None, "", "Zoë"]
    expected = ["an <'oak' 1>", None, "", "<'Zoë' 0>"]
    assert matcher.replace_batch(rows, describe) == expected
    chunks = pa.chunked_array([rows[:1], rows[1:]])
    assert matcher.replace_batch(chunks, describe).to_pylist() == expected


@pytest.mark.parametrize("kind", ["all", "longest", "first"])
def test_a_function_replaces_what_the_labels_would(kind):
    text = "Zoë of Red Oak Street, Oak Street. " * 20_000
    by_function = NAMES.replace(text, lambda _, pattern: NAMES.label(pattern), 2, kind=kind)
    assert by_function == NAMES.replace(text, kind=kind)


def test_a_function_may_raise_or_use_the_matcher():
    with pytest.raises(ZeroDivisionError):
        NAMES.replace("Red Oak", lambda _, pattern: 1 / pattern)
    with pytest.raises(TypeError, match="replacement of pattern 2"):
        NAMES.replace("Zoë", lambda *_: None)
    assert NAMES.replace("Zoë!", lambda text, _: NAMES.replace(text)) == "PERSON!"
