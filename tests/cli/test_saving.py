"""What --save may replace, where it writes, and who may read the result."""

import os
import stat
from pathlib import Path

import pytest
from command import error, output, save


def permissions(name):
    return stat.S_IMODE(os.stat(name).st_mode)


def finds(word, index="index"):
    return output("--load", index, "-c", stdin=word.encode()) == b"1\n"


def test_only_an_index_or_an_empty_file_is_replaced():
    assert "not a manymatch index" in error("oak", "--save", save("notes", "my notes\n"))
    assert Path("notes").read_text() == "my notes\n"
    output("oak", "--save", save("index", ""))
    assert finds("oak")
    output("elm", "--save", "index")
    assert finds("elm")
    assert sorted(os.listdir()) == ["index", "notes"]


def test_an_empty_set_never_replaces_an_index():
    output("oak", "--save", "index")
    assert "no patterns" in error("-f", save("download", ""), "--save", "index")
    assert finds("oak")


@pytest.mark.parametrize("target", ["list", "link"])
def test_a_list_is_never_replaced_even_if_it_is_empty(target):
    os.symlink(save("list", ""), "link")
    assert "one of the lists" in error("-e", "oak", "-f", "list", "--save", target)
    assert Path("list").read_bytes() == b""


def test_a_link_is_followed_even_to_a_new_file():
    os.mkdir("folder")
    os.symlink("../index", "folder/link")
    for word in ("oak", "elm"):
        output(word, "--save", "folder/link")
        assert finds(word) and os.path.islink("folder/link")
    os.symlink("loop", "loop")
    assert "symbolic links" in error("oak", "--save", "loop")


def test_a_pipe_or_device_is_written_directly():
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    output("oak", "--save", "pipe")
    assert finds("oak", save("index", os.read(reader, 1 << 16)))
    os.close(reader)
    assert stat.S_ISFIFO(os.stat("pipe").st_mode)
    assert output("oak", "--save", "/dev/stdout") == Path("index").read_bytes()


@pytest.mark.parametrize(
    ("lists", "old", "expected"),
    [
        ([0o644], None, 0o644),
        ([0o644, 0o600], None, 0o600),
        ([0o640], None, 0o640),
        ([0o600], 0o644, 0o600),
        ([0o644], 0o600, 0o600),
    ],
)
def test_an_index_is_no_more_readable_than_its_lists_or_the_old_one(lists, old, expected):
    arguments = []
    for number, mode in enumerate(lists):
        os.chmod(save(f"list{number}", "oak\n"), mode)
        arguments += ["-f", f"list{number}"]
    if old:
        os.chmod(save("index", ""), old)
    mask = os.umask(0o022)
    try:
        output(*arguments, "--save", "index")
    finally:
        os.umask(mask)
    assert permissions("index") == expected
