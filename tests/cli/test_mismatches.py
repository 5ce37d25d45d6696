"""--mismatches, --iupac and --best, against a naive matcher."""

from random import Random

import pytest
from command import error, noticed, objects, output, rows, save

CODES = dict(
    zip("ACGTRYSWKMBDHVN", "A C G T AG CT CG AT GT AC CGT AGT ACT ACG ACGT".split(), strict=True)
)
COMPLEMENTS = str.maketrans("ACGTRYKMBDHV", "TGCAYRMKVHDB")


def matches_in(read, entries, mismatches, best):
    """(start, entry, strand, distance), in the order of the report."""
    found = []
    for start in range(len(read)):
        for number, entry in enumerate(entries):
            text = read[start : start + len(entry)].upper().replace("U", "T")
            for strand, pattern in ("+", entry), ("-", entry[::-1].translate(COMPLEMENTS)):
                distance = sum(b not in CODES[p] for p, b in zip(pattern, text, strict=False))
                if len(text) == len(entry) and distance <= mismatches:
                    found.append((start, number, strand, distance))
    least = min((match[3] for match in found), default=0)
    return [match for match in found if match[3] == least or not best]


@pytest.mark.parametrize("seed", range(16))
def test_reports_agree_with_a_naive_matcher(seed):
    random = Random(seed)
    mismatches, is_fasta = seed % 4, seed // 4 % 2
    best = seed >= 8 and mismatches > 0
    letters = "ACGT" * 6 + "".join(CODES)
    entries = ["".join(random.choices(letters, k=4 + 2 * mismatches)) for _ in range(4)]
    reads = ["".join(random.choices("ACGTacguN", k=random.randrange(60))) for _ in range(40)]
    expected = [matches_in(read, entries, mismatches, best) for read in reads]
    ending = random.choice(["\n", "\r\n"])
    texts = [f">{n}{ending}" * is_fasta + read + ending for n, read in enumerate(reads)]
    options = ["-s", "--iupac", "--both-strands", "--mismatches", mismatches, *["--best"] * best]
    options += ["-f", save("list", "\n".join(entries)), save("reads", "".join(texts))]
    origins = [0 if is_fasta else len("".join(texts[:n])) for n in range(len(texts))]
    flat = [
        (origin + start, *rest)
        for origin, matches in zip(origins, expected, strict=True)
        for start, *rest in matches
    ]
    assert len(flat) > 5

    for threads, chunk_size in (1, 1), (3, 50), (2, 99999):
        run = [*options, "-j", threads, "--chunk-size", chunk_size]
        listed = [row[is_fasta:] for row in rows("--matches", *run)]
        assert [
            (int(r[0]), int(r[2]), r[4], int(r[5]) if mismatches else 0) for r in listed
        ] == flat
        shown = [match for unit in objects(*run) for match in unit["matches"]]
        assert [(m["start"], m["index"], m["strand"], m.get("distance", 0)) for m in shown] == flat
    assert int(output("-c", *run)) == sum(map(bool, expected))
    assert int(output("--count-matches", *run)) == len(flat)
    counts = [int(row[0]) for row in rows("--tally-by", "entry", *run)]
    assert counts == [sum(match[1] == entry for match in flat) for entry in range(4)]


def test_the_distance_ends_each_row():
    text = b"x\nSmith Smyth Smyte\n"
    found = rows("-in", "--mismatches", 1, "--matches", "smith", stdin=text)
    assert found == [["2", "2", "7", "0", "smith", "0"], ["2", "8", "13", "0", "smith", "1"]]
    assert objects("--mismatches", 1, "--matches", "Smytx", stdin=text)[0]["distance"] == 1


def test_a_line_end_is_no_mismatch():
    text = b"Smit\nSmit\r\nmith\n"
    for report in ["--matches"], ["-l"], [], ["--output", "/dev/stdout"]:
        assert output("--mismatches", 1, *report, "Smith", stdin=text) == b""
    assert output("--mismatches", 1, "--replace", "x", "Smith", stdin=text) == text


def test_best_ranks_all_the_fields_of_a_record():
    text = b'{"a":"Smyth","b":"Smith"}\n{"a":"Smyth"}\n'
    search = ["--format", "jsonl", "--mismatches", 1, "--best", "Smith"]
    assert output("-o", *search, stdin=text) == b"Smith\nSmyth\n"
    assert [(row[0], row[-1]) for row in rows("--matches", *search, stdin=text)] == [
        ("1", "0"),
        ("2", "1"),
    ]


def test_an_index_keeps_the_rules():
    output("--mismatches", 1, "--iupac", "--save", "primer", "GGAYTACMAG")
    assert rows("--load", "primer", "--matches", stdin=b">a\nggattacaaa\n")[0][-1] == "1"
    assert "this --mismatches" in error("--load", "primer", "--mismatches", 2)
    output("--mismatches", 1, "--save", "cased", "GATTACA")
    assert output("--load", "cased", "--format", "fasta", "-c", stdin=b">a\ngatttca\n") == b"1\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--mismatches 4 ACGTACGT", "from 1 to 3"),
        ("--mismatches 2 AC", "would match everywhere"),
        ("--mismatches 1 --regexp=", "empty pattern"),
        ("--iupac AC?T", "column 3 is not a nucleotide"),
        ("--iupac --kmers 3 ACGT", "--iupac cannot be used with --kmers"),
        ("--mismatches 1 -i caf\u00e9", "ASCII"),
        ("--best ACGT", "--best needs --mismatches"),
        ("--mismatches 1 --best --replace N ACGT", "--best cannot be used with --replace"),
    ],
)
def test_what_cannot_work_is_refused(arguments, cause):
    assert cause in error(*arguments.split())


def test_a_list_that_would_match_nearly_everywhere_gets_a_notice():
    search = ["--mismatches", 2, "-c", "GATTAC"]
    assert "nearly everywhere" in noticed(*search)[1][0]
    assert noticed(*search, "--within", "0:6")[1] == []
    assert noticed("--mismatches", 2, "-c", "Robert")[1] == []


def test_codes_without_iupac_get_a_notice():
    assert "1 entry holds" in noticed("--both-strands", "-e", "GGAYTACM", "-e", "GATTACA")[1][0]
    for others in ["GGAYTACM"], ["--format", "fasta", "MKVHDA"], ["--kmers", 3, "ACGNACG"]:
        assert noticed(*others)[1] == []
