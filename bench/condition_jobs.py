"""The jobs of jobs.py that choose the files of a source tree by a condition, on one thread."""

import math
import shutil
from pathlib import Path

import corpora
from job_setup import Command, Setup


def copy_source_tree(size: int) -> None:
    """Fills `tree` with this many bytes of copies of the C++ library's headers."""
    headers = corpora.files("libstdc++-12-dev", "include/c++/12/**/*")
    copies = size / sum(header.stat().st_size for header in headers)
    for number in range(math.ceil(copies * len(headers))):
        copy, place = divmod(number, len(headers))
        path = Path("tree", str(copy), headers[place].relative_to("/usr/include"))
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(headers[place], path)


def chosen_files(output: Path) -> object:
    return sorted(line.split()[-1] for line in output.read_text().splitlines())


def beside_yara(setup: Setup, labels: dict[str, str], ours: str, theirs: str) -> list[Command]:
    copy_source_tree(setup.size)
    Path("list").write_text("".join(f"{term}\t{label}\n" for term, label in labels.items()))
    strings = " ".join(f'$s{number} = "{term}"' for number, term in enumerate(labels))
    Path("rules").write_text(f"rule chosen {{ strings: {strings} condition: {theirs} }}\n")
    return [
        setup.ours(f"-j1 -rl --whole-file --labels --where '{ours}' -f list tree", chosen_files),
        Command("yara", "yara --threads=1 -r rules tree", chosen_files),
    ]


def and_but_not(setup: Setup) -> list[Command]:
    labels = {"allocator": "a", "iterator": "b", "noexcept": "c"}
    return beside_yara(setup, labels, "a and b and not c", "$s0 and $s1 and not $s2")


def three_of_ten(setup: Setup) -> list[Command]:
    terms = "mutex atomic thread future promise condition_variable volatile barrier latch semaphore"
    return beside_yara(setup, dict.fromkeys(terms.split(), "term"), "3 of term", "3 of them")
