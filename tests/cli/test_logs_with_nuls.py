"""Under --indicators, the NULs that a crash or a rotation leaves in a log hide no hit."""

import pytest
from command import output, run, save

FEED = ["--indicators", "192.0.2.7"]
HIT = b"from 192.0.2.7"


@pytest.mark.parametrize("opening", [b"", b"filler\n" * 9000], ids=["in the head", "later"])
@pytest.mark.parametrize("report", ["-F", "-n", "-nC1", "--color=always", "-o"])
@pytest.mark.parametrize("sharing", ["-j1", "--chunk-size=7"])
def test_nuls_at_the_ends_are_left_out(opening: bytes, report: str, sharing: str) -> None:
    text = opening + b"\0\0%s\n\0\0\nother\0\n%s\0\0\n%s\0" % (HIT, HIT, HIT)
    expected = output(*FEED, report, stdin=text.replace(b"\0", b""))
    assert output(*FEED, report, sharing, save("log", text)) == expected


def test_another_line_is_a_binary_match_and_the_search_goes_on() -> None:
    result = run(*FEED, save("log", (b"a\0" + HIT + b"\n") * 2 + HIT + b"\n"))
    assert (result.stdout, result.returncode) == (HIT + b"\n", 0)
    assert result.stderr == b"manymatch: log: binary file matches\n"
    assert output(*FEED, "-a", "log").count(b"\0") == 2


def test_a_long_hole_is_one_line() -> None:
    assert output(*FEED, "-n", save("log", bytes(20 << 20) + HIT)) == b"1:" + HIT + b"\n"
