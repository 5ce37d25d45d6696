"""Matches that span TCP segments or IP fragments, without --reassemble."""

import select
import subprocess
from random import Random

import captures as c
import pytest
from captures import ACK, FIN, RST, SYN, first_sequence, interleave, segment, slices, text
from command import PROGRAM, noticed, objects, output, rows, save

PCAP = "--format=pcap"
HALVES = [segment(b"xx evil.", 1), segment(b"example yy", 9)]


def places(*packets, pattern="abca", options=()):
    """Each match's packet and start."""
    found = rows(PCAP, "--matches", *options, pattern, save("pcap", c.pcap(packets)))
    return [(int(row[0]), int(row[1])) for row in found]


@pytest.mark.parametrize(("packets", "last"), [(HALVES, 2), (HALVES[::-1], 1)])
def test_every_report_names_the_packet_with_the_last_byte(packets, last):
    search = (PCAP, "-e", "evil.example", "-e", "zz", save("pcap", c.pcap(packets)))
    assert rows("--matches", *search) == [[str(last), "-5", "7", "0", "evil.example"]]
    assert rows(*search) == [[str(last)]]
    assert rows("-v", *search) == [[str(3 - last)]]
    assert output("-o", *search) == b"evil.example\n"
    assert output("--tally", *search) == b"1\tevil.example\n"
    (record,) = objects(*search)
    assert (record["payload"], record["matches"][0]["start"]) == ("example yy", -5)


def test_a_match_beside_the_seam_counts_once():
    packets = [segment(b"abca.ab", 1), segment(b"ca.abca", 8), segment(b".", 15)]
    assert places(*packets) == [(1, 0), (2, -2), (2, 3)]
    assert places(*packets, options=["--max-per-pattern=1"]) == [(1, 0), (2, -2)]
    assert output(PCAP, "--tally", "abca", "pcap") == b"3\tabca\n"
    assert output(PCAP, "-c", "abca", "pcap") == b"2\n"
    assert rows(PCAP, "--min-matches=2", "abca", "pcap") == [["2"]]
    assert rows(PCAP, "--min-cover=0.5", "-v", "abca", "pcap") == [["3"]]


def test_a_payload_keeps_its_own_edges_and_a_seam_sees_past_a_match():
    assert places(segment(b"x", 1), segment(b"abca", 2), options=["-x"]) == [(2, 0)]
    assert places(segment(b"xab", 1), segment(b"ca ab", 4), segment(b"ca.", 9), options=["-w"]) == [
        (3, -2)
    ]
    spaced = [segment(b"a   ", 1), segment(b" " * 99 + b"b", 5)]
    assert places(*spaced, pattern="a b", options=["--normalize=spaces"]) == [(2, -4)]


def rough_flow(random, flow):
    """What was sent, and the packets in a rough order, each with the span that it holds."""
    sent = text(random, 200)
    if random.random() < 0.3:
        packets = c.fragments(random.choice([4, 6]), c.UDP, c.udp(sent), 16, flow)
        parts = [(packet, max(16 * at - 8, 0), 16 * at + 8) for at, packet in enumerate(packets)]
        opening = []
    else:
        start, ip = first_sequence(random), random.choice([c.ipv4, c.ipv6])

        def packet(data, at, flags):
            return ip(c.TCP, c.tcp(data, start + at, flags, (flow, 61999)))

        cuts = slices(random, 200) if flow % 5 else [(at, at + 1) for at in range(200)]
        parts = [(packet(sent[a:b], a, FIN if b == 200 else ACK), a, b) for a, b in cuts]
        opening = [(packet(b"", -1, SYN), 0, 0)] * random.randrange(2)
    parts = random.sample(parts, len(parts) - random.choice([0, 0, 2]))
    disorder = random.choice([0, 30, 999])
    parts.sort(key=lambda part: part[1] + disorder * random.random())
    return sent, opening + parts


