"""FASTA and FASTQ, against seqkit."""

import gzip
from random import Random

import pytest
from command import error, objects, output, rows, run, save


def random_records(random, form):
    records = []
    for number in range(300):
        bases = "".join(random.choices("ACGT", k=random.randint(1, 200)))
        header = f"r{number} ACGTAC"
        if form == "fastq":
            qualities = "".join(random.choices("@+ACGT>", k=len(bases)))
            records.append(f"@{header}\n{bases}\n+\n{qualities}\n")
        else:
            lines = [bases[at : at + 60] for at in range(0, len(bases), 60)]
            records.append(f">{header}\n" + "\n".join(lines) + "\n")
    return "".join(records)


def seqkit(*arguments):
    result = run(*arguments, program="seqkit")
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("form", ["fasta", "fastq"])
@pytest.mark.parametrize("both_strands", [False, True])
def test_agrees_with_seqkit(form, both_strands):
    random = Random(form)
    reads = save("reads", random_records(random, form))
    kmers = ["ACGTAC", "GAATTC", "AAAAA", "CGGCTA"]
    ours = ["--format", form, "-f", save("kmers", "\n".join(kmers)), "--chunk-size", 777, reads]
    ours += ["--both-strands"] * both_strands
    theirs = [] if both_strands else ["--only-positive-strand"]

    located = seqkit("locate", *theirs, "-p", ",".join(kmers), reads).decode().splitlines()[1:]
    expected = sorted(
        (name, int(start) - 1, int(end), kmer, strand)
        for name, _, kmer, strand, start, end, _ in map(str.split, located)
    )
    assert expected == sorted(
        (name, int(start), int(end), kmer, *(strand or ["+"]))
        for name, start, end, _, kmer, *strand in rows("--matches", *ours)
    )
    assert int(output("--count-matches", *ours)) == len(expected)
    for invert in ([], ["-v"]):
        selected = seqkit("grep", "--by-seq", *invert, *theirs, "-f", "kmers", reads)
        assert output(*invert, *ours) == selected


@pytest.mark.parametrize("form", ["fasta", "fastq"])
def test_files_as_people_save_them(form):
    clean = random_records(Random(2), form)
    arguments = ["--matches", "--format", form, "ACGTA"]
    expected = output(*arguments, stdin=clean.encode())
    assert expected
    for saved in ("\ufeff" + clean.replace("\n", "\r\n"), clean.rstrip(), f"\n{clean}\n\n"):
        assert output(*arguments, stdin=saved.encode()) == expected
    assert output(*arguments, stdin=gzip.compress(clean.encode())) == expected


def test_a_byte_order_mark_after_blank_lines():
    reads = "\n\ufeff@a\nGT\n+\nII\n\n\ufeff@b\nGT\n+\nII\n"
    assert output("-c", "--format=fastq", "GT", stdin=reads.encode()) == b"2\n"


def test_empty_reads_stay_whole_across_chunks():
    reads = b"".join(b"@%d\n\n+\n\n" % number for number in range(1_000_000))
    assert output("-v", "--format=fastq", "GT", stdin=reads) == reads


def test_selecting_reports():
    arguments = ["--format=fasta", "-i", "GT", save("reads", ">a\nAg\ntA\n>GT\nCC\n>c\nGT")]
    assert output(*arguments) == b">a\nAg\ntA\n>c\nGT\n"
    assert output("-m1", *arguments) == b">a\nAg\ntA\n"
    assert output("-c", *arguments) == b"2\n"
    assert output("-o", *arguments) == b"gt\nGT\n"
    assert output("-xc", *arguments) == b"1\n"
    assert objects("-m1", *arguments) == [
        {
            "file": "reads",
            "record": "a",
            "sequence": "AgtA",
            "matches": [{"start": 1, "end": 3, "index": 0, "pattern": "GT"}],
        }
    ]


@pytest.mark.parametrize(
    ("form", "text", "message"),
    [
        ("fasta", "ACGT\n", "FASTA record 1: it does not start with '>'"),
        ("fasta", ">a\rACGT\r", "CR alone"),
        ("fastq", ">a\nACGT\n", "FASTQ record 1: it does not start with '@'"),
        ("fastq", "@a\nAC\n+\nII\n@b\nAC\n+\n", "FASTQ record 2: the file ends"),
        ("fastq", "@a\nAC\n+\nIII\n", "differ in length"),
        ("fastq", "@a\nAC\n@b\nAC\n+\nII\n", "no '+' line"),
    ],
)
def test_faults_are_named(form, text, message):
    assert message in error("--format", form, "AC", stdin=text.encode())


