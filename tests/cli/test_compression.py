"""Compressed inputs: whole ones are searched, and damaged ones are errors."""

from random import Random

import pytest
from command import error, output, run, save

FORMATS = {"gz": "gzip", "zst": "zstd", "xz": "xz", "bz2": "bzip2"}
TEXT = "".join(f"line {n * 7919 % 10007}\n" for n in range(30_000)).encode()

pytestmark = pytest.mark.parametrize("suffix", FORMATS)


def compress(suffix, text):
    return output("-c", stdin=text, program=FORMATS[suffix])


def test_same_as_plain(suffix):
    expected = output("-nb", "77", stdin=TEXT)
    members = b"".join(compress(suffix, part) for part in (TEXT[:1001], b"", TEXT[1001:]))
    assert output("-nb", "77", save("unmarked", compress(suffix, TEXT))) == expected
    assert output("-nb", "77", save(f"members.{suffix}", members)) == expected
    assert output("-nb", "77", stdin=members) == expected
    assert output("-c", "77", stdin=compress(suffix, b"")) == b"0\n"


def test_no_decompress(suffix):
    packed = compress(suffix, TEXT)
    arguments = ["--count-matches", "--no-decompress", "--hex", packed[:9].hex()]
    assert output(*arguments, stdin=packed) == b"1\n"


def test_binary_contents(suffix):
    result = run("hit", save("file", compress(suffix, b"hit\n" * 5000 + b"\0")))
    assert (result.stdout, result.stderr) == (b"", b"manymatch: file: binary file matches\n")


def test_truncation_is_an_error(suffix):
    packed = compress(suffix, TEXT)
    for size in (1, 5, 12, len(packed) // 2, len(packed) - 4, len(packed) - 1):
        name = save(f"cut.{suffix}", packed[:size])
        for report in ("-c", "-l", "-m1", "--count-matches"):
            assert name in error(report, "line", name)
        assert run("-c", "line", name).stdout == b""


def test_a_flipped_bit_is_an_error_or_harmless(suffix):
    random = Random(suffix)
    text = TEXT[:20_000] + b"\n"
    packed = compress(suffix, text)
    for at in [*range(12), *random.sample(range(len(packed)), 40), *range(-8, 0)]:
        damaged = bytearray(packed)
        damaged[at] ^= 1 << random.randrange(8)
        result = run("-a", "", save(f"flipped.{suffix}", bytes(damaged)))
        assert result.returncode == 2 or result.stdout == text, at


def test_trailing_garbage_is_an_error(suffix):
    assert "tail" in error("-c", "line", save("tail", compress(suffix, TEXT) + b"not a member"))
