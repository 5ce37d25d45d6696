"""What the jobs of jobs.py are made of: commands, and the folder of inputs that they run in."""

import hashlib
import math
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


def digest(output: Path) -> object:
    with output.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


@dataclass
class Command:
    """A shell command that writes the file `output`. `result` is None for a mere yardstick."""

    name: str
    line: str
    result: Callable[[Path], object] | None = digest
    peak_megabytes: float = 0
    shows_progress: bool = False

    @property
    def output(self) -> Path:
        return Path(f"{self.name}.out")

    def __call__(self) -> None:
        timed = ["time", "-f", "%M", "-o", "peak", "sh", "-c", self.line]
        errors = None if self.shows_progress else subprocess.PIPE
        with self.output.open("wb") as output:
            finished = subprocess.run(timed, stdout=output, stderr=errors, text=True, check=False)
        if finished.returncode != 0:
            sys.exit(f"{self.line}: status {finished.returncode}\n{finished.stderr or ''}")
        self.peak_megabytes = int(Path("peak").read_text()) / 1024


@dataclass
class Setup:
    program: str
    workloads: Path
    size: int

    def ours(self, arguments: str, result: Callable[[Path], object] = digest) -> Command:
        return Command("manymatch", f"{self.program} {arguments}", result)

    def copy_workload(self, name: str) -> None:
        """Writes its patterns to `list`, and enough copies of its text to `text`."""
        patterns = self.workloads / f"{name}.txt"
        if patterns.exists():
            Path("list").write_bytes(patterns.read_bytes())
        unit = (self.workloads / f"{name}.text").read_bytes()
        with open("text", "wb") as file:
            file.writelines([unit] * math.ceil(self.size / len(unit)))

    def plain_scan(self) -> Command:
        return Command("plain scan", f"{self.program} -j1 -c -f list text", None)
