"""Compressed inputs: all that can be decoded is searched, and then damage is an error."""

import json
import zlib
from random import Random

import pytest
from command import error, output, run, save

FORMATS = {"gz": "gzip", "zst": "zstd", "xz": "xz", "bz2": "bzip2", "lz4": "lz4"}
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
        for report in ("-c", "-l", "-q", "-m1", "--count-matches"):
            assert name in error(report, "line", name)


def test_a_cut_in_corrupt_tables_is_an_error(suffix):
    if suffix != "gz":
        pytest.skip("only ISA-L reads past its input there")
    damaged = bytes.fromhex("1f8b0800000000000203828fcb09c3400c447376152974f51da9")
    assert "gzip data" in error("x", save("damaged.gz", damaged))


def test_a_flipped_bit_is_an_error_or_harmless(suffix):
    random = Random(suffix)
    text = TEXT[:20_000] + b"\n"
    packed = compress(suffix, text)
    for at in [*range(12), *random.sample(range(len(packed)), 40), *range(-8, 0)]:
        damaged = bytearray(packed)
        damaged[at] ^= 1 << random.randrange(8)
        result = run("-a", "", save(f"flipped.{suffix}", bytes(damaged)))
        assert result.returncode == 2 or result.stdout == text, at


def test_a_cut_at_every_byte_gives_what_the_tool_gives(suffix):
    parts = [TEXT[:150], TEXT[150:400]]
    first, second = (compress(suffix, part) for part in parts)
    packed = first + second
    names = [save(f"{size}.{suffix}", packed[:size]) for size in range(1, len(packed))]
    result = run("--json", "", *names)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    for size, name in enumerate(names, 1):
        ours = "\n".join(line["line"] for line in lines if line["file"] == name).encode()
        theirs = run("-dc", name, program=FORMATS[suffix]).stdout.removesuffix(b"\n")
        assert TEXT.startswith(ours) and ours.startswith(theirs), size
        assert (f" {name}: truncated".encode() in result.stderr) == (size != len(first)), size


def test_damage_gives_one_output_however_it_is_shared(suffix):
    packed = compress(suffix, TEXT * 4)
    flipped = bytearray(packed)
    flipped[len(packed) * 9 // 10] ^= 0xFF
    for damaged in (packed[:-20], bytes(flipped)):
        name = save("damaged", damaged)
        results = [
            run("-an", "7", "-j", threads, "--chunk-size", size, name)
            for threads, size in [(1, 1 << 20), (3, 1000), (2, 70_000)]
        ]
        assert len({(r.stdout, r.stderr, r.returncode) for r in results}) == 1
        assert results[0].returncode == 2
    if suffix == "gz":
        readable = zlib.decompressobj(31).decompress(packed[:-20])
        assert run("-n", "", stdin=packed[:-20]).stdout == output("-n", "", stdin=readable)


def test_a_wrong_checksum_follows_all_the_text(suffix):
    damaged = bytearray(compress(suffix, TEXT))
    damaged[-2] ^= 1
    result = run("", stdin=bytes(damaged))
    assert (result.stdout, result.returncode) == (TEXT, 2)


def test_what_follows_a_whole_stream(suffix):
    packed = compress(suffix, TEXT)
    assert output("-c", "line", stdin=packed + bytes(700)) == b"30000\n"
    for tail in (b"\n", b"not a member", bytes(9) + b"x"):
        result = run("-c", "line", save("tail", packed + tail))
        assert (result.stdout, result.returncode) == (b"30000\n", 2) and b"tail" in result.stderr


def test_skippable_frames(suffix):
    if suffix not in ("zst", "lz4"):
        pytest.skip("the format has none")
    packed = compress(suffix, b"hit\n")
    for kind in range(0x50, 0x60):
        frame = bytes([kind]) + b"\x2a\x4d\x18\x04\0\0\0hit\n"
        assert output("-c", "hit", stdin=frame + packed + frame + packed + frame) == b"2\n"


def test_layers(suffix):
    assert output("-n", "é", stdin=compress(suffix, compress("gz", "x\né".encode("utf-16")))) == (
        "2:é\n".encode()
    )
    deep = b"hit"
    for _ in range(5):
        deep = compress(suffix, deep)
    assert "limit of 4" in error("hit", stdin=deep)


def test_a_damaged_list_is_refused(suffix):
    assert "list: truncated" in error("-f", save("list", compress(suffix, TEXT)[:-1]))
