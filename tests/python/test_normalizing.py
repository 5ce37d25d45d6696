"""Normalised matching agrees with unicodedata, with offsets in the original str's code points."""

import unicodedata
from itertools import combinations, groupby

from hypothesis import given, settings
from hypothesis import strategies as st
from reference import simple_fold

from manymatch import Matcher

STEPS = ["nfkc", "accents", "punctuation", "spaces"]
# Each is a character with its marks. All are old enough for any version of unicodedata.
CLUSTERS = [
    *"aAefi1k .,-\t\n",
    *"éÉÅ\u212bﬁ①Ａ\u00a0\u3000…«한😀ß\u212a",
    *["e\u0301", "A\u030a", "s\u0323\u0307", "s\u0307\u0323", "ｶﾞ", "ガ", "\u1112\u1161\u11ab"],
]


def normalized(text, steps, ignore_case):
    if "nfkc" in steps or "accents" in steps:
        text = unicodedata.normalize("NFKD" if "nfkc" in steps else "NFD", text)
    if "accents" in steps:
        text = "".join(each for each in text if not "\u0300" <= each <= "\u036f")
    if ignore_case:
        text = text.casefold() if "nfkc" in steps else simple_fold(text)
    if "punctuation" in steps:
        text = "".join(each for each in text if unicodedata.category(each)[0] != "P")
    if "spaces" in steps:
        runs = groupby(text, str.isspace)
        text = "".join(" " if is_space else "".join(run) for is_space, run in runs)
    return text


clusters = st.sampled_from(CLUSTERS)


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(
    st.lists(clusters, min_size=1, max_size=12),
    st.lists(clusters, max_size=3),
    st.sets(st.sampled_from(STEPS), min_size=1),
    st.booleans(),
    st.data(),
)
def test_a_match_is_a_slice_that_normalises_as_its_pattern(pieces, extra, steps, fold, data):
    def form(text):
        return normalized(text, steps, fold)

    def sought(pattern):
        return form(pattern).strip(" ") if "spaces" in steps else form(pattern)

    text = "".join(pieces)
    first = data.draw(st.integers(0, len(pieces) - 1))
    drawn = "".join(pieces[first : first + data.draw(st.integers(1, 4))])
    candidates = [drawn, unicodedata.normalize("NFKD", drawn).upper(), "".join(extra)]
    patterns = [pattern for pattern in candidates if sought(pattern)]
    matcher = Matcher(patterns, ignore_case=fold, normalize=sorted(steps))
    found = list(matcher.find(text))

    assert all(form(text[start:end]) == sought(patterns[at]) for start, end, at in found)
    edges = [len("".join(pieces[:count])) for count in range(len(pieces) + 1)]
    expected = {
        (edges[begin], edges[end], index)
        for begin, end in combinations(range(len(edges)), 2)
        for index, pattern in enumerate(patterns)
        if form(pieces[begin]) and form(pieces[end - 1])
        if form("".join(pieces[begin:end])) == sought(pattern)
    }
    # Without nfkc, a spelling of several characters may also match in part.
    if "nfkc" in steps:
        assert set(found) == expected
    assert set(found) >= expected

    stream = matcher.stream()
    assert [match for each in text for match in stream.feed(each)] + list(stream.finish()) == found
    assert [match[1:] for match in matcher.find_batch(["é", text]) if match[0] == 1] == found
