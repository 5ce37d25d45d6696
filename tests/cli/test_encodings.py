"""Text is searched as UTF-8 if a byte-order mark or an option names its encoding."""

import gzip
import zipfile

import pytest
from command import error, noticed, output, run, save

TEXT = "".join(f"Ā {number} café 😀\r\n" for number in range(20_000))


def marked(text, encoding="utf-16-le"):
    return ("\ufeff" + text).encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("report", ["-nb", "--matches", "--replace=x"])
def test_same_as_utf8(encoding, report):
    arguments = [report, "-e", "77 café 😀", "-e", "Ā 0"]
    expected = output(*arguments, stdin=TEXT.encode())
    assert output(*arguments, save("text", marked(TEXT, encoding))) == expected


def test_it_stays_raw_where_bytes_are_meant():
    text = marked("ab")
    output("--hex", "610062", "--save", "index")
    for arguments in (["--hex", "610062"], ["--load", "index"]):
        assert output("--count-matches", *arguments, stdin=text) == b"1\n"
    for option in ("--verbatim", "--no-decompress"):
        assert output("--count-matches", option, "ab", stdin=text) == b"0\n"


@pytest.mark.parametrize("tail", [b"x", b"\x00\xd8"])
def test_damage_follows_the_text(tail):
    result = run("hit", stdin=marked("hit\nhit") + tail)
    assert (result.stdout, result.returncode) == (b"hit\nhit\n", 2)
    assert b"UTF-16" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_lone_surrogate_is_replaced(encoding: str) -> None:
    text = "\ufeff" + "a\ud83d b\ude00\ud83d😀\n" * 30_000
    expected = "a\ufffd b\ufffd\ufffd😀\n" * 30_000
    assert output("b", stdin=text.encode(encoding, "surrogatepass")).decode() == expected


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16be", "utf-32le"])
@pytest.mark.parametrize("report", ["-nb", "--matches", "--format=csv"])
def test_a_named_encoding(encoding: str, report: str) -> None:
    arguments = [report, "77 café 😀"]
    expected = output(*arguments, stdin=TEXT.encode())
    for stored in (TEXT.encode(encoding), gzip.compress(TEXT.encode(encoding), 1)):
        assert output(*arguments, "--input-encoding", encoding, save("text", stored)) == expected
    assert output(*arguments, "--input-encoding", encoding, stdin=b"") == b""


def test_a_mark_wins_over_the_option_and_archives_are_opened_first() -> None:
    with zipfile.ZipFile("all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for encoding in ("cp1252", "utf-8-sig", "utf-16"):
            archive.writestr(encoding, "café\n".encode(encoding))
    assert output("--archives", "--input-encoding=cp1252", "-hxc", "café", "all.zip") == b"1\n" * 3


def test_a_letter_that_waits_for_an_accent_is_not_lost() -> None:
    assert output("--input-encoding=cp1258", "cat", stdin=b"the cata") == b"the cata\n"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("utf8", "utf-8"),
        ("utf16be", "utf-16-be"),
        ("UTF-16", "utf-16-le"),
        ("ucs2", "utf-16-le"),
        ("utf32", "utf-32-le"),
    ],
)
def test_a_name_means_the_same_with_every_iconv(name: str, encoding: str) -> None:
    text = "é \ufeff \ufffe hit\n"
    assert output("--input-encoding", name, "hit", stdin=text.encode(encoding)) == text.encode()


def test_faults_in_a_named_encoding() -> None:
    assert error("--input-encoding=nonsense", "a", "x", "y").count("'nonsense' is unknown") == 1
    result = run("--input-encoding=ascii", "a", stdin=b"a\n\xe9\n")
    assert (result.stdout, result.returncode) == (b"a\n", 2)
    assert b"line 2 is not valid ascii" in result.stderr


@pytest.mark.parametrize("opening", [b"\xff\xfe\x01\x02\0\0", b"\xff\xfe\0\0\xff\xff\xff\xff"])
def test_a_binary_file_that_opens_as_a_mark_is_searched_as_bytes(opening: bytes) -> None:
    counted, [notice] = noticed("-c", "token", stdin=opening + b"token\0\0\0")
    assert counted == b"1\n" and "--input-encoding" in notice


def test_the_option_decodes_marked_text_that_holds_nuls() -> None:
    assert output("--input-encoding=UTF-16", "-c", "hit", stdin=marked("\0\nhit\n")) == b"1\n"


@pytest.mark.parametrize("text", [b"caf\xe9\n", b"x" * 32_000 + b"\xed\xa0\x80 ", b"a\x80"])
def test_text_that_is_not_utf8_gets_a_notice_if_that_may_matter(text: bytes) -> None:
    [notice] = noticed("café", stdin=text)[1]
    assert "--input-encoding" in notice
    assert output("cafe", stdin=text) == output("--hex", "c3a9", stdin=text) == b""


@pytest.mark.parametrize("lead", range(4))
def test_a_character_across_the_end_of_the_head_is_no_fault(lead: int) -> None:
    assert output("é", save("text", "x" * lead + "😀" * 9000)) == b""


def test_a_wide_pattern_that_no_line_can_hold_gets_a_notice() -> None:
    text = save("text", "在上海".encode("utf-16-le"))
    assert output("--wide", "--count-matches", "上海", text) == b"1\n"
    counted, [notice] = noticed("--wide", "-c", "上海", text)
    assert counted == b"0\n" and "--count-matches" in notice
