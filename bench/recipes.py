"""How each workload's patterns and text are made.

Published figures rest on these exact bytes, so the order of the random draws must not change.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

import corpora

MIB = 2**20


class Workload(NamedTuple):
    patterns: list[bytes]
    text: bytes
    printable: bool = True


def unique(patterns: Iterable[bytes]) -> list[bytes]:
    return list(dict.fromkeys(patterns))


def draw_unique(count: int, draw: Callable[[], bytes]) -> list[bytes]:
    """Different draws without a newline, so that line-based tools can take them too."""
    drawn: dict[bytes, None] = {}
    while len(drawn) < count:
        if b"\n" not in (pattern := draw()):
            drawn.setdefault(pattern)
    return list(drawn)


def excerpt(random: Random, source: bytes, length: int) -> bytes:
    offset = random.randrange(len(source) - length)
    return source[offset : offset + length]


def cached_english(random: Random) -> bytes:
    """Short enough to stay in a cache, so that memory does not hide the fastest searches."""
    return excerpt(random, corpora.english(), MIB // 2)


def few_words(random: Random, count: int, least: int, most: int) -> Workload:
    text = cached_english(random)
    uses = Counter(re.findall(rb"[A-Za-z]{4,}", text))
    return Workload(random.sample([w for w in uses if least <= uses[w] <= most], count), text)


def rare_grams(random: Random, count: int, length: int) -> Workload:
    text = cached_english(random)
    seldom = [byte for byte in range(ord("!"), ord("~") + 1) if text.count(byte) < 100]
    return Workload(draw_unique(count, lambda: bytes(random.choices(seldom, k=length))), text)


def common_grams(random: Random, count: int, length: int) -> Workload:
    """One in eight of the commonest."""
    text = cached_english(random)
    uses = Counter(text[start : start + length] for start in range(len(text) - length))
    commonest = [gram for gram, _ in uses.most_common(8 * count) if b"\n" not in gram]
    return Workload(random.sample(commonest, count), text)


def remark(random: Random, length: int) -> bytes:
    return excerpt(random, corpora.english(), length).replace(b"\n", b" ")


def numbers(random: Random) -> Workload:
    """IDs of eight digits, against a table that also has dates and prices."""

    def identifier() -> bytes:
        return b"%d" % random.randrange(10**7, 10**8)

    def row() -> bytes:
        first = identifier()
        date = b"2024-%02d-%02d" % (random.randint(1, 12), random.randint(1, 28))
        name = random.choice(corpora.english_words())
        price = b"%d.%02d" % (random.randrange(10_000), random.randrange(100))
        return b",".join((first, date, name, price, remark(random, 60))) + b"\n"

    return Workload(draw_unique(50_000, identifier), b"".join(row() for _ in range(150_000)))


def subnets(random: Random) -> Workload:
    """Addresses from 400 networks, against a log of more from the same networks."""
    networks = [(random.choice([10, 172, 192, 203]), *random.randbytes(2)) for _ in range(400)]

    def address() -> bytes:
        return b"%d.%d.%d.%d" % (*random.choice(networks), random.randrange(256))

    def log_line() -> bytes:
        time = b"Mar %2d 10:%02d:%02d" % (random.randint(1, 28), *random.choices(range(60), k=2))
        process = b"gate sshd[%d]:" % random.randrange(100_000)
        event = b"Connection from %s port %d" % (address(), random.randrange(65_536))
        return b" ".join((time, process, event, remark(random, 50))) + b"\n"

    log = b"".join(log_line() for _ in range(120_000))
    return Workload(draw_unique(7000, address), log)


def words(random: Random, shortest: int, count: int | None = None) -> Workload:
    eligible = [word for word in corpora.english_words() if len(word) >= shortest]
    chosen = eligible if count is None else random.sample(eligible, count)
    return Workload(chosen, corpora.english())


def prose(random: Random, count: int) -> Workload:
    """Excerpts from the opening of a text, against the rest of it."""
    opening = corpora.english()[: 4 * MIB]
    patterns = draw_unique(count, lambda: excerpt(random, opening, random.randint(6, 14)))
    return Workload(patterns, corpora.english().removeprefix(opening))


def solid_prose(random: Random) -> Workload:
    patterns = prose(random, 50_000).patterns
    mean_length = 10
    return Workload(patterns, b"".join(random.choices(patterns, k=16 * MIB // mean_length)))


def signatures(random: Random, planted_share: float) -> Workload:
    """Random patterns of 4 to 100 bytes, four in five of them 8 to 16, in random bytes."""
    unusual_lengths = [length for length in range(4, 101) if not 8 <= length <= 16]
    mean_length = 21

    def signature() -> bytes:
        usual = random.random() < 0.8
        return random.randbytes(random.randint(8, 16) if usual else random.choice(unusual_lengths))

    patterns = draw_unique(50_000, signature)
    text = bytearray(random.randbytes(32 * MIB))
    for planted in random.choices(patterns, k=int(32 * MIB * planted_share / mean_length)):
        offset = random.randrange(32 * MIB - len(planted))
        text[offset : offset + len(planted)] = planted
    return Workload(patterns, bytes(text), printable=False)


def firewall(_: Random) -> Workload:
    return Workload(unique(corpora.firewall_phrases()), corpora.web_pages()[: 32 * MIB])


def indicators(random: Random, count: int) -> Workload:
    """Addresses, domains and hashes, against a made-up proxy log with one in 1 line of 500."""
    names = [word.decode() for word in corpora.english_words() if re.fullmatch(b"[a-z]{1,8}", word)]

    def address() -> str:
        return ".".join(map(str, random.randbytes(4)))

    def domain() -> str:
        first, second = random.choices(names, k=2)
        return f"{first}{second}.{random.choice(('com', 'com', 'net', 'org', 'io'))}"

    def file_hash() -> str:
        return random.randbytes(random.choice((16, 32))).hex()

    patterns = draw_unique(count, lambda: random.choice((address, domain, file_hash))().encode())

    def log_line() -> str:
        day = random.randint(1, 28)
        time = ":".join(f"{random.randrange(limit):02}" for limit in (24, 60, 60))
        client = address()
        host = random.choice(patterns).decode() if random.random() < 1 / 500 else domain()
        path = "/".join(random.choices(names, k=2))
        response = f"200 {random.randrange(99_999)} sum={file_hash()}"
        request = f'src={client} host={host} "GET /{path} HTTP/1.1"'
        return f"2024-03-{day:02}T{time}Z {request} {response}\n"

    return Workload(patterns, "".join(log_line() for _ in range(200_000)).encode())


def dna(random: Random, count: int, length: int) -> Workload:
    """K-mers of one strain of H. pylori, against 150-base reads of other strains and species."""
    reference, *strains = corpora.genomes("H.Pylori")
    for species, most in (("E.Coli", None), ("S.Aureus", 3), ("V.Cholerae", 2)):
        strains += corpora.genomes(species)[:most]
    reads = re.sub(rb".{1,150}", rb"\g<0>\n", b"".join(strains))
    return Workload(draw_unique(count, lambda: excerpt(random, reference, length)), reads)


def chinese(_: Random) -> Workload:
    return Workload(unique(corpora.chinese_words()), 8 * corpora.chinese())


def near_misses(random: Random) -> Workload:
    """URLs that differ only in a number in the middle, against more of their kind."""

    def url() -> bytes:
        number = random.randrange(10_000_000)
        return f"https://cdn.example.com/assets/{number:07}/static/images/index.html".encode()

    patterns = draw_unique(20_000, url)
    return Workload(patterns, b"".join(url() + b"\n" for _ in range(64_000)))


def flood(_: Random) -> Workload:
    """Runs of a's with one b, against a's alone: all looks like a match, and nothing is."""
    runs = [length * b"a" for length in range(8, 40)]
    return Workload([before + b"b" + after for before in runs for after in runs], MIB * b"a")


def own_words(random: Random, text: bytes, word: str, count: int) -> Workload:
    """A sample of a text's own vocabulary, against the text repeated to 24 MiB or more."""
    vocabulary = unique(found.encode() for found in re.findall(word, text.decode(errors="ignore")))
    return Workload(random.sample(vocabulary, count), text * (24 * MIB // len(text) + 1))


def source_code(random: Random, count: int = 2000) -> Workload:
    return own_words(random, corpora.cpp_headers(), r"[A-Za-z_]\w{5,}", count)


def russian(random: Random) -> Workload:
    return own_words(random, corpora.russian(), "[А-яЁё]{4,}", 5000)


def executable(random: Random) -> Workload:
    """Signatures cut from one program, against another. Like real ones, they avoid padding."""
    source = corpora.cmake_executable()

    def signature() -> bytes:
        while True:
            candidate = excerpt(random, source, random.randint(8, 32))
            if len(set(candidate)) >= 6:
                return candidate

    return Workload(draw_unique(20_000, signature), corpora.compiler_executable(), printable=False)


def logged_values(random: Random, kind: str, count: int) -> Workload:
    """Values of one kind, against a made-up application log that is full of all three."""

    def date() -> bytes:
        day = (random.randint(1990, 2025), random.randint(1, 12), random.randint(1, 28))
        return b"%d-%02d-%02d" % day

    def address() -> bytes:
        return b"%d.%d.%d.%d" % (random.choice([10, 100, 172, 198]), *random.randbytes(3))

    def identifier() -> bytes:
        return b"%s_%07d" % (random.choice([b"user", b"order", b"txn"]), random.randrange(10**7))

    def log_line() -> bytes:
        time = b"%02d:%02d:%02d.%03d" % tuple(map(random.randrange, (24, 60, 60, 1000)))
        fields = b"peer=%s id=%s took=%dms" % (address(), identifier(), random.randrange(5000))
        return b" ".join((date(), time, b"INFO", fields, remark(random, 70))) + b"\n"

    draw = {"dates": date, "addresses": address, "identifiers": identifier}[kind]
    return Workload(draw_unique(count, draw), b"".join(log_line() for _ in range(160_000)))
