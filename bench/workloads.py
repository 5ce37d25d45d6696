#!/usr/bin/env python3
"""Writes the benchmark workloads that a folder does not have yet.

Each is NAME.text, NAME.hex (a pattern a line) and, if the patterns are printable, NAME.txt.
"""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import recipes
from corpora import MissingPackageError

Recipe = Callable[[Random], recipes.Workload]

STANDARD: dict[str, Recipe] = {
    "one-rare": partial(recipes.few_words, count=1, least=1, most=19),
    "one-common": partial(recipes.few_words, count=1, least=300, most=1_000_000),
    "two-rare": partial(recipes.few_words, count=2, least=1, most=19),
    "bytes-rare": partial(recipes.rare_grams, count=3, length=1),
    "bytes-common": partial(recipes.common_grams, count=2, length=1),
    "pairs-rare": partial(recipes.rare_grams, count=64, length=2),
    "pairs-common": partial(recipes.common_grams, count=16, length=2),
    "triples-common": partial(recipes.common_grams, count=64, length=3),
    "numbers-50k": recipes.numbers,
    "subnets-7k": recipes.subnets,
    "words-8": partial(recipes.words, shortest=5, count=8),
    "words-64": partial(recipes.words, shortest=5, count=64),
    "words-1k": partial(recipes.words, shortest=5, count=1000),
    "words-long": partial(recipes.words, shortest=15),
    "words-all": partial(recipes.words, shortest=3),
    "prose-100": partial(recipes.prose, count=100),
    "prose-5k": partial(recipes.prose, count=5000),
    "prose-50k": partial(recipes.prose, count=50_000),
    "prose-solid": recipes.solid_prose,
    "sigs-50k": partial(recipes.signatures, planted_share=0.001),
    "sigs-50k-hot": partial(recipes.signatures, planted_share=0.1),
    "waf": recipes.firewall,
    "ioc-10k": partial(recipes.indicators, count=10_000),
    "ioc-1m": partial(recipes.indicators, count=1_000_000),
    "dna-1k": partial(recipes.dna, count=1000, length=20),
    "dna-1m": partial(recipes.dna, count=1_000_000, length=31),
    "chinese": recipes.chinese,
    "names-100": partial(recipes.source_code, count=100),
    "names-5k": partial(recipes.source_code, count=5000),
    "russian": recipes.russian,
    "executable": recipes.executable,
    "log-dates": partial(recipes.logged_values, kind="dates", count=500),
    "log-addresses": partial(recipes.logged_values, kind="addresses", count=20_000),
    "log-ids": partial(recipes.logged_values, kind="identifiers", count=20_000),
    "near-misses": recipes.near_misses,
    "flood": recipes.flood,
}
EXTRA: dict[str, Recipe] = {
    "source-code": recipes.source_code,
    "ioc-10m": partial(recipes.indicators, count=10_000_000),
}
RECIPES = STANDARD | EXTRA


def claim_folder(folder: Path, seed: int) -> None:
    """Existing files are kept, so one folder must never hold two seeds."""
    folder.mkdir(parents=True, exist_ok=True)
    stamp = folder / "seed"
    if not stamp.exists():
        stamp.write_text(f"{seed}\n")
    elif (earlier := int(stamp.read_text())) != seed:
        sys.exit(f"{folder} holds the workloads of seed {earlier}; choose another folder")


def write(folder: Path, name: str, workload: recipes.Workload) -> None:
    with (folder / f"{name}.hex").open("w") as hex_list:
        hex_list.writelines(f"{pattern.hex()}\n" for pattern in workload.patterns)
    if workload.printable:
        (folder / f"{name}.txt").write_bytes(b"\n".join(workload.patterns) + b"\n")
    # The text marks a workload as complete, so it appears last and at once.
    unfinished = folder / f"{name}.part"
    unfinished.write_bytes(workload.text)
    unfinished.replace(folder / f"{name}.text")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=f"Written only when named: {', '.join(EXTRA)}."
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help=f"default: {', '.join(STANDARD)}")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_intermixed_args()
    if unknown := sorted(set(arguments.names) - set(RECIPES)):
        parser.error(f"no workload named {', '.join(unknown)}")

    claim_folder(arguments.folder, arguments.seed)
    for name in arguments.names or STANDARD:
        if (arguments.folder / f"{name}.text").exists():
            continue
        try:
            workload = RECIPES[name](Random(f"{arguments.seed}:{name}"))
        except MissingPackageError as error:
            sys.exit(f"{name}: {error}")
        write(arguments.folder, name, workload)
        print(f"{name}: {len(workload.patterns):,} patterns, {len(workload.text):,} bytes")


if __name__ == "__main__":
    main()
