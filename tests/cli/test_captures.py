"""Packet captures, against tshark."""

import struct
from random import Random

import pytest
from command import error, output, rows, run, save

ETHERNET, RAW, COOKED, COOKED_2 = 1, 101, 113, 276
TCP, UDP, ICMP = 6, 17, 1


def segment(random, protocol, payload):
    ports = struct.pack("!HH", random.randrange(61000, 62000), 61999)
    if protocol == UDP:
        return ports + struct.pack("!HH", 8 + len(payload), 0) + payload
    options = b"\1" * 4 * random.randrange(3)
    header = struct.pack("!IIBBHI", 1, 0, (20 + len(options)) << 2, 0x18, 999, 0)
    return ports + header + options + payload


def ip_packet(random):
    """The addresses spell the pattern, so a search of headers would show."""
    protocol = random.choice([TCP, TCP, UDP, ICMP])
    body = segment(random, protocol, bytes(random.choices(b"abc", k=random.randrange(60))))
    if random.random() < 0.5:
        header = struct.pack("!BBHIBBH", 0x45, 0, 20 + len(body), 0, 64, protocol, 0)
        return 0x0800, header + b"abcaabca" + body
    if random.random() < 0.3:
        body, protocol = bytes([protocol, 0, 1, 4, 0, 0, 0, 0]) + body, 60
    return 0x86DD, struct.pack("!IHBB", 6 << 28, len(body), protocol, 64) + b"abca" * 8 + body


def frame(random, link):
    ether_type, packet = ip_packet(random)
    if link == RAW:
        return packet
    if link == COOKED_2:
        return struct.pack("!HHIHBB8x", ether_type, 0, 1, 1, 0, 6) + packet
    tags = b"\x81\0\0\7" * random.randrange(3)
    head = bytes(12) if link == ETHERNET else struct.pack("!HHH8x", 0, 1, 6)
    return head + tags + struct.pack("!H", ether_type) + packet + b"abca" * random.randrange(2)


def capture(link, frames):
    records = (struct.pack("<IIII", 0, 0, len(each), len(each)) + each for each in frames)
    return struct.pack("<IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, 65535, link) + b"".join(records)


@pytest.mark.parametrize("link", [ETHERNET, RAW, COOKED, COOKED_2])
def test_agrees_with_tshark(link):
    random = Random(link)
    save("pcap", capture(link, [frame(random, link) for _ in range(300)]))
    fields = ["-Tfields", "-eframe.number", "-etcp.payload", "-eudp.payload"]
    dissected = run("-nr", "pcap", "-Y", "!icmp", *fields, program="tshark").stdout.decode()
    expected = [
        [number, str(at), str(at + 4), "0", "abca"]
        for number, tcp, udp in (line.split("\t") for line in dissected.splitlines())
        for payload in [bytes.fromhex(tcp + udp)]
        for at in range(len(payload))
        if payload.startswith(b"abca", at)
    ]
    assert len(expected) > 30
    output("-F", "pcapng", "pcap", "pcapng", program="editcap")
    for name in ("pcap", "pcapng"):
        assert rows("--format=pcap", "--matches", "--chunk-size=999", "abca", name) == expected
    numbers = list(dict.fromkeys(row[0] for row in expected))
    assert output("--format=pcap", "abca", "pcap").decode().split() == numbers


def test_faults_are_named():
    whole = capture(ETHERNET, [frame(Random(1), ETHERNET)])
    assert "truncated" in error("--format=pcap", "a", stdin=whole[:-3])
    assert "cannot read the capture" in error("--format=pcap", "a", stdin=b"plain text, no capture")
    assert "unsupported link type" in error("--format=pcap", "a", stdin=capture(105, []))
