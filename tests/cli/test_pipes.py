"""Input that arrives slowly or never ends, and output that nobody reads."""

import os
import pty
import select
import subprocess
from pathlib import Path

import pytest
from command import IS_SANITIZED, PROGRAM, save


def start(*arguments, **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([PROGRAM, *arguments], bufsize=0, **(pipes | options))


def read_soon(descriptor):
    assert select.select([descriptor], [], [], 60)[0], "nothing was printed"
    return os.read(descriptor, 4096)


@pytest.mark.parametrize(
    ("options", "printed"),
    [([], b"hit\n"), (["--replace=x"], b"x\n"), (["--matches"], b"\thit\n")],
)
def test_lines_are_printed_as_they_arrive(options, printed):
    with start(*options, "hit") as process:
        for _ in range(3):
            process.stdin.write(b"hit\n")
            assert read_soon(process.stdout.fileno()).endswith(printed)


@pytest.mark.parametrize(
    ("options", "first", "record"),
    [
        ("--format=jsonl", b"", b'"hit"\n'),
        ("--format=csv", b"a,b\n", b"x,hit\n"),
        ("--archives -h", b"", b"hit\n"),
    ],
)
def test_records_are_printed_as_they_arrive(options, first, record):
    with start(*options.split(), "hit") as process:
        for written in (first + record, record):
            process.stdin.write(written)
            assert read_soon(process.stdout.fileno()) == written


def test_replacing_waits_only_for_what_may_go_on_with_a_term():
    with start("--replace=x", "red oak") as process:
        process.stdin.write(b"a red\noak\n" + b"more words follow, " * 9 + b"red\n")
        assert read_soon(process.stdout.fileno()) == b"a x\n"
        assert process.communicate(b"oak\n")[0].endswith(b"follow, x\n")


@pytest.mark.parametrize("option", ["-q", "-l", "-m1"])
def test_it_does_not_wait_for_more_than_it_needs(option):
    with start("-j4", option, "hit") as process:
        process.stdin.write(b"hit\n")
        assert process.wait(60) == 0


@pytest.mark.parametrize("sigpipe_kills", [True, False])
def test_a_closed_pipe_ends_it_quietly(sigpipe_kills):
    with start("a", save("text", "a\n" * 2_000_000), restore_signals=sigpipe_kills) as process:
        process.stdout.read(1)
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait(60) != 0


def test_progress_is_drawn_on_a_terminal():
    screen, terminal = pty.openpty()
    with start("-c", "hit", stderr=terminal) as process:
        process.stdin.write(b"no match here\n" * 2_000_000)
        assert b"MB/s" in read_soon(screen)
        assert process.communicate()[0] == b"0\n"


def test_progress_is_drawn_while_the_patterns_are_prepared():
    screen, terminal = pty.openpty()
    with start("-c", "-f", "-", save("text", "a hit\n"), stderr=terminal) as process:
        assert b"preparing the patterns" in read_soon(screen)
        assert process.communicate(b"hit\n")[0] == b"1\n"


@pytest.mark.skipif(IS_SANITIZED, reason="it would take minutes")
def test_offsets_past_four_gibibytes_in_little_memory():
    filler = b"x" * (1 << 20)
    size = 5 << 30
    with start("-j2", "--matches", "needle") as process:
        for _ in range(size // len(filler)):
            process.stdin.write(filler)
        process.stdin.write(b"needle\n")
        assert read_soon(process.stdout.fileno()) == f"{size}\t{size + 6}\t0\tneedle\n".encode()
        status = Path(f"/proc/{process.pid}/status").read_text()
    assert int(status.split("VmHWM:")[1].split()[0]) < 100_000
