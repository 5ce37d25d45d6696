"""The rules that follow from replacing, from pasted lists and from sequences."""

import json

import pytest
from command import noticed, output, rows, save

TERM = "Café d'Or"
FASTA = b">Read\nCCgattACACC\n"


def redacted(text, *options, entry=TERM):
    return output("--replace=***", "-e", entry, *options, stdin=text.encode()).decode()


@pytest.mark.parametrize(
    "written",
    [
        "Café\r\n  d'Or",
        "Cafe\u0301\u00a0d\u2019Or",
        "Ca\u00adfé d'\u200bOr",
        *(json.dumps(each)[1:-1] for each in [TERM, "Cafe\u0301 d\u2019Or"]),
    ],
)
def test_a_term_is_redacted_however_it_is_written(written):
    text = f"at {written}.\n"
    assert redacted(text) == redacted(text, "-iw") == "at ***.\n"
    assert redacted(text, "--verbatim") == redacted(text, "--kind=longest") == text


def test_a_term_is_redacted_in_a_quoted_cell():
    assert redacted('1,"a ""b"" c"\n', entry='"b" c') == '1,"a ***"\n'


@pytest.mark.parametrize(
    ("entry", "expected"),
    [(" a ", "a\tb***b\u200b\n"), ("\t", "a***b a b\u200b\n"), ("\u200b", "a\tb a b***\n")],
)
def test_an_entry_that_typography_would_trim_is_sought_as_written(entry, expected):
    assert redacted("a\tb a b\u200b\n", entry=entry) == expected


def test_replacing_keeps_the_user_s_rules_and_yields_to_those_that_conflict():
    assert redacted("Cafe\nd\u2019Or\n", "--normalize=accents") == "***\n"
    assert redacted("a\nb a b\n", "--wide", entry="a b") == "a\nb ***\n"


def test_a_loaded_index_keeps_its_rules_with_a_notice():
    output("-e", "a b", "--save", "plain")
    replaced, (notice,) = noticed("--load", "plain", "--replace=X", stdin=b"a\nb a b\n")
    assert replaced == b"a\nb X\n"
    output("-e", "a b", "--save", "index", *notice.partition("--save it with")[2].split())
    assert output("--load", "index", "--replace=X", stdin=b"a\nb a b\n") == b"X X\n"


@pytest.mark.parametrize(
    ("option", "listing"),
    [("--trim", "{}\n"), ("--labels", "{}\tlabel\n"), ("--list-column=name", "name,id\n{},1\n")],
)
@pytest.mark.parametrize("entry", ["café", "cafe\u0301"])
def test_a_pasted_entry_matches_composed_or_decomposed(option, listing, entry):
    listing = save("list", listing.format(entry))
    assert output(option, "-c", "-f", listing, stdin="café\ncafe\u0301\n".encode()) == b"2\n"


def test_bases_ignore_case_but_names_do_not():
    def count(*options):
        return int(output("--format=fasta", "-c", *options, stdin=FASTA))

    assert count("GATTACA") == count("--field=sequence", "gattaca") == 1
    assert count("GATTACA", "--no-ignore-case") == count("--field=name", "READ") == 0


def test_an_index_that_keeps_case_finds_soft_masked_bases():
    output("--labels", "-f", save("list", "TT\tx\nGATTACA\ty\n"), "--save", "index")
    found = rows("--load", "index", "--format=fasta", "--matches", stdin=FASTA)
    assert found == [["Read", "2", "9", "1", "GATTACA", "y"], ["Read", "4", "6", "0", "TT", "x"]]
