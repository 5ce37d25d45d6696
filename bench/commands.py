#!/usr/bin/env python3
"""Times the whole command beside the grep, rg and ugrep on PATH, and checks that all agree."""

import argparse
import filecmp
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from report import best_seconds, print_heading, print_row

PEERS = {"grep": ["-F"], "rg": ["-F", "--no-line-number", "--include-zero"], "ugrep": ["-F"]}
FLAGS = [["-c"], [], ["-c", "-w"], ["-c", "-i"]]
REPEATED = ["words-8", "words-1k", "words-long", "ioc-10k"]


class Command:
    """A search that writes to a file, since grep stops at the first match for /dev/null."""

    def __init__(self, words: list[str], output: Path, time_limit: float) -> None:
        self.words = words
        self.output = output
        self.time_limit = time_limit
        self.failure = ""

    def __call__(self) -> None:
        if self.failure:
            return
        with self.output.open("wb") as output:
            status = subprocess.call(
                ["timeout", str(self.time_limit), *self.words],
                stdout=output,
                stderr=subprocess.DEVNULL,
            )
        if status > 1:
            self.failure = f"over {self.time_limit:g}" if status == 124 else "refuses"


def compare(options: argparse.Namespace, name: str, flags: list[str], text: Path) -> None:
    search = [*flags, "-f", str(options.workloads / f"{name}.txt"), str(text)]
    programs = [[options.program], *([peer, *own] for peer, own in PEERS.items())]
    commands = [
        Command([*program, *search], text.with_name(f"output-{number}"), options.time_limit)
        for number, program in enumerate(programs)
    ]
    seconds = best_seconds(commands, options.repetitions)
    ours, grep = commands[:2]
    if ours.failure or not (grep.failure or filecmp.cmp(ours.output, grep.output, shallow=False)):
        sys.exit(f"{' '.join(ours.words)}: the output is not grep's")

    timed = list(zip(commands, seconds, strict=True))
    fastest = min((taken for peer, taken in timed[1:] if not peer.failure), default=math.inf)
    cells = (command.failure or taken for command, taken in timed)
    ratio = fastest / seconds[0] if fastest < math.inf else "-"
    print_row(name, " ".join(flags) or "lines", *cells, ratio)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[*REPEATED, "ioc-1m"])
    parser.add_argument("--program", default="build/release/manymatch")
    parser.add_argument("--workloads", type=Path, default="build/workloads")
    parser.add_argument("--megabytes", type=int, default=500)
    parser.add_argument("--repetitions", type=int, default=3)
    parser.add_argument("--time-limit", type=float, default=60, help="seconds for one search")
    options = parser.parse_args()

    os.environ["LC_ALL"] = "C.UTF-8"
    for peer in PEERS:
        print(subprocess.check_output([peer, "--version"], text=True).splitlines()[0])
    print_heading("Whole commands, in seconds", "workload", "flags", "manymatch", *PEERS, "ratio")
    with tempfile.TemporaryDirectory() as folder:
        text = Path(folder) / "text"
        for name in options.names:
            unit = (options.workloads / f"{name}.text").read_bytes()
            is_repeated = name in REPEATED
            copies = math.ceil(options.megabytes * 1e6 / len(unit)) if is_repeated else 1
            with text.open("wb") as file:
                file.writelines([unit] * copies)
                os.fsync(file)
            for flags in FLAGS if is_repeated else FLAGS[:1]:
                compare(options, name, flags, text)
    print("\nThe ratio is the fastest other command's time over manymatch's.")


if __name__ == "__main__":
    main()
