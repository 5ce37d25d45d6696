"""find_in_files gives the rows of the command's --matches."""

import gzip
import json
import os
import struct
import subprocess
import sys
import threading
import zipfile
from pathlib import Path
from random import Random
from typing import Any

import pyarrow
import pytest
from manual import run_recipe

from manymatch import InputError, Matcher

PROGRAM = os.environ.get("MANYMATCH_COMMAND")
COMMAND = [PROGRAM] if PROGRAM else [sys.executable, "-m", "manymatch"]
ENTRIES = ["ACG", "CGTA", "ACGTAC", "TTTT"]


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def packet(payload: bytes) -> bytes:
    ip = struct.pack(">BBHIBBHII", 0x45, 0, 28 + len(payload), 0, 64, 17, 0, 1, 2)
    frame = ip + struct.pack(">4H", 1, 2, 8 + len(payload), 0) + payload
    return struct.pack("<4I", 0, 0, len(frame), len(frame)) + frame


def sample(format: str) -> bytes:
    """Several chunks of it."""
    random = Random(format)
    texts = ["".join(random.choices("ACGTacgtNN", k=300)) for _ in range(2000)]
    if format == "pcap":
        header = struct.pack("<IHH4I", 0xA1B2C3D4, 2, 4, 0, 0, 65535, 101)
        return header + b"".join(packet(text.encode()) for text in texts)
    layouts = {
        "text": "{1}",
        "jsonl": '{{"id":{0},"a":{{"b":"é{1}"}},"c":["ACGT"]}}\n',
        "csv": '{0},"{1}",ACG\n',
        "fasta": ">r{0} x\n{1}\nACGT\n",
        "fastq": "@r{0}\n{1}\n+\n{1}\n",
    }
    return "".join(layouts[format].format(*row) for row in enumerate(texts)).encode()


def rows_of(batches: Any) -> list[dict[str, Any]]:
    return [row for batch in batches for row in batch.to_arrow().to_pylist()]


def printed_by_the_command(matcher: Matcher, *arguments: str) -> list[dict[str, Any]]:
    matcher.save("index")
    command = [*COMMAND, "--load=index", "--matches", "--json", *arguments]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize("format", ["text", "jsonl", "csv", "fasta", "fastq", "pcap"])
@pytest.mark.parametrize(
    "options",
    [{}, {"kind": "longest", "labels": list("abcd")}, {"both_strands": True, "max_per_pattern": 2}],
    ids=["plain", "longest", "strands"],
)
def test_same_as_the_command(format: Any, options: dict[str, Any]) -> None:
    Path("plain").write_bytes(sample(format))
    Path("packed").write_bytes(gzip.compress(sample(format), 1))
    matcher = Matcher(ENTRIES, **options)
    quota = ["--max-per-pattern=2"] if "max_per_pattern" in options else []
    expected = printed_by_the_command(matcher, f"--format={format}", *quota, "plain", "packed")
    assert rows_of(matcher.find_in_files(["plain", Path("packed")], format, threads=3)) == expected


def test_archives_fields_and_folders() -> None:
    Path("top").mkdir()
    with zipfile.ZipFile("top/a.zip", "w") as archive:
        archive.writestr("m.jsonl", '{"t":"no"}\n{"t":"an oak","u":"oak"}\n'.encode("utf-16"))
    [batch] = Matcher(["oak"]).find_in_files("top", "jsonl", "t", archives=True)
    assert batch.column_names == ["file", "record", "field", "start", "end", "index", "pattern"]
    assert list(batch) == [("top/a.zip{m.jsonl}", 2, "t", 3, 6, 0, "oak")]
    assert (len(batch), batch["start"].tolist(), batch["field"]) == (1, [3], ["t"])
    with pytest.warns(UserWarning, match="1 archive was not opened"):
        assert not list(Matcher(["oak"]).find_in_files("top"))
    assert not list(Matcher(["oak"]).find_in_files([]))


def test_bytes_that_are_not_utf8() -> None:
    name = os.fsdecode(b"caf\xe9")
    Path(name).write_bytes(b"oak")
    [batch] = Matcher([b"oak"]).find_in_files(name)
    assert list(batch) == [(name, 0, 3, 0, b"oak")]
    assert batch.to_arrow().to_pylist()[0]["file"] == "caf\ufffd"
    assert batch.to_arrow().schema.field("pattern").type == pyarrow.large_binary()


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (gzip.compress(b'"oak"\n', mtime=0)[:-1], "bad: truncated gzip"),
        (b'"oak"\n{oak\n"oak"\n', "bad:2: JSON record 2"),
    ],
    ids=["cut", "malformed"],
)
def test_damage_raises_after_what_precedes_it(contents: bytes, message: str) -> None:
    Path("good").write_text('"oak"\n')
    Path("bad").write_bytes(contents)
    files: list[str] = []
    with pytest.raises(InputError, match=message):
        for batch in Matcher(["oak"]).find_in_files(["good", "bad", "good"], "jsonl"):
            files += batch["file"]
    assert files == ["good", "bad"]


def test_misuse() -> None:
    matcher = Matcher(["oak"])
    Path("a").write_text('{"text":"oak"}\n')
    with pytest.raises(FileNotFoundError):
        matcher.find_in_files("absent")
    with pytest.raises(ValueError, match="format must be one of"):
        matcher.find_in_files("a", "xml")  # type: ignore[arg-type]
    with pytest.raises(ValueError, match="field needs"):
        matcher.find_in_files("a", field="text")
    with pytest.raises(InputError, match="no record has the field 'txet'"):
        list(matcher.find_in_files("a", "jsonl", "txet"))


@pytest.mark.parametrize("format", ["text", "jsonl"])
def test_batches_stay_small_however_many_the_matches(format: Any) -> None:
    Path("a").write_text(f'"{"a" * 100_000}"\n')
    matcher = Matcher(["a" * length for length in range(1, 9)])
    sizes = [len(batch) for batch in matcher.find_in_files("a", format)]
    assert sum(sizes) == 8 * 100_000 - 28 and max(sizes) < 200_000


def test_an_endless_input_is_read_only_as_far_as_its_matches_are() -> None:
    os.mkfifo("pipe")
    written = 0

    def write() -> None:
        nonlocal written
        with pytest.raises(BrokenPipeError), open("pipe", "wb", buffering=0) as pipe:
            while True:
                written += pipe.write(b"an oak and other trees\n" * 1000)

    writer = threading.Thread(target=write, daemon=True)
    writer.start()
    batches = Matcher(["oak"]).find_in_files("pipe", threads=2)
    assert next(batches)["start"][0] == 3
    writer.join(1)
    del batches
    writer.join(60)
    assert not writer.is_alive() and written < 100 << 20


def test_the_manual_s_recipe() -> None:
    run_recipe("Files")
