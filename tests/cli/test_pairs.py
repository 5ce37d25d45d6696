"""Mates that are read from two inputs, and written to two."""

import os
import subprocess

import pytest
from command import PROGRAM, error, output, rows, run, save

PAIRED = ["--format", "fastq", "--paired", "TTT"]


def read(number, mate):
    bases = "TTT" if number % (2 + mate) == 0 else "AC" * mate
    return f"@r{number}/{mate}\n{bases}\n+\n{'I' * len(bases)}\n"


def reads(numbers, *mates):
    return "".join(read(number, mate) for number in numbers for mate in mates).encode()


ALL = range(500)
KEPT = [number for number in ALL if number % 3 == 0 or number % 4 == 0]


@pytest.fixture
def inputs():
    return [save("one", reads(ALL, 1)), save("two", reads(ALL, 2))]


@pytest.mark.parametrize("size", [1, 300, 99999])
def test_either_mate_selects_the_pair(inputs, size):
    arguments = [*PAIRED, "-j3", "--chunk-size", size, *inputs]
    assert output(*arguments) == reads(KEPT, 1, 2)
    assert output("-v", *arguments) == reads(sorted({*ALL} - {*KEPT}), 1, 2)
    assert output("-m2", *arguments) == reads(KEPT[:2], 1, 2)
    assert int(output("-c", *arguments)) == len(KEPT)
    assert output("-l", *arguments) == b"one\ntwo\n"
    assert [row[:2] for row in rows("--matches", *arguments)[:2]] == [
        ["one", "r0/1"],
        ["two", "r0/2"],
    ]


@pytest.mark.parametrize(
    ("suffix", "tool"),
    [
        ("fq", "cat"),
        ("gz", "zcat"),
        ("zst", "zstdcat"),
        ("xz", "xzcat"),
        ("bz2", "bzcat"),
        ("lz4", "lz4cat"),
    ],
)
def test_outputs(inputs, suffix, tool):
    outputs = [f"--output={mate}.{suffix}" for mate in (1, 2)]
    for limit, kept in (("-m-1", KEPT), ("-m0", [])):
        assert output(*PAIRED, limit, *outputs, *inputs) == b""
        for mate in (1, 2):
            assert output(f"{mate}.{suffix}", program=tool) == reads(kept, mate)
            assert int(output("-c", "@", f"{mate}.{suffix}")) == len(kept)


def test_outputs_that_would_lose_data(inputs):
    os.link("two", "linked")
    assert "overwrite" in error(*PAIRED, "--output=a", "--output=linked", *inputs)
    assert "one file twice" in error(*PAIRED, "--output=a", "--output=./a", *inputs)
    assert "/dev/full: No space" in error(*PAIRED, "--output=a", "--output=/dev/full", *inputs)


def test_files_that_are_out_of_step(inputs):
    result = run(*PAIRED, "one", save("short", reads(range(4), 2)))
    assert (result.stdout, result.returncode) == (reads([0, 3], 1, 2), 2)
    assert b"more records" in result.stderr
    result = run(*PAIRED, "one", save("shifted", reads([0, 1, 2, *range(4, 501)], 2)))
    assert (result.stdout, result.returncode) == (reads([0], 1, 2), 2)
    assert b"record 4 is 'r3/1', but its mate is 'r4/2'" in result.stderr
    assert "absent" in error(*PAIRED, "one", "absent")


def test_a_malformed_read_takes_only_its_pair(inputs):
    save("two", reads(ALL, 2).replace(b"@r3/2\nACAC\n+\nIIII", b"@r3/2\nACAC\n+\nI"))
    result = run(*PAIRED, *inputs)
    assert (result.stdout, result.returncode) == (reads([n for n in KEPT if n != 3], 1, 2), 2)
    assert result.stderr.startswith(b"manymatch: two:13: FASTQ record 4")


def test_one_writer_of_two_named_pipes():
    for name in "ab":
        os.mkfifo(name)
    with subprocess.Popen([PROGRAM, "-c", *PAIRED, "a", "b"], stdout=subprocess.PIPE) as process:
        with open("a", "wb") as first, open("b", "wb") as second:
            first.write(reads([0], 1))
            second.write(reads([0], 2))
        assert process.stdout.read() == b"1\n"


@pytest.mark.parametrize("size", [1, 45, 300, 99999])
def test_interleaved_mates(size):
    arguments = [*PAIRED, "-j3", "--chunk-size", size]
    assert output(*arguments, stdin=reads(ALL, 1, 2)) == reads(KEPT, 1, 2)
    result = run(*arguments, save("odd", reads(range(4), 1, 2) + reads([4], 1)))
    assert result.stdout == reads([0, 3], 1, 2) and b"last record has no mate" in result.stderr


@pytest.mark.parametrize(
    ("names", "status"),
    [("a a", 0), ("a.1 a.2", 0), ("a_2 a_1", 0), ("a a/2", 0), ("a1 a2", 2), ("a/1x a/2x", 2)],
)
def test_the_names_of_mates(names, status):
    text = "".join(f">{name} note {name}\nTTT\n" for name in names.split())
    assert run("--format=fasta", "--paired", "TTT", stdin=text.encode()).returncode == status
