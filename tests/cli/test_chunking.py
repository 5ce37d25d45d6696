"""No rule or report depends on where an input is cut, or on how many threads share it."""

from random import Random

import pytest
from command import output, run, save

PROSE = ["ab", "AB", "ab ab", "Њ", "é", "e\u0301", "É", "x", "-", " ", "  ", "\r", "\ufeff"]
ENTRIES = ["-eab", "-eé", "-eab ab", "-eb a"]
# Each rule, with the pieces that its text is made of.
RULES = {
    "plain": (ENTRIES, PROSE),
    "case": (["-i", *ENTRIES], PROSE),
    "normalize": (["-i", "--normalize=nfkc,accents,spaces,punctuation", *ENTRIES], PROSE),
    "wide": (["--wide", *ENTRIES], PROSE),
    "ngrams": (["--ngrams=2", "-eab ab x"], PROSE),
    "hex": (["--hex", "-e61??", "-e6?0a", "-e6162"], PROSE),
    "quota": (["--max-per-pattern=9", *ENTRIES], PROSE),
    "kmers": (["--kmers=3", "--both-strands", "-eAACGA"], ["AAC", "G", "TT", "N", " "]),
    "indicators": (
        ["--indicators", "-ebad.example", "-e10.0.0.0/8"],
        ["bad.example", "10.1.2.3", ".", "1", " ", "\\n", "\0"],
    ),
}
REPORTS = [
    "-c",
    "-vnb",
    "-nC1 -m40",
    "-ob",
    "--color=always",
    "--json",
    "-l",
    "--matches -n",
    "--matches --kind=first",
    "--count-matches --kind=longest",
    "--tally",
    "--unmatched",
    "--replace=#",
]


def random_text(rule: str, random: Random) -> bytes:
    lines = (
        "".join(random.choices(RULES[rule][1], k=random.choice([0, 1, 1, 2, 9]))) + "\n"
        for _ in range(150)
    )
    encodings = ["utf-16-le"] * 5 + ["utf-8"] if rule == "wide" else ["utf-8"]
    return b"\n" + b"".join(line.encode(random.choice(encodings)) for line in lines)


@pytest.mark.parametrize("boundary", ["-F", "-w", "-x"])
@pytest.mark.parametrize("rule", RULES)
def test_every_report_is_the_same_in_any_chunks(rule: str, boundary: str) -> None:
    random = Random(rule + boundary)
    text = random_text(rule, random)
    save("text", text)
    assert int(output("-asc", boundary, *RULES[rule][0], "text")) > 0
    for report in REPORTS:
        arguments = ["-as", "--label=text", boundary, *report.split(), *RULES[rule][0]]
        whole = run(*arguments, "-j1", "text")
        assert whole.returncode in (0, 1), whole
        for size in (1, random.randrange(2, 9), random.randrange(9, 400)):
            sharing = [f"--chunk-size={size}", f"-j{random.randrange(1, 5)}"]
            cut = run(*arguments, *sharing, random.choice(["text", "-"]), stdin=text)
            assert (cut.stdout, cut.returncode) == (whole.stdout, whole.returncode), cut.args


@pytest.mark.parametrize("word", ["ab", "дом"])
@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_wide_lines_are_all_counted(word: str, ending: str) -> None:
    text = save("text", ("\n".join([word] * 100_000) + ending).encode("utf-16-le"))
    assert output("--wide", "-xc", word, text) == b"100000\n"


@pytest.mark.parametrize("report", ["-ob", "-v -B2 --color=always"])
def test_lines_whose_matches_are_too_many_to_keep(report: str) -> None:
    text = save("text", ("a " * 700 + "\nb\n") * 150)
    arguments = [*report.split(), "-w", "--kind=all", *(f"-e{'a ' * n}a" for n in range(6)), text]
    assert output("--chunk-size=999999", *arguments) == output("--chunk-size=9999", *arguments)
