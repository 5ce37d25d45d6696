"""The jobs of jobs.py that select reads by the 31-mers they share with a reference."""

from collections.abc import Iterable, Iterator
from random import Random

import corpora
from job_setup import Command, Setup

COMPLEMENTS = bytes.maketrans(b"ACGT", b"TGCA")
BASE_OF_BYTE = b"ACGT" * 64
READ_BASES = 150
DEPLETE = "--kmers 31 --both-strands --min-matches 2 -v -f list.fa reads.fq"


def other_strand(bases: bytes) -> bytes:
    return bases[::-1].translate(COMPLEMENTS)


def random_bases(random: Random, count: int) -> bytes:
    return random.randbytes(count).translate(BASE_OF_BYTE)


def as_fastq(number: int, bases: bytes) -> bytes:
    return b"@%d\n%b\n+\n%b\n" % (number, bases, b"I" * len(bases))


def write_reference(sequences: Iterable[bytes]) -> None:
    with open("list.fa", "wb") as file:
        for number, bases in enumerate(sequences):
            file.write(b">%d\n" % number)
            file.writelines(bases[at : at + 80] + b"\n" for at in range(0, len(bases), 80))


def write_reads(count: int, genomes: list[bytes]) -> None:
    """Even reads are the genomes', on either strand and with a wrong base. Odd ones are random."""
    random = Random(1)
    with open("reads.fq", "wb") as file:
        for number in range(count):
            bases = random_bases(random, READ_BASES)
            if number % 2 == 0:
                genome = random.choice(genomes)
                start, wrong = (
                    random.randrange(len(genome) - READ_BASES),
                    random.randrange(READ_BASES),
                )
                own = genome[start : start + READ_BASES]
                bases = own[:wrong] + bases[:1] + own[wrong + 1 :]
            file.write(as_fastq(number, other_strand(bases) if random.random() < 0.5 else bases))


def read_count(setup: Setup) -> int:
    """500,000 by default, which is the size of a small run."""
    return setup.size // 1000


def bbduk(arguments: str, heap_megabytes: int) -> Command:
    """Java fills whatever heap it has before it collects, so it gets little more than it needs."""
    exactly = "ref=list.fa k=31 maskmiddle=f ordered=t"
    return Command("bbduk", f"bbduk.sh -Xmx{heap_megabytes}m {arguments} {exactly}")


def paired_reads(setup: Setup) -> list[Command]:
    """The 31-mers of E. coli. One pair in ten is from another strain; the rest, another species."""
    random = Random(1)
    reference, relative = corpora.genomes("E.Coli")[:2]
    stranger = corpora.genomes("S.Aureus")[0]
    write_reference([reference])
    with open("1.fq", "wb") as first, open("2.fq", "wb") as second:
        for number in range(setup.size // (4 * READ_BASES)):
            genome = relative if random.random() < 0.1 else stranger
            start = random.randrange(len(genome) - 400)
            fragment = genome[start : start + 400]
            for file, strand in (
                (first, fragment),
                (second, other_strand(fragment)),
            ):
                file.write(as_fastq(number, strand[:READ_BASES]))
    return [
        setup.ours("--format fastq --paired --kmers 31 --both-strands -f list.fa 1.fq 2.fq"),
        bbduk("in=1.fq in2=2.fq outm=stdout.fq", heap_megabytes=400),
    ]


def depletion(setup: Setup, genomes: list[bytes], heap_megabytes: int) -> list[Command]:
    write_reference(genomes)
    write_reads(read_count(setup), genomes)
    return [setup.ours(DEPLETE), bbduk("in=reads.fq out=stdout.fq minkmerhits=2", heap_megabytes)]


def two_hits(setup: Setup) -> list[Command]:
    """Drops the reads that have two hits in E. coli, which half of them are from."""
    return depletion(setup, corpora.genomes("E.Coli")[:1], heap_megabytes=400)


def many_genomes(setup: Setup) -> list[Command]:
    """The same against 48 million bases: 16 strains of four species."""
    species = ("E.Coli", "H.Pylori", "S.Aureus", "V.Cholerae")
    strains = [strain for name in species for strain in corpora.genomes(name)]
    return depletion(setup, strains, heap_megabytes=2000)


def made_up_chromosome(random: Random, size: int, repeats: list[bytes]) -> bytes:
    """A third of it is copies of the repeats, in lower case. It opens with N and a satellite."""
    parts = [b"N" * (size // 100), random_bases(random, 171) * (size // 17_100)]
    for _ in range(size // 900):
        parts += (random_bases(random, 600), random.choice(repeats))
    return b"".join(parts)[:size]


def made_up_repeats(random: Random) -> Iterator[bytes]:
    """Of 300 bases, in 1,000 families whose members differ from an ancestor in one base of ten."""
    for _ in range(1000):
        ancestor = random_bases(random, 300)
        for _ in range(500):
            member = bytearray(ancestor)
            for at, base in zip(
                random.choices(range(300), k=40), random_bases(random, 40), strict=True
            ):
                member[at] = base
            yield bytes(member).lower()


def mammal(setup: Setup) -> list[Command]:
    """The same against 3.1 billion made-up bases by default, in chromosomes of up to 248 million.

    No peer fits in memory, so the result is compared with the reads that were made at random.
    """
    random = Random(2)
    repeats = list(made_up_repeats(random))
    samples: list[bytes] = []

    def chromosomes() -> Iterator[bytes]:
        for share in range(24, 0, -1):
            bases = made_up_chromosome(random, setup.size * 62 * share // 3000, repeats)
            samples.append(bases[max(len(bases) // 2, len(bases) - 5_000_000) :].upper())
            yield bases

    write_reference(chromosomes())
    write_reads(read_count(setup), samples)
    ours = setup.ours(DEPLETE)
    ours.shows_progress = True
    return [ours, Command("the odd reads", "awk '(NR - 1) % 8 >= 4' reads.fq")]
