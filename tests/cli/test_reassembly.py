"""--reassemble, against a naive model and tshark."""

import re
from random import Random

import captures as c
import pytest
from captures import ACK, FIN, RST, SYN, first_sequence, interleave, segment, slices, text
from command import noticed, objects, output, rows, run, save

SEARCH = ("--format=pcap", "--reassemble", "abca")


def places(*packets):
    """Each match's record and offset."""
    return [(int(row[0]), int(row[1])) for row in rows(*SEARCH, "--matches", stdin=c.pcap(packets))]


def test_the_limit_on_matches_spans_a_gap_and_not_two_streams():
    packets = [segment(b"abca", 0), segment(b"abca abca", 10), segment(b"abca", 0, port=61001)]
    found = rows(*SEARCH, "--matches", "--max-per-pattern", 2, stdin=c.pcap(packets))
    assert [row[:2] for row in found] == [["1", "0"], ["1", "10"], ["3", "0"]]


def rough_stream(random, port):
    """Packets, each with its stream, whether that has a SYN, and its offset and payload."""
    start, has_syn = first_sequence(random), random.random() < 0.7
    sent = text(random, 300)
    spans = slices(random, 300) + random.choices(slices(random, 300), k=9)
    spans = random.sample(spans, len(spans) - random.choice([0, 0, 5]))
    parts = [(a, sent[a:b], ACK) for a, b in spans]
    parts += [(300, b"", FIN)] * random.randrange(2)
    random.shuffle(parts)
    parts[random.choice([0, 0, 2]) : 0] = [(-1, b"", SYN)] * has_syn
    wrap = random.choice(
        [
            bytes,
            c.vxlan,
            c.geneve,
            c.gtp,
            lambda p: c.gtp(p, 2),
            lambda p: c.gre(0x2000, c.typed(p)),
        ]
    )
    ip = random.choice([c.ipv4, c.ipv6])
    return [
        (wrap(ip(c.TCP, c.tcp(data, start + at, flags, (port, 61999)))), port, has_syn, at, data)
        for at, data, flags in parts
    ]


@pytest.mark.parametrize("seed", range(3))
def test_rough_streams_agree_with_a_naive_model(seed):
    random = Random(seed)
    packets = interleave(random, [rough_stream(random, port) for port in range(60)])
    streams = {}
    for number, (_, port, has_syn, at, data) in enumerate(packets, 1):
        for offset, byte in enumerate(data, at):
            streams.setdefault(port, (number, has_syn, {}))[2].setdefault(offset, byte)
    expected = []
    for number, has_syn, held in streams.values():
        whole = bytes(held.get(at, 0) for at in range(0 if has_syn else min(held), 300))
        expected += c.matches_in(number, whole)
    assert len(expected) > 100
    save("pcap", c.pcap([packet[0] for packet in packets]))
    for options in (["-j1"], ["-j3", "--chunk-size=99"]):
        assert rows(*SEARCH, "--matches", "-s", *options, "pcap") == expected
    selected = list(dict.fromkeys(row[0] for row in expected))
    assert output(*SEARCH, "-s", "pcap").decode().split() == selected
    assert int(output(*SEARCH, "-svc", "pcap")) == len(streams) - len(selected)


def test_streams_and_datagrams_agree_with_tshark():
    random = Random(4)
    flows = []
    for port in range(61000, 61010):
        start, sent = first_sequence(random), text(random, 400)
        spans = slices(random, 400)
        spans += random.choices(spans, k=5)
        spans.sort(key=lambda span: span[0] + random.randrange(40))
        flows.append([segment(b"", start - 1, SYN, port)])
        flows[-1] += [segment(sent[a:b], start + a, ACK, port) for a, b in spans]
    for identification in range(10):
        version = random.choice([4, 6])
        parts = c.fragments(version, c.UDP, c.udp(text(random, 400)), 16, identification)
        flows.append(random.sample(parts, len(parts)))
    save("pcap", c.pcap(interleave(random, flows)))

    fields = ["tcp.stream", "tcp.len", "udp.payload", "ip.fragment", "ipv6.fragment"]
    records, streams = {}, {}
    for number, stream, size, udp, *parts in c.tshark("pcap", *fields, options=["-Eoccurrence=a"]):
        if udp:
            records[min(map(int, "".join(parts).split(",")))] = udp
        elif stream and size != "0":
            streams.setdefault(stream, int(number))
    follow = [f"-zfollow,tcp,raw,{stream}" for stream in streams]
    for report in run("-nqr", "pcap", *follow, program="tshark").stdout.decode().split("eq ")[1:]:
        stream, *data = re.findall(r"(?m)^[0-9a-f]+$", report)
        records[streams[stream]] = "".join(data)
    assert [len(payload) for payload in records.values()] == [800] * 20
    expected = [row for n in sorted(records) for row in c.matches_in(n, bytes.fromhex(records[n]))]
    assert rows(*SEARCH, "--matches", "pcap") == expected


