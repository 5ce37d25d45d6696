"""Conditions on lines, records and files, against a naive matcher."""

import json
import tarfile
from random import Random

import pytest
from command import error, objects, output, rows, run, save

ENTRIES = {"ab": "x", "abc": "x", "ca": "x", "bb": "y", "cc": "cc"}
EXPRESSIONS = {
    "x and not y": lambda seen: seen.count("x") > 0 and "y" not in seen,
    "2 of x or cc": lambda seen: seen.count("x") >= 2 or "cc" in seen,
    "not (y or 3 of x)": lambda seen: "y" not in seen and seen.count("x") < 3,
}


def matches_in(text):
    return [(at, e) for at in range(len(text)) for e in ENTRIES if text.startswith(e, at)]


def random_condition(random):
    """The options, and whether a unit of several texts meets them."""
    least, tenths = random.choice([0, 0, 1, 3]), random.choice([0, 0, 3, 6])
    where = random.choice([None, *EXPRESSIONS])

    def holds(texts):
        found = matches_in("|".join(texts))
        covered = {at + step for at, entry in found for step in range(len(entry))}
        return (
            len({at for at, _ in found}) >= least
            and 10 * len(covered) >= tenths * max(sum(map(len, texts)), 1)
            and (not where or EXPRESSIONS[where]([ENTRIES[e] for e in {e for _, e in found}]))
        )

    listing = save("list", "".join(f"{e}\t{n * (e != n)}\n" for e, n in ENTRIES.items()))
    options = ["--labels", "-f", listing, "--min-matches", least, "--min-cover", tenths / 10]
    options += ["-j", random.choice([1, 3]), "--chunk-size", random.choice([1, 60, 9999])]
    return options + ["--where", where] * bool(where), holds


def random_texts(random, count):
    return ["".join(random.choices("abcd", k=random.randint(0, 9))) for _ in range(count)]


@pytest.mark.parametrize("seed", range(16))
def test_lines(seed):
    random = Random(seed)
    options, holds = random_condition(random)
    lines = random_texts(random, 120)
    inverts, ending = seed % 2 == 1, random.choice(["\n", "\r\n"])
    options += ["-v"] * inverts + [save("text", "".join(line + ending for line in lines))]
    kept = [(n, line) for n, line in enumerate(lines, 1) if holds([line]) != inverts]

    assert output("-n", *options).decode() == "".join(f"{n}:{line}{ending}" for n, line in kept)
    assert int(output("-c", *options)) == len(kept)
    assert output("--rejected=rest", *options).decode() == "".join(
        line + ending for _, line in kept
    )
    shown = [(item["line_number"], len(item["matches"])) for item in objects(*options)]
    assert shown == [(n, len(matches_in(line))) for n, line in kept]
    assert [(int(row[0]), row[4]) for row in rows("--matches", "-n", *options)] == [
        (n, entry) for n, line in kept for _, entry in matches_in(line)
    ]
    near = {n + step for n, _ in kept for step in (-1, 0, 1)} & {*range(1, 121)}
    assert [item["line_number"] for item in objects("-C1", "--kind=longest", *options)] == sorted(
        near
    )


@pytest.mark.parametrize("seed", range(12))
def test_records_and_mates(seed):
    random = Random(seed)
    options, holds = random_condition(random)
    units = [random_texts(random, 2) for _ in range(80)]
    kept = [unit for unit in units if holds(unit)]
    forms = {
        "--format=jsonl": ("", lambda unit: json.dumps(unit) + "\n"),
        "--format=csv": ("1,2\n", lambda unit: ",".join(unit) + "\n"),
        "--format=fasta --paired": ("", lambda unit: ">r\n{}\n>r\n{}\n".format(*unit)),
    }
    for form, (header, written) in forms.items():
        text = save("text", header + "".join(map(written, units)))
        arguments = ["-s", *form.split(), *options, text]  # "b" is also an IUPAC code.
        assert output(*arguments).decode() == header * bool(kept) + "".join(map(written, kept))
        count = sum(len(matches_in("|".join(unit))) for unit in kept)
        assert int(output("--count-matches", *arguments)) == count


@pytest.mark.parametrize("seed", range(12))
def test_whole_files(seed):
    random = Random(seed)
    options, holds = random_condition(random)
    files = {str(number): random_texts(random, 2) for number in range(25)}
    for name, texts in files.items():
        save(name, "\n".join(texts))
        save(f"{name}.json", "".join(f'{{"k": "{text}"}}\n' for text in texts))
    kept = [name for name, texts in files.items() if holds(["\n".join(texts)])]
    assert output("--whole-file", "-l", *options, *files).decode().split() == kept
    for flags in ("-L", "-lv"):
        others = output("--whole-file", flags, *options, *files).decode().split()
        assert others == [name for name in files if name not in kept]
    as_json = output(
        "--whole-file", "-l", "--format=jsonl", *options, *(f"{n}.json" for n in files)
    )
    assert as_json.decode().split() == [f"{n}.json" for n, texts in files.items() if holds(texts)]


def test_each_member_is_a_whole_file():
    with tarfile.open("all.tar", "w") as archive:
        archive.add(save("both", "a\n" + "x" * 99 + "b"))
        archive.add(save("one", "a\n"))
    options = [
        "-ea",
        "-eb",
        "--where=a and b",
        "--whole-file",
        "-l",
        "--archives",
        "--chunk-size=1",
    ]
    assert output(*options, "all.tar") == b"all.tar{both}\n"


def test_only_the_chosen_kind_is_shown():
    assert output("-o", "--min-matches=2", "-eabc", "-ebc", stdin=b"abc\nbc\n") == b"abc\n"
    assert run("-q", "--min-matches=2", "a", stdin=b"a\na\n").returncode == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--where=a and c"], "'c'"),
        (["--where= "], "empty"),
        (["--min-cover=50"], "from 0 to 1"),
        (["--whole-file"], "needs -l"),
        (["--min-matches=2", "--replace=x"], "cannot be used with --replace"),
    ],
)
def test_mistakes(arguments, message):
    assert message in error(*arguments, "a")
