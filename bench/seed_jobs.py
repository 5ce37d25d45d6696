"""The jobs of jobs.py that allow mismatches or IUPAC codes. Each side gets one thread."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random

import corpora
from job_setup import Command, Setup

# A job's counts are for this size of input, and shrink with it.
FULL_SIZE = 500_000_000
BOWTIE = "bowtie-build -q {reference} index >&2 && bowtie --quiet -a -v {mismatches}"


def scaled(setup: Setup, count: int) -> int:
    return max(10, count * setup.size // FULL_SIZE)


def random_bases(random: Random, length: int) -> str:
    return "".join(random.choices("ACGT", k=length))


def misread(random: Random, bases: str) -> str:
    """One base in 50 is drawn again."""
    return "".join(random.choice("ACGT") if random.random() < 0.02 else base for base in bases)


def write_fasta(path: str, sequences: Iterable[str]) -> None:
    Path(path).write_text("".join(f">s{n}\n{bases}\n" for n, bases in enumerate(sequences)))


def write_reads(reads: Iterable[str]) -> None:
    with open("reads.fq", "w") as file:
        file.writelines(f"@r{n}\n{read}\n+\n{'I' * len(read)}\n" for n, read in enumerate(reads))


def columns(output: Path, *wanted: int) -> list[tuple[str, ...]]:
    rows = (line.split("\t") for line in output.read_text().splitlines())
    return sorted(tuple(row[column] for column in wanted) for row in rows)


def our_counts(output: Path) -> object:
    return Counter({name: int(count) for count, name in columns(output, 0, 1) if count != "0"})


def guides(setup: Setup) -> list[Command]:
    """A CRISPR screen: each read has a guide of 20 bases after 30 of the vector."""
    random = Random(1)
    library = [random_bases(random, 20) for _ in range(scaled(setup, 100_000))]
    write_fasta("guides.fa", library)
    before, after = random_bases(random, 30), random_bases(random, 25)
    chosen = random.choices(library, k=scaled(setup, 1_000_000))
    write_reads(before + misread(random, guide) + after for guide in chosen)
    ours = "-j1 --format fastq --mismatches 2 --within 30:50 --tally-by label -f guides.fa reads.fq"
    bowtie = BOWTIE.format(reference="guides.fa", mismatches=2)
    return [
        setup.ours(ours, our_counts),
        Command(
            "bowtie",
            f"{bowtie} --norc -5 30 -3 25 --suppress 1,2,4,5,6,7,8 -x index reads.fq",
            lambda output: Counter(output.read_text().split()),
        ),
    ]


def off_targets(setup: Setup) -> list[Command]:
    """Every place in E. coli, on either strand, within 3 mismatches of one of its guides."""
    random = Random(1)
    genome = corpora.genomes("E.Coli")[0].decode()
    genome = genome[: scaled(setup, len(genome))]
    write_fasta("genome.fa", [genome])
    starts = random.sample(range(len(genome) - 20), scaled(setup, 10_000))
    write_fasta("guides.fa", (genome[start : start + 20] for start in starts))
    ours = "-j1 --both-strands --mismatches 3 --matches -f guides.fa genome.fa"
    bowtie = BOWTIE.format(reference="genome.fa", mismatches=3)
    return [
        setup.ours(ours, lambda output: columns(output, 5, 6, 1)),
        Command(
            "bowtie", f"{bowtie} -f -x index guides.fa", lambda output: columns(output, 0, 1, 3)
        ),
    ]


def barcodes(setup: Setup) -> list[Command]:
    """Names each read's sample. Its barcode is one of 96, which differ in 3 of 8 bases or more."""
    random = Random(1)
    codes: list[str] = []
    while len(codes) < 96:
        code = random_bases(random, 8)
        if all(sum(map(str.__ne__, code, other)) >= 3 for other in codes):
            codes.append(code)
    write_fasta("barcodes.fa", codes)
    inserts = [random_bases(random, 92) for _ in range(1000)]
    chosen = random.choices(codes, k=scaled(setup, 1_000_000))
    write_reads(misread(random, code) + random.choice(inserts) for code in chosen)
    ours = "-j1 --format fastq --mismatches 1 --best --within 0:8 --matches -f barcodes.fa reads.fq"
    theirs = "-e 1 --no-indels -g ^file:barcodes.fa --info-file /dev/stdout -o /dev/null reads.fq"

    def cutadapt_samples(output: Path) -> object:
        rows = (line.split("\t") for line in output.read_text().splitlines())
        return sorted((row[0], row[7], row[1]) for row in rows if row[1] != "-1")

    return [
        setup.ours(ours, lambda output: columns(output, 0, 5, 6)),
        Command("cutadapt", f"cutadapt --quiet -j1 {theirs}", cutadapt_samples),
    ]


def primers(setup: Setup) -> list[Command]:
    """Locates eight universal primers of the 16S rRNA gene in the strains of two species."""
    write_fasta(
        "primers.fa",
        [
            "AGAGTTTGATCMTGGCTCAG",  # 27F
            "CCTACGGGNGGCWGCAG",  # 341F
            "GTGYCAGCMGCCGCGGTAA",  # 515F
            "GACTACHVGGGTATCTAATCC",  # 785R
            "GGACTACNVGGGTWTCTAAT",  # 806R
            "CCGYCAATTYMTTTRAGTTT",  # 926R
            "GACGGGCGGTGWGTRCA",  # 1391R
            "TACGGYTACCTTGTTACGACTT",  # 1492R
        ],
    )
    strains = corpora.genomes("E.Coli") + corpora.genomes("S.Aureus")
    write_fasta("genomes.fa", (each[: scaled(setup, len(each))].decode() for each in strains))
    ours = "-j1 --iupac --both-strands --matches -f primers.fa genomes.fa"
    return [
        setup.ours(ours, lambda output: columns(output, 0, 1, 2, 5, 6)),
        Command(
            "seqkit",
            "seqkit locate -j1 --degenerate --bed -f primers.fa genomes.fa",
            lambda output: columns(output, 0, 1, 2, 3, 5),
        ),
    ]
