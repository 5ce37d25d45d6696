"""The reports that see bytes, against a naive matcher, however the input is cut and shared."""

import gzip
import json
from collections import Counter
from random import Random

import pytest
from command import noticed, objects, output, rows, run, save


def naive_matches(patterns, text, kind, whole_words):
    def is_word(at):
        return 0 <= at < len(text) and text[at : at + 1].isalnum()

    found = sorted(
        (start, start + len(pattern), index)
        for index, pattern in enumerate(patterns)
        for start in range(len(text))
        if text.startswith(pattern, start)
        and not (whole_words and (is_word(start - 1) or is_word(start + len(pattern))))
    )
    if kind == "all":
        return found
    kept = []
    for match in sorted(found, key=lambda m: (m[0], -m[1] if kind == "longest" else 0, m[2])):
        if not kept or match[0] >= kept[-1][1]:
            kept.append(match)
    return kept


def first_of_each(matches, limit):
    seen = Counter()
    return [match for match in matches if seen.update([match[2]]) or seen[match[2]] <= limit]


@pytest.mark.parametrize("seed", range(40))
def test_random_reports(seed):
    random = Random(seed)
    alphabet = random.choice([b"a", b"ab", b"ab \n", b"abc\0\n"])
    in_patterns = alphabet.replace(b"\n", b"") if seed % 2 else alphabet
    patterns = [
        bytes(random.choices(in_patterns, k=random.randint(1 + (alphabet == b"a") * 2, 7)))
        for _ in range(random.randint(1, 6))
    ]
    text = bytes(random.choices(alphabet, k=random.choice([0, 5, 4000, 6000])))
    kind = random.choice(["all", "longest", "first"])
    whole_words = random.random() < 0.25
    listing = save("list", "\n".join(pattern.hex() for pattern in patterns))
    options = ["--hex", "-f", listing, "--kind", kind, *["-w"] * whole_words]
    options += ["-j", random.choice([1, 2, 7]), "--chunk-size", random.choice([1, 1500])]
    options += random.choice([[], [], ["--schedule", "static"], ["--partitions", 3]])
    options += [random.choice([save("text", text), save("text.gz", gzip.compress(text)), "-"])]
    limit = random.choice([0, 1, 30, 400]) if seed % 3 == 0 else len(text)
    options += ["--max-per-pattern", limit] * (seed % 3 == 0)

    matches = first_of_each(naive_matches(patterns, text, kind, whole_words), limit)
    assert rows("--matches", *options, stdin=text) == [
        [str(start), str(end), str(index), patterns[index].hex()] for start, end, index in matches
    ]
    assert int(output("--count-matches", *options, stdin=text)) == len(matches)
    assert [int(row[0]) for row in rows("--matches", "-n", *options, stdin=text)] == [
        text.count(b"\n", 0, start) + 1 for start, _, _ in matches
    ]
    assert bool(output("-l", *options, stdin=text)) == bool(matches)
    tally = Counter(index for _, _, index in matches)
    assert rows("--tally", *options, stdin=text) == [
        [str(tally[index]), patterns[index].hex()] for index in sorted(tally)
    ]
    spans = []
    for start, end, _ in matches:
        if spans and start < spans[-1][1]:
            spans[-1][1] = max(spans[-1][1], end)
        else:
            spans.append([start, end])
    replaced = bytearray(text)
    for start, end in reversed(spans):
        replaced[start:end] = b"<>"
    assert output("--replace", "<>", *options, stdin=text) == replaced


@pytest.mark.parametrize("as_fasta", [False, True])
def test_more_matches_than_a_chunk_may_hold(as_fasta):
    lengths = range(1, 41)
    size = 200_000
    listing = save("list", "\n".join("A" * length for length in lengths))
    options = ["--format", "fasta"] * as_fasta + ["-f", listing]
    assert rows("--tally", *options, save("text", ">r\n" + "A" * size)) == [
        [str(size - length + 1), "A" * length] for length in lengths
    ]
    shorter = save("text", ">r\n" + "A" * 25_000)
    found = output("--matches", "-j2", "--chunk-size", 24_000, *options, shorter).splitlines()
    assert len(found) == sum(25_000 - length + 1 for length in lengths)
    assert len(set(found)) == len(found)


def test_several_files():
    files = [save("one", "ab"), save("t\two", "b")]
    listing = ["--labels", "-f", save("list", "b\tbee\nz\tzed\n")]
    assert rows("--matches", *listing, *files) == [
        ["one", "1", "2", "0", "b", "bee"],
        ["t\\two", "0", "1", "0", "b", "bee"],
    ]
    assert output("--count-matches", *listing, *files) == b"one:1\nt\two:1\n"
    assert output("--tally", *listing, *files) == b"2\tb\n"
    assert output("--unmatched", *listing, *files) == b"z\n"


