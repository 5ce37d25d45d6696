"""What a search costs in memory, and what it does with too little."""

import bz2
import lzma
import os
import resource
import subprocess
import zlib
from pathlib import Path
from random import Random

import pytest
from command import IS_SANITIZED, PROGRAM, output, run, save

pytestmark = pytest.mark.skipif(IS_SANITIZED, reason="the sanitizer's own memory would be measured")


def measured(field, *arguments, **options):
    """One of GNU time's figures, and the size of the output."""
    with open("printed", "wb") as printed:
        output(
            "-f",
            field,
            "-o",
            "figure",
            PROGRAM,
            *arguments,
            program="time",
            stdout=printed,
            **options,
        )
    return int(Path("figure").read_text()), os.path.getsize("printed")


@pytest.mark.parametrize("arguments", ["-j1 text", "-j3 text", "-n --color=always text", "-b -"])
def test_a_long_line_is_held_once(arguments):
    line = b"x" * 20_000_000 + b"hit" + b"y" * 20_000_000
    text = b"short\n" + line + b"\nshort\n"
    save("text", text)
    kilobytes, printed = measured("%M", "hit", *arguments.split(), stdin=text)
    assert len(line) < printed < len(line) + 100
    assert kilobytes * 1024 < 1.5 * len(line)


@pytest.mark.parametrize("report", ["--matches", "--replace=x"])
def test_buffers_are_not_faulted_in_again_for_each_chunk(report):
    faults = [
        measured("%R", "-j1", report, "hit", save("text", b"a hit in a line\n" * lines))[0]
        for lines in (100_000, 1_000_000)
    ]
    assert faults[1] < faults[0] + 500


def limit(which, most):
    return lambda: resource.setrlimit(which, (most, most))


def zstd_with_window(log):
    return b"\x28\xb5\x2f\xfd\0" + bytes([log - 10 << 3]) + b"\x21\0\0hit\n"


def xz_with_window(log):
    packed = bytearray(lzma.compress(b"hit\n"))
    packed[16] = 2 * (log - 12)
    packed[20:24] = zlib.crc32(packed[12:20]).to_bytes(4, "little")
    return bytes(packed)


@pytest.mark.parametrize("with_window", [zstd_with_window, xz_with_window])
@pytest.mark.parametrize(("log", "cause"), [(31, b"out of memory"), (32, b"limit of 2 GiB")])
def test_a_huge_window_fails_only_its_file(with_window, log, cause):
    names = [save("a", "hit\n"), save("wide", with_window(log)), save("c", with_window(27))]
    result = run("hit", *names, preexec_fn=limit(resource.RLIMIT_AS, 1 << 30))
    assert (result.stdout, result.returncode) == (b"a:hit\nc:hit\n", 2)
    assert result.stderr.startswith(b"manymatch: wide: ") and cause in result.stderr
    assert output("hit", stdin=with_window(31)) == b"hit\n"


@pytest.mark.parametrize("operand", ["long", "-"])
def test_a_line_that_does_not_fit_loses_nothing_before_it(operand):
    os.truncate(save("long", "hit 1\nhit 2\n"), 1 << 30)
    arguments = ["-ahj1", "hit", operand, save("next", "hit 3\n")]
    with open("long", "rb") as long:
        result = run(*arguments, stdin_file=long, preexec_fn=limit(resource.RLIMIT_AS, 150 << 20))
    assert (result.stdout, result.returncode) == (b"hit 1\nhit 2\nhit 3\n", 2)
    assert b": out of memory" in result.stderr


def test_few_descriptors_are_enough_behind_a_slow_file():
    slow = save("slow", bz2.compress(Random(1).randbytes(300_000).hex().encode()) * 12)
    names = [save(f"{number}", "hit\n" * 3000) for number in range(200)]
    arguments = ["-j3", "--chunk-size=9999", "-hc", "hit", slow, *names]
    assert (
        output(*arguments, preexec_fn=limit(resource.RLIMIT_NOFILE, 32)) == b"0\n" + b"3000\n" * 200
    )


def test_a_search_needs_no_second_thread():
    def forbid_threads():
        limit(resource.RLIMIT_STACK, 2 << 30)()  # Each thread's stack is as large.
        limit(resource.RLIMIT_AS, 1 << 30)()

    command = [PROGRAM, "-j2", "hit", save("text", "hit\n")]
    screen, terminal = os.openpty()
    with open(screen), open(terminal):
        assert (
            subprocess.check_output(command, stderr=terminal, preexec_fn=forbid_threads) == b"hit\n"
        )


@pytest.mark.parametrize("report", ["--json", "-o --kind=all", "-v -B1 --color=always --kind=all"])
def test_a_line_with_millions_of_matches(report: str) -> None:
    entries = [f"-e{'a' * length}" for length in range(1, 9)]
    save("text", "a" * 400_000 + "\nb\n")
    kilobytes, printed = measured("%M", *report.split(), *entries, "text")
    assert printed > 400_000 and kilobytes < 60_000


def test_a_long_path_is_not_copied_for_each_string():
    line = '{"' + "k" * 100_000 + '":[' + '"a",' * 30_000 + '"hit"]}'
    kilobytes, printed = measured("%M", "--format=jsonl", "--matches", "hit", save("text", line))
    assert printed > 100_000 and kilobytes < 100_000
