"""Packet captures, a packet at a time, against tshark."""

import gzip
import select
import struct
import subprocess
from itertools import accumulate
from random import Random

import captures as c
import pytest
from captures import ethernet, gre, ipv4, ipv6, typed
from command import PROGRAM, error, noticed, output, rows, run, save

SEARCH = ("--format=pcap", "abca")
DATAGRAM = ipv4(c.UDP, c.udp(b"an abca"))
LABELS = b"\0\1\0\x09\0\2\1\x09"


def erspan_3(flags, contents):
    header = struct.pack("!HHIHH", 0x2000, 1, 0, 0, flags) + bytes(8 * (flags & 1))
    return gre(0x1000, b"\x22\xeb" + header + contents)


def with_version(packet):
    return c.IP_IN_IP if c.is_ipv4(packet) else c.IPV6_IN_IP, packet


def authenticated(protocol, body):
    return c.AH, struct.pack("!BBHII12x", protocol, 4, 0, 1, 1) + body


# Each turns an IP packet into another.
TUNNELS = [
    lambda p: ipv4(*with_version(p)),
    lambda p: ipv6(*with_version(p)),
    lambda p: ipv4(*authenticated(*with_version(p))),
    lambda p: ipv6(*authenticated(*with_version(p))),
    lambda p: ipv4(137, LABELS + p),
    lambda p: gre(0, typed(p)),
    lambda p: gre(0xB000, typed(p)),
    lambda p: gre(0x2000, b"\x65\x58" + ethernet(typed(p))),
    lambda p: gre(0x3081, b"\x88\x0b\xff\3" + c.ppp(p)),
    lambda p: gre(0x3001, b"\x88\x0b" + c.ppp(p)[1:]),
    lambda p: gre(0, b"\x88\xbe" + ethernet(typed(p))),
    lambda p: gre(0x1000, b"\x88\xbe\x10" + bytes(7) + ethernet(typed(p))),
    lambda p: erspan_3(0, ethernet(typed(p))),
    lambda p: erspan_3(1, ethernet(typed(p))),
]

# Each gives an EtherType and what follows it.
CARRIERS = [
    typed,
    lambda p: typed(p) + b"abca",
    lambda p: b"\x88\xa8\0\7\x81\0\0\7" + typed(p),
    lambda p: b"\x88\x64" + c.pppoe(c.ppp(p)),
    lambda p: b"\x88\x47" + LABELS + p,
    lambda p: b"\x88\x47" + LABELS + bytes(4) + ethernet(typed(p)),
]


def nflog(packet, order):
    prefix = struct.pack(order + "HH", 9, 10) + b"abca\0\0\0\0"
    contents = struct.pack(order + "HH", 4 + len(packet), 9) + packet + bytes(-len(packet) % 4)
    return bytes([2 if c.is_ipv4(packet) else 10, 0, 0, 0]) + prefix + contents


def ip_packet(random):
    payload = bytes(random.choices(b"abc", k=random.randrange(60))) + b"abca" * random.randrange(2)
    version = random.choice([4, 6])
    ports = (random.randrange(61000, 62000), 61999)
    protocol, body = random.choice(
        [
            (c.TCP, c.tcp(payload, ports=ports, options=b"\1" * 4 * random.randrange(3))),
            (c.UDP, c.udp(payload)),
            (c.ICMP if version == 4 else c.ICMPV6, c.echo(payload, version)),
        ]
    )
    if version == 6 and random.random() < 0.3:
        body, protocol = bytes([protocol, 0, 1, 4, 0, 0, 0, 0]) + body, 60
    packet = (ipv4 if version == 4 else ipv6)(protocol, body)
    for tunnel in random.choices(TUNNELS, k=random.randrange(3)):
        packet = tunnel(packet)
    return packet


