"""The real data that workloads are made of, read from Debian 12 packages."""

import gzip
import re
from functools import cache
from pathlib import Path


class MissingPackageError(Exception):
    pass


def files(package: str, pattern: str) -> list[Path]:
    """The package's files that match a glob under /usr, in a fixed order."""
    found = sorted(path for path in Path("/usr").glob(pattern) if path.is_file())
    if not found:
        raise MissingPackageError(f"/usr/{pattern} is missing; install Debian's {package}")
    return found


def contents(package: str, pattern: str) -> bytes:
    return b"".join(path.read_bytes() for path in files(package, pattern))


@cache
def english() -> bytes:
    """A dictionary's prose, in ASCII, without its bracketed notes and its indentation."""
    text = gzip.decompress(contents("dict-gcide", "share/dictd/gcide.dict.dz"))
    for clutter, replacement in (
        (rb"\[[^\]]*\]|[^ -~\n]", b""),
        (rb" {2,}", b" "),
        (rb"\n[ \n]+", b"\n"),
    ):
        text = re.sub(clutter, replacement, text)
    return text


@cache
def english_words() -> list[bytes]:
    return contents("wamerican-insane", "share/dict/american-english-insane").split()


def genomes(species: str) -> list[bytes]:
    """The bases of each strain."""
    strains = []
    for path in files("ragout-examples", f"share/doc/ragout/examples/{species}/references/*.gz"):
        lines = gzip.decompress(path.read_bytes()).split(b"\n")
        strains.append(b"".join(line for line in lines if not line.startswith(b">")).upper())
    return strains


def firewall_phrases(lists: str = "*") -> list[bytes]:
    phrases = []
    for path in files("modsecurity-crs", f"share/modsecurity-crs/rules/{lists}.data"):
        phrases += [line.strip() for line in path.read_bytes().lower().splitlines()]
    return [phrase for phrase in phrases if phrase[:1] not in (b"", b"#")]


def web_pages() -> bytes:
    every_fourth = files("linux-doc-6.1", "share/doc/linux-doc-6.1/html/**/*.html")[::4]
    return b"".join(map(Path.read_bytes, every_fourth))


def chinese() -> bytes:
    """Poems and sayings, without their terminal colours and spacing."""
    coloured = contents("fortunes-zh", "share/games/fortunes/chinese")
    return re.sub(rb"[ \t]|\x1b\[[\d;]*m", b"", coloured)


def chinese_words() -> list[bytes]:
    entries = contents("python3-jieba", "lib/python3/dist-packages/jieba/dict.txt")
    return re.findall(rb"(?m)^\S+", entries)


def russian() -> bytes:
    return contents("fortunes-ru", "share/games/fortunes/ru/*.u8")


def cpp_headers() -> bytes:
    return contents("libstdc++-12-dev", "include/c++/12/**/*")


def compiler_executable() -> bytes:
    return contents("g++-12", "lib/gcc/*/12/cc1plus")


def cmake_executable() -> bytes:
    return contents("cmake", "bin/cmake")
