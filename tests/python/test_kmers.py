"""Selecting reads by the k-mers of a reference."""

import pytest

from manymatch import Matcher


def test_a_chromosome_is_one_entry_however_long():
    chromosome = "N" * (16 << 20) + "GATTACAGG"
    matcher = Matcher([chromosome], labels=["chr1"], kmers=6, both_strands=True)
    reads = ["ccGATTACcc", "CCTGTAA", "GATTAG"]
    assert list(matcher.contains_batch(reads)) == [True, True, False]
    assert list(matcher.contains_batch(reads, min_matches=2)) == [False, True, False]
    with pytest.raises(ValueError, match="pattern 0 has 16777225 bytes; the limit is 16777216"):
        Matcher([chromosome])
