"""The examples build and run against an installed copy."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MATCHES = "1 4 1\n2 4 0\n2 6 2\n"


def run(*command, **variables):
    return subprocess.check_output(command, env={**os.environ, **variables}, text=True)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", ROOT / "build/release", "--prefix", folder)
    return folder


def test_with_cmake(prefix, tmp_path):
    run("cmake", "-GNinja", "-S", ROOT / "examples", "-B", tmp_path, CMAKE_PREFIX_PATH=str(prefix))
    run("cmake", "--build", tmp_path)
    assert run(tmp_path / "find_c") == run(tmp_path / "find_cpp") == MATCHES


@pytest.mark.parametrize("static", [False, True])
def test_with_pkg_config(prefix, tmp_path, static):
    folder = next(prefix.rglob("pkgconfig"))
    query = ["pkg-config", "--cflags", "--libs", "manymatch", *["--static"] * static]
    flags = run(*query, PKG_CONFIG_PATH=str(folder))
    if static:
        flags = flags.replace("-lmanymatch", "-l:libmanymatch.a")
    program = tmp_path / "find"
    strict = ["-std=c99", "-pedantic", "-Werror"]
    run("cc", *strict, ROOT / "examples/find.c", "-o", program, *flags.split())
    assert run(program, LD_LIBRARY_PATH="" if static else str(folder.parent)) == MATCHES


def test_the_manual_page_has_every_option_of_the_help(prefix):
    page = (prefix / "share/man/man1/manymatch.1").read_text().replace("\\-", "-")
    words = run(prefix / "bin/manymatch", "--help").split()
    options = {word.split("=")[0].rstrip(",;[)") for word in words if word.startswith("--")}
    assert len(options) > 50
    assert [option for option in options if option not in page] == []
