"""Our libhs.so.5 does what Hyperscan's does with literals, and refuses all else by name."""

import ctypes
import os
import subprocess
from pathlib import Path

import pytest

BUILT = Path(__file__).parents[2] / "build/release/manymatch"
LIBRARY = Path(os.environ.get("MANYMATCH_COMMAND", BUILT)).parent / "libhs/libhs.so.5"
COMPILER_ERROR = -4


class CompileError(ctypes.Structure):
    _fields_ = (("message", ctypes.c_char_p), ("expression", ctypes.c_int))


def hyperscan_setting(*query):
    return subprocess.check_output(["pkg-config", *query, "libhs"], text=True).split()


@pytest.fixture(scope="module")
def transcript(tmp_path_factory):
    program = tmp_path_factory.mktemp("libhs") / "transcript"
    source = Path(__file__).with_name("transcript.c")
    flags = ["-O1", "-Wall", "-Wextra", "-Werror", *hyperscan_setting("--cflags", "--libs")]
    subprocess.run(["cc", source, "-o", program, *flags], check=True)

    def run(part, is_ours, **variables):
        if is_ours:
            variables["LD_LIBRARY_PATH"] = str(LIBRARY.parent)
        result = subprocess.run([program, part], env=variables, capture_output=True, check=False)
        assert result.returncode == 0, result.stderr
        assert (b"manymatch" in result.stderr) == is_ours
        return result.stdout.splitlines()

    return run


@pytest.mark.parametrize("part", ["random", "escapes", "suricata", "faults", "allocators"])
def test_a_program_sees_no_difference(transcript, part):
    expected = transcript(part, is_ours=False)
    assert len(expected) > 15
    for isa in ("scalar", "avx2", "avx512"):
        ours = transcript(part, is_ours=True, MANYMATCH_ISA=isa)
        for number, (line, expected_line) in enumerate(zip(ours, expected, strict=True)):
            assert line == expected_line, (isa, number)


@pytest.mark.parametrize(
    ("expression", "flags", "limit_flags", "mode", "message"),
    [
        (b"a.b", 0, 0, 1, "pattern 1 has a wildcard, '.' at index 1"),
        (b"ab+", 0, 0, 1, "pattern 1 has a repeat, '+' at index 2"),
        (b"a{2,}", 0, 0, 1, "pattern 1 has a repeat, '{' at index 1"),
        (b"a|b", 0, 0, 1, "pattern 1 has an alternation"),
        (b"(?i)a", 0, 0, 1, "pattern 1 has a group"),
        (b"[ab]", 0, 0, 1, "pattern 1 has a character class"),
        (rb"\x41\d", 0, 0, 1, r"pattern 1 has a character class, '\d' at index 4"),
        (b"^a", 0, 0, 1, "pattern 1 has an anchor"),
        (rb"a\b", 0, 0, 1, "pattern 1 has an assertion"),
        (b"a", 32, 0, 1, "pattern 1 has HS_FLAG_UTF8"),
        (b"a", 1024, 0, 1, "pattern 1 has HS_FLAG_QUIET"),
        (b"a", 0, 8, 1, "pattern 1 has HS_EXT_FLAG_EDIT_DISTANCE"),
        (b"a", 0, 0, 2, "this libhs has no HS_MODE_STREAM"),
        (b"a", 0, 0, 4, "this libhs has no HS_MODE_VECTORED"),
    ],
)
def test_more_than_a_literal_is_refused_by_name(expression, flags, limit_flags, mode, message):
    library = ctypes.CDLL(str(LIBRARY))
    limits = (ctypes.c_uint64 * 5)(limit_flags)
    database, error = ctypes.c_void_p(), ctypes.POINTER(CompileError)()
    status = library.hs_compile_ext_multi(
        (ctypes.c_char_p * 2)(b"fine", expression),
        (ctypes.c_uint * 2)(0, flags),
        None,
        (ctypes.c_void_p * 2)(None, ctypes.addressof(limits)),
        2,
        mode,
        None,
        ctypes.byref(database),
        ctypes.byref(error),
    )
    assert (status, database.value) == (COMPILER_ERROR, None)
    assert error.contents.message.decode().startswith(message)
    assert error.contents.expression == (1 if mode == 1 else -1)
    library.hs_free_compile_error(error)


def test_it_exports_hyperscans_functions_and_no_more():
    def exports(library):
        listing = ["nm", "-D", "--defined-only", "--format=just-symbols", library]
        return set(subprocess.check_output(listing, text=True).split())

    theirs = exports(Path(*hyperscan_setting("--variable=libdir"), "libhs.so.5"))
    assert exports(LIBRARY) == {name for name in theirs if name.startswith("hs_")}
