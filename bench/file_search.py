"""Times find_in_files beside the command, on compressed JSON Lines and on all cores."""

import gzip
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from report import best_seconds, print_heading, print_row

import manymatch

DOCUMENTS_IN_A_RECORD = 20
COMMAND = Path(manymatch.__file__).with_name("bin") / "manymatch"
# In a process of its own, so that the peak memory is the search's.
SEARCH = """
import sys, manymatch
batches = manymatch.Matcher.load(sys.argv[1]).find_in_files(sys.argv[2], "jsonl", "text")
print(sum(batch.to_arrow().num_rows for batch in batches))
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def compressed_records(documents: list[str]) -> bytes:
    starts = range(0, len(documents), DOCUMENTS_IN_A_RECORD)
    texts = ("".join(documents[start : start + DOCUMENTS_IN_A_RECORD]) for start in starts)
    lines = (json.dumps({"id": number, "text": text}) + "\n" for number, text in enumerate(texts))
    return gzip.compress("".join(lines).encode(), 6)


def compare_on(index: Path, records: Path, name: str) -> None:
    command: list[str | Path] = [
        COMMAND,
        "--format=jsonl",
        "--field=text",
        "--load",
        index,
        records,
    ]

    def in_python() -> int:
        batches = manymatch.Matcher.load(index).find_in_files(records, "jsonl", "text")
        return sum(batch.to_arrow().num_rows for batch in batches)

    def by_the_command() -> None:
        subprocess.run([*command, "--matches"], stdout=subprocess.DEVNULL, check=True)

    counted = subprocess.check_output([*command, "--count-matches"])
    found, peak = subprocess.check_output([sys.executable, "-c", SEARCH, index, records]).split()
    if int(found) != int(counted):
        sys.exit("find_in_files and the command find different matches")
    ours, theirs = best_seconds([in_python, by_the_command], rounds=5)
    print_row(name, f"{int(found):,}", theirs * 1e3, ours * 1e3, theirs / ours, int(peak) / 1024)


def compare_file_searches(terms: list[str], documents: list[str]) -> None:
    columns = ["matches", "command, ms", "Python, ms", "share of the speed", "peak memory, MiB"]
    print_heading("find_in_files beside the command, on gzipped JSON Lines", "job", *columns)
    packed = compressed_records(documents)
    with tempfile.TemporaryDirectory() as folder:
        index, records = Path(folder, "terms.mmi"), Path(folder, "records.jsonl.gz")
        for count in (len(terms) // 50, len(terms)):
            manymatch.Matcher(terms[:count]).save(index)
            for copies in (2, 20):
                records.write_bytes(packed * copies)
                compare_on(index, records, f"{count:,} terms, {copies} copies of the text")
