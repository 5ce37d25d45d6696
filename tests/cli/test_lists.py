"""Lists as people save them."""

import gzip

import pytest
from command import error, output, rows, save

WORDS = ["fir", "éléphant", "two words"]
TEXT = " ".join(WORDS).encode()
CLEAN = "\n".join(WORDS) + "\n"


def found_with(listing, *options):
    return [row[2:] for row in rows("--matches", *options, "-f", save("list", listing), stdin=TEXT)]


@pytest.mark.parametrize(
    "listing",
    [
        CLEAN.rstrip(),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\n\r\n" + CLEAN.replace("\n", "\n\n"),
        "".join(f"\ufeff{word}\n" for word in WORDS),
        gzip.compress(CLEAN.encode(), mtime=0),
    ],
)
def test_same_as_a_clean_list(listing):
    assert found_with(listing) == [[str(index), word] for index, word in enumerate(WORDS)]


@pytest.mark.parametrize("encoding", ["UTF-16", "UTF-16BE", "cp1252", "UTF-32"])
def test_encodings(encoding):
    assert found_with(CLEAN.encode(encoding), "--encoding", encoding) == found_with(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf16_is_refused(encoding):
    assert "--encoding" in error("-f", save("list", CLEAN.encode(encoding)))


def test_blank_lines():
    listing = save("list", "cow\n\n")
    assert output("-c", "-f", listing, stdin=b"hen\ncow\n") == b"1\n"
    assert output("-c", "--verbatim", "-f", listing, stdin=b"hen\ncow\n") == b"2\n"
    assert found_with("\nfir\n", "--verbatim") == [["1", "fir"]]


def test_list_on_standard_input():
    assert output("-f", "-", save("text", "a\nb\n"), stdin=b"b\n") == b"b\n"


@pytest.mark.parametrize(
    ("options", "listing", "message"),
    [
        ("--hex", "00\n\n0x\n", "list:3: bad hex"),
        ("--hex", "abc\n", "list:1: bad hex"),
        ("--hex", "-1\n", "list:1: bad hex"),
        ("--labels", "a,b\n", "PATTERN<TAB>LABEL"),
        ("--labels", "a\tb\n\tc\n", "list:2: the label has no pattern"),
        ("--both-strands", "ACGT\nAC!T\n", "list:2: --both-strands needs nucleotides"),
        ("--encoding=nonsense", "a\n", "'nonsense' is unknown"),
        ("--encoding=ASCII", "a\né\n", "line 2 is not valid ASCII"),
        ("-c", "a\n" + "b" * (17 << 20), "list:2"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named(options, listing, message):
    assert message in error(options, "-f", save("list", listing))