def test_exit_status():
    assert run("--unmatched", "a", stdin=b"a").returncode == 1
    assert run("--unmatched", "a", stdin=b"b").returncode == 0
    assert run("--tally", "a", stdin=b"b").returncode == 1
    assert run("--replace", "x", "a", stdin=b"b").returncode == 1
    quiet = run("--matches", "-q", "a", stdin=b"a")
    assert (quiet.stdout, quiet.returncode) == (b"", 0)


def test_json_lines():
    text = save("text", "skip\nsay hi\n")
    listing = ["--labels", "-f", save("list", "hi\tgreeting\n")]
    pattern = {"index": 0, "pattern": "hi", "label": "greeting"}
    match = {"start": 9, "end": 11, **pattern}
    assert objects("-B1", *listing, text) == [
        dict(file="text", line_number=1, offset=0, line="skip", context=True, matches=[]),
        dict(file="text", line_number=2, offset=5, line="say hi", matches=[match]),
    ]
    assert objects("--matches", *listing, text) == [{"file": "text", **match}]
    assert objects("--tally", *listing, text) == [{"count": 1, **pattern}]
    assert objects("-c", *listing, text) == [{"file": "text", "count": 1}]
    assert objects("-l", *listing, text) == [{"file": "text"}]


def test_json_holds_any_bytes():
    line = bytes(byte for byte in range(256) if byte != 10)
    [found] = objects("-as", b"\xff", stdin=line)
    assert bytes.fromhex(found["line_hex"]) == line
    assert found["matches"][0]["pattern_hex"] == "ff"
    valid = '"\\\x00\x1b\x7f\x85\u2028é😀'
    [found] = objects("-a", "é", stdin=valid.encode())
    assert found["line"] == valid and "line_hex" not in found


def test_a_pattern_that_holds_a_newline():
    arguments = ["--hex", "610a62", save("yes", "a\nb\0"), save("no", "a b")]
    assert (output("-l", *arguments), output("-L", *arguments)) == (b"yes\n", b"no\n")
    assert (run("-q", *arguments).returncode, run("-qI", *arguments).returncode) == (0, 1)
    printed, [notice] = noticed("-c", *arguments)
    assert printed == b"yes:0\nno:0\n" and notice.startswith("1 pattern holds a newline")


def test_nuls_do_not_end_the_lines_of_json_or_cut_a_pattern():
    [found] = objects("hit", stdin=b"a\0b\nc\0hit\n")
    assert (found["line_number"], found["offset"], found["line"]) == (2, 4, "c\0hit")
    assert output("-sc", "-f", save("list", "ab\0c\n"), stdin=b"ab\0c\n") == b"1\n"


def test_stats():
    stats = json.loads(run("--stats", "-j3", "--engine=dfa", "-ea", "-eb", stdin=b"abc\n").stderr)
    assert (stats["engine"], stats["threads"]) == ("dfa", 3)
    assert (stats["patterns"], stats["bytes"]) == (2, 4)
    assert {"isa", "index_bytes", "build_seconds", "scan_seconds"} <= stats.keys()


def test_tallies_by_name():
    pets = ["--labels", "-f", save("list", "cat\tpet\nowl\tbird\nrat\ndog\tpet\n")]
    text = save("text", "cat dog rat dog\n")
    assert output("--tally-by=label", *pets, text) == b"3\tpet\n0\tbird\n1\trat\n"
    assert output("--tally-by=entry", *pets, text) == b"1\tcat\n0\towl\n1\trat\n2\tdog\n"
    assert objects("--tally-by=label", *pets, text)[0] == {"count": 3, "name": "pet"}
    assert output("--tally-by=entry", "--hex", "6361", text) == b"1\t6361\n"
    assert run("--tally-by=label", *pets).returncode == 1

    genes = ["--both-strands", "-f", save("list", ">a\nAACCG\n>c\nCCCC\n>b\nTTTT\n")]
    reads = save("reads", ">r\nAACCGTAAAA\n")
    assert output("--tally-by=entry", "--kmers=4", *genes, reads) == b"2\ta\n0\tc\n1\tb\n"
    assert (
        output("--tally-by=label", "--both-strands", "-eAAC", "-eTTT", reads) == b"1\tAAC\n2\tTTT\n"
    )


@pytest.mark.parametrize("form", [[], ["--format=csv", "--no-header"], ["--output=kept"]])
def test_the_summary(form):
    options = ["--labels", "-f", save("list", "cat\tpet\ndog\tpet\n\x1b[2J\nowl\n"), *form]
    options += ["-j3", "--chunk-size=500", save("a", "cat dog\nx\nx\n" * 600), save("b", "\x1b[2J")]
    first, *rest = run("--summary", *options).stderr.decode().splitlines()
    assert first.startswith("Searched 2 files, ") and first.endswith(" MB/s)")
    assert rest == [
        "Kept 601 (33.4%), dropped 1,200",
        "Commonest matches:",
        f"  1,200 {'#' * 30} pet",
        f"      1 {'#':30} \\x1b[2J",
    ]
    stats = json.loads(run("--stats", "-v", *options).stderr)
    assert (stats["files"], stats["kept"], stats["dropped"]) == (2, 1200, 601)
