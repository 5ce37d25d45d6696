"""JSON Lines, against Python's json module."""

import gzip
import json
from random import Random

import pytest
from command import error, noticed, objects, output, rows, run, save

JSONL = ["--format", "jsonl"]


def random_value(random, depth=0):
    shape = random.choice("{{[sss") if depth else "{"
    if depth < 3 and shape == "{":
        keys = random.sample(["a", "b", "ab", "a.b"], random.randint(0, 3))
        return {key: random_value(random, depth + 1) for key in keys}
    if depth < 3 and shape == "[":
        return [random_value(random, depth + 1) for _ in range(random.randint(0, 3))]
    return random.choice([None, *["".join(random.choices('ab"\\/é😀', k=6))] * 5])


def strings_in(value, path=""):
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, list):
        for item in value:
            yield from strings_in(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from strings_in(item, f"{path}.{key}" if path else key)


@pytest.mark.parametrize("fields", [[], ["a"], ["a.b"], ["b.a", "ab"], ["a", "a.b"]])
def test_random_records(fields):
    random = Random(str(fields))
    values = [random_value(random) for _ in range(400)]
    lines = [json.dumps(value, ensure_ascii=random.random() < 0.5) + "\n" for value in values]
    patterns = ['a"', "é😀", "ab"]
    expected = [
        (number, path, start, index)
        for number, value in enumerate(values, 1)
        for path, text in strings_in(value)
        if not fields or any(f"{path}.".startswith(f"{field}.") for field in fields)
        for start in range(len(text.encode()))
        for index, pattern in enumerate(patterns)
        if text.encode().startswith(pattern.encode(), start)
    ]
    selected = {number for number, *_ in expected}
    assert selected
    arguments = [*JSONL, "-s", "-f", save("list", "\n".join(patterns)), "-j3", "--chunk-size=500"]
    arguments += [*(f"--field={field}" for field in fields), save("text", "\n".join(lines))]
    found = rows("--matches", *arguments)
    assert [(int(n), path, int(start), int(i)) for n, path, start, _, i, _ in found] == expected
    for invert in (False, True):
        kept = [line for n, line in enumerate(lines, 1) if (n in selected) != invert]
        assert output(*["-v"] * invert, *arguments).decode() == "".join(kept)


def test_files_as_people_save_them():
    clean = '{"a":"x"}\n{"a":"hit"}\n'
    saved = ["\ufeff" + clean.replace("\n", "\r\n"), f"\n \n{clean}\n", clean.rstrip()]
    saved.append(clean.replace("\n", "\r"))
    for text in [*map(str.encode, saved), clean.encode("utf-16"), gzip.compress(clean.encode())]:
        assert rows(*JSONL, "--matches", "hit", stdin=text) == [["2", "a", "0", "3", "0", "hit"]]


@pytest.mark.parametrize("value", ["1" * 30, "-1e999", "NaN", "-Infinity", r'"\ud83d \ude00\\"'])
def test_values_past_the_parsers_limits(value):
    line = f'{{"v":{value},"t":"1e999 \\ud83d\\ude00"}}\n'.encode()
    assert output(*JSONL, "1e999 😀", stdin=line) == line


@pytest.mark.parametrize(
    "line",
    [
        b'{"a":"hit"',
        b'{"a":"hit"} x',
        b"hit",
        b'["hit",01]',
        b'["hit",1.]',
        b'"hit\xff"',
        b"[" * 2000,
    ],
    ids=lambda line: repr(line[:15]),
)
def test_a_malformed_record_is_named_and_the_rest_searched(line):
    name = save("text", b'"hit"\n\n' + line + b'\n["hit"]\n')
    result = run(*JSONL, "--matches", "hit", name)
    assert [row.split(b"\t")[0] for row in result.stdout.splitlines()] == [b"1", b"3"]
    assert result.returncode == 2 and result.stderr.startswith(b"manymatch: text:3: JSON record 2")
    assert run(*JSONL, "-v", "hit", name).stdout == b""
    assert output(*JSONL, "-m1", "hit", name) == b'"hit"\n'


def test_notices():
    text = b'{"id":"7"}\n{"id":null}\n{"ID":"7"}\n{}\n{"id":7}\n'
    printed, notices = noticed(*JSONL, "--field=id", "7", stdin=text)
    assert printed == b'{"id":"7"}\n{"id":7}\n'
    assert notices == ["2 records lack the field 'id'; check --field"]
    for report in ("-vc", "-vq", "--tally"):
        assert "field 'Id'" in error(*JSONL, "--field=Id", report, "7", stdin=text)


def test_numbers_are_searched_as_they_are_written():
    numbers = ["1.50", "-0", "1E+5", "9" * 30, "NaN", "7"]
    line = r'{"a\\":"\"1\\", "t":true,"b":{"c":[null,2]},"n" : [' + " ,".join(numbers) + "]}"
    patterns = [f"-e{text}" for text in [*numbers, "true", "null"]]
    for fields in ([], ["--field=n"]):
        found = rows(*JSONL, *fields, "-x", "--matches", *patterns, stdin=line.encode())
        assert [(row[1], row[-1]) for row in found] == [("n", number) for number in numbers]
    assert output(*JSONL, "--field=t", "-xc", "true", stdin=line.encode()) == b"1\n"


@pytest.mark.parametrize("size", [1, 9999])
@pytest.mark.parametrize("indent", [None, 0, 2])
def test_a_file_that_is_one_array(size, indent):
    text = "\ufeff\n" + json.dumps([{"t": "oak"}, {"t": "elm"}], indent=indent) + "\n\n"
    result = run(*JSONL, "-v", "ash", "--chunk-size", size, stdin=text.encode())
    assert (result.stdout, result.returncode) == (b"", 2) and b"one JSON array" in result.stderr
    assert output(*JSONL, "-c", "a", "--chunk-size", size, stdin=b'["a"]\n\n["a"]') == b"2\n"


def test_the_limit_of_nesting():
    assert output(*JSONL, "-c", "a", stdin=b'{"k":' * 1024 + b'"a"' + b"}" * 1024) == b"1\n"
    assert "1024" in error(*JSONL, "a", stdin=b'{"k":' * 1025 + b'"a"' + b"}" * 1025)


def test_json_report():
    text = save("text", '{"a":{"b":["x","a hit"]}}\n')
    match = {"field": "a.b", "start": 2, "end": 5, "index": 0, "pattern": "hit"}
    place = {"file": "text", "record": 1}
    line = '{"a":{"b":["x","a hit"]}}'
    assert objects(*JSONL, "hit", text) == [{**place, "line": line, "matches": [match]}]
    assert objects(*JSONL, "--matches", "hit", text) == [place | match]
