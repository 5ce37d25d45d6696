"""The members of zip, tar and 7z files are searched as files are."""

import gzip
import io
import json
import lzma
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path

import pytest
from command import IS_SANITIZED, PROGRAM, error, noticed, output, run, save

LONG = "".join(f"{number} hit\n" for number in range(40_000)).encode()
MEMBERS = {"a.log": b"x\nhit", "empty": b"", "long": LONG, "sub/é.txt": b"hit 2\n"}


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return packed.getvalue()


def tarred(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, contents in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(contents)
            archive.addfile(entry, io.BytesIO(contents))
    return packed.getvalue()


def packed_by(command, members):
    with tempfile.TemporaryDirectory() as folder:
        for name, contents in members.items():
            save(Path(folder, name), contents)
        subprocess.run([*command.split(), *members], cwd=folder, check=True, capture_output=True)
        return next(Path(folder).glob("out*")).read_bytes()


PACKERS = {
    "zip": zipped,
    "tar": tarred,
    "tar.gz": lambda members: gzip.compress(tarred(members), 1),
    "old tar": lambda members: packed_by("tar --format=v7 -cf out", members),
    "7z": lambda members: packed_by("7z a -mx1 out.7z", members),
}


@pytest.mark.parametrize("form", PACKERS)
@pytest.mark.parametrize("report", ["-n", "-c", "-l", "-m1", "--matches"])
def test_same_as_files(form, report):
    names = [save(f"all{{{name}}}", contents) for name, contents in MEMBERS.items()]
    expected = output(report, "hit", *names)
    packed = PACKERS[form](MEMBERS)
    arguments = ["--archives", report, "hit", "--label=all", "-j3", "--chunk-size=9999"]
    assert sorted(output(*arguments, save("all", packed)).splitlines()) == sorted(
        expected.splitlines()
    )
    assert output(*arguments, stdin=packed) == output(*arguments, "all")


@pytest.mark.parametrize("form", PACKERS)
def test_an_unopened_archive_gets_a_notice(form):
    name = save("one", PACKERS[form]({"a": b"text"}))
    assert noticed("absent", name, name) == (b"", ["2 archives were not opened; use --archives"])
    assert output("-s", "absent", name) == output("--verbatim", "absent", name) == b""
    stats = json.loads(run("--stats", "absent", name).stderr)
    assert stats["notices"] == ["1 archive was not opened; use --archives"]


def test_nesting_and_its_limit():
    inner = PACKERS["7z"]({"c.gz": gzip.compress("hit".encode("utf-16"))})
    name = save("a", zipped({"b.tgz": PACKERS["tar.gz"]({"i.7z": inner}), "last": b"hit"}))
    assert output("--archives", "hit", name) == b"a{b.tgz}{i.7z}{c.gz}:hit\na{last}:hit\n"
    packed = b"hit"
    for _ in range(16):
        packed = zipped({"m": packed})
    assert output("--archives", "-h", "hit", stdin=packed) == b"hit\n"
    assert "limit of 16" in error("--archives", "hit", stdin=zipped({"m": packed}))


def test_many_members_keep_their_order():
    members = {f"{number}": b"hit %d\n" % number for number in range(700)}
    names = [save("a", tarred(members)), save("b", "hit\n"), save("c", zipped(members))]
    lines = b"".join(members.values())
    assert output("--archives", "-j4", "-h", "hit", *names) == lines + b"hit\n" + lines


def test_a_plain_file_is_named_too():
    assert output("--archives", "hit", save("plain", "hit")) == b"plain:hit\n"


def test_globs_apply_to_members():
    save("top/x.zip", zipped({"a.log": b"hit", "b.txt": b"hit", "old/c.log": b"hit"}))
    save("top/plain.txt", "hit")

    def listed(*rules):
        return output("--archives", "-rl", "hit", "top", *rules).decode().split()

    assert listed("--include=*.log", "--exclude-dir=old") == ["top/x.zip{a.log}"]
    assert listed("--include=*.zip", "--exclude=*.log") == ["top/x.zip{b.txt}"]
    assert listed("--exclude=*.zip") == ["top/plain.txt"]


def test_joined_tars_and_sparse_members():
    with open("holes", "wb") as holes:
        holes.seek(1 << 20)
        holes.write(b"hit")
    joined = tarred({"first": b"hit"}) + output("-cS", "holes", program="tar")
    found = output("--archives", "-h", "--matches", "hit", stdin=joined)
    assert found == b"0\t3\t0\thit\n1048576\t1048579\t0\thit\n"


@pytest.mark.parametrize("form", ["zip", "tar", "tar.gz", "7z"])
def test_a_cut_at_every_byte(form):
    members = {"a": LONG[:300], "b": LONG[300:500]}
    packed = PACKERS[form](members)
    # Shorter than these, nothing shows an archive; longer, a tar is whole.
    sizes = {"tar": range(265, 2560), "tar.gz": range(100, len(packed))}
    names = {save(f"{n}", packed[:n]): n for n in sizes.get(form, range(6, len(packed)))}
    result = run("--archives", "--json", "", *names)
    found = {}
    for line in map(json.loads, result.stdout.splitlines()):
        found.setdefault(line["file"], []).append(line["line"])
    for name, size in names.items():
        assert f"manymatch: {name}: ".encode() in result.stderr, size
        for member, contents in members.items():
            text = "\n".join(found.get(f"{name}{{{member}}}", [])).encode()
            assert contents.startswith(text), size
            if form == "tar":
                readable = contents[: max(size - packed.index(contents), 0)]
                assert text == readable.removesuffix(b"\n"), size
    if form != "7z":
        assert f"{len(packed) - 1 if form != 'tar' else 2559}{{b}}" in found


THREE = {name: b"hit %s\n" % name.encode() * 9 for name in "abc"}


def zeroed(packed, start, end):
    return packed[:start] + bytes(end - start) + packed[end:]


def members_before_the_error(packed, way):
    if way == "nested":
        packed = zipped({"inner": packed})
    operand = "-" if way == "piped" else save("damaged", packed)
    result = run("--archives", "-hm1", "hit", operand, stdin=packed)
    assert result.returncode == 2, result
    return "".join(result.stdout.decode().split()[1::2])


@pytest.mark.parametrize("way", ["file", "piped", "nested"])
def test_intact_members_come_before_the_error(way):
    packed = zipped(THREE)
    directory = packed.index(b"PK\1\2")
    assert members_before_the_error(zeroed(packed, directory, len(packed) - 22), way) == "abc"
    assert members_before_the_error(packed + zipped({"d": b""}), way) in ("abc", "bc")
    for entry in zipfile.ZipFile(io.BytesIO(packed)).infolist():
        broken = zeroed(packed, entry.header_offset + 2, entry.header_offset + 3)
        assert members_before_the_error(broken, way) == "abc".replace(entry.filename, "")
    assert members_before_the_error(zeroed(tarred(THREE), 1024, 1100), way) == "ac"
    assert members_before_the_error(zeroed(PACKERS["7z"](THREE), 8, 32), way) == ""


@pytest.mark.parametrize(("form", "intact"), [("zip", b"bc"), ("tar", b"bc"), ("7z", b"")])
def test_an_archive_that_opens_with_zeros_is_known_by_its_name(form, intact):
    name = save(f"x.{form}", zeroed(PACKERS[form](THREE), 0, 300 if form == "tar" else 32))
    result = run("--archives", "-hm1", "hit", name)
    assert (b"".join(result.stdout.split()[1::2]), result.returncode) == (intact, 2)


@pytest.mark.parametrize("form", ["zip", "7z"])
@pytest.mark.parametrize("is_nested", [False, True])
def test_zeros_anywhere_are_an_error_or_harmless(form, is_nested):
    packed = PACKERS[form](THREE)
    names = []
    for at in range(len(packed)):
        for size in (1, 8, 60):
            damaged = zeroed(packed, at, min(at + size, len(packed)))
            nested = tarred({f"inner.{form}": damaged})
            names.append(save(f"{at}+{size}.{form}", nested if is_nested else damaged))
    result = run("--archives", "--json", "-c", "hit", *names)
    counts = dict.fromkeys(names, 0)
    for line in map(json.loads, result.stdout.splitlines()):
        counts[line["file"].split("{")[0]] += line["count"]
    errors = result.stderr.decode(errors="replace")
    assert [n for n in names if counts[n] != 27 and f"manymatch: {n}" not in errors] == []


@pytest.mark.parametrize("options", ["-fz", "-fd", "-0"])
def test_whole_zips_of_other_forms_are_no_error(options):
    packed = packed_by(f"zip {options} out.zip", {**THREE, "d/inner.zip": zipped(THREE)})
    for operand in ("-", save("whole", packed)):
        assert output("--archives", "-hc", "hit", operand, stdin=packed) == b"9\n" * 6


def test_a_signed_android_package_is_no_error():
    packed = zipped(THREE)
    directory = packed.index(b"PK\1\2")
    block = bytes(4080) + b"APK Sig Block 42"
    offset = (directory + len(block)).to_bytes(4, "little")
    signed = packed[:directory] + block + packed[directory:-6] + offset + packed[-2:]
    assert output("--archives", "-hc", "hit", stdin=signed) == b"9\n" * 3


def test_a_bad_member_does_not_end_the_archive():
    stored = bytearray(packed_by("zip -0 out.zip", {"a": b"hit one\n", "b": b"hit two\n"}))
    stored[stored.index(b"one")] = ord("O")
    result = run("--archives", "-h", "hit", save("z", bytes(stored)))
    assert (result.stdout, result.returncode) == (b"hit One\nhit two\n", 2)
    assert b"z{a}" in result.stderr
    locked = packed_by("zip -P secret out.zip", {"a": b"hit"})
    assert "z{a}: Passphrase" in error("--archives", "hit", save("z", locked))


@pytest.mark.skipif(IS_SANITIZED, reason="the sanitizer's own memory would be measured")
def test_a_huge_member_takes_little_memory():
    entry = tarfile.TarInfo("huge")
    entry.size = 400 << 20
    lines = b"sixteen bytes..\n" * (1 << 16)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([PROGRAM, "--archives", "-hc", "absent"], **pipes) as process:
        process.stdin.writelines([entry.tobuf(), *[lines] * 400])
        status = Path(f"/proc/{process.pid}/status").read_text()
        assert process.communicate(bytes(1024))[0] == b"0\n"
    assert int(status.split("VmHWM:")[1].split()[0]) < 50_000


@pytest.mark.parametrize(
    ("contents", "word"),
    [
        (b"PAR1\x15\x04", "Parquet"),
        (b"Rar!\x1a\x07\x01", "rar"),
    ],
)
def test_other_packaging_gets_a_notice(contents, word):
    _, [notice] = noticed("--archives", "absent", stdin=contents)
    assert word in notice


def test_a_member_cannot_send_codes_to_the_terminal():
    name = save("a", tarred({"x\\\x1b[2J\n\x9b€": b"hit"}))
    for report in ("-H", "-c", "-l", "-o"):
        assert (
            output("--archives", report, "hit", name)
            .decode()
            .startswith(r"a{x\\x1b[2J\n\xc2\x9b€}")
        )
    assert json.loads(output("--archives", "--json", "hit", name))["file"] == "a{x\\\x1b[2J\n\x9b€}"


def test_a_name_of_many_slashes():
    name = save(
        "a", tarred({"a/" * 400_000 + "x.log": b"hit", "a/" * 400_000 + "old/y.log": b"hit"})
    )
    rules = ["--exclude-dir=*.d", "--exclude-dir=old", "--include=*.txt", "--include=*.log"]
    assert output("--archives", "-h", "hit", name, *rules) == b"hit\n"


def with_absolute_offsets(stub: bytes, members: dict[str, bytes]) -> bytes:
    packed = io.BytesIO(stub)
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return packed.getvalue()


@pytest.mark.parametrize("is_absolute", [False, True])
@pytest.mark.parametrize(
    "stub", [b"#!/bin/hit\n", b"MZ\0PK\3\4 hit" + bytes(200_000)], ids=["script", "program"]
)
def test_a_zip_after_a_stub(stub: bytes, is_absolute: bool) -> None:
    packed = with_absolute_offsets(stub, MEMBERS) if is_absolute else stub + zipped(MEMBERS)
    expected = "app:1 app{a.log}:1 app{empty}:0 app{long}:40000 app{sub/é.txt}:1".split()
    arguments = ["--archives", "--label=app", "-c", "hit"]
    assert output(*arguments, save("app", packed)).decode().split() == expected
    if stub.startswith(b"#!"):
        assert output(*arguments, stdin=packed).decode().split() == expected
    assert output(*arguments, "--include=*.log", "app") == b"app{a.log}:1\n"
    assert noticed("absent", "app")[1] == ["1 archive was not opened; use --archives"]


def test_a_debian_package_and_a_cut_one() -> None:
    name = "a-name-too-long-for-its-header.tar.lzma"
    members = {"version": b"hit", name: lzma.compress(tarred(MEMBERS), lzma.FORMAT_ALONE)}
    packed = packed_by("ar rc out", members)
    listed = output("--archives", "-l", "--label=a", "hit 2", stdin=packed)
    assert listed.decode() == f"a{{{name}}}{{sub/é.txt}}\n"
    assert output("--archives", "-l", "hit 2", save("a", packed)) == listed
    for size in (packed.index(b"hit") + 30, len(packed) - 30):
        result = run("--archives", "-l", "hit", save("a", packed[:size]))
        assert result.stdout.startswith(b"a{version}\n") and result.returncode == 2


def test_lzma_of_a_stated_size_is_known_by_its_name() -> None:
    packed = lzma.compress(LONG, lzma.FORMAT_ALONE)
    sized = packed[:5] + len(LONG).to_bytes(8, "little") + packed[13:]
    assert output("-c", "hit", save("a.lzma", sized)) == b"40000\n"
    assert output("-c", "hit", save("numbers", b"\x5d" + bytes(20) + b"hit")) == b"1\n"


def test_a_member_that_was_stored_from_a_pipe() -> None:
    output("a", "-sipiped", "a.7z", program="7z", stdin=b"hit")
    output("-q", "b.zip", "-", program="zip", stdin=b"hit")
    with zipfile.ZipFile("c.zip", "w") as archive:
        entry = zipfile.ZipInfo("typed")
        entry.external_attr = 0o020620 << 16
        archive.writestr(entry, "hit")
    assert output("--archives", "-h", "hit", "a.7z", "b.zip", "c.zip") == b"hit\n" * 3


def test_a_hard_link_gets_a_notice() -> None:
    Path("second").hardlink_to(save("first", "hit"))
    packed = output("-c", "first", "second", program="tar")
    found, [notice] = noticed("--archives", "--label=a", "hit", stdin=packed)
    assert found == b"a{first}:hit\n" and "hard link" in notice


def test_names_in_cp437() -> None:
    packed = zipped({"caf_": b"hit", "th__": b"hit"})
    packed = packed.replace(b"caf_", b"caf\x82").replace(b"th__", "thé".encode())
    assert output("--archives", "-l", "hit", save("a", packed)).decode() == "a{café}\na{thé}\n"
