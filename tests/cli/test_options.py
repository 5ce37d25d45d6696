"""Abbreviations, and the corners of grep's options."""

import pytest
from command import error, output, run, save

GREP = """
    after-context basic-regexp before-context binary binary-files byte-offset color colour
    context count dereference-recursive devices directories exclude exclude-dir exclude-from
    extended-regexp file files-with-matches files-without-match fixed-regexp fixed-strings
    group-separator help ignore-case include initial-tab invert-match label line-buffered
    line-number line-regexp max-count no-filename no-group-separator no-ignore-case no-messages
    null null-data only-matching perl-regexp quiet recursive regexp silent text
    unix-byte-offsets version with-filename word-regexp
""".split()


def meaning(option):
    """What the command makes of an option, as far as its output and messages show."""
    result = run(option, "-e", "ab", "-", stdin=b"ab abc\nAB\n")
    return result.stdout, result.returncode, result.stderr.partition(b"seconds")[0]


def shortest_abbreviations(names):
    for name in names:
        for size in range(1, len(name)):
            if sum(other.startswith(name[:size]) for other in names) == 1:
                yield name[:size], name
                break


def test_abbreviations_mean_what_they_do_in_grep():
    greps = dict(shortest_abbreviations(GREP))
    assert (greps["cou"], greps["m"]) == ("count", "max-count")
    for short, name in greps.items():
        assert meaning(f"--{short}") == meaning(f"--{name}"), short


@pytest.mark.parametrize(
    "arguments",
    [
        "--word a tree/f",
        "--lab=piped -H a",
        "--colo=ALWAYS a tree/f",
        "-d rec a tree",
        "-d s a tree",
        "--exclude-from=- -r a tree",
        "--fixed-regexp -ub a tree/f",
        "--fixed a tree/f",
        "-e --cou tree/f",
    ],
)
@pytest.mark.parametrize("color", ["1;32", "bad"])
def test_as_grep_does(arguments, color, monkeypatch):
    monkeypatch.setenv("GREP_COLOR", color)
    save("tree/f", "a\nab\n--cou\n")
    save("tree/a.log", "a\n")
    ours = run(*arguments.split(), stdin=b"a.*\n")
    greps = run("-F", *arguments.split(), stdin=b"a.*\n", program="grep")
    assert (ours.stdout, ours.returncode) == (greps.stdout, greps.returncode)


def test_a_second_index_is_refused():
    output("a", "--save", "one")
    output("b", "--save", "two")
    assert "--load: it can be given only once" in error("--load", "one", "--load", "two")
