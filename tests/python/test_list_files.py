"""Python reads a list's file as the command does."""

import gzip
import io
from pathlib import Path
from typing import Any

import pytest

from manymatch import InputError, Matcher

WORDS = ["oak", "café noir"]
SHEET = "Trees;\r\nTerm;Group\r\n oak ;a\r\ncafé noir;b\r\n"


def saved(folder: Path, contents: str | bytes) -> Path:
    (folder / "list").write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return folder / "list"


def patterns_of(matcher: Matcher) -> list[str | bytes]:
    return [matcher.pattern(index) for index in range(len(matcher))]


@pytest.mark.parametrize(
    ("contents", "options", "labels"),
    [
        ("\ufeffoak\r\n\r\ncafé noir", {}, ""),
        (gzip.compress("oak\ncafé noir\n".encode("utf-16"), mtime=0), {}, ""),
        ("oak\ncafé noir\n".encode("cp1252"), {"encoding": "cp1252"}, ""),
        ("# trees\n oak\u200b\ncafé noir\n", {"trim": True}, ""),
        ("oak\ta\ncafé noir\tb\n", {"labels": True}, "ab"),
        (SHEET, {"list_column": "term", "label_column": "group"}, "ab"),
        ("a|oak\nb|café noir\n", {"list_column": 2, "label_column": 1, "separator": "|"}, "ab"),
    ],
)
def test_from_file(
    tmp_path: Path, contents: str | bytes, options: dict[str, Any], labels: str
) -> None:
    matcher = Matcher.from_file(saved(tmp_path, contents), whole_word=True, **options)
    assert patterns_of(matcher) == WORDS
    assert f"{matcher.label(0)!s}{matcher.label(1)!s}" == labels
    assert list(matcher.find("soak an oak")) == [(8, 11, 0)]


def test_a_pasted_list_matches_decomposed_text(tmp_path: Path) -> None:
    assert Matcher.from_file(saved(tmp_path, "café\n"), trim=True).contains("cafe\u0301")


@pytest.mark.parametrize("options", [{"kmers": 4}, {"format": "fasta"}, {"both_strands": True}])
def test_sequences(tmp_path: Path, options: dict[str, Any]) -> None:
    matcher = Matcher.from_file(saved(tmp_path, ">probe one\nAA\nGC\n"), **options)
    assert matcher.labels_batch(["TAAGCC"]) == [["probe"]]


def test_an_open_file(tmp_path: Path) -> None:
    path = saved(tmp_path, "\ufeffoak\r\n\r\ncafé noir\r\n")
    with path.open(encoding="utf-8") as text, path.open("rb") as binary:
        assert patterns_of(Matcher(text)) == WORDS
        assert patterns_of(Matcher(binary)) == [word.encode() for word in WORDS]
    assert Matcher(io.StringIO("oak\n\nelm\n"), labels=["a", "b"]).replace("elm oak") == "b a"


def test_notices_are_warnings(tmp_path: Path) -> None:
    with pytest.warns(UserWarning, match="1 entry has white space.*trim"):
        assert patterns_of(Matcher.from_file(saved(tmp_path, "oak \n"))) == ["oak "]
    with pytest.warns(UserWarning, match="no known type of indicator.*list:2"):
        Matcher.from_file(saved(tmp_path, "bad.example\nsome words\n"), indicators=True)


@pytest.mark.parametrize(
    ("contents", "options", "message"),
    [
        ("00\n\n0x\n", {"hex": True}, "list:3"),
        ("a\tb\n\tc\n", {"labels": True}, "list:2: the label has no pattern"),
        (SHEET, {"list_column": "name"}, "no row has the column 'name'"),
        (gzip.compress(b"oak\n", mtime=0)[:-3], {}, "truncated"),
        (b"PK\3\4" + bytes(40), {}, "workbook"),
        ("oak\n\n", {"verbatim": True}, "empty"),
        ("oak\n", {"encoding": "nonsense"}, "'nonsense' is unknown"),
    ],
)
def test_faults(
    tmp_path: Path, contents: str | bytes, options: dict[str, Any], message: str
) -> None:
    with pytest.raises(InputError, match=message):
        Matcher.from_file(saved(tmp_path, contents), **options)


def test_misuse(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError):
        Matcher.from_file(tmp_path / "absent")
    with pytest.raises(ValueError, match="list_column"):
        Matcher.from_file(saved(tmp_path, SHEET), label_column="group")
