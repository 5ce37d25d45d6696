#!/usr/bin/env python3
"""Times jobs as whole commands, each beside the usual tool, and checks that they agree.

Both sides get one thread, except for bbduk's jobs, where both get every core.
"""

import argparse
import contextlib
import json
import os
import sys
import tempfile
from ipaddress import ip_network
from pathlib import Path
from random import Random
from shlex import quote

import condition_jobs
import kmer_jobs
import seed_jobs
from job_setup import Command, Setup
from ngram_set import PUNCTUATION
from peer_versions import print_command, version
from readers import documents
from report import best_seconds, print_heading, print_row


def indicators(setup: Setup) -> list[Command]:
    setup.copy_workload("ioc-10k")
    commands = [
        setup.ours("-j1 -c --indicators -f list text"),
        setup.plain_scan(),
        Command("grep -wF", "grep -cwF -f list text"),
    ]
    # Debian 12's ripgrep does not finish even 5 MB of this in 20 seconds.
    if not version("rg").startswith("rg 13."):
        commands.append(Command("rg -wF", "rg -j1 -cwF -f list text"))
    return commands


def ranges(setup: Setup) -> list[Command]:
    setup.copy_workload("ioc-10k")
    random = Random(1)
    prefixes = ((random.getrandbits(32), random.randint(16, 24)) for _ in range(1500))
    Path("list").write_text("".join(f"{ip_network(each, strict=False)}\n" for each in prefixes))
    return [
        setup.ours("-j1 --indicators -f list text"),
        Command("grepcidr", "grepcidr -f list text"),
    ]


def normalised(setup: Setup) -> list[Command]:
    """The text is ASCII, and no pattern holds a space, so `tr` can do the same."""
    setup.copy_workload("words-1k")
    strip = (
        "tr -d " + quote("".join(f"\\{ord(mark):03o}" for mark in PUNCTUATION)) + " | tr A-Z a-z"
    )
    return [
        setup.ours("-j1 -ci --normalize nfkc,accents,punctuation,spaces -f list text"),
        setup.plain_scan(),
        Command("tr, grep -F", f"<list {strip} >stripped; <text {strip} | grep -cF -f stripped"),
    ]


def decontamination(setup: Setup) -> list[Command]:
    """2,000 questions of 30 words. One page in 100 quotes part of one, in another style."""
    random = Random(1)
    prose = (setup.workloads / "words-1k.text").read_text().replace("\n", " ")
    words = [word for word in prose[: 10**6].split() if word.isalpha()]
    questions = [random.choices(words, k=30) for _ in range(2000)]
    Path("list").write_text("".join(f"{' '.join(question)}?\n" for question in questions))
    with open("text", "w") as corpus:
        for page in documents(prose, setup.size):
            if random.random() < 0.01:
                quoted = random.choice(questions)[: random.randint(10, 30)]
                page["text"] += ' "' + ",\n".join(quoted).upper() + '"'
            corpus.write(f"{json.dumps(page)}\n")
    script = quote(str(Path(__file__).with_name("ngram_set.py")))
    rules = "-iw --normalize punctuation,spaces --ngrams 13"
    return [
        setup.ours(f"-j1 --format jsonl --field text -v {rules} -f list text"),
        Command("Python set", f"{quote(sys.executable)} {script} 13 list text"),
    ]


def our_places(output: Path) -> object:
    rows = map(str.split, output.read_text().splitlines())
    return sorted((int(start), int(number)) for start, _, number, _ in rows)


def yara_places(output: Path) -> object:
    rows = (line.split(":") for line in output.read_text().splitlines() if line.startswith("0x"))
    return sorted((int(row[0], 16), int(row[1].removeprefix("$s"))) for row in rows)


def signatures(setup: Setup) -> list[Command]:
    """10,000 signatures of 8 bytes or more. In each, a fifth of the bytes has a wildcard."""
    setup.copy_workload("sigs-50k")
    random = Random(1)
    listed = (setup.workloads / "sigs-50k.hex").read_text().split()
    chosen = [bytes.fromhex(digits).hex(" ").split() for digits in listed if len(digits) >= 16]
    with open("list", "w") as ours, open("rules", "w") as theirs:
        for number, parts in enumerate(chosen[:10_000]):
            for at in random.sample(range(len(parts)), len(parts) // 5):
                parts[at] = random.choice(["??", "??", f"{parts[at][0]}?", f"?{parts[at][1]}"])
            signature = " ".join(parts)
            ours.write(f"{signature}\n")
            string = f"$s{number} = {{ {signature} }}"
            theirs.write(f"rule r{number} {{ strings: {string} condition: any of them }}\n")
    return [
        setup.ours("-j1 --hex --matches -f list text", our_places),
        Command("yara", "yara -ws rules text", yara_places),
    ]


JOBS = {
    "indicators": indicators,
    "ranges": ranges,
    "normalised": normalised,
    "decontamination": decontamination,
    "paired-reads": kmer_jobs.paired_reads,
    "two-hits": kmer_jobs.two_hits,
    "many-genomes": kmer_jobs.many_genomes,
    "guides": seed_jobs.guides,
    "off-targets": seed_jobs.off_targets,
    "barcodes": seed_jobs.barcodes,
    "primers": seed_jobs.primers,
    "signatures": signatures,
    "and-but-not": condition_jobs.and_but_not,
    "three-of-ten": condition_jobs.three_of_ten,
}
# These run only when they are named, and once.
LARGE_JOBS = {"mammal": kmer_jobs.mammal}


def race(job: str, commands: list[Command], rounds: int) -> None:
    """The first command is manymatch."""
    seconds = best_seconds(commands, rounds)
    ours, *others = [each.result(each.output) for each in commands if each.result]
    if any(result != ours for result in others):
        sys.exit(f"{job}: the commands disagree")
    for command, taken in zip(commands, seconds, strict=True):
        print_row(job, command.name, taken, taken / seconds[0], command.peak_megabytes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="*", help=f"default: {', '.join(JOBS)}; also {', '.join(LARGE_JOBS)}"
    )
    parser.add_argument("--program", type=Path, default="build/release/manymatch")
    parser.add_argument("--workloads", type=Path, default="build/workloads")
    parser.add_argument("--megabytes", type=float, default=500, help="of each job's input")
    parser.add_argument("--repetitions", type=int, default=3)
    options = parser.parse_args()
    if unknown := sorted(set(options.names) - set(JOBS | LARGE_JOBS)):
        parser.error(f"no job named {', '.join(unknown)}")

    os.environ["LC_ALL"] = "C"
    program = quote(str(options.program.absolute()))
    setup = Setup(program, options.workloads.absolute(), int(options.megabytes * 1e6))
    print_heading("Whole jobs", "job", "command", "seconds", "time over manymatch's", "peak MB")
    lines: list[str] = []
    for name in options.names or JOBS:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            rounds = 1 if name in LARGE_JOBS else options.repetitions
            commands = (JOBS | LARGE_JOBS)[name](setup)
            race(name, commands, rounds)
            lines += (command.line for command in commands)
    print("\nThe commands, in the same order:\n")
    for line in lines:
        print_command(line)


if __name__ == "__main__":
    main()