def frame(random, link, order):
    packet = ip_packet(random)
    carried = random.choice(CARRIERS)(packet)
    return {
        c.NULL: struct.pack(order + "I", 2 if c.is_ipv4(packet) else 24) + packet,
        c.ETHERNET: random.choice(
            [ethernet(carried)] * 5
            + [ethernet(struct.pack("!H", len(carried) + 6) + b"\xaa\xaa\3\0\0\0" + carried)]
        ),
        c.PPP: b"\xff\3" + c.ppp(packet),
        c.PPPOE: c.pppoe(c.ppp(packet)),
        c.RAW: packet,
        c.CISCO: b"\x0f\0" + typed(packet),
        c.COOKED: struct.pack("!HHH8x", 0, 1, 6) + carried,
        c.NFLOG: nflog(packet, order),
        c.COOKED_2: carried[:2] + struct.pack("!HIHBB8x", 0, 1, 1, 0, 6) + carried[2:],
    }[link]


def matches_by_tshark(name):
    dissected = c.tshark(name, "tcp.payload", "udp.payload", "data.data")
    return [
        row
        for number, tcp, udp, data in dissected
        for row in c.matches_in(number, bytes.fromhex(tcp or udp or data))
    ]


def numbers(result):
    return [int(number) for number in result.split()]


def test_links_and_tunnels_agree_with_tshark():
    random = Random(1)
    links = [c.NULL, c.ETHERNET, c.PPP, c.PPPOE, c.RAW, c.CISCO, c.COOKED, c.NFLOG, c.COOKED_2]
    blocks = []
    for order in "<><":
        random.shuffle(links)
        blocks.append(c.section(order, *links))
        for interface in random.choices(range(len(links)), k=500):
            blocks.append(
                c.enhanced_packet(order, interface, frame(random, links[interface], order))
            )
    save("mixed", b"".join(blocks))
    expected = matches_by_tshark("mixed")
    assert len(expected) > 1000
    assert rows(*SEARCH, "--matches", "--chunk-size=999", "mixed") == expected
    assert numbers(output(*SEARCH, "mixed")) == sorted({int(row[0]) for row in expected})


def test_blocks_are_numbered_as_by_tshark():
    blocks = []
    for order in "<>":
        lengths = struct.pack(order + "II", len(DATAGRAM), len(DATAGRAM))
        packets = [
            c.block(order, 2, struct.pack(order + "HH8x", 0, 3) + lengths + DATAGRAM),
            c.block(order, 3, lengths[:4] + DATAGRAM),
            c.enhanced_packet(order, 0, DATAGRAM),
        ]
        blocks.append(c.section(order, c.RAW))
        for other in (4, 5, 0x204, 0x216, 0x221, 0xBAD, 0x40000BAD, 0x80000123):
            blocks += [c.block(order, other, bytes(32)), *packets]
        blocks += [c.block(order, 9, b"__REALTIME_TIMESTAMP=1000000000\nMESSAGE=a\n"), *packets]
    save("blocks", b"".join(blocks))
    expected = matches_by_tshark("blocks")
    assert len(expected) == 54
    assert rows(*SEARCH, "--matches", "blocks") == expected


def test_a_simple_packet_ends_at_the_snap_length():
    packet = c.block("<", 3, struct.pack("<I", len(DATAGRAM)) + DATAGRAM[:33])
    capture = c.section("<", c.RAW, snap_length=33) + packet
    found, (notice,) = noticed("--format=pcap", "-x", "an ab", stdin=capture)
    assert found == b"1\n" and notice.startswith("1 packet was cut short by the snap length")


@pytest.mark.parametrize("form", ["pcap", "pcapng"])
@pytest.mark.parametrize("options", [[], ["--reassemble"]])
def test_packets_that_lost_more_than_padding_to_the_snap_length_are_counted(form, options):
    long = [ipv4(c.UDP, c.udp(b"." * 99)), ipv6(c.TCP, c.tcp(b"." * 99))]
    save("whole", c.pcap([*long, DATAGRAM, DATAGRAM + bytes(99)]))
    output("-F", form, "-s", 70, "whole", "cut", program="editcap")
    found, (notice,) = noticed(*SEARCH, *options, "cut")
    assert found == b"3\n4\n" and notice.startswith("2 packets were cut short")


