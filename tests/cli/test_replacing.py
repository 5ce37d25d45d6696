"""--replace leaves no byte of a match, and copies nothing that it cannot search."""

import gzip
import re
from random import Random

import pytest
from command import error, output, run, save

# How the command is told to match, and the same as a regular expression.
RULES = {
    "": re.escape,
    "-i": lambda term: f"(?i:{re.escape(term)})",
    "-w": lambda term: rf"(?<!\w){re.escape(term)}(?!\w)",
    "--verbatim": re.escape,
}


def unmatched_part(text, expressions):
    marked = set()
    for expression in expressions:
        for match in re.finditer(f"(?=({expression}))", text):
            marked.update(range(*match.span(1)))
    return "".join(character for at, character in enumerate(text) if at not in marked)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("seed", range(5))
def test_no_matched_byte_survives(rule, seed):
    random = Random(seed)
    terms = ["".join(random.choices("aé.", k=random.randint(2, 5))) for _ in range(6)]
    text = "".join(random.choices("aaaéé..AÉ\n", k=3000))
    kept = unmatched_part(text, map(RULES[rule], terms))
    options = [*rule.split(), "--replace=#", "-f", save("list", "\n".join(terms))]
    for threads, size, source in [(1, 9999, "-"), (3, 1, "-"), (4, 70, save("text", text))]:
        replaced = output(
            *options, f"-j{threads}", f"--chunk-size={size}", source, stdin=text.encode()
        )
        assert replaced.decode().replace("#", "") == kept


@pytest.mark.parametrize("size", [1, 50, 9999])
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"\0", "binary"),
        (b"\xe9", "not UTF-8"),
        (b"\xc3\xa9\xa9", "not UTF-8"),
        (b"\xe2\x82", "not UTF-8"),
    ],
)
def test_output_stops_before_a_line_in_doubt(size, bad, cause):
    for lines in range(20, 24):
        text = save("text", "é😀 x€\n".encode() * lines + b"caf " + bad + b"\nlast\n")
        result = run("--verbatim", "--replace=*", "-j3", "--chunk-size", size, "é", text)
        assert (result.stdout.decode(), result.returncode) == ("*😀 x€\n" * lines, 2)
        assert cause in result.stderr.decode()


@pytest.mark.parametrize("arguments", ["-a oak", "-z oak", "--hex 6f616b", "--wide oak"])
def test_bytes_that_the_user_vouches_for(arguments):
    assert output("--replace=*", *arguments.split(), stdin=b"\xe9\0 oak") == b"\xe9\0 *"


def test_a_cut_input_does_not_end_in_half_a_term():
    stored = gzip.compress(b"a secret\nthe secret\n", compresslevel=0)
    result = run("--replace=*", "secret", stdin=stored[:-10])
    assert (result.stdout, result.returncode) == (b"a *\n", 2)


def test_lists_that_would_replace_nothing_or_with_nothing():
    assert "no entries" in error("--replace=*", "-f", save("list", "\n"), stdin=b"oak")
    listing = ["--labels", "-f", save("list", "oak\tT\nelm\n")]
    assert "list:2" in error("--replace-with-label", *listing, stdin=b"oak")
    output(*listing, "--save=index")
    result = run("--replace-with-label", "--load=index", stdin=b"an elm\n")
    assert result.stdout == b"" and b"no label" in result.stderr
