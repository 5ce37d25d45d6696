#!/usr/bin/env python3
"""Draws a chart from the tables that a benchmark program has written, as an SVG beside them."""

import argparse
import csv
from collections.abc import Callable
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

Row = dict[str, str]
OURS, PEER, LOSS = "#1b6ca8", "#8c8c8c", "#c0392b"


def read(folder: Path, table: str, **wanted: str) -> list[Row]:
    with (folder / f"{table}.tsv").open() as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [row for row in rows if wanted.items() <= row.items()]


def draw_line(axes: Axes, rows: list[Row], x: str, y: str, label: str, color: str | None) -> None:
    measured = [row for row in rows if row[y] != "-"]
    xs, ys = ([float(row[column]) for row in measured] for column in (x, y))
    axes.plot(xs, ys, ".-", label=label, color=color)


def draw_peer(folder: Path, figure: Figure) -> None:
    rows = read(folder, "delivering")
    ratios = [float(row["over best"]) for row in rows]
    figure.set_size_inches(8, 0.6 + 0.19 * len(rows))
    axes = figure.subplots()
    bars = axes.barh(
        [row["workload"] for row in rows],
        [ratio - 1 for ratio in ratios],
        left=1,
        color=[OURS if ratio >= 1 else LOSS for ratio in ratios],
    )
    for bar, row, ratio in zip(bars, rows, ratios, strict=True):
        label = f"{row['over best']}x  ({row['manymatch']} GB/s)"
        axes.text(1.1 * max(ratio, 1), bar.get_center()[1], label, va="center")
    axes.axvline(1, color=PEER)
    axes.set(xscale="log", xlim=(0.5 * min(1, *ratios), 30 * max(ratios)))
    axes.set(ylim=(len(rows), -1), xlabel="A warm index on one thread, over the best peer")


def draw_sweep(folder: Path, figure: Figure) -> None:
    figure.set_size_inches(10, 5.6)
    for text, panels in zip(["english", "binary"], figure.subplots(2, 3), strict=True):
        by_length = [read(folder, "sweep-length", text=text, patterns=n) for n in ("50", "10000")]
        for axes, rows in zip(
            panels, [read(folder, "sweep-count", text=text), *by_length], strict=True
        ):
            x = "patterns" if axes is panels[0] else "shortest"
            draw_line(axes, rows, x, "manymatch", "manymatch", OURS)
            draw_line(axes, rows, x, "hyperscan", "Hyperscan", PEER)
            axes.set(yscale="log", ylabel="GB/s")
            if x == "patterns":
                axes.set(title=f"{text}, from 8 bytes", xscale="log", xlabel="patterns")
                axes.legend()
            else:
                axes.set(title=f"{text}, {rows[0]['patterns']} patterns", xlabel="shortest length")


def draw_methods(folder: Path, figure: Figure) -> None:
    figure.set_size_inches(9, 3.4)
    tables, hit_rates = figure.subplots(1, 2)
    rows = read(folder, "methods-tables", text="english", threads="1")
    for column in ("1 table", "4 tables", "8 tables"):
        draw_line(tables, rows, "patterns", column, column, None)
    tables.set(title="A: partitions, one thread", xscale="log", xlabel="patterns")
    for column in ("one thread", "static", "dynamic", "scattered"):
        draw_line(hit_rates, read(folder, "methods-hit-rates"), "planted, %", column, column, None)
    hit_rates.set_xscale("symlog", linthresh=0.1)
    hit_rates.set(title="B: Wu-Manber", xlabel="share of the text planted, %", xlim=(0, 60))
    for axes in (tables, hit_rates):
        axes.set(ylabel="GB/s", ylim=(0, None))
        axes.legend()


CHARTS: dict[str, Callable[[Path, Figure], None]] = {
    "peer": draw_peer,
    "sweep": draw_sweep,
    "methods": draw_methods,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chart", choices=CHARTS)
    parser.add_argument("--folder", type=Path, default="build/bench")
    options = parser.parse_args()
    matplotlib.rcParams.update({"svg.fonttype": "none", "font.size": 9})
    figure = Figure(layout="constrained")
    CHARTS[options.chart](options.folder, figure)
    path = options.folder / f"{options.chart}.svg"
    figure.savefig(path, metadata={"Date": None, "Creator": None})
    print(f"Drew {path}")


if __name__ == "__main__":
    main()
