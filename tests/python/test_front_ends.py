"""The command and Python find the same under every combination of rules, or both refuse it."""

import os
import subprocess
import sys
from itertools import combinations

import pytest

from manymatch import Matcher

PROGRAM = os.environ.get("MANYMATCH_COMMAND")
RULES = {
    "normalize": "typography",
    "ngrams": 1,
    "kmers": 3,
    **dict.fromkeys(["both_strands", "hex", "wide", "indicators", "canonical", "escapes"], True),
    "mismatches": 1,
    "iupac": True,
}
WORDS = "CAAC caac GUUG é e\u0301 \\u00e9 d’Or bad.example"
TEXT = WORDS.encode() + b" \xc3\x00\xa9\x00 " + WORDS.encode("utf-16-le")


def entries_under(rules):
    seeks_bases = rules.keys() & {"kmers", "both_strands", "iupac"}
    entries = ["CAAC"] if seeks_bases else ["é", "d'Or", "bad.example"]
    return [entry.encode().hex() for entry in entries] if "hex" in rules else entries


def run_command(rules):
    arguments = [PROGRAM] if PROGRAM else [sys.executable, "-m", "manymatch"]
    for name, value in rules.items():
        arguments.append("--" + name.replace("_", "-") + ("" if value is True else f"={value}"))
    arguments += [f"-e{entry}" for entry in entries_under(rules)]
    return subprocess.run([*arguments, "-a", "--matches"], input=TEXT, capture_output=True)


def is_allowed(names):
    try:
        Matcher([], **{name: RULES[name] for name in names})
    except ValueError:
        return False
    return True


ALLOWED = [names for size in range(5) for names in combinations(RULES, size) if is_allowed(names)]


@pytest.mark.parametrize("names", ALLOWED, ids="+".join)
def test_both_find_the_same(names):
    rules = {name: RULES[name] for name in names}
    strands = 2 if "both_strands" in rules else 1
    found = Matcher(entries_under(rules), **rules).find(TEXT)
    rows = (line.split(b"\t")[:3] for line in run_command(rules).stdout.splitlines())
    expected = [[start, end, pattern // strands] for start, end, pattern in found]
    assert [[int(cell) for cell in row] for row in rows] == expected != []


def test_both_refuse_the_same():
    assert not any(map(is_allowed, combinations(RULES, 5)))
    for pair in set(combinations(RULES, 2)) - set(ALLOWED):
        message = run_command({name: RULES[name] for name in pair}).stderr.decode()
        assert all("--" + name.replace("_", "-") in message for name in pair)
