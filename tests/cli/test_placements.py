"""--within counts from the start of each line or field, in every report and any chunks."""

from random import Random

import pytest
from command import error, noticed, output, rows, save

PATTERNS = ["ab", "aba", "b", "bab"]
LISTED = [word for pattern in PATTERNS for word in ("-e", pattern)]


def matches_in(line: str, start: int, end: int) -> list[tuple[int, int, int]]:
    return [
        (at, at + len(pattern), number)
        for at in range(start, len(line))
        for number, pattern in enumerate(PATTERNS)
        if line.startswith(pattern, at, end)
    ]


def longest(matches: list[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
    chosen: list[tuple[int, int, int]] = []
    for match in sorted(matches, key=lambda match: (match[0], -match[1])):
        if not chosen or match[0] >= chosen[-1][1]:
            chosen.append(match)
    return chosen


@pytest.mark.parametrize(("within", "start", "end"), [("2:5", 2, 5), (":2", 0, 2), ("6:", 6, 999)])
@pytest.mark.parametrize("chunk_size", [1, 37, 100_000])
def test_every_report_counts_from_each_line(within, start, end, chunk_size):
    random = Random(within)
    lines = ["".join(random.choices("abx", k=random.choice((0, 3, 9, 80)))) for _ in range(60)]
    lines.append("bababababab")
    text = save("text", "\n".join(lines))
    found = [matches_in(line, start, end) for line in lines]
    offsets = [sum(map(len, lines[:number])) + number for number in range(len(lines))]
    output("--within", within, *LISTED, "--save", "index")

    def report(*options, source=("--within", within, *LISTED)):
        return output(f"--chunk-size={chunk_size}", "-j2", *source, *options, text).decode()

    def spans(*options):
        listed = report("--matches", *options).splitlines()
        return sorted(tuple(map(int, row.split("\t")[:3])) for row in listed)

    def moved(by_line):
        pairs = zip(offsets, by_line, strict=True)
        return sorted((at + s, at + e, number) for at, ms in pairs for s, e, number in ms)

    selected = [f"{n + 1}:{line}\n" for n, line in enumerate(lines) if found[n]]
    assert report("-n") == report("-n", source=("--load", "index")) == "".join(selected)
    assert report("-vc") == f"{len(lines) - len(selected)}\n"
    assert report("-l") == "text\n"
    assert spans() == moved(found)
    assert spans("--kind=longest") == moved(map(longest, found))
    firsts = {match[2]: match for match in reversed(moved(found))}
    assert spans("--max-per-pattern=1") == sorted(firsts.values())
    assert report("--count-matches") == f"{sum(map(len, found))}\n"
    assert report("-o").split() == [PATTERNS[match[2]] for match in moved(map(longest, found))]
    busy_lines = sum(len({match[0] for match in matches}) >= 2 for matches in found)
    assert report("-c", "--min-matches=2") == f"{busy_lines}\n"
    assert sum(int(row.split("\t")[0]) for row in report("--tally").splitlines()) == len(spans())
    replaced = "\n".join(lines)
    for first, last, _ in reversed(moved(map(longest, found))):
        replaced = f"{replaced[:first]}#{replaced[last:]}"
    assert report("--kind=longest", "--replace=#") == replaced


def test_a_line_starts_after_a_byte_order_mark_and_any_terminator():
    assert output("--within=0:2", "-c", "ab", stdin=b"\xef\xbb\xbfab\r\nab\r\nxab") == b"2\n"
    assert output("--within=0:2", "-xc", "ab", stdin=b"\xef\xbb\xbfab\r\nab\r\nabc") == b"2\n"
    assert output("--within=0:2", "-z", "ab", stdin=b"x\nab\0ab\0") == b"ab\0"
    assert output("--within=0:2", "-L", "ab", stdin=b"xab\n") == b"(standard input)\n"


def test_a_field_is_counted_from_its_own_start():
    table = b"name,note\nxab,xab\nxxxx,ab\n"
    assert output("--within=:2", "--format=csv", "ab", stdin=table) == b"name,note\nxxxx,ab\n"


def test_an_index_keeps_its_placements_where_reads_make_it_ignore_case():
    output("--within=1:3", "AC", "--save", "index")
    found = rows("--load", "index", "--format=fasta", "--matches", stdin=b">r\ntacac\n")
    assert [row[:3] for row in found] == [["r", "1", "3"]]


def test_what_cannot_be_placed_is_refused_or_noticed():
    assert "START:END" in error("--within=4", "a")
    assert "END must be after START" in error("--within=4:4", "a")
    assert "'-1' is not a valid number" in error("--within=-1:", "a")
    assert "only once" in error("--within=1:", "--within=2:", "a")
    assert "--reassemble" in error("--within=1:", "--format=pcap", "--reassemble", "a")
    output("--within=1:3", "a", "--save", "index")
    assert output("--within=1:3", "--load", "index", stdin=b"xa\na\n") == b"xa\n"
    assert "not compiled with this --within" in error("--within=1:4", "--load", "index")
    _, notices = noticed("--within=:4", "--hex", "--matches", "610a62", stdin=b"a\nb")
    assert "line's end" in notices[0]
