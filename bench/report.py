"""Timing and tables for the benchmarks that are written in Python."""

import time
from collections.abc import Callable, Sequence


def best_seconds(tasks: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """The shortest time of each task. They run in alternation; a slow one sits out later rounds."""
    allowance = 1.0 * rounds
    times: list[list[float]] = [[] for _ in tasks]
    for _ in range(rounds):
        for task, taken in zip(tasks, times, strict=True):
            if sum(taken) < allowance:
                start = time.perf_counter()
                task()
                taken.append(time.perf_counter() - start)
    return [min(taken) for taken in times]


def print_heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    print_row(*columns)
    print_row("---", *["--:"] * (len(columns) - 1))


def print_row(*cells: str | float) -> None:
    texts = (cell if isinstance(cell, str) else f"{float(f'{cell:.3g}'):g}" for cell in cells)
    print("|", " | ".join(texts), "|", flush=True)
