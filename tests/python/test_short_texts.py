"""Placements, which and flows."""

import copy
import doctest
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from random import Random

import pyarrow as pa
import pytest
from manual import PAGE

from manymatch import Flow, Matcher, Placement, Scratch


def letters(random: Random, least: int, most: int) -> bytes:
    return bytes(random.choices(b"ab", k=random.randint(least, most)))


@pytest.mark.parametrize("short_texts", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_every_call_keeps_to_the_placements(seed, short_texts):
    random = Random(seed)
    patterns = [letters(random, 1, 6) for _ in range(12)]
    choices = [None, Placement(max_end=6), Placement(min_start=9), (2, 14)]
    placements = random.choices(choices, k=len(patterns))
    compiled = Matcher(patterns, placements=placements, short_texts=short_texts, sample=b"abba")
    matcher = pickle.loads(pickle.dumps(compiled))
    assert matcher.short_texts == short_texts
    limits = [Placement(*placement or ()) for placement in placements]
    assert [matcher.placement(number) for number in range(len(patterns))] == limits

    texts = [letters(random, 0, 30) for _ in range(20)]
    found, offsets = matcher.which_batch(pa.chunked_array([texts[:7], [*texts[7:], None]]))
    assert offsets[-2] == offsets[-1] == len(found)
    for text, (begin, end) in zip(texts, pairwise(offsets), strict=False):
        expected = sorted(
            (start, start + len(pattern), number)
            for number, pattern in enumerate(patterns)
            for start in range(limits[number].min_start, len(text))
            if text.startswith(pattern, start, limits[number].max_end)
        )
        assert list(matcher.find(text)) == expected
        numbers = sorted({number for _, _, number in expected})
        assert matcher.which(text) == found[begin:end].tolist() == numbers
        flow, cut = Flow(), random.randint(0, len(text))
        assert list(matcher.feed(flow, text[:cut])) == [m for m in expected if m[1] <= cut]
        for same in (copy.copy(flow), pickle.loads(pickle.dumps(flow)), flow):
            assert list(matcher.feed(same, text[cut:])) == [m for m in expected if m[1] > cut]
            assert same.offset == len(text)


def test_placements_may_be_one_for_all_or_by_pattern(tmp_path):
    assert Matcher(["a", "b"], placements=Placement(max_end=1)).which("ab") == [0]
    assert Matcher(["a", "b"], placements={"a": (1, None)}).which("ab") == [1]
    (tmp_path / "list").write_text("a\nb\n")
    assert Matcher.from_file(tmp_path / "list", placements=Placement(1)).which("ab") == [1]
    assert Matcher(["a"]).which_batch([])[1].tolist() == [0]


def test_a_placement_counts_from_each_line_of_a_file(tmp_path):
    (tmp_path / "text").write_text("ab\nxab\n" * 100_000)
    batches = Matcher(["ab"], placements=Placement(max_end=2)).find_in_files(tmp_path / "text")
    assert sum(map(len, batches)) == 100_000


def test_one_scratch_serves_every_matcher_and_threads_need_none():
    scratch, many = Scratch(), Matcher([f"<{number}>" for number in range(999)], short_texts=True)
    before = scratch.nbytes
    scratch.reserve(many)
    assert scratch.nbytes > before
    assert many.which("<7><998><7>", scratch) == [7, 998]
    assert Matcher(["é"]).which("café", scratch) == [0]
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(lambda number: many.which(f"<{number}>" * 3000), range(50))
        assert list(answers) == [[number] for number in range(50)]


def test_what_cannot_be_served_is_refused_by_name():
    with pytest.raises(ValueError, match="which cannot serve whole_word"):
        Matcher(["a"], whole_word=True).which("ab")
    with pytest.raises(ValueError, match="normalize"):
        Matcher(["a"], normalize="spaces").feed(Flow(), b"a")
    with pytest.raises(TypeError, match="cannot be a str"):
        Matcher(["a"]).feed(Flow(), "a")
    with pytest.raises(ValueError, match="1 placements for 2 patterns"):
        Matcher(["a", "b"], placements=[None])
    with pytest.raises(ValueError, match="pattern 0 has a placement that ends at 2"):
        Matcher(["a"], placements=[(3, 2)])
    for wrong in ([(-1, 2)], [3], ["ab"], [(1, 2, 3)]):
        with pytest.raises(TypeError, match="placement of pattern 0"):
            Matcher(["a"], placements=wrong)


def test_the_guide_gives_what_it_says():
    result = doctest.testfile(str(PAGE.with_name("sensors.md")), module_relative=False)
    assert result.attempted > 0 and result.failed == 0