@pytest.mark.parametrize("options", [[], ["--reassemble"]])
def test_compressed_http_bodies_are_counted(options):
    messages = [
        b"HTTP/1.1 200 OK\r\nServer: a\r\nContent-Encoding: gzip\r\n\r\n",
        b"HTTP/1.0 200 OK\ntransfer-encoding: Deflate, chunked\n",
        b"POST / HTTP/1.1\r\nCONTENT-ENCODING:br\r\n\r\n",
        b"POST / HTTP/1.1\r\nAccept-Encoding: gzip\r\nContent-Encoding: identity\r\n\r\n",
        b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nContent-Encoding: gzip\r\n",
    ]
    packets = [c.segment(message, 1, port=port) for port, message in enumerate(messages)]
    _, (notice,) = noticed(*SEARCH, *options, stdin=c.pcap(packets))
    assert notice.startswith("3 HTTP bodies are compressed")


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("magic", [0xA1B2C3D4, 0xA1B23C4D, 0xA1B2CD34])
def test_every_form_of_pcap(order, magic):
    with_checksum_bits = 0x24000000 | c.NFLOG
    capture = c.pcap([nflog(DATAGRAM, order)] * 2, with_checksum_bits, order, magic)
    assert output(*SEARCH, stdin=capture) == b"1\n2\n"


def test_old_pcap_has_its_lengths_swapped():
    header = struct.pack("<IHH8xII", 0xA1B2C3D4, 2, 2, 65535, c.RAW)
    entry = struct.pack("<8xII", 999, len(DATAGRAM)) + DATAGRAM
    assert output(*SEARCH, stdin=header + entry * 2) == b"1\n2\n"


@pytest.mark.parametrize("form", ["pcap", "nsecpcap", "modpcap", "pcapng"])
def test_files_that_editcap_writes(form):
    random = Random(2)
    save("plain", c.pcap([frame(random, c.ETHERNET, "<") for _ in range(30)], c.ETHERNET))
    output("-F", form, "plain", "edited", program="editcap")
    assert output(*SEARCH, "edited") == output(*SEARCH, "plain") != b""


def test_ethernet_without_a_control_word_and_erspan_without_ethernet():
    packets = [ipv4(137, LABELS + ethernet(typed(DATAGRAM))), erspan_3(2 << 10, DATAGRAM)]
    packets.append(ipv4(137, LABELS + b"\xf0" + ethernet(typed(DATAGRAM))[1:]))
    assert output("--format=pcap", "-x", "an abca", stdin=c.pcap(packets)) == b"1\n2\n3\n"


def test_ethernet_over_mpls_may_have_any_address():
    frame = ethernet(typed(DATAGRAM))
    addresses = [bytes([first, 0, 0, 40, 0, 0, 0, 0, 0, c.UDP]) for first in range(256)]
    addresses += [bytes([first, 0, 0, 9, 0, 9, c.UDP, 0, 0, 0]) for first in range(256)]
    packets = [ipv4(137, LABELS + address + frame[10:]) for address in addresses]
    packets.append(ipv4(137, LABELS + DATAGRAM + b"padding"))
    assert output("--format=pcap", "-xc", "an abca", stdin=c.pcap(packets)) == b"513\n"


def test_a_tunnel_over_udp_keeps_its_offsets():
    found = rows("--format=pcap", "--matches", "an ", stdin=c.pcap([c.vxlan(DATAGRAM)]))
    assert found == [["1", "50", "53", "0", "an "]]


@pytest.mark.parametrize("version", [4, 6])
def test_later_fragments_are_searched(version):
    packets = c.fragments(version, c.UDP, c.udp(b".abca......abca.........abca"), 16)
    found = rows(*SEARCH, "--matches", stdin=c.pcap(packets))
    assert [row[:2] for row in found] == [["1", "1"], ["2", "3"], ["3", "0"]]


def test_faults_are_named():
    assert "neither pcap nor pcapng" in error(*SEARCH, stdin=b"plain text, no capture")
    assert "unsupported link type 105" in error(*SEARCH, stdin=c.pcap([], c.WIFI))
    assert "unsupported link type 105" in error(*SEARCH, stdin=c.section("<", c.WIFI))


