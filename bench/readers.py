"""Measures the command's readers on one thread: beside other tools, and at ten times the size."""

import argparse
import csv
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from shlex import quote
from typing import Any, TextIO

from peer_versions import print_command
from report import best_seconds, print_heading, print_row

MARK = "GATTACAGATTACAGATTACA"
MARKED_EVERY = 100
PAGE_BYTES = 1150
Document = dict[str, Any]


def documents(prose: str, size: int) -> Iterator[Document]:
    """Pages of a crawl, of about this many bytes in all. Every hundredth holds the mark."""
    random = Random(1)
    for number in range(size // PAGE_BYTES):
        start, length = random.randrange(len(prose) - 2000), random.randint(100, 1900)
        yield {
            "id": f"doc-{number}",
            "url": f"https://example.org/{random.getrandbits(64):x}",
            "meta": {"score": random.random(), "language": "en", "tags": ["web", "prose"]},
            "text": prose[start : start + length] + MARK * (number % MARKED_EVERY == 0),
        }


def write_lines(file: TextIO, pages: Iterator[Document]) -> None:
    file.writelines(f"{page['text']}\n" for page in pages)


def write_json(file: TextIO, pages: Iterator[Document]) -> None:
    file.writelines(f"{json.dumps(page)}\n" for page in pages)


def write_table(file: TextIO, pages: Iterator[Document]) -> None:
    table = csv.writer(file, lineterminator="\n")
    table.writerow(["id", "url", "score", "text"])
    for page in pages:
        for end in range(len(page["text"]), 0, -150):
            text = page["text"][max(end - 150, 0) : end]
            table.writerow([page["id"], page["url"], round(page["meta"]["score"], 3), text])


def write_reads(file: TextIO, pages: Iterator[Document]) -> None:
    bases = str.maketrans(
        {code: "ACGT"[code % 4] for code in range(128) if chr(code) not in "ACGT"}
    )
    for page in pages:
        read = page["text"][-500:].translate(bases)
        file.write(f"@{page['id']}\n{read}\n+\n{'I' * len(read)}\n")


def write(
    path: Path, writer: Callable[[TextIO, Iterator[Document]], None], prose: str, size: int
) -> Path:
    with path.open("w") as file:
        writer(file, documents(prose, size))
    return path


def shell(command: str) -> bytes:
    return subprocess.run(command, shell=True, check=True, stdout=subprocess.PIPE).stdout


def expect_count(command: str, count: int) -> None:
    if int(shell(command)) != count:
        sys.exit(f"{command}: the count is wrong")


def race(title: str, text: Path, commands: dict[str, str], rounds: int) -> None:
    """The first command is manymatch. All but simdjson, which does not search, must agree."""
    outputs: set[bytes] = set()

    def run(name: str) -> None:
        output = shell(commands[name])
        if "simdjson" not in name:
            outputs.add(output)

    seconds = best_seconds([partial(run, name) for name in commands], rounds)
    if len(outputs) > 1:
        sys.exit(f"{title}: the commands disagree")
    for name, taken in zip(commands, seconds, strict=True):
        print_row(title, name, text.stat().st_size / taken / 1e9, taken / seconds[0])


def read_prose(options: argparse.Namespace) -> str:
    return Path(options.workloads, "words-1k.text").read_text().replace("\n", " ")


def compare_with_peers(options: argparse.Namespace, folder: Path) -> None:
    prose = read_prose(options)
    print_heading("Records, on one thread", "input", "command", "GB/s", "time over manymatch's")
    ours, size = f"{quote(options.program)} -j1", int(options.megabytes * 1e6)
    words = quote(str(options.workloads / "words-1k.txt"))
    yardstick = folder / "simdjson_alone"
    source = Path(__file__).with_name("simdjson_alone.cpp")
    subprocess.check_call(["c++", "-std=c++20", "-O2", source, "-o", yardstick, "-lsimdjson"])

    text = write(folder / "text", write_json, prose, size)
    commands = {
        "manymatch": f"{ours} -c --format jsonl --field text -f {words} {text}",
        "simdjson alone": f"{yardstick} text {text}",
        "jq, grep -F": f"jq -r .text {text} | grep -cF -f {words}",
    }
    race("JSON Lines", text, commands, options.repetitions)
    by_jq = commands["jq, grep -F"]

    write(text, write_table, prose, size)
    ids = folder / "ids"
    ids.write_text(
        "".join(f"doc-{number}\n" for number in range(0, size // PAGE_BYTES, MARKED_EVERY))
    )
    commands = {
        "manymatch": f"{ours} -x --format csv --field id -f {ids} {text}",
        "csvgrep": f"csvgrep -c id -f {ids} {text}",
    }
    race("table", text, commands, options.repetitions)
    print()
    print_command(by_jq)
    print_command(commands["csvgrep"])


# What writes the file, what turns it into the input, and the options that read that.
READERS = {
    "gzip": (write_lines, "gzip -1 <file >input", ""),
    "zstd": (write_lines, "zstd -1 <file >input", ""),
    "lz4": (write_lines, "lz4 <file >input", ""),
    "UTF-16": (write_lines, "iconv -f UTF-8 -t UTF-16 file >input", ""),
    "tar": (write_lines, "tar cf input file", "--archives -h"),
    "zip": (write_lines, "7z a -tzip -mx1 input.zip file && mv input.zip input", "--archives -h"),
    "7z": (write_lines, "7z a -mx1 input.7z file && mv input.7z input", "--archives -h"),
    "JSON Lines": (write_json, "mv file input", "--format jsonl --field text"),
    "table": (write_table, "mv file input", "--format csv --field text"),
    "FASTQ": (write_reads, "mv file input", "--format fastq"),
    "pairs": (write_reads, "mv file input", "--format fastq --paired input"),
}


def measure_growth(options: argparse.Namespace, folder: Path) -> None:
    prose = read_prose(options)
    print_heading("Ten times the size", "reader", "seconds", "at 10x", "peak MB", "at 10x")
    for name, (writer, packing, flags) in READERS.items():
        seconds, peaks = [], []
        for size in (int(options.megabytes * 1e5), int(options.megabytes * 1e6)):
            write(folder / "file", writer, prose, size)
            shell(f"cd {folder} && {packing}")
            search = f"cd {folder} && env time -f %M -o peak {quote(options.program)}"
            search += f" -j1 -c -e {MARK} {flags} input"
            marked = len(range(0, size // PAGE_BYTES, MARKED_EVERY))
            seconds += best_seconds([partial(expect_count, search, marked)], options.repetitions)
            peaks.append(int((folder / "peak").read_text()) / 1024)
        print_row(name, *seconds, *peaks)
