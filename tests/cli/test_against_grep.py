"""Random flags, lists and texts must give GNU grep's output and status."""

import os
import re
from random import Random

import pytest
from command import output, run, save

FLAGS = """
    -i -v -w -x -c -l -L -o -q -s -b -H -h -n -Z -z -a -I -T -2 -m0 -m1 -m3 -A1 -A0 -B2 -C1
    -n -o -w --color=always --color=always --line-buffered --label=piped --binary-files=text
    --no-group-separator --group-separator=~~
""".split()
COLORS = ["", "", "sl=1:cx=2:mc=33", "ms=:fn=:ne", "rv:sl=4:cx=5:se=:ln=7"]


def random_text(random, alphabet, longest):
    return "".join(random.choices(alphabet, k=random.randint(0, longest)))


def random_arguments(random):
    flags = random.sample(FLAGS, random.randint(0, 5))
    letters = random.choice(["ab", "abAB", "abé", "aёЁ_1", "abcdef"])
    alphabet = letters * 2 + " .\n"
    if "-z" in flags or random.random() < 0.15:
        alphabet += "\0"
    # One of the documented differences: under -ow, a match that touches the one before it.
    marks_words = "-w" in flags and {"-o", "--color=always"} & set(flags)
    in_patterns = letters if marks_words else letters * 3 + " ."
    patterns = [
        random.choice(letters) + random_text(random, in_patterns, 3)
        for _ in range(random.choice([0, 1, 1, 2, 3, 8, 8]))
    ]
    listing = ["-f", save("list", "".join(f"{pattern}\n" for pattern in patterns))]
    if random.random() < 0.1:
        listing += ["-e", ""]
    files = [save(f"f{n}", random_text(random, alphabet, 150)) for n in range(random.randint(0, 3))]
    files += random.choice([[]] * 6 + [["-"], ["missing"], ["."]])
    random.shuffle(files)
    return flags + listing + files, random_text(random, alphabet, 150).encode()


@pytest.mark.parametrize("seed", range(int(os.environ.get("MANYMATCH_TEST_SEEDS", "6"))))
def test_random_flags(seed, monkeypatch):
    random = Random(seed)
    for _ in range(200):
        arguments, piped = random_arguments(random)
        monkeypatch.setenv("GREP_COLORS", random.choice(COLORS))
        sharing = ["-j", random.choice([1, 2, 7]), "--chunk-size", random.choice([1, 7, 40, 9999])]
        ours = run(*sharing, *arguments, stdin=piped)
        greps = run("-F", *arguments, stdin=piped, program="grep")
        assert (ours.stdout, ours.returncode) == (greps.stdout, greps.returncode), arguments
        messages = re.sub(rb"manymatch: notice: .*\n", b"", ours.stderr)
        assert messages == greps.stderr.replace(b"grep:", b"manymatch:"), arguments


@pytest.mark.parametrize(
    "arguments",
    [
        "-r",
        "-r .",
        "-rc top/",
        "-R top",
        "-rh top",
        "-r top/a.log",
        "-rl --include=*.log top",
        "-r --exclude=*.log top",
        "-r --include=*.log --exclude=a* top",
        "-r --exclude=a* --include=*.log top",
        "-r --exclude-dir=deep top",
        "-r --exclude-dir=deep/ top top/deep",
        "--exclude=a.log top/a.log top/b.txt",
        "-d skip top top/a.log",
        "-rL top",
        "-rn -A1 top",
    ],
)
def test_trees(arguments):
    for name in ["a.log", "b.txt", "deep/c.log", "deep/deeper/a.txt", "other/.hidden"]:
        save(f"top/{name}", f"one\nhit in {name}\nthree\n")
    save("top/empty.log", "")
    os.symlink("a.log", "top/link.log")
    os.symlink("../deep", "top/other/linked")
    os.symlink("..", "top/deep/loop")
    ours = run("hit", *arguments.split())
    greps = run("-F", "hit", *arguments.split(), program="grep")
    assert (ours.stdout, ours.returncode) == (greps.stdout, greps.returncode)
    assert ours.stderr == greps.stderr.replace(b"grep:", b"manymatch:")


def test_many_files_and_a_large_one_keep_their_order():
    random = Random(1)
    lines = [f"{random.randrange(10**6)} x\n" for _ in range(200_000)]
    names = [save(f"small/{n}", "".join(lines[n::5000])) for n in range(700)]
    names.insert(300, save("large", "".join(lines)))
    arguments = ["-nb", "-C1", "-e", "777", "-e", "1234", *names]
    expected = output("-F", *arguments, program="grep")
    for threads in (1, 2, 16):
        assert output("-j", threads, *arguments) == expected


@pytest.mark.parametrize(
    "flags", ["", "-c", "-vc", "-v", "-n", "-nvC1", "-bm900", "-w", "-o", "-l"]
)
def test_stretches_of_lines_that_hold_many_matches(flags):
    random = Random(1)
    lines = []
    for alphabet in ["0 0 x", "xyz " * 99 + "0", "0 "] * 2:
        lines += [random_text(random, alphabet, 60) for _ in range(6000)]
    arguments = [*flags.split(), "0", save("text", "\n".join(lines))]
    expected = output("-F", *arguments, program="grep")
    assert output("-j1", *arguments) == expected
    assert output("-j3", "--chunk-size", 50_000, *arguments) == expected


def test_the_empty_pattern_as_a_word():
    text = save("text", "a b\na  b\nя\nя \n\n-a\n")
    assert output("-nw", "", text) == output("-Fnw", "", text, program="grep")
    assert output("-nw", "--word-chars", " -", "", text) == b"5:\n"


def test_max_count_leaves_standard_input_after_the_last_line():
    with open(save("text", "a1\nb\na2\nrest\n"), "rb", buffering=0) as text:
        assert output("-m2", "a", stdin_file=text) == b"a1\na2\n"
        assert text.read() == b"rest\n"


@pytest.mark.parametrize("walk", ["-r", "-R"])
def test_a_tree_deeper_than_the_longest_path(walk, tmp_path):
    for _ in range(45):
        os.mkdir("d" * 200)
        os.chdir("d" * 200)
    os.symlink(save("file", "hit\n"), "link")
    os.chdir(tmp_path)
    names = ["file"] if walk == "-r" else ["file", "link"]  # grep -R gives up on such a tree.
    found = output(walk, "hit").decode().split()
    assert sorted(found) == [("d" * 200 + "/") * 45 + f"{name}:hit" for name in names]
