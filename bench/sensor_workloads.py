#!/usr/bin/env python3
"""Writes an intrusion sensor's workloads into a folder, for bench_sensor.

workloads.txt   The races: on each line, the names of a set and of its records.
NAME.patterns   A line for each pattern: hex, 1 if it ignores ASCII case, its least start,
                and its greatest end (0 is none).
NAME.records    Each record as a little-endian 32-bit length and its bytes.
tiny.sets       Sets of 1 to 16 patterns, with an empty line after each.

The traffic is made up: HTTP that carries Debian's files, with TLS and DNS. The patterns are a web
firewall's phrases, and pieces of an executable.
"""

import struct
import sys
from collections.abc import Iterable
from pathlib import Path
from random import Random

import corpora

FLOW_BYTES = 1_800_000
SEGMENT_BYTES = 1460
CUTS = (32, 100, 576, 1460, 16384)
PAYLOAD_SIZES = {"1": 1, "10": 10, "100": 100, "1000": 1000, "_all": 3500}
FIELD_RULES = {
    "http_uri": ("lfi-os-files", "restricted-files", "scanners-urls", "php-function-names-933151"),
    "http_user_agent": ("scanners-user-agents", "crawlers-user-agents", "scripting-user-agents"),
    "http_header": ("scanners-headers", "unix-shell", "java-classes", "php-variables"),
    "file_data": ("php-errors", "sql-errors", "iis-errors", "java-errors", "java-code-leakages"),
}
AGENTS = (
    b"Mozilla/5.0 (X11; Linux x86_64; rv:102.0) Gecko/20100101 Firefox/102.0",
    b"Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/108.0 Safari/537.36",
    b"curl/7.88.1",
    b"python-requests/2.28.1",
)


def pattern_line(random: Random, pattern: bytes, ignores_case: bool) -> str:
    """As in real rules, most short patterns are placed, and a few long ones."""
    start = end = 0
    if random.random() < (0.85 if len(pattern) < 4 else 0.2):
        start = random.choice((0, 0, random.randrange(40)))
        end = start + len(pattern) + random.choice((0, 0, random.randrange(100)))
    return f"{pattern.hex()} {ignores_case:d} {start} {end}\n"


def phrase_lines(random: Random, lists: Iterable[str]) -> list[str]:
    phrases = dict.fromkeys(phrase for name in lists for phrase in corpora.firewall_phrases(name))
    return [pattern_line(random, phrase, random.random() < 0.7) for phrase in phrases]


def payload_lines(random: Random) -> list[str]:
    executable = corpora.cmake_executable()
    lines = random.sample(phrase_lines(random, ["*"]), 2000)
    pieces: dict[bytes, None] = {}
    while len(lines) + len(pieces) < PAYLOAD_SIZES["_all"]:
        start = random.randrange(len(executable) - 40)
        length = random.randint(1, 3) if random.random() < 0.1 else random.randint(4, 32)
        pieces[executable[start : start + length]] = None
    return lines + [pattern_line(random, piece, False) for piece in pieces]


def traffic(random: Random) -> tuple[dict[str, list[bytes]], list[bytes]]:
    """The records of each kind, and the names of the hosts."""
    pages = corpora.files("linux-doc-6.1", "share/doc/linux-doc-6.1/html/**/*.html")
    executable = corpora.compiler_executable()
    words = [word for word in corpora.english_words() if word.isalpha() and word.islower()]
    hosts = [b"".join(random.sample(words, 2)) + b".com" for _ in range(1000)]
    records: dict[str, list[bytes]] = {name: [] for name in (*FIELD_RULES, "http_host", "udp53")}
    messages: list[bytes] = []
    while sum(map(len, messages)) < FLOW_BYTES:
        host = b"www." + random.choice(hosts)
        labels = b"".join(bytes([len(label)]) + label for label in host.split(b"."))
        query = random.randbytes(2) + b"\1\0\0\1" + bytes(6) + labels + b"\0\0\1\0\1"
        records["udp53"].append(query)
        messages.append(query)
        size = int(random.lognormvariate(7.5, 1.2))
        if random.random() < 0.3:
            messages.append(b"\x17\3\3" + struct.pack("!H", size % 2**16) + random.randbytes(size))
            continue
        page = random.choice(pages)
        start = random.randrange(len(executable) - size)
        body = (page.read_bytes() if random.random() < 0.7 else executable[start:])[:size]
        uri = b"/%s?q=%s" % ("/".join(page.parts[5:]).encode(), random.choice(words))
        agent = random.choice(AGENTS)
        header = b"Host: %s\r\nUser-Agent: %s\r\nAccept: */*\r\n\r\n" % (host, agent)
        messages.append(b"GET %s HTTP/1.1\r\n%s" % (uri, header))
        messages.append(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))
        for name, field in zip(records, (uri, agent, header, body, host), strict=False):
            records[name].append(field)
    records["packets"] = [piece for message in messages for piece in cut(message, SEGMENT_BYTES)]
    records |= {f"cut{size}": cut(b"".join(messages), size) for size in CUTS}
    return records, hosts


def cut(text: bytes, size: int) -> list[bytes]:
    return [text[start : start + size] for start in range(0, len(text), size)]


def write(folder: Path) -> None:
    random = Random(1)
    records, hosts = traffic(random)
    payload = payload_lines(random)
    sets = {f"payload{name}": random.sample(payload, size) for name, size in PAYLOAD_SIZES.items()}
    races = [(name, kind) for name in sets for kind in ("packets", *(f"cut{n}" for n in CUTS))]
    fields = {name: phrase_lines(random, lists) for name, lists in FIELD_RULES.items()}
    fields["http_host"] = [f"{host.hex()} 0 0 0\n" for host in hosts[:60]]
    fields["udp53"] = [f"{host[:-4].hex()}03636f6d00 1 0 0\n" for host in hosts[:250]]
    races += [(name, name) for name in fields]

    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in (sets | fields).items():
        (folder / f"{name}.patterns").write_text("".join(lines))
    for name, texts in records.items():
        framed = (struct.pack("<I", len(text)) + text for text in texts)
        (folder / f"{name}.records").write_bytes(b"".join(framed))
    tiny_sets = (random.sample(payload, random.randint(1, 16)) for _ in range(3000))
    (folder / "tiny.sets").write_text("".join("".join(lines) + "\n" for lines in tiny_sets))
    # It marks the folder as complete, so it comes last.
    (folder / "workloads.txt").write_text("".join(f"{name} {kind}\n" for name, kind in races))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(f"Usage: {sys.argv[0]} FOLDER")
    try:
        write(Path(sys.argv[1]))
    except corpora.MissingPackageError as error:
        sys.exit(str(error))
