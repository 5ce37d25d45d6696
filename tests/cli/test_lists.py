"""Lists as people save them."""

import gzip
import tarfile
import zipfile

import pytest
from command import error, noticed, output, rows, save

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


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_mark_names_the_encoding(encoding: str) -> None:
    assert found_with(("\ufeff" + CLEAN).encode(encoding)) == found_with(CLEAN)


def test_other_files_are_not_lists() -> None:
    with zipfile.ZipFile("list.xlsx", "w") as workbook:
        workbook.writestr("xl/workbook.xml", "fir\n")
    save("list.xls", bytes.fromhex("d0cf11e0a1b11ae1") + bytes(512))
    output("fir", "--save", "list.mmi")
    with tarfile.open("list.tgz", "w:gz") as packed:
        packed.add("list.mmi")
    for suffix, remedy in {"xlsx": "CSV", "xls": "CSV", "mmi": "--load", "tgz": "unpack"}.items():
        message = error("-f", f"list.{suffix}")
        assert f"list.{suffix}: " in message and remedy in message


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
        ("--hex", "00\n\n0x\n", "list:3: the entry is bad hex"),
        ("--hex", "abc\n", "list:1: the entry is bad hex"),
        ("--hex", "-1\n", "list:1: the entry is bad hex"),
        ("--labels", "a,b\n", "PATTERN<TAB>LABEL"),
        ("--labels", "a\tb\n\tc\n", "list:2: the label has no pattern"),
        ("--both-strands", "ACGT\nAC!T\n", "list:2: the entry has no other strand"),
        ("--encoding=nonsense", "a\n", "'nonsense' is unknown"),
        ("--encoding=ASCII", "a\né\n", "line 2 is not valid ASCII"),
        ("-c", "a\n" + "b" * (17 << 20), "list:2"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named(options, listing, message):
    assert message in error(options, "-f", save("list", listing))


def test_trim_and_its_notices():
    messy = "# a feed\n  #another\n fir\t\n\u00a0\néléphant\u00a0\n\u3000two words \r\n"
    assert found_with(messy, "--trim") == found_with(CLEAN)
    _, notices = noticed("-f", save("list", messy), stdin=TEXT)
    assert [notice.split()[0] for notice in notices] == ["5", "1"]
    assert all("--trim" in notice for notice in notices)
    assert output("-e", " a", "-e", "# b", "--trim", stdin=b"a\n# b\n") == b"# b\n"
    assert "--list-column" in noticed("--labels", "-f", save("list", '"a"\t"b"'))[1][0]
    assert noticed("-f", save("list", "\n")) == (b"", ["1 list has no entries; check -f"])


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("term,group\nfir,a\néléphant,b\ntwo words,c\n", "TERM group"),
        (
            "\ufeffList;;\r\n;;\r\nGroup;x;Term\r\na;1,5; fir \r\n"
            ';;\r\nb;;éléphant\r\nc;"\n";"two words"',
            "term group",
        ),
        (
            '# from "a feed\n# "term","group"\n"fir", "a"\n# more, "\n'
            '"éléphant", "b"\ntwo words,c\n',
            "term group",
        ),
        ("# term\ta\tb\nfir\ta\néléphant\tb\ntwo words\tc\n", "1 2"),
        ("a;fir\rb;éléphant\rd;\rc;two words\r", "2 1"),
    ],
)
def test_a_table_as_the_list(table, columns):
    patterns, labels = columns.split()
    found = found_with(table, "--list-column", patterns, "--label-column", labels)
    assert found == [[str(index), word, "abc"[index]] for index, word in enumerate(WORDS)]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("a,b\n1,2\n", "no row has the column 'term'"),
        ("term,b\n1,2\n", "no column 'group'"),
        ("term,group,Term\n1,2,3\n", "more than one column 'term'"),
        ('term,group\n1,2\n"3,4\n', "list:3: a quote is not closed"),
    ],
)
def test_faults_in_tables(table, message):
    assert message in error("--list-column=term", "--label-column=group", "-f", save("list", table))


def test_a_list_without_labels_beside_one_that_has_them():
    plain = save("plain", "fir\n")
    found = found_with("words\tw\n", "--labels", "-f", plain)
    assert found == [["0", "fir", ""], ["1", "words", "w"]]


def test_c1_controls_are_escaped_in_columns_and_messages():
    entry = "\x9b2J ě".encode() + b"\x9b\xe9"
    assert output("--unmatched", "-s", entry) == r"\xc2\x9b2J ě\x9b".encode() + b"\xe9\n"
    assert r"\xc2\x9b2J" in error("a", "\x9b2J")


PASTED = "\u200b\u2060fir\u00ad\t a\u200e\néléphant\u202f\u200b\tb\n\u3000two words \tc \n"


@pytest.mark.parametrize("options", ["--labels", "--list-column=1 --label-column=2"])
def test_invisible_ends_are_stripped(options: str) -> None:
    found = found_with(PASTED, *options.split())
    assert found == [[str(index), word, "abc"[index]] for index, word in enumerate(WORDS)]


def test_a_hashtag_below_the_opening_comments_is_an_entry() -> None:
    listing = save("list", "#tags\noak\n#sale\n# more\n##\n")
    assert output("--trim", "--unmatched", "-f", listing) == b"oak\n#sale\n"


@pytest.mark.parametrize(
    ("listing", "options", "remedy"),
    [
        ("cafe\u0301", "-F", "--trim"),
        ("\u1112\u1161\u11ab", "-F", "--trim"),
        ("oak\u200b", "-F", "--trim"),
        ("red\u00a0oak", "-F", "--trim"),
        ("oak\ttree\tremarks", "--labels", "--label-column"),
        ("o\u00adak", "--trim", "--normalize typography"),
        ("oak\n".encode("utf-16-le"), "-F", "--encoding"),
        (b"x\n" * 200_000 + "oak\n".encode("utf-16-be"), "--trim", "--encoding"),
        ("café".encode("cp1252"), "--trim", "--encoding"),
        ("café".encode("cp1252"), "--list-column=1", "--encoding"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_an_entry_that_is_not_as_it_looks_gets_a_notice(
    listing: str | bytes, options: str, remedy: str
) -> None:
    [notice] = noticed(options, "-f", save("list", listing))[1]
    assert notice.startswith("1 ") and remedy in notice


def test_marks_and_joiners_that_spell_get_no_notice() -> None:
    assert output("-f", save("list", "हिन्दी\nمی\u200cروم\n❤\ufe0f\ncafé\n")) == b""


@pytest.mark.parametrize("option", ["--kmers=4", "--both-strands"])
@pytest.mark.parametrize("listing", [">a x\nAA\nGC\n", "@a x\nAAGC\n+\nCCCC\n"])
def test_sequences_as_the_list(option: str, listing: str) -> None:
    [found] = rows(option, "--matches", "-f", save("list", listing), stdin=b"CCCC AAGC")
    assert found[:5] == ["5", "9", "0", "AAGC", "a"]


@pytest.mark.parametrize("kind", ["longest", "first"])
def test_an_entry_that_occurs_is_not_unmatched(kind: str) -> None:
    entries = ["-eoak", "-eoak", "-eak", "-eelm"]
    assert output("--unmatched", "--kind", kind, *entries, stdin=b"an oak") == b"elm\n"
