"""The examples build and run against an installed copy."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MATCHES = "1 4 1\n2 4 0\n2 6 2\n"
FUNCTION = re.compile("(Function|CXX(Method|Constructor|Destructor|Conversion))Decl")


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
    guide = (ROOT / "docs/sensors.md").read_text()
    assert f"$ ./sensor\n{run(tmp_path / 'sensor')}```" in guide


def test_libhs_lies_where_no_program_finds_it_unasked(prefix):
    assert [path.parts[-3:] for path in prefix.rglob("libhs.so.5")] == [
        ("manymatch", "libhs", "libhs.so.5")
    ]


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


def test_the_shared_library_exports_its_public_interface_and_no_more(prefix):
    headers = "".join(path.read_text() for path in (prefix / "include/manymatch").iterdir())
    code = re.sub(r"//[^\n]*|/\*.*?\*/", "", headers, flags=re.DOTALL)
    library = next(prefix.rglob("libmanymatch.so"))
    symbols = run("nm", "-DC", "--defined-only", "--format=just-symbols", library).splitlines()
    names = {re.sub(r"^.* for |\[abi:\w+\]|\(.*|~", "", symbol) for symbol in symbols}
    words = set(re.findall(r"\w+", code)) | {"operator=", "operator[]"}
    assert [name for name in names if not set(name.split("::")) <= words] == []
    assert [name for name in names if "::State" in name] == []
    c_calls = {name for name in names if name.startswith("manymatch_")}
    assert c_calls == set(re.findall(r"\b(manymatch_\w+)\((?!\*)", code))
    marked = re.findall(r"(?<!enum class )MANYMATCH_API (?:(\w+) [:{]|[\w:<>]+ (\w+)\()", code)
    exported_words = {word for name in names for word in name.split("::")}
    assert len(marked) > 12
    assert {kind or function for kind, function in marked} <= exported_words


def declared_functions(node):
    """Each function of a syntax tree, as its symbol and whether the header itself defines it."""
    children = node.get("inner", [])
    if FUNCTION.fullmatch(node.get("kind", "")) and "mangledName" in node:
        marks = {"isImplicit", "explicitlyDefaulted", "explicitlyDeleted", "pure"} & set(node)
        has_body = any(child.get("kind") == "CompoundStmt" for child in children)
        yield node["mangledName"], bool(marks) or has_body
    elif not node.get("kind", "").endswith("TemplateDecl"):
        for child in children:
            yield from declared_functions(child)


def test_a_use_of_every_public_declaration_links_against_the_shared_library(prefix, tmp_path):
    headers = sorted((prefix / "include/manymatch").iterdir())
    source = tmp_path / "headers.cpp"
    source.write_text("".join(f'#include "{header}"\n' for header in headers))
    dumping = ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=manymatch"]
    dump = run("clang++", "-std=c++20", "-fsyntax-only", f"-I{prefix}/include", *dumping, source)
    trees = map(json.loads, re.findall(r"^\{$.*?^\}", dump, flags=re.DOTALL | re.MULTILINE))
    functions = {function for tree in trees for function in declared_functions(tree)}
    symbols = sorted({name for name, _ in functions if (name, True) not in functions})
    assert "manymatch_check_unchanged" in symbols
    assert any("Scanner7matches" in symbol for symbol in symbols)

    program = tmp_path / "uses.c"
    declarations = "".join(f"void {symbol}(void);\n" for symbol in symbols)
    uses = f"void (*uses[])(void) = {{{', '.join(symbols)}}};\n"
    program.write_text(declarations + uses + "int main(void) { return 0; }\n")
    run("cc", program, next(prefix.rglob("libmanymatch.so")), "-o", tmp_path / "uses")


def test_the_manual_page_has_every_option_of_the_help(prefix):
    page = (prefix / "share/man/man1/manymatch.1").read_text().replace("\\-", "-")
    words = run(prefix / "bin/manymatch", "--help").split()
    options = {word.split("=")[0].rstrip(",;[)") for word in words if word.startswith("--")}
    assert len(options) > 50
    assert [option for option in options if option not in page] == []


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("--mism", ["--mismatches"]),
        ("--perl", []),
        ("--kind =", ["all", "longest", "first"]),
        ("--format = fa", ["fasta", "fastq"]),
        ("-D s", ["skip"]),
        ("--color al", []),
    ],
)
def test_completion_in_bash(prefix: Path, words: str, expected: list[str]) -> None:
    script = f"""
        . {prefix}/share/bash-completion/completions/manymatch
        COMP_WORDS=(manymatch {words}) COMP_CWORD={len(words.split())}
        _manymatch; echo "${{COMPREPLY[@]}}" """
    assert run("bash", "-c", script).split() == expected


def test_completion_in_fish(prefix: Path, tmp_path: Path) -> None:
    script = f"""
        source {prefix}/share/fish/vendor_completions.d/manymatch.fish
        complete -C 'manymatch --both-'; complete -C 'manymatch --format fa'"""
    lines = run("fish", "--no-config", "-c", script, HOME=str(tmp_path)).splitlines()
    assert lines[0] == "--both-strands\tsearch for each pattern's reverse complement too"
    assert [line.split("\t")[0] for line in lines[1:]] == ["fasta", "fastq"]


def test_completion_in_zsh(prefix: Path) -> None:
    script = f"_arguments() {{ print -rl -- $@ }}; . {prefix}/share/zsh/site-functions/_manymatch"
    specs = run("zsh", "-fc", script).splitlines()
    assert "*--file=[search for each line of LIST]:value:_files" in specs
    assert {"*-y", "*--ascii[-i and -w know ASCII only]"} <= set(specs)
    assert "*-D+[read or skip]:value:(read skip)" in specs


@pytest.mark.skipif(
    not any(ROOT.glob("build/simdjson/lib/*/libsimdjson.a")), reason="no static simdjson"
)
def test_the_command_starts_with_few_shared_libraries(prefix):
    needed = re.findall(r"NEEDED.*\[lib([^.]+)", run("readelf", "-d", prefix / "bin/manymatch"))
    assert "c" in needed and set(needed) <= {"c", "m", "isal"}
