"""--replace leaves no byte of a match, and copies nothing that it cannot search."""

import csv
import gzip
import io
import json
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


@pytest.mark.parametrize("form", ["text", "csv"])
def test_a_cut_input_does_not_end_in_half_a_term(form):
    stored = gzip.compress(b"a secret\nthe secret\n", compresslevel=0)
    result = run("--format", form, "--replace=*", "secret", stdin=stored[:-10])
    assert (result.stdout, result.returncode) == (b"a *\n", 2)


def test_lists_that_would_replace_nothing_or_with_nothing():
    assert "no entries" in error("--replace=*", "-f", save("list", "\n"), stdin=b"oak")
    listing = ["--labels", "-f", save("list", "oak\tT\nelm\n")]
    assert "list:2" in error("--replace-with-label", *listing, stdin=b"oak")
    output(*listing, "--save=index")
    result = run("--replace-with-label", "--load=index", stdin=b"an elm\n")
    assert result.stdout == b"" and b"no label" in result.stderr


def replaced_in(form, text, *arguments):
    options = [f"--format={form}", *arguments]
    results = {
        output(*options, *more, stdin=text.encode()) for more in ([], ["-j3", "--chunk-size=1"])
    }
    [result] = results
    return result.decode()


@pytest.mark.parametrize("new", ["", "x", '"', ",\n", " \\\x01é"])
def test_random_records_stay_valid(new):
    random = Random(new)
    table = [["".join(random.choices('aabb,"\né', k=6)) for _ in "kv"] for _ in range(100)]
    expected = [[key, value.replace("ab", new)] for key, value in table]
    options = ["--field=v", "--verbatim", "--replace", new, "ab"]

    lines = [json.dumps({"k": key, "v": [7, value]}) for key, value in table]
    result = replaced_in("jsonl", "\n".join(lines), *options).split("\n")
    assert [json.loads(line) for line in result] == [{"k": k, "v": [7, v]} for k, v in expected]
    assert all(a == b for a, b, row in zip(lines, result, table, strict=True) if "ab" not in row[1])

    written = io.StringIO()
    csv.writer(written).writerows([["k", "v"], *table])
    result = replaced_in("csv", written.getvalue(), *options)
    assert list(csv.reader(io.StringIO(result, newline=""))) == [["k", "v"], *expected]


@pytest.mark.parametrize(
    ("form", "options", "text", "expected"),
    [
        (
            "jsonl",
            "--replace=X 55",
            '\ufeff{"55" : 1.55e3 }\r\n\n',
            '\ufeff{"55" : "1.Xe3" }\r\n\n',
        ),
        ("csv", "--replace=X oak", "oak; b\r\n1;  oak \r\n", "X; b\r\n1;  X \r\n"),
        (
            "csv",
            "--field=b --replace=x,y oak",
            "oak\n\na,b\noak, oak \n",
            'oak\n\na,b\noak,"x,y"\n',
        ),
        ("csv", "--replace= oak", "a\noak\n", 'a\n""\n'),
        ("tsv", '--replace=" oak', 'a\tb\n"oak\t1', 'a\tb\n""\t1'),
        ("fasta", "--replace=NN GT", ">GT\r\nACG\r\n;GT\nT A\n", ">GT\r\nACN\r\n;GT\nN A\n"),
        ("fasta", "--replace=N CGT", ">a\nACG\nTAC\nA\n>b\nACGTT\n", ">a\nANA\nCA\n>b\nANT\n"),
        ("fastq", "--replace=N -eCG -eGT", "@a\nACGTA\n+a\nCGTII\n", "@a\nANNNA\n+a\nCGTII\n"),
        (
            "fastq",
            "--field=name -x --replace=id r1",
            "@r1/1 x\nA\n+r1/1\nI\n",
            "@id/1 x\nA\n+\nI\n",
        ),
        ("fasta", "--paired --replace=N C", ">a/1\nAC\n>a/2\nCA", ">a/1\nAN\n>a/2\nNA\n"),
    ],
)
def test_only_the_matched_values_change(form, options, text, expected):
    assert replaced_in(form, text, *options.split()) == expected


@pytest.mark.parametrize("size", [1, 9999])
@pytest.mark.parametrize(
    ("options", "text", "printed", "cause"),
    [
        ("--format=jsonl", b'"oak"\n{"oak\n"oak"\n', b'"NN"\n', "JSON record 2"),
        ("--format=csv", b"a,b\n1,oak\n2,o\0a\0k\n", b"a,b\n1,NN\n", "binary"),
        ("--format=csv --field=c", b"a,b\n1,oak\n", b"", "no row names the column"),
        ("--format=fastq", b"@a\noak\n+\nIII\n", b"", "one letter"),
    ],
)
def test_records_that_cannot_be_vouched_for(size, options, text, printed, cause):
    result = run(*options.split(), "--replace=NN", "--chunk-size", size, "oak", stdin=text)
    assert (result.stdout, result.returncode) == (printed, 2) and cause in result.stderr.decode()


def test_the_records_of_two_inputs_stay_apart():
    inputs = [save("a", '"oak"'), save("b", '"elm"')]
    assert output("--format=jsonl", "--replace=X", "oak", *inputs) == b'"X"\n"elm"'


def test_a_gpu_does_not_redact_less_in_silence():
    arguments = "--device", "cuda", "--replace", "*", "-e", "Red Oak"
    assert re.search(
        "cannot serve normalising|no CUDA back end", error(*arguments, stdin=b"Red\nOak\n")
    )
