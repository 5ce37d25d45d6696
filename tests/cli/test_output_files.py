"""--output and --rejected."""

import gzip
import os
import subprocess
from pathlib import Path

import pytest
from command import PROGRAM, error, output, run, save

BOTH = ["--output=kept", "--rejected=dropped.gz"]


def kept_and_dropped():
    return Path("kept").read_bytes(), gzip.decompress(Path("dropped.gz").read_bytes())


@pytest.mark.parametrize("size", [1, 9999])
def test_every_unit_goes_to_one_file(size):
    options = ["-j3", "--chunk-size", size, "oak"]
    assert output(*BOTH, *options, save("a", "oak\n\nelm\n"), save("b", "an oak")) == b""
    assert kept_and_dropped() == (b"oak\nan oak\n", b"\nelm\n")
    output("--format=csv", "-v", *BOTH, *options, stdin=b"n,t\n1,oak\n2,elm\n3,oak\n")
    assert kept_and_dropped() == (b"n,t\n2,elm\n", b"n,t\n1,oak\n3,oak\n")
    assert output("--rejected=kept", *options, "a") == b"oak\n"
    assert Path("kept").read_bytes() == b"\nelm\n"


@pytest.mark.parametrize("arguments", ["text absent", "--format=jsonl --field=x text", "-r ."])
def test_a_run_that_fails_leaves_the_old_file(arguments):
    save("text", '"oak"\n')
    save("kept", "old\n")
    assert "no output file was kept" in error(*BOTH, "oak", *arguments.split())
    assert sorted(os.listdir()) == ["kept", "text"] and Path("kept").read_text() == "old\n"


def test_a_run_that_is_killed_leaves_the_old_file():
    save("kept", "old\n")
    with subprocess.Popen([PROGRAM, "--output=kept", "oak"], stdin=subprocess.PIPE) as process:
        process.stdin.write(b"oak\n" * 500_000)
        process.stdin.flush()
        process.kill()
    assert Path("kept").read_text() == "old\n"


def test_damage_keeps_what_was_intact():
    text = save("text", gzip.compress(b"oak\nelm\n")[:-4])
    assert run(*BOTH, "oak", text).returncode == 2
    assert kept_and_dropped() == (b"oak\n", b"elm\n")


def test_a_file_keeps_its_links_and_its_mode():
    Path(save("real", "old")).chmod(0o600)
    os.symlink("real", "kept")
    output("--output=kept", "oak", stdin=b"oak\n")
    assert (Path("real").read_text(), Path("real").stat().st_mode & 0o777) == ("oak\n", 0o600)


def test_standard_input_is_not_replaced():
    with open(save("kept", "elm\n")) as text:
        assert "overwrite" in error("--output=kept", "oak", stdin_file=text)


def test_two_pipes_that_are_read_in_step():
    record = b">r\n" + b"A" * 100 + b"\n"
    text = save("text", record * 40_000)
    for name in "ab":
        os.mkfifo(name)
    options = ["--format=fasta", "--paired", "--output=a", "--output=b", "AA", text]
    with subprocess.Popen(["timeout", "60", PROGRAM, *options]) as process:
        pasted = subprocess.run(["timeout", "60", "paste", "b", "a"], capture_output=True).stdout
    assert process.returncode == 0 and pasted.count(b">r\t>r\n") == 20_000