@pytest.mark.parametrize("seed", range(3))
def test_rough_flows_agree_with_a_naive_model(seed):
    random = Random(seed)
    patterns = ["abca", "cc", "bcabab"]
    flows = [rough_flow(random, flow) for flow in range(40)]
    held = [{at for _, a, b in parts for at in range(a, b)} for _, parts in flows]
    packets = interleave(random, [[(i, *p) for p in parts] for i, (_, parts) in enumerate(flows)])
    expected = [
        [str(number), str(start - a), str(start + len(pattern) - a), str(index), pattern]
        for number, (flow, _, a, b) in enumerate(packets, 1)
        for start in range(max(a - 9, 0), b)
        for index, pattern in enumerate(patterns)
        if a < start + len(pattern) <= b
        and flows[flow][0].startswith(pattern.encode(), start)
        and held[flow].issuperset(range(start, a))
    ]
    assert sum(row[1].startswith("-") for row in expected) > 100
    capture = c.pcap([packet[1] for packet in packets])
    search = (PCAP, "-f", save("list", "\n".join(patterns)), save("pcap", capture))
    for options in (["-j1"], ["-j3", "--chunk-size=99"]):
        assert rows("--matches", *options, *search) == expected
    selected = list(dict.fromkeys(row[0] for row in expected))
    assert output(*search).decode().split() == selected
    assert int(output("-vc", *search)) == sum(a < b for *_, a, b in packets) - len(selected)


def test_only_what_follows_in_one_flow_is_joined():
    first, second = segment(b"ab", 1), segment(b"ca", 3)
    assert places(first, segment(b"ca", 4)) == places(first, segment(b"ca", 3, port=7)) == []
    assert places(segment(b"", 0, SYN), first, segment(b"", 2, SYN), second) == []
    assert places(*[c.ipv4(c.UDP, c.udp(half)) for half in (b"ab", b"ca")]) == []
    tunnelled = [c.vxlan(first, 1), c.vxlan(second, 2), c.vxlan(second, 1)]
    assert [place for place in places(*tunnelled) if place[1] < 0] == [(3, -2)]


def test_retransmissions_probes_and_resets():
    first, second = segment(b".ab", 1), segment(b"ca.", 4)
    assert places(first, first, second, second) == [(3, -2)]
    assert places(first, segment(b"bca", 3)) == [(2, -1)]
    assert places(first, second, segment(b"ca.more", 4)) == [(2, -2)]
    assert places(first, segment(b"???", 4), second) == [(3, -2)]
    for junk in (segment(b"?", 3), segment(b"?", 4), segment(b"??", 3, RST)):
        assert places(first, junk, second) == places(junk, first, second) == [(3, -2)]


@pytest.mark.parametrize("version", [4, 6])
def test_a_segment_in_fragments_joins_its_neighbours(version):
    ip = c.ipv4 if version == 4 else c.ipv6
    parts = c.fragments(version, c.TCP, c.tcp(b"caabca......ab", 3), 24)
    packets = [ip(c.TCP, c.tcp(b"ab", 1)), *parts, ip(c.TCP, c.tcp(b"ca", 17))]
    assert places(*packets) == [(2, -2), (3, -2), (4, -2)]
    assert places(*[packets[at] for at in (0, 3, 2, 1)]) == [(2, -2), (3, -2), (4, -2)]


def test_bytes_that_come_very_late_bring_a_second_look():
    others = [c.ipv4(c.UDP, c.udp(b"." * 60000))] * 80
    late = [segment(b"abc", 1), segment(b"a", 0), segment(b"a.ab", 4), segment(b"c", 8)]
    packets = [segment(b"a abca", 9), *others, late[3], *others, late[2], *others, *late[:2]]
    assert places(*packets) == [(1, 2), (1, -3), (163, -3)]
    assert int(output(PCAP, "-vc", "abca", "pcap")) == len(packets) - 1


def test_a_slow_pipe_does_not_hold_a_packet_back():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([PROGRAM, PCAP, "-o", "-eyy", "-eevil.example"], **pipes) as process:
        process.stdin.write(c.pcap(HALVES[1:]))
        assert select.select([process.stdout], [], [], 60)[0]
        assert process.communicate(c.pcap(HALVES[:1])[24:])[0] == b"yy\nevil.example\n"


def test_a_long_pattern_spans_many_segments_up_to_the_limit():
    sent = text(Random(1), 18000)
    packets = [segment(sent[at : at + 1000], at) for at in range(0, 18000, 1000)]
    assert places(*packets, pattern=sent[500:16500]) == [(17, -15500)]
    found, (notice,) = noticed(PCAP, sent, "pcap")
    assert found == b"" and "use --reassemble" in notice


def test_flows_past_the_memory_limit_are_counted():
    packets = (segment(b"." * 59998 + b"ab", 0, port=port) for port in range(2400))
    last = segment(b"ca", 60000, port=2399)
    found, (notice,) = noticed(PCAP, "abca", save("pcap", c.pcap([*packets, last])))
    assert found == b"2401\n" and "flows were forgotten" in notice
