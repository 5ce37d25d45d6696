"""What earlier releases saved opens whole. Each folder's README says how each file was made."""

import json
import pickle
from pathlib import Path

import pytest

from manymatch import Matcher

FOLDER = Path(__file__).parents[1] / "data" / "61d5344"
SECOND = FOLDER.with_name("ca18850")
SAVED = [json.loads(line) for line in (SECOND / "indexes.jsonl").read_bytes().splitlines()]


@pytest.fixture(params=[False, True], ids=["as saved", "rebuilt"])
def load(request):
    return lambda name: Matcher.load(FOLDER / f"{name}.mmi", rebuild=request.param)


def check_words(matcher):
    text = "NEW York, new-ish, renew, new, ZÜRICH"
    for same in (matcher, Matcher.from_bytes(matcher.to_bytes())):
        assert list(same.find(text)) == [(0, 8, 1), (26, 29, 0), (31, 37, 2)]
        assert same.replace(text) == "city, new-ish, renew, word, city"
        assert same.pattern(2) == "Zürich"


def test_python_s_index_keeps_its_options(load):
    check_words(load("python-words"))


def test_a_pickle_keeps_its_options():
    check_words(pickle.loads((FOLDER / "python-words.pickle").read_bytes()))


def test_python_s_patterns_of_bytes_stay_bytes(load):
    matcher = load("python-bytes")
    assert list(matcher.find(b"abc\x00\xff")) == [(0, 3, 1), (3, 5, 0)]
    assert (matcher.pattern(1), matcher.engine) == (b"abc", "dfa")


def test_the_command_s_labels(load):
    assert load("command-labels").replace("ALPHA beta привет") == "first second greeting"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("command-hex", b"MZ\x00\xff\nA", [(0, 2, 0), (2, 6, 1)]),
        ("command-both-strands", "AACG CGTT", [(0, 4, 0), (5, 9, 1)]),
        ("command-empty-pattern", "two one", [(0, 3, 1), (4, 7, 0)]),
    ],
)
def test_the_command_s_patterns(load, name, text, expected):
    assert list(load(name).find(text)) == expected


def check_matches(matcher, saved):
    for same in (matcher, Matcher.from_bytes(matcher.to_bytes())):
        assert [list(match) for match in same.find(saved["text"].encode())] == saved["matches"]


@pytest.mark.parametrize("rebuild", [False, True])
@pytest.mark.parametrize("saved", SAVED, ids=lambda saved: saved["file"])
def test_the_second_release_s_indexes(saved, rebuild):
    check_matches(Matcher.load(SECOND / saved["file"], rebuild=rebuild), saved)


def test_the_second_release_s_labels_and_patterns():
    assert Matcher.load(SECOND / "command-labels.mmi").replace("ALPHA привет") == "first greeting"
    assert Matcher.load(SECOND / "python-first.mmi").pattern(1) == b"abc"
    assert Matcher.load(SECOND / "python-ngrams.mmi").pattern(1) == "two three"


def test_the_second_release_s_pickles():
    check_words(pickle.loads((SECOND / "python-words.pickle").read_bytes()))
    (saved,) = (each for each in SAVED if each["file"] == "python-indicators.mmi")
    check_matches(pickle.loads((SECOND / "python-indicators.pickle").read_bytes()), saved)
