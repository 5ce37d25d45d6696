"""Writes packets and capture files, and asks tshark about them."""

import struct
from itertools import pairwise

from command import run

NULL, ETHERNET, PPP, PPPOE, RAW, CISCO, WIFI = 0, 1, 9, 51, 101, 104, 105
COOKED, NFLOG, COOKED_2 = 113, 239, 276
ICMP, IP_IN_IP, TCP, UDP, IPV6_IN_IP, FRAGMENT, GRE, AH, ICMPV6 = 1, 4, 6, 17, 41, 44, 47, 51, 58
FIN, SYN, RST, ACK = 1, 2, 4, 16


def udp(payload, port=61999):
    return struct.pack("!HHHH", 61000, port, 8 + len(payload), 0) + payload


def tcp(payload, sequence=1, flags=ACK, ports=(61000, 61999), options=b""):
    size = (20 + len(options)) << 2
    header = struct.pack("!HHIIBBHI", *ports, sequence % 2**32, 0, size, flags, 999, 0)
    return header + options + payload


def echo(payload, version=4):
    return struct.pack("!BBHHH", 8 if version == 4 else 128, 0, 0, 1, 1) + payload


# The addresses spell a pattern, so a search of headers would show.
def ipv4(protocol, body, identification=0, place=0):
    header = struct.pack(
        "!BBHHHBBH", 0x45, 0, 20 + len(body), identification, place, 9, protocol, 0
    )
    return header + b"abcaabcb" + body


def ipv6(protocol, body):
    return struct.pack("!IHBB", 6 << 28, len(body), protocol, 9) + b"abca" * 7 + b"abcb" + body


def fragments(version, protocol, body, size, identification=7):
    packets = []
    for at in range(0, len(body), size):
        part, more = body[at : at + size], at + size < len(body)
        if version == 4:
            packets.append(ipv4(protocol, part, identification, more << 13 | at // 8))
        else:
            header = struct.pack("!BBHI", protocol, 0, at | more, identification)
            packets.append(ipv6(FRAGMENT, header + part))
    return packets


def is_ipv4(packet):
    return packet[0] >> 4 == 4


def typed(packet):
    return (b"\x08\x00" if is_ipv4(packet) else b"\x86\xdd") + packet


def ethernet(typed_contents):
    """Behind MPLS, tshark knows Ethernet by the maker in its addresses."""
    return b"\0\0\x0c\1\1\1\0\0\x0c\1\1\2" + typed_contents


def ppp(packet):
    return (b"\0\x21" if is_ipv4(packet) else b"\0\x57") + packet


def pppoe(contents):
    return struct.pack("!BBHH", 0x11, 0, 1, len(contents)) + contents


def gre(flags, typed_contents, key=5):
    fields = struct.pack("!I", key) * bin(flags & 0xB080).count("1")
    return ipv4(GRE, struct.pack("!H", flags) + typed_contents[:2] + fields + typed_contents[2:])


def vxlan(packet, network=5):
    header = struct.pack("!II", 8 << 24, network << 8)
    return ipv4(UDP, udp(header + ethernet(typed(packet)), 4789))


def geneve(packet):
    header = struct.pack("!BBHIHBB", 1, 0, 0x6558, 5 << 8, 0xFFFF, 1, 0)
    return ipv6(UDP, udp(header + ethernet(typed(packet)), 6081))


def gtp(packet, extensions=0):
    """With no extension, it has no optional fields either."""
    options = b"\0\0\0" + b"\x85\1\x10\x09" * extensions + b"\0" if extensions else b""
    header = struct.pack("!BBHI", 0x34 if extensions else 0x30, 255, len(options + packet), 7)
    return ipv4(UDP, udp(header + options + packet, 2152))


def segment(payload, sequence, flags=ACK, port=61000):
    return ipv4(TCP, tcp(payload, sequence, flags, (port, 61999)))


def text(random, size):
    return bytes(random.choices(b"abc", k=size))


def slices(random, size):
    cuts = sorted({0, size, *random.choices(range(size), k=size // 9)})
    return list(pairwise(cuts))


def first_sequence(random):
    return random.choice([random.randrange(2**32), 2**32 - 99, 2**31 - 99])


def interleave(random, flows):
    turns = [iter(flow) for flow in flows]
    turns = [turn for turn, flow in zip(turns, flows, strict=True) for _ in flow]
    random.shuffle(turns)
    return [next(turn) for turn in turns]


def pcap(packets, link=RAW, order="<", magic=0xA1B2C3D4):
    extra = bytes(8 if magic == 0xA1B2CD34 else 0)
    entries = (struct.pack(order + "8xII", len(p), len(p)) + extra + p for p in packets)
    return struct.pack(order + "IHH8xII", magic, 2, 4, 65535, link) + b"".join(entries)


def block(order, block_type, body):
    body += bytes(-len(body) % 4)
    length = struct.pack(order + "I", 12 + len(body))
    return struct.pack(order + "I", block_type) + length + body + length


def section(order, *links, snap_length=0):
    header = block(order, 0x0A0D0D0A, struct.pack(order + "IHHq", 0x1A2B3C4D, 1, 0, -1))
    interfaces = (block(order, 1, struct.pack(order + "H2xI", link, snap_length)) for link in links)
    return header + b"".join(interfaces)


def enhanced_packet(order, interface, frame):
    return block(order, 6, struct.pack(order + "I8xII", interface, len(frame), len(frame)) + frame)


def tshark(name, *fields, options=()):
    """Each packet's number, and the last value of each field."""
    columns = [f"-e{field}" for field in ("frame.number", *fields)]
    result = run("-nr", name, "-Tfields", "-Eoccurrence=l", *columns, *options, program="tshark")
    return [line.split("\t") for line in result.stdout.decode().splitlines()]


def matches_in(number, payload, pattern="abca"):
    """The rows of --matches for one record."""
    return [
        [str(number), str(at), str(at + len(pattern)), "0", pattern]
        for at in range(len(payload))
        if payload.startswith(pattern.encode(), at)
    ]
