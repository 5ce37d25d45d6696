"""The calls on one text, and what they refuse."""

import array
import itertools
import mmap

import numpy as np
import pytest
from reference import naive_matches

import manymatch
from manymatch import Matcher

CLASSIC = ["he", "she", "hers"]


def test_matches_are_tuples_and_arrays():
    found = Matcher(CLASSIC).find("ushers")
    assert list(found) == [(1, 4, 1), (2, 4, 0), (2, 6, 2)]
    assert (len(found), found[-1]) == (3, (2, 6, 2))
    assert isinstance(found.start, np.ndarray)
    assert [list(column) for column in (found.start, found.end, found.pattern)] == [
        [1, 2, 2],
        [4, 4, 6],
        [1, 0, 2],
    ]
    assert Matcher(CLASSIC).find("").start.shape == (0,)


class OnlyDlpack:
    def __init__(self, data, device=(1, 0)):
        self.array, self.device = np.frombuffer(bytearray(data), np.uint8), device

    def __dlpack__(self, **options):
        return self.array.__dlpack__()

    def __dlpack_device__(self):
        return self.device


def mapped(data):
    memory = mmap.mmap(-1, len(data))
    memory.write(data)
    return memory


@pytest.mark.parametrize(
    "wrap",
    [
        bytes,
        bytearray,
        memoryview,
        mapped,
        OnlyDlpack,
        lambda data: array.array("B", data),
        lambda data: np.frombuffer(data, np.uint8),
    ],
)
def test_offsets_into_a_buffer_count_bytes(wrap):
    assert list(Matcher(["né", b"\xff"]).find(wrap("éné".encode() + b"\xff"))) == [
        (2, 5, 0),
        (5, 6, 1),
    ]


def test_a_long_str_is_counted_in_code_points():
    text = "😀é" * 400_000 + "end"
    assert list(Matcher(["éend"]).find(text, threads=3)) == [(799_999, 800_003, 0)]


@pytest.mark.parametrize("kind", ["all", "longest"])
def test_finditer_goes_on_through_many_batches(kind):
    # Nothing else keeps the matcher or the text alive.
    found = Matcher(["é", "é😀", "😀é"], kind).finditer("é😀" * 100_000 + "é")
    in_each = [(0, 1, 0), (0, 2, 1), (1, 3, 2)] if kind == "all" else [(0, 2, 1)]
    expected = [(at + a, at + b, index) for at in range(0, 200_000, 2) for a, b, index in in_each]
    assert list(found) == [*expected, (200_000, 200_001, 0)]


def test_the_first_matches_come_without_reading_the_rest():
    endless = mmap.mmap(-1, 1 << 38, flags=mmap.MAP_PRIVATE, prot=mmap.PROT_READ)
    matcher = Matcher([b"\0\0"])
    assert matcher.find_first(endless) == (0, 2, 0)
    assert list(itertools.islice(matcher.finditer(endless), 2)) == [(0, 2, 0), (1, 3, 0)]


def test_a_matcher_may_be_used_during_its_own_scan():
    matcher = Matcher(["cat", "dog"])

    class Counts(dict):
        def __missing__(self, pattern):
            return str(matcher.count(pattern * 2))

    assert matcher.replace("cat, dog", Counts()) == "2, 2"


def test_options_can_change_for_one_call_or_in_a_copy():
    matcher = Matcher(["cat", "cats"], whole_word=True)
    assert list(matcher.tally("cats cat-x")) == [1, 1]
    assert matcher.count("cats", whole_word=False) == 2
    assert matcher.count("cats", whole_word=False, kind="first") == 1
    assert matcher.count("cats") == 1 == matcher.count("a cats catsup")
    assert matcher.with_options(word_chars="-").count("cat-x") == 0
    assert Matcher(["cat"], whole_line=True).count("cat\r\na cat\ncat") == 2
    assert Matcher(["é"], ignore_case=True, ascii=True).count("É") == 0


def test_replacements_take_four_forms():
    matcher = Matcher(["cat", "dog"], labels=["C", "D"])
    assert matcher.replace("cat, dog", "*") == "*, *"
    assert matcher.replace(b"cat, dog", [b"1", b"2"]) == b"1, 2"
    assert matcher.replace("cat " * 2000, {"cat": "é"}) == "é " * 2000
    assert matcher.replace("cat, dog") == "C, D"
    with pytest.raises(KeyError, match="dog"):
        matcher.replace("dog", {"cat": ""})


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Matcher(["a", ""]), ValueError, "pattern 1 is empty"),
        (lambda: Matcher(["a", 3]), TypeError, "pattern 1 must be"),
        (lambda: Matcher("abc"), TypeError, "not one string"),
        (lambda: Matcher(["a"], kind="best"), ValueError, "kind must be one of"),
        (lambda: Matcher(["a"], labels=[]), ValueError, "0 labels for 1"),
        (lambda: Matcher(["a"]).finditer(None), TypeError, "NoneType"),
        (lambda: Matcher(["a"]).count(None), TypeError, "NoneType"),
        (lambda: Matcher(["a"]).count("a", threads=-1), ValueError, "threads"),
        (lambda: Matcher(["a"]).count(np.zeros(8, np.uint8)[::2]), ValueError, "contiguous"),
        (lambda: Matcher(["a"]).count(OnlyDlpack(b"a", (2, 0))), ValueError, "device='cuda'"),
        (lambda: Matcher([b"\xa9"]).find("é"), ValueError, "part of a character"),
        (lambda: Matcher(["a"]).replace("a"), ValueError, "no labels"),
        (lambda: Matcher(["a"]).replace("a", ["b", "c"]), ValueError, "2 replacements for 1"),
        (lambda: Matcher(["a"]).with_options(ascii=True), TypeError, "ascii"),
        (
            lambda: Matcher(["a"], ignore_case=True, device="cuda").count("a"),
            manymatch.DeviceError,
            "Unicode case folding|no CUDA back end",
        ),
    ],
)
def test_a_mistake_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_offsets_of_long_overlapping_matches_count_code_points():
    text = "é" * 700 + "a😀" * 300 + "é" * 400
    patterns = ["é" * 300, "é", "é" * 100 + "a😀" * 300, "😀a" * 200]
    expected = naive_matches(patterns, text, "all")
    matcher = Matcher(patterns)
    assert list(matcher.find(text)) == list(matcher.finditer(text)) == expected
    assert [match[1:] for match in matcher.find_batch([text])] == expected
    # Counting through each of these matches would read terabytes.
    found = Matcher(["é" * 1_000_000], engine="dfa").find("é" * 2_000_000)
    assert (len(found), found[-1]) == (1_000_001, (1_000_000, 2_000_000, 0))
