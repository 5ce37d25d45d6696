"""--indicators in captures: the addresses in headers, and DNS, against tshark."""

import struct
from ipaddress import ip_address

import captures as c
import pytest
from command import noticed, objects, output, rows, save

SEARCH = ("--format=pcap", "--indicators")
MODES = pytest.mark.parametrize("mode", [[], ["--reassemble"]])


def between(source, destination, protocol, body):
    pair = ip_address(source).packed + ip_address(destination).packed
    if len(pair) == 8:
        return c.ipv4(protocol, body)[:12] + pair + body
    return c.ipv6(protocol, body)[:8] + pair + body


def name(text):
    return b"".join(bytes([len(label)]) + label.encode() for label in text.split(".")) + b"\0"


def record(owner, record_type, data):
    return owner + struct.pack("!HHIH", record_type, 1, 60, len(data)) + data


QUESTION = b"\xc0\x0c"  # A pointer to its name.
HINTS = b"\0\4\0\x08\xc0\0\2\x0b\xc0\0\2\x0c\0\6\0\x10" + ip_address("2001:db8::b").packed
ANSWERS = [
    record(QUESTION, 5, b"\3cdn" + QUESTION),
    record(name("a.example"), 1, ip_address("192.0.2.7").packed),
    record(QUESTION, 16, b"\2hi"),
    record(QUESTION, 28, ip_address("2001:db8::7").packed),
    record(QUESTION, 2, name("ns.example")),
    record(QUESTION, 15, b"\0\1" + name("mx.example")),
    record(QUESTION, 33, bytes(6) + name("srv.example")),
    record(QUESTION, 12, name("ptr.example")),
    record(QUESTION, 6, name("soa.example") + name("admin.example") + bytes(20)),
    record(QUESTION, 65, b"\0\1" + name("svc.example") + HINTS),
]
REPLY = struct.pack("!6H", 7, 0x8180, 1, len(ANSWERS), 0, 0) + name("www.bad.example")
REPLY += b"\0\1\0\1" + b"".join(ANSWERS)
FRAMED = struct.pack("!H", len(REPLY)) + REPLY


def dns_segment(data, sequence):
    return c.ipv4(c.TCP, c.tcp(data, sequence, ports=(53, 61000)))


@MODES
def test_addresses_are_seen_even_with_no_payload(mode):
    inner = between("10.0.0.1", "192.0.2.7", c.UDP, c.udp(b"hello"))
    packets = [
        between("192.0.2.7", "10.0.0.1", c.TCP, c.tcp(b"", flags=c.SYN)),
        between("10.0.0.1", "10.0.0.2", c.TCP, c.tcp(b"hello")),
        between("::1", "2001:db8::7", c.TCP, c.tcp(b"to 192.0.2.9")),
        c.vxlan(inner),
        between("192.0.2.8", "10.0.0.1", c.IP_IN_IP, c.ipv4(c.UDP, c.udp(b""))),
        between("192.0.2.7", "10.0.0.1", 50, b"encrypted"),
    ]
    search = (
        *SEARCH,
        *mode,
        "-s",
        "-e192.0.2.0/24",
        "-e2001:db8::7",
        save("pcap", c.pcap(packets)),
    )
    assert [" ".join(row[:4]) for row in rows("--matches", *search)] == (
        ["1 0 9 0", "3 0 11 1", "3 3 12 0", "4 0 9 0", "5 0 9 0", "6 0 9 0"]
    )
    assert output("-v", *search) == b"2\n"
    assert [each["payload"] for each in objects(*search)[:2]] == ["", "to 192.0.2.9"]
    assert noticed("--format=pcap", *mode, "192.0.2.7", "pcap")[0] == b""


@MODES
@pytest.mark.parametrize(
    "packets",
    [
        [c.ipv4(c.UDP, c.udp(REPLY, 53))],
        [c.vxlan(c.ipv6(c.UDP, c.udp(REPLY, 5353)))],
        [dns_segment(FRAMED * 2, 1)],
        [dns_segment(FRAMED[:2], 1), dns_segment(REPLY, 3)],
    ],
)
def test_dns_agrees_with_tshark(mode, packets):
    fields = "qry.name resp.name cname a aaaa ns mx.mail_exchange srv.target ptr.domain_name"
    fields += " soa.mname soa.rname svcb.targetname svcb.svcparam.ipv4hint.ip"
    fields += " svcb.svcparam.ipv6hint.ip"
    save("pcap", c.pcap(packets))
    named = [f"dns.{field}" for field in fields.split()]
    _, *cells = c.tshark("pcap", *named, options=["-Eoccurrence=a"])[-1]
    values = {value for cell in cells for value in cell.split(",") if value}
    assert len(values) == 15
    search = (*SEARCH, *mode, "-x", "-f", save("feed", "\n".join(values)), "pcap")
    assert sorted(output("-o", *search).decode().split()) == sorted(values)


def test_offsets_are_those_of_the_name_as_text():
    capture = c.pcap([c.ipv4(c.UDP, c.udp(REPLY, 53)), c.ipv4(c.UDP, c.udp(REPLY, 54))])
    found = rows(*SEARCH, "--matches", "bad.example", stdin=capture)
    assert [row[:3] for row in found] == [["1", "4", "15"], ["1", "8", "19"]]


def test_a_message_in_parts_is_whole_under_reassembly():
    segments = [dns_segment(FRAMED[at : at + 9], at) for at in range(0, len(FRAMED), 9)]
    for packets in (segments, c.fragments(4, c.UDP, c.udp(REPLY, 53), 16)):
        assert output(*SEARCH, "--reassemble", "192.0.2.12", stdin=c.pcap(packets)) == b"1\n"


def test_a_damaged_message_gives_the_values_before_the_damage():
    cut = [c.ipv4(c.UDP, c.udp(REPLY[:size], 53)) for size in range(len(REPLY) + 1)]
    first = REPLY.index(b"\0\1\0\1", 12)
    assert int(output(*SEARCH, "-c", "www.bad.example", stdin=c.pcap(cut))) == len(cut) - first
    looping = REPLY[:12] + b"\3bad\7example" + QUESTION
    assert output(*SEARCH, "bad.example", stdin=c.pcap([c.ipv4(c.UDP, c.udp(looping, 53))])) == b""
