"""Bad options, files that fail, and output that cannot be written."""

import os
import resource
import signal
import struct
import subprocess
import zlib
from pathlib import Path

import pytest
from command import IS_SANITIZED, PROGRAM, error, output, run, save


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "no pattern"),
        ("--bogus a", "--bogus"),
        ("-E a", "not regular expressions"),
        ("-j0 a", "--threads"),
        ("-m x a", "'x' is not a valid number"),
        ("--kind=best a", "all, longest, first"),
        ("--engine=filter --partitions=2 a", "need the dfa engine"),
        ("--matches -v a", "--matches cannot be used with -v"),
        ("--replace-with-label a", "needs --labels"),
        ("--field x a", "--field needs --format"),
        ("--format=csv --no-header --field id a", "number from 1"),
        ("--format=fasta --field id a", "name or sequence"),
        ("--separator ; a", "needs --format csv"),
        ("--reassemble a", "needs --format pcap"),
        ("--format=fastq --paired a b c d", "two inputs"),
        ("--format=fastq --paired --archives a b c", "--archives"),
        ("--output x --output y a b", "twice with --paired"),
        ("--format=fastq --paired --output x --output y -c a b c", "-c"),
        ("-f absent", "absent: No such file"),
        ("a absent", "absent: No such file"),
        ("--load absent", "absent"),
        ("--save no/folder a", "no/folder"),
        ("a \x1b[2J", "\\x1b[2J"),
    ],
)
def test_messages(arguments, message):
    assert message in error(*arguments.split())


def test_unknown_instruction_set(monkeypatch):
    monkeypatch.setenv("MANYMATCH_ISA", "mmx")
    assert "MANYMATCH_ISA" in error("a")


def test_help_opens_with_examples():
    assert output("--help").startswith(b"Examples:")


def test_an_unreadable_file_does_not_end_a_tree():
    save("tree/good", "hit\n")
    os.symlink("/proc/self/mem", "tree/unreadable")
    os.symlink("cycle", "tree/cycle")
    result = run("-R", "hit", "tree")
    assert (result.stdout, result.returncode) == (b"tree/good:hit\n", 2)
    assert b"tree/unreadable" in result.stderr and b"tree/cycle" in result.stderr


def test_a_full_disk():
    with open("/dev/full", "wb") as full:
        assert "write error: No space left" in error("a", stdin=b"a\n", stdout=full)


def test_input_that_is_the_output():
    with open(save("log", "a\n"), "ab") as log:
        assert "input file is also the output" in error("a", "log", stdout=log)


def test_a_file_truncated_during_the_scan():
    name = save("text", b"a line\n" * 10_000_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([PROGRAM, "-j1", "line", name], **pipes) as process:
        process.stdout.read(1)
        os.truncate(name, 1000)
        _, message = process.communicate()
    assert process.returncode == 2 and b"truncated" in message


def limit(which, most):
    return lambda: resource.setrlimit(which, (most, most))


@pytest.mark.skipif(IS_SANITIZED, reason="the sanitizer needs the address space")
def test_out_of_memory():
    listing = save("list", "".join(f"{n:030}\n" for n in range(1_500_000)))
    message = error("-f", listing, preexec_fn=limit(resource.RLIMIT_AS, 100 << 20))
    assert "out of memory" in message


def test_a_failed_or_killed_save_keeps_the_old_index():
    output("old", "--save", "index")
    saving = ["-f", save("list", "".join(f"new{n}\n" for n in range(9999))), "--save", "index"]
    small_files = limit(resource.RLIMIT_FSIZE, 4096)
    assert "too large" in error(*saving, preexec_fn=small_files, restore_signals=False)
    assert sorted(path.name for path in Path().iterdir()) == ["index", "list"]
    assert run(*saving, preexec_fn=small_files).returncode == -signal.SIGXFSZ
    assert output("--load", "index", stdin=b"old\nnew1\n") == b"old\n"


def bgzf_block(text: bytes) -> bytes:
    deflated = zlib.compress(text)[2:-4]
    header = bytes.fromhex("1f8b08040000000000ff060042430200")
    sizes = struct.pack("<II", zlib.crc32(text), len(text))
    return header + struct.pack("<H", len(deflated) + 25) + deflated + sizes


def test_bgzf_without_its_last_block_is_cut() -> None:
    blocks = bgzf_block(b"hit\n") * 2
    assert output("-c", "hit", stdin=(blocks + bgzf_block(b"")) * 2) == b"4\n"
    for report in ("-c", "-m1"):
        result = run(report, "hit", save("cut.gz", blocks))
        assert result.stdout and result.returncode == 2 and b"truncated BGZF" in result.stderr
