#!/usr/bin/env python3
"""Times the whole command beside the grep, rg and ugrep on PATH, and checks every output."""

import argparse
import math
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random

import captures
import corpora
import readers
from command_race import Race
from peer_versions import print_command

FULL = {"megabytes": 500, "repetitions": 3, "time_limit": 60}
QUICK = {"megabytes": 50, "repetitions": 2, "time_limit": 2}
CYRILLIC, GREEK = "абвгдежзиклмнопрстуфхцчш", "αβϝγδεϟζηκλμνοπρστυφχξψω"


def write_copies(path: Path, unit: bytes, megabytes: float) -> Path:
    with path.open("wb") as file:
        file.writelines([unit] * math.ceil(megabytes * 1e6 / len(unit)))
        os.fsync(file)
    return path


def long_lists(options: argparse.Namespace, folder: Path) -> None:
    race = Race("Lists of patterns", options, folder)
    for name in ["words-8", "words-1k", "words-long", "ioc-10k"]:
        unit = (options.workloads / f"{name}.text").read_bytes()
        text = write_copies(folder / "text", unit, options.megabytes)
        for flags in ["-c", "", "-c -w", "-c -i"]:
            race.run(name, flags, "-f", options.workloads / f"{name}.txt", text)
    million = options.workloads / "ioc-1m"
    race.run("ioc-1m", "-c", "-f", million.with_suffix(".txt"), million.with_suffix(".text"))


def dense_lines(options: argparse.Namespace, folder: Path) -> None:
    race = Race("One pattern that most lines hold", options, folder)
    for title, name, searches in [
        ("log", "ioc-10k", ["-c 0", "-v 0", "GET", "-n GET", "-o GET", "-v absent"]),
        ("English", "words-8", ["-c e", "-n the", "-o the"]),
    ]:
        unit = (options.workloads / f"{name}.text").read_bytes()
        text = write_copies(folder / "text", unit, options.megabytes)
        for search in searches:
            race.run(title, search, text)


def other_scripts(options: argparse.Namespace, folder: Path) -> None:
    race = Race("Ignoring case in other scripts", options, folder, is_ascii=False)
    russian = corpora.russian().decode(errors="ignore")
    in_greek = str.maketrans(CYRILLIC + CYRILLIC.upper(), GREEK + GREEK.upper())
    for title, unit, word in [
        ("Russian", russian, "человек"),
        ("Russian in Greek letters", russian.translate(in_greek), "человек".translate(in_greek)),
        ("Chinese", corpora.chinese().decode(errors="ignore"), "软件"),
    ]:
        text = write_copies(folder / "text", unit.encode(), options.megabytes)
        for pattern in [word, "linux"]:
            race.run(title, f"-c -i {pattern}", text)


def small_files(options: argparse.Namespace, folder: Path) -> None:
    race = Race("Small files", options, folder)
    prose = (options.workloads / "words-8.text").read_bytes()
    random = Random(1)
    count = 5000 + int(30 * options.megabytes)
    for number in range(count):
        start, size = random.randrange(len(prose)), random.randint(200, 8000)
        path = folder / "tree" / str(number // 1000) / str(number // 50) / f"{number}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(prose[start : start + size])
    os.sync()
    for search in ["-r needle", "-r -l the"]:
        race.run(f"{count:,} files", search, folder / "tree")
    race.run("start-up, on one file", "-c needle", path, rounds=100)


def long_line(options: argparse.Namespace, folder: Path) -> None:
    race = Race("One long line", options, folder)
    megabytes = 2 * options.megabytes
    text = write_copies(folder / "text", b"hay " * 250_000, megabytes)
    with text.open("ab") as file:
        file.write(b"needle\n")
    for search in ["needle", "-n needle"]:
        race.run(f"{megabytes:,g} MB", search, text, shows_memory=True)


def capture_growth(options: argparse.Namespace, _: Path) -> None:
    print("\n### Captures at ten times the size\n")
    captures.measure(math.ceil(options.megabytes / 10), options.program)


SECTIONS: dict[str, Callable[[argparse.Namespace, Path], None]] = {
    "lists": long_lists,
    "dense": dense_lines,
    "scripts": other_scripts,
    "small": small_files,
    "line": long_line,
    "records": readers.compare_with_peers,
    "growth": readers.measure_growth,
    "captures": capture_growth,
}


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"default: {', '.join(SECTIONS)}")
    parser.add_argument("--program", default="build/release/manymatch")
    parser.add_argument("--baseline", help="another build of the command, to time beside it")
    parser.add_argument("--workloads", type=Path, default="build/workloads")
    parser.add_argument("--quick", action="store_true", help="smaller defaults for the next three")
    parser.add_argument("--megabytes", type=float)
    parser.add_argument("--repetitions", type=int)
    parser.add_argument("--time-limit", type=float, help="seconds for one search")
    parser.set_defaults(**(QUICK if parser.parse_args().quick else FULL))
    options = parser.parse_args()
    if unknown := sorted(set(options.sections) - set(SECTIONS)):
        parser.error(f"no section named {', '.join(unknown)}")
    options.program = str(Path(options.program).absolute())
    return options


def main() -> None:
    options = read_options()
    os.environ["LC_ALL"] = "C.UTF-8"
    for peer, flags in Race.PEERS.items():
        print_command(" ".join([peer, *flags]))
    print("\nThe ratio is the fastest other tool's time over manymatch's, each on one thread.")
    for name in options.sections or SECTIONS:
        with tempfile.TemporaryDirectory() as folder:
            SECTIONS[name](options, Path(folder))


if __name__ == "__main__":
    main()
