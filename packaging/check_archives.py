"""The archives in dist/ work alone. `make install-check` runs these tests.

The x86-64 command runs in a root folder that holds only itself and the inputs, and the Arm one
under qemu.
"""

import bz2
import gzip
import lzma
import struct
import subprocess
import tarfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import pytest

DIST = Path(__file__).parents[1] / "dist"
TEXT = b"a needle\nhay\n"
Search = Callable[..., str]


@pytest.fixture(scope="module", params=["x86_64", "aarch64"])
def unpacked(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("archive")
    [archive] = DIST.glob(f"manymatch-*-{request.param}.tar.xz")
    subprocess.check_call(["tar", "-xf", archive, "-C", folder])
    return folder / archive.name.removesuffix(".tar.xz")


@pytest.fixture
def search(unpacked: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Search:
    monkeypatch.chdir(tmp_path)
    Path("manymatch").hardlink_to(unpacked / "bin/manymatch")
    chroot = ["unshare", "--map-root-user", "--root=."]
    starter = ["qemu-aarch64"] if unpacked.name.endswith("aarch64") else chroot
    return lambda *words: subprocess.check_output([*starter, "./manymatch", *words]).decode()


def test_the_contents(unpacked: Path) -> None:
    headers = subprocess.check_output(["readelf", "-ld", unpacked / "bin/manymatch"], text=True)
    assert "INTERP" not in headers and "NEEDED" not in headers
    share = unpacked / "share"
    for name in ["man/man1/manymatch.1", "*/completions/*", "zsh/*/_manymatch", "fish/*/*.fish"]:
        assert "mismatches" in next(share.glob(name)).read_text()
    for library in ["glibc", "libiconv", "libarchive", "libisal", "simdjson", "highway", "bzip2"]:
        assert "opyright" in (share / f"doc/manymatch/licences/{library}.txt").read_text()


@pytest.mark.parametrize("packer", ["gzip", "zstd", "xz", "bzip2", "lz4"])
def test_a_codec(search: Search, packer: str) -> None:
    Path("text").write_bytes(subprocess.check_output([packer, "-c"], input=TEXT * 300_000))
    assert search("-j2", "-c", "needle", "text") == "300000\n"


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("xz", lzma), ("bz2", bz2)])
def test_an_output_file(search: Search, suffix: str, module: object) -> None:
    Path("text").write_bytes(TEXT)
    search("--output", f"found.{suffix}", "needle", "text")
    assert module.decompress(Path(f"found.{suffix}").read_bytes()) == b"a needle\n"


@pytest.mark.parametrize("kind", ["zip", "tar", "7z", "ar"])
def test_a_member_keeps_its_name(search: Search, kind: str) -> None:
    name = "é語.txt"
    Path(name).write_bytes(TEXT)
    if kind == "zip":
        with zipfile.ZipFile("all.zip", "w", zipfile.ZIP_DEFLATED) as packed:
            packed.write(name)
    elif kind == "tar":
        with tarfile.open("all.tar", "w", format=tarfile.PAX_FORMAT) as tar:
            tar.add(name)
    else:
        verb = "a" if kind == "7z" else "rc"
        subprocess.check_output([kind, verb, f"all.{kind}", name], env={"LC_ALL": "C.UTF-8"})
    assert search("--archives", "-l", "needle", f"all.{kind}") == f"all.{kind}{{{name}}}\n"


def test_a_zip_name_from_windows(search: Search) -> None:
    with zipfile.ZipFile("all.zip", "w") as packed:
        packed.writestr("é\\語", TEXT)
    assert search("--archives", "-l", "needle", "all.zip") == "all.zip{é/語}\n"


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        ("utf-16", "café"),
        ("utf-32be", "café"),
        ("latin1", "café"),
        ("cp1252", "€uro"),
        ("cp437", "café"),
        ("cp037", "café"),
        ("koi8-r", "слово"),
        ("shift_jis", "日本語"),
        ("euc-kr", "한국어"),
        ("gb18030", "中文"),
    ],
)
def test_an_encoding(search: Search, encoding: str, word: str) -> None:
    Path("list").write_bytes(f"{word}\n".encode(encoding))
    Path("text").write_bytes(f"hay\na {word}\n".encode(encoding))
    options = ["--encoding", encoding, "--input-encoding", encoding]
    assert search(*options, "-f", "list", "text") == f"a {word}\n"


def capture(payload: bytes) -> bytes:
    udp = struct.pack(">4H", 61000, 61999, 8 + len(payload), 0) + payload
    packet = struct.pack(">BxH4xBB2x8x", 0x45, 20 + len(udp), 64, 17) + udp
    header = struct.pack("<IHH8xII", 0xA1B2C3D4, 2, 4, 65535, 101)
    return header + struct.pack("<8xII", len(packet), len(packet)) + packet


RECORDS = {
    "jsonl": b'{"a": "G\\u0041TTACA"}\n{"a": "T"}\n',
    "csv": b'a,b\n1,"GATTACA"\n2,T\n',
    "tsv": b"a\tb\n1\tGATTACA\n2\tT\n",
    "fasta": b">a\nGAT\nTACA\n>b\nT\n",
    "fastq": b"@a\nGATTACA\n+\nIIIIIII\n@b\nT\n+\nI\n",
    "pcap": capture(b"GATTACA"),
}


@pytest.mark.parametrize("name", RECORDS)
def test_a_format(search: Search, name: str) -> None:
    Path("records").write_bytes(RECORDS[name])
    assert search("--format", name, "-c", "GATTACA", "records") == "1\n"


def test_a_saved_index_of_international_domains(search: Search) -> None:
    Path("text").write_text("www.xn--bcher-kva.example\nbucher.example\n")
    search("--indicators", "-e", "bücher.example", "--save", "index")
    assert search("--load", "index", "text") == "www.xn--bcher-kva.example\n"