def capture_parts(form):
    """Each part of a small capture, and whether it is a packet."""
    if form == "pcap":
        return [(c.pcap([]), False)] + [(c.pcap([DATAGRAM])[24:], True)] * 3
    parts = []
    for order in "<>":
        header = c.section(order)
        parts += [(header, False), (c.section(order, c.RAW)[len(header) :], False)]
        parts += [(c.enhanced_packet(order, 0, DATAGRAM), True)] * 2
    return parts


@pytest.mark.parametrize("form", ["pcap", "pcapng"])
def test_a_cut_at_any_byte_gives_the_whole_packets_and_then_the_error(form):
    parts = capture_parts(form)
    whole = b"".join(part for part, _ in parts)
    ends = list(accumulate(len(part) for part, _ in parts))
    packet_ends = [end for end, (_, is_packet) in zip(ends, parts, strict=True) if is_packet]
    names = [save(str(cut), whole[:cut]) for cut in range(len(whole) + 1)]
    expected = [
        f"{name}:{number}"
        for name in names
        for number, end in enumerate(packet_ends, 1)
        if end <= int(name)
    ]
    for options in (["-j1"], ["-j3", "--chunk-size=1"]):
        result = run(*SEARCH, *options, *names)
        assert result.stdout.decode().split() == expected
        assert result.stderr.decode().splitlines() == [
            f"manymatch: {name}: cannot read the capture: the file is truncated"
            for name in names
            if int(name) not in ends
        ]
    for cut in (packet_ends[1] - 1, packet_ends[1] + 5, len(whole) - 1):
        found = [f"{cut}:{row[0]}" for row in c.tshark(str(cut))]
        assert found == [line for line in expected if line.startswith(f"{cut}:")] != []


@pytest.mark.parametrize(
    ("form", "at", "cause"),
    [
        ("pcap", 8, "a packet of"),
        ("pcapng", 4, "a block of"),
        ("pcapng", 8, "a packet's interface is not described"),
        ("pcapng", 20, "a packet is longer than its block"),
        ("pcapng", 64, "the two lengths of a block differ"),
    ],
)
def test_a_corrupt_spot_follows_the_packets_before_it(form, at, cause):
    parts = capture_parts(form)
    last = parts[-1][0]
    before = b"".join(part for part, _ in parts[:-1])
    count = sum(is_packet for _, is_packet in parts[:-1])
    result = run(*SEARCH, stdin=before + last[:at] + b"\x7f" * 4 + last[at + 4 :])
    assert (numbers(result.stdout), result.returncode) == (list(range(1, count + 1)), 2)
    assert f"corrupt after packet {count}: {cause}" in result.stderr.decode()


def test_damaged_compression_follows_the_packets_before_it():
    result = run(*SEARCH, stdin=gzip.compress(c.pcap([DATAGRAM] * 3))[:-4])
    assert (result.stdout, result.returncode) == (b"1\n2\n3\n", 2)
    assert b"gzip" in result.stderr


def test_a_pipe_is_searched_while_a_packet_is_half_written():
    capture = c.pcap([DATAGRAM] * 2)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([PROGRAM, *SEARCH], **pipes) as process:
        process.stdin.write(capture[:-9])
        assert select.select([process.stdout], [], [], 60)[0]
        assert process.communicate(capture[-9:])[0] == b"1\n2\n"


def test_what_is_not_searched_is_counted():
    nested = DATAGRAM
    for _ in range(100):
        nested = ipv4(c.IP_IN_IP, nested)
    packets = [ipv4(253, b"abca")] * 3 + [b"\x44" + DATAGRAM[1:], nested, DATAGRAM]
    packets.append(ipv4(c.TCP, c.tcp(b"")))
    blocks = [c.enhanced_packet("<", 0, packet) for packet in packets]
    capture = c.section("<", c.RAW, c.WIFI) + b"".join(blocks) + c.enhanced_packet("<", 1, b"abca")
    result = run(*SEARCH, stdin=capture)
    assert (result.stdout, result.returncode) == (b"6\n", 0)
    notices = result.stderr.decode()
    assert len(notices.splitlines()) == 3
    assert "3 packets of an unknown protocol" in notices
    assert "2 packets with malformed headers" in notices
    assert "1 packet of an unknown link type went" in notices
    assert output(*SEARCH, "-s", stdin=capture) == b"6\n"