def test_offsets_count_gaps_and_no_match_spans_one():
    packets = [segment(b"", 99, SYN), segment(b"abcab", 105), segment(b"ca.abca", 111)]
    assert places(*packets) == [(2, 5), (2, 14)]
    assert output(*SEARCH, "-c", stdin=c.pcap(packets)) == b"1\n"
    assert output(*SEARCH, "-o", stdin=c.pcap(packets)) == b"abca\n" * 2
    (record,) = objects(*SEARCH, stdin=c.pcap(packets))
    assert [match["start"] for match in record["matches"]] == [5, 14]


def test_a_differing_copy_is_searched_in_its_place():
    assert places(segment(b"..ab", 1), segment(b"abcaca", 1)) == [(1, 2), (2, 0)]
    packets = [segment(b"abca.a", 1), segment(b"??", 7), segment(b"bc", 7), segment(b"a.abca", 9)]
    assert places(*packets) == [(1, 0), (1, 10), (3, 5)]
    assert output(*SEARCH, "-vc", stdin=c.pcap([segment(b"..", 1), segment(b"??", 1)])) == b"1\n"


@pytest.mark.parametrize("end", [ACK, FIN])
def test_differing_copies_continue_one_another_before_or_after_the_end(end):
    first = [segment(b"", 0, SYN), segment(b"?????", 1, end)]
    ((number, start),) = places(*first, segment(b".ab", 1), segment(b"ca", 4))
    assert number > 2 and start == 1


def test_a_copy_that_is_too_late_to_compare_is_counted():
    packets = [segment(b"", 0, SYN), segment(b"." * 20000, 1, FIN), segment(b"abca", 1)]
    _, (notice,) = noticed(*SEARCH, stdin=c.pcap(packets))
    assert notice.startswith("1 retransmission came too late")


@pytest.mark.parametrize("version", [4, 6])
def test_a_differing_fragment_is_searched_in_its_place(version):
    one, two, three = c.fragments(version, c.UDP, c.udp(b"......ab??......"), 8)
    other = c.fragments(version, c.UDP, c.udp(b"........ca......"), 8)[2]
    assert places(three, other, one, two) == [(2, 6)]


def test_a_probe_or_a_reset_displaces_no_data():
    opening, data = segment(b"", 0, SYN), segment(b"abca", 1)
    assert places(opening, segment(b"?", 3), data) == [(2, 0)]
    assert places(opening, segment(b"no abca", 1, RST), data) == [(2, 3), (3, 0)]
    assert places(opening, segment(b"c", 3), segment(b"ab?a", 1)) == [(2, 0)]


def test_directions_and_tunnels_are_apart():
    reply = c.ipv4(c.TCP, c.tcp(b"ca", 3, ACK, (61999, 61000)))
    halves = [segment(b"ab", 1), segment(b"ca", 3)]
    assert places(halves[0], reply) == []
    assert places(c.vxlan(halves[0], 1), c.vxlan(halves[1], 2), c.vxlan(halves[1], 1)) == [(1, 0)]
    assert places(*(c.gre(0x2000, c.typed(half), key) for key, half in enumerate(halves))) == []


