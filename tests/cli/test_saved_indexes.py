"""--save and --load: the options that an index keeps, and files that change in use."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from command import PROGRAM, error, output, rows, save

RELEASED = Path(__file__).parents[1] / "data/61d5344"
SECOND = RELEASED.with_name("ca18850")
SAVED = [json.loads(line) for line in (SECOND / "indexes.jsonl").read_bytes().splitlines()]
TEXT = "ab\nabc\né-ab-é\néab\nab-\n-ab AB\n".encode()


def test_saved_index_keeps_its_options():
    listing = save("list", "4162\tfirst\n")
    assert output("--hex", "--labels", "-i", "-f", listing, "--save", "index") == b""
    assert rows("--load", "index", "--matches", stdin=b"xaB") == [["1", "3", "0", "4162", "first"]]
    output("-e", "plain", "--save", "index")
    assert "not compiled with -i" in error("--load", "index", "-i")
    assert "not a manymatch index" in error("--load", listing)


@pytest.mark.parametrize(
    ("saved", "added", "meant"),
    [
        ("-w", "", "-w"),
        ("-x", "", "-x"),
        ("-iw --ascii", "-i", "-iw --ascii"),
        ("-w --word-chars=-", "--rebuild", "-w --word-chars=-"),
        ("-w --word-chars-left=-", "--word-chars-right=-", "-w --word-chars=-"),
        ("--word-chars-right=-", "-w", "-w --word-chars-right=-"),
        ("--kind=first", "", "--kind=first"),
        ("--kind=first", "--kind=all", ""),
        ("-x", "-w", "-w"),
    ],
)
@pytest.mark.parametrize("report", ["--matches", "-ob"])
def test_options_of_matching_are_kept(saved, added, meant, report):
    patterns = ["-e", "ab", "-e", "abc", *["--kind=all"] * (added == "--kind=all")]
    output(*patterns, *saved.split(), "--save", "index")
    expected = output(report, *patterns, *meant.split(), stdin=TEXT)
    assert output(report, "--load", "index", *added.split(), stdin=TEXT) == expected


@pytest.mark.parametrize("rebuild", [[], ["--rebuild"]])
@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("command-labels", "BETA привет".encode(), ["0 4 1 Beta second", "5 17 2 Привет greeting"]),
        ("command-hex", b"\xff\xfeMZ\0\xff\nA", ["2 4 0 4d5a", "4 8 1 00ff0a41"]),
        (
            "command-both-strands",
            b"CGTT GGATCC",
            ["0 4 0 AACG -", "5 11 1 GGATCC +", "5 11 1 GGATCC -"],
        ),
        ("command-empty-pattern", b"two one", ["0 3 2 two", "4 7 0 one"]),
        (
            "python-words",
            "NEW, ZÜRICH".encode(),
            ["0 3 0 new word", "5 12 2 Zürich city"],
        ),
        ("python-bytes", b"xabc", ["1 4 1 abc"]),
    ],
)
def test_indexes_of_the_first_release(name, text, expected, rebuild):
    found = rows("--matches", "--load", RELEASED / f"{name}.mmi", *rebuild, stdin=text)
    assert [" ".join(row) for row in found] == expected


@pytest.mark.parametrize("rebuild", [[], ["--rebuild"]])
@pytest.mark.parametrize("saved", SAVED, ids=lambda saved: saved["file"])
def test_indexes_of_the_second_release(saved, rebuild):
    text = saved["text"].encode()
    found = rows("-a", "--matches", "--load", SECOND / saved["file"], *rebuild, stdin=text)
    # The command numbers entries where the library numbers each strand.
    strands = 2 if "both-strands" in saved["file"] else 1
    assert [[int(cell) for cell in row[:3]] for row in found] == [
        [start, end, pattern // strands] for start, end, pattern in saved["matches"]
    ]
    if strands == 2:
        assert [row[-1] for row in found] == ["+-"[match[2] % 2] for match in saved["matches"]]


def test_an_older_index_of_both_strands_matches_as_its_list_would_today():
    listing = save("list", "TTGG\tfirst\nAACG\tsecond\nGAUU\tthird\n")
    text = b"ccaa CGUU aacg GATT AAUC"
    found = rows("--matches", "--load", SECOND / "command-strands-labels.mmi", stdin=text)
    assert found == rows("--matches", "--both-strands", "--labels", "-f", listing, stdin=text)
    assert [" ".join(row[2:]) for row in found] == [
        "0 TTGG first -",
        "1 AACG second -",
        "1 AACG second +",
        "2 GAUU third +",
        "2 GAUU third -",
    ]


@pytest.mark.parametrize(
    "patterns", [["--load", SECOND / "command-hex-wide.mmi"], ["--hex", "--wide", "c3a9"]]
)
def test_wide_hex_is_bytes_and_not_text(patterns):
    assert rows("--matches", *patterns, stdin=b"\xc3\0\xa9\0 \xe9\0") == [["0", "4", "0", "c3a9"]]


def test_labels_of_the_second_release():
    index = SECOND / "command-labels.mmi"
    replaced = output(
        "--load", index, "--replace-with-label", "-s", stdin="ALPHA привет\n".encode()
    )
    assert replaced == b"first greeting\n"


def test_overwriting_an_index_in_use_is_harmless():
    label = "x" * (9 << 20)
    output("--labels", "-f", save("list", f"hit\t{label}\nb\t{label}\n"), "--save", "index")
    output("other", "--save", "other")
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([PROGRAM, "--load", "index"], bufsize=0, **pipes) as process:
        process.stdin.write(b"hit\n")
        assert process.stdout.read(4) == b"hit\n"
        shutil.copyfile("other", "index")
        assert process.communicate(b"other\nhit\n") == (b"hit\n", b"")
    assert process.returncode == 0


def test_a_mapped_index():
    output("hit", "--save", "index")
    assert output("--load", "index", "--map", stdin=b"miss\nhit\n") == b"hit\n"


def test_one_thread_is_all_that_loading_uses():
    output("-f", save("list", "".join(f"{n:012}\n" for n in range(100_000))), "--save", "index")
    for rebuild in ([], ["--rebuild"]):
        tracing = [
            "-f",
            "-e",
            "trace=clone,clone3",
            "-o",
            "calls",
            "-E",
            "ASAN_OPTIONS=detect_leaks=0",
        ]
        assert (
            output(*tracing, PROGRAM, "-j1", "-c", "--load", "index", *rebuild, program="strace")
            == b"0\n"
        )
        assert "clone" not in Path("calls").read_text()
