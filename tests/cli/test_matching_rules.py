"""The matching rules against the usual tools, together with other options, and saved."""

import itertools
import unicodedata
from pathlib import Path
from random import Random

import pytest
from command import error, noticed, output, rows, run, save

STEPS = ["nfkc", "accents", "punctuation", "spaces"]


def normalized(text, steps):
    if "nfkc" in steps:
        text = unicodedata.normalize("NFKC", text)
    if "accents" in steps:
        parts = unicodedata.normalize("NFD", text)
        text = "".join(part for part in parts if unicodedata.category(part) != "Mn")
    if "punctuation" in steps:
        text = "".join(part for part in text if unicodedata.category(part)[0] != "P")
    return " ".join(text.split()) if "spaces" in steps else text


@pytest.mark.parametrize("steps", [*([step] for step in STEPS), STEPS], ids=",".join)
def test_normalising_agrees_with_unicodedata(steps):
    random = Random(1)
    pieces = [
        "e",
        "é",
        "e\u0301",
        "ệ",
        "e\u0302\u0323",
        "ｅ",
        "fi",
        "ﬁ",
        "2",
        "²",
        "한",
        "\u1112\u1161\u11ab",
    ]
    pieces += [" ", "  ", "\u00a0", "-", "…", "..."]
    names = sorted({f"<{''.join(random.choices(pieces, k=2))}>" for _ in range(400)})
    forms = [normalized(name, steps) for name in names]
    listing = save("names", "\n".join(names))
    found = rows("--normalize", ",".join(steps), "-n", "--matches", "-f", listing, listing)
    expected = [(i, j) for i, a in enumerate(forms) for j, b in enumerate(forms) if a == b]
    assert [(int(row[0]) - 1, int(row[3])) for row in found] == expected
    assert len(expected) > len(names)


def yara_matches(strings, text):
    """The start and the number of each match."""
    body = "\n".join(f"$s{number} = {string}" for number, string in enumerate(strings))
    rule = save("rule", f"rule all_strings {{ strings: {body} condition: any of them }}")
    lines = output("-ws", rule, text, program="yara").decode().splitlines()[1:]
    places = (line.split(":")[:2] for line in lines)
    return sorted((int(start, 16), int(name[2:])) for start, name in places)


def our_matches(patterns, *arguments):
    found = rows("--matches", "-f", save("list", "\n".join(patterns)), *arguments)
    return sorted((int(row[0]), int(row[2])) for row in found)


def test_wildcards_agree_with_yara():
    random = Random(1)
    alphabet = ["00", "0a", "4d", "5a", "4a"]
    text = save("text", bytes.fromhex("".join(random.choices(alphabet, k=3000))))
    signatures = []
    for _ in range(40):
        parts = [random.choice(alphabet), *random.choices([*alphabet, "??", "4?", "?a"], k=5)]
        signatures.append(" ".join(random.sample(parts, len(parts))))
    expected = yara_matches([f"{{ {signature} }}" for signature in signatures], text)
    assert our_matches(signatures, "--hex", "--chunk-size=100", text) == expected != []
    firsts = {number: start for start, number in reversed(expected)}
    found = our_matches(signatures, "--hex", "--chunk-size=100", "--max-per-pattern=1", text)
    assert found == sorted((start, number) for number, start in firsts.items())


@pytest.mark.parametrize(("option", "modifier"), [("-F", ""), ("-i", "nocase")])
def test_wide_strings_agree_with_yara(option, modifier):
    random = Random(1)
    words = ["cmd", "cmd.exe", "Exe", "d.e"]
    forms = [
        case(w).encode(e)
        for w in words
        for e in ("ascii", "utf-16-le")
        for case in (str, str.upper)
    ]
    text = save("text", b"".join(random.choices([*forms, b"\0", b"\n"], k=300)))
    expected = yara_matches([f'"{word}" ascii wide {modifier}' for word in words], text)
    assert our_matches(words, "--wide", option, text) == expected != []