@pytest.mark.parametrize(
    "bad", ["@b\nACAC\n+\nII\n", "@b\nAC\n+\n@III\n", "@b\nAC\n", "b\nAC\n+\n@I\n", "@b\nACA\n+\n"]
)
@pytest.mark.parametrize("size", [1, 9999])
def test_the_reads_after_a_malformed_one(bad, size):
    first, last = "@a\nAC\n+\nII\n", "@c\nACG\n+\n@II\n"
    result = run("--format=fastq", "--chunk-size", size, "AC", save("reads", first + bad + last))
    assert (result.stdout.decode(), result.returncode) == (first + last, 2)
    [message] = result.stderr.splitlines()
    assert message.startswith(b"manymatch: reads:5: FASTQ record 2")


def test_a_cut_at_every_byte():
    reads = ["@a x\nACGT\n+\n@III\n", "@b\nAC\nGT\n+b\nII\nII\n"]
    for size in range(1, len("".join(reads))):
        text = "".join(reads)[:size]
        whole = [read for read in reads if read.rstrip() in text]
        result = run("--format=fastq", "CG", stdin=text.encode())
        assert result.stdout.decode() == "".join(whole)
        assert (result.returncode == 2) == (text.rstrip() != "".join(whole).rstrip()), text
    fasta = ">a\nAC\nGT\n>b\nACGT\n"
    for size in range(1, len(fasta)):
        expected = fasta[:size].replace("\n", "").count("CG")
        assert int(output("--format=fasta", "-c", "CG", stdin=fasta[:size].encode())) == expected


@pytest.mark.parametrize(
    ("form", "record"), [("fasta", ">r1 r2\nAC\n"), ("fastq", "@r1 r2\nAC\n+\nII\n")]
)
def test_names_and_leading_comments(form, record):
    arguments = ["--format", form, "--field=name", save("reads", "# one\n; two\n\n" + record)]
    assert output("-x", "r1", *arguments).decode() == record
    assert output("-e", "r2", "-e", "AC", *arguments) == b""


def test_a_reverse_complement_is_found_as_dna_and_as_rna():
    listing = save("list", "; probes\n>one x\nGA\nAC\n>two\nGGC\n>three\nUUAG\n")
    output("--format=fasta", "--both-strands", "-f", listing, "--save", "index")
    text = b">dna\nGTTC.GCC.CTAA\n>rna\nGUUC.CUAA.UUAG\n>mixed\nGUTC\n"
    for patterns in (["--both-strands", "-f", listing], ["--load", "index"]):
        found = rows("--format=fasta", "--matches", *patterns, stdin=text)
        assert [" ".join([row[0], *row[3:]]) for row in found] == [
            "dna 0 GAAC one -",
            "dna 1 GGC two -",
            "dna 2 UUAG three -",
            "rna 0 GAAC one -",
            "rna 2 UUAG three -",
            "rna 2 UUAG three +",
        ]
        tally = output("--format=fasta", "--tally", *patterns, stdin=text)
        assert tally == b"2\tGAAC\n1\tGGC\n3\tUUAG\n"


@pytest.mark.parametrize("rule", ["--kmers=4", "--both-strands"])
def test_reads_are_known_without_a_format(rule):
    long_read = f"@long\n{'C' * 40_000}ACGG\n+\n{'I' * 40_004}\n"
    inputs = [
        save("fasta", "\n>a\nAC\nGG\n>ACGG\nTT\n"),
        save("fastq", "@b\nTTTT\n+\nACGG\n@c\nACGG\n+\nIIII\n"),
        save("long", long_read),
        save("lines", "@x\nACGG\nTT\n"),
    ]
    expected = f">a\nAC\nGG\n@c\nACGG\n+\nIIII\n{long_read}lines:ACGG\n"
    assert output(rule, "ACGG", *inputs).decode() == expected
    assert output(rule, "-H", "ACGG", "fasta") == b"fasta:>a\nAC\nGG\n"
    assert b"--format text" in run(rule, "-n", "ACGG", "fasta").stderr
    assert output(rule, "-n", "--format=text", "ACGG", "fasta") == b"5:>ACGG\n"


def test_comments_and_spaces_are_not_bases():
    text = b">a\n;GATT\nCC GA\n; note\nT\tT \n"
    assert rows("--format=fasta", "--matches", "GATT", stdin=text) == [["a", "2", "6", "0", "GATT"]]


@pytest.mark.parametrize("entry", ["r1", "r1/2", "@r1 1:N:0", ">r1/2\tnote"])
def test_reads_by_name(entry):
    options = ["--format=fasta", "--field=name", "-x", "-f", save("list", entry)]
    assert output(*options, stdin=b">r1/2 x\nA\n>r10/2\nA\n>r1/3\nA\n") == b">r1/2 x\nA\n"