@pytest.mark.parametrize(("end", "start"), [(FIN, 99), (RST, 99), (ACK, 100), (ACK, 2**31)])
def test_reused_ports_start_a_new_record(end, start):
    first = [segment(b"", 99, SYN), segment(b"abca.ab", 100), segment(b"", 107, end)]
    second = [segment(b"", start, SYN), segment(b"ca.ab", start + 1), segment(b"ca", start + 6)]
    assert places(*first, *second) == [(2, 0), (5, 3)]


@pytest.mark.parametrize("end", [FIN, ACK])
def test_bytes_from_before_the_syn_are_a_record_of_their_own(end):
    first = [segment(b"", 99, SYN), segment(b"abca", 100, end)]
    assert places(*first, segment(b"ca", 12), segment(b"ab", 10)) == [(2, 0), (3, 0)]


def test_a_retransmission_after_the_end_is_no_record():
    assert places(segment(b"ab", 9, SYN), *[segment(b"ca.abca", 12, FIN)] * 2) == [(1, 0), (1, 5)]


def test_records_are_in_order_and_precede_the_damage():
    datagram = c.ipv4(c.UDP, c.udp(b"abca"))
    capture = c.pcap([segment(b"ab", 1), datagram, segment(b"ca", 3), c.vxlan(datagram), datagram])
    result = run(*SEARCH, stdin=capture[:-1])
    assert (result.stdout, result.returncode) == (b"1\n2\n4\n", 2)


def test_a_tunnel_over_udp_keeps_its_offsets_unless_it_holds_parts():
    assert places(c.vxlan(c.ipv4(c.UDP, c.udp(b"abca")))) == [(1, 34), (1, 50)]


@pytest.mark.parametrize("version", [4, 6])
def test_fragments(version):
    payload = b"......abca..........abca..abca"
    one, two, three, four, five = c.fragments(version, c.UDP, c.udp(payload), 8)
    whole = [(1, 6), (1, 20), (1, 26)]
    assert places(five, five, three, one, one, four, two, two) == whole
    assert places(one, two, four, five) == places(four, five) == whole[1:]
    again = c.fragments(version, c.UDP, c.udp(payload[::-1].replace(b"acba", b"abca")), 8)
    assert places(one, two, three, four, five, *again) == [*whole, (6, 0), (6, 6), (6, 20)]


@pytest.mark.parametrize("version", [4, 6])
def test_fragments_of_a_segment_in_fragments_of_a_tunnel(version):
    inner = c.fragments(version, c.TCP, c.tcp(b"..abca" + b"." * 24 + b"abca.ab", 1), 24)
    last = (c.ipv4 if version == 4 else c.ipv6)(c.TCP, c.tcp(b"ca", 38))
    outer = c.fragments(4, c.GRE, b"\0\0" + c.typed(inner[0]), 16, identification=9)
    assert places(outer[0], last, *inner[1:], *outer[1:]) == [(1, 2), (1, 30), (1, 35)]
    assert places(inner[0], inner[2], last) == [(1, 30), (1, 35)]


def test_an_identification_is_free_again_after_a_long_wait():
    stale = c.fragments(4, c.UDP, c.udp(b"abca" + b"." * 12), 16)[0]
    fresh = c.fragments(4, c.UDP, c.udp(b"......abca"), 16)
    result = run(*SEARCH, stdin=c.pcap([stale, *[b""] * 65000, *fresh]))
    assert result.stdout == b"1\n65002\n"
    assert b"1 IP datagram was searched with gaps" in result.stderr


@pytest.mark.parametrize(("streams", "rounds"), [(1, 2400), (1200, 3)])
def test_streams_past_the_memory_limit_lose_no_match(streams, rounds):
    payload = b"ca" + b"." * 59990 + b"abca..ab"
    packets = (
        segment(payload, 60000 * turn, ACK, port)
        for turn in range(rounds)
        for port in range(streams)
    )
    result = run(*SEARCH, "--matches", stdin=c.pcap(packets))
    found = [tuple(map(int, row.split()[:2])) for row in result.stdout.splitlines()]
    starts = [60000 * turn + at for turn in range(rounds) for at in (59992, 59998)][:-1]
    assert sorted(found) == [(number + 1, at) for number in range(streams) for at in starts]
    assert b"outgrew the memory" in result.stderr