def test_pairs_agree_with_bbduk():
    random = Random(1)
    genome = "".join(random.choices("ACGTN", [50, 50, 50, 50, 1], k=3000))
    strands = [genome, genome[::-1].translate(str.maketrans("ACGT", "TGCA")), genome.lower()]

    def read(name):
        start = random.randrange(2900)
        bases = random.choice(strands)[start : start + random.randint(5, 25)]
        bases = bases.join("".join(random.choices("ACGT", k=20)) for _ in range(2))
        return f"@{name}\n{bases}\n+\n{'I' * len(bases)}\n"

    mates = [save(f"{mate}.fq", "".join(read(n) for n in range(400))) for mate in (1, 2)]
    reference = save("reference.fa", f">genome\n{genome}\n")
    theirs = (
        "in=1.fq in2=2.fq outm=both.fq ref=reference.fa k=21 maskmiddle=f forbidn=t -Xmx200m t=1"
    )
    assert run(*theirs.split(), program="bbduk.sh").returncode == 0
    ours = output(
        "--format=fastq", "--paired", "--kmers=21", "--both-strands", "-f", reference, *mates
    )
    names = ours.splitlines()[::4]
    assert names == Path("both.fq").read_bytes().splitlines()[::4]
    assert 0 < len(names) < 800


RULES = {
    "--indicators": ("aacc.example\n", "AACC.example"),
    "--normalize=punctuation": ("AA-CC\n", "A.ACC"),
    "--ngrams=1": ("AACC GGGG\n", "GGGG"),
    "--kmers=4": ("AACCG\n", "accg"),
    "--wide": ("AACC\n", "A\0A\0C\0C\0"),
    "--hex": ("41 ?? 43 4?\n", "ATCG"),
}
OTHERS = """
    -i -w -x --both-strands --trim --verbatim --list-column=1 --max-per-pattern=1 --kind=first
    --engine=dfa --engine=wu-manber --partitions=2 -z -j3 --schedule=static
""".split()


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_is_saved(rule):
    listing, text = save("list", RULES[rule][0]), save("text", RULES[rule][1])
    expected = output(rule, "--matches", "-f", listing, text)
    assert expected and not output("--matches", "-f", listing, text)
    output(rule, "-f", listing, "--save", "index")
    for added in ([], [rule], ["--rebuild"]):
        assert output("--matches", "--load", "index", *added, text) == expected
    if rule != "--hex":
        output("-f", listing, "--save", "plain")
        assert rule.partition("=")[0] in error(rule, "--load", "plain", text)


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_works_with_another_option_or_names_it(rule):
    listing, text = save("list", RULES[rule][0]), save("text", RULES[rule][1])
    for other in OTHERS:
        result = run(rule, other, "--count-matches", "-f", listing, text)
        is_refused = result.returncode == 2 and other.encode() in result.stderr
        assert is_refused or result.returncode == 0, (other, result)


def test_two_rules_work_together_or_are_refused():
    for one, other in itertools.combinations(RULES, 2):
        listing, text = RULES[other if other == "--hex" else one]
        result = run(one, other, "-c", "-f", save("list", listing), save("text", text))
        assert result.returncode == 0 or b"cannot be used with" in result.stderr, result


@pytest.mark.parametrize("listing", ["ACGNACG\nNACGT\nAN\n", ">a\nACGN\nACG\n>b\nNACGT\n"])
def test_an_entry_without_kmers_gets_a_notice(listing):
    found, (notice,) = noticed("--kmers=4", "-c", "-f", save("list", listing), stdin=b"ACGT\n")
    assert found == b"1\n" and notice.startswith("1 entry has an N in every k-mer")
    assert noticed("--kmers=4", "-e", "ACGNACG")[1] == [notice]


def test_the_kmers_of_a_sequence_longer_than_a_pattern_may_be():
    seam = "ACGGTCA"
    reference = save("reference", ">long\n" + "N" * ((16 << 20) - 3) + seam + "NN\n")
    kmers = output("--kmers=4", "--unmatched", "-f", reference).decode().split()
    assert kmers == [seam[at : at + 4] for at in range(4)]
    tally = output("--kmers=4", "--tally-by=entry", "-f", reference, save("text", seam))
    assert tally == b"4\tlong\n"
    refusal = run("-f", reference, save("text", seam)).stderr
    assert b"reference:2: the entry has 16777222 bytes; the limit is 16777216" in refusal
