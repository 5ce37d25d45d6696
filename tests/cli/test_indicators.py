"""--indicators: feeds as they are published, and ranges against ipaddress and grepcidr."""

from ipaddress import IPv4Address, IPv6Address, ip_network
from random import Random

import pytest
from command import error, noticed, output, rows, save

CLEAN = ["10.0.0.1", "10.8.0.0/20", "bad.example", "http://bad.example/a", "2001:db8::/32"]


def entries_of(feed, *options):
    return (
        output("--indicators", "--unmatched", *options, "-f", save("feed", feed)).decode().split()
    )


@pytest.mark.parametrize(
    "feed",
    [
        "\ufeff# A feed\r\n#\r\n\r\n" + "".join(f" {entry}\t# seen\r\n" for entry in CLEAN),
        "\n".join(CLEAN).replace(".", "[.]").replace("http:", "hxxp[:]"),
        "\n".join(CLEAN).replace(".", "(.)").replace("://", "[://]"),
        "\n".join(CLEAN).replace("/20", "/20 ; SBL1"),
        "\r".join(CLEAN).replace("\rbad", "\r0.0.0.0\tbad"),
    ],
)
def test_feeds_as_they_are_published(feed):
    assert entries_of(feed) == CLEAN


def test_a_bad_entry_is_named_among_several_lists():
    lists = ["-f", save("one", "a.example\n" * 3), "-f", save("two", "#\n::1\n\n::1/129\n")]
    assert "two:4: the entry is a malformed range" in error("--indicators", *lists)
    assert "pattern argument:2:" in error("--indicators", "-e", "a.example\n10.0.0.9-10.0.0.1")
    for comment in ("# bad.example", "; bad.example", "!bad.example"):
        assert "empty once it is cleaned" in error("--indicators", "-e", comment)


def test_each_notice_counts_its_entries_and_names_the_first():
    one = save("one", "# A feed\n\na.example\n@@||b.example^\n")
    two = save(
        "two", "; A table\n10.0.0.1,b.example\n\n2030-01-01,10.0.0.2\nwhat?\nc.example##.ad\n"
    )
    found, notices = noticed("--indicators", "-f", one, "-f", two, stdin=b"10.0.0.1\n10.0.0.2\n")
    assert found == b"10.0.0.1\n"
    assert sorted((notice[:21], notice.split()[-1]) for notice in notices) == [
        ("1 entry has a second ", "two:2"),
        ("2 ad-block rules were", "one:4"),
        ("2 entries are no know", "two:4"),
    ]
    _, notices = noticed("--indicators", "-f", save("head", "! None\n127.0.0.1 localhost\n"))
    assert notices == ["1 feed has no indicators; check -f"]


def networks_and_addresses(kind, random):
    """Ranges that nest, and the addresses on both sides of their edges."""
    bits = kind(0).max_prefixlen
    # Most groups are zero, so that "::" comes at every place.
    seeds = [
        sum(random.choice([0, 0, 1, random.getrandbits(16)]) << at for at in range(0, bits, 16))
        for _ in range(20)
    ]
    networks = [
        ip_network((kind(random.choice(seeds)), random.randint(bits // 4, bits)), strict=False)
        for _ in range(60)
    ]
    edges = [int(network[side]) for network in networks for side in (0, -1)]
    return networks, [kind((edge + step) % 2**bits) for edge in edges for step in (-1, 0, 1)]


def spellings(address):
    yield address.compressed
    if address.version == 4:
        yield ".".join(f"{octet:03}" for octet in address.packed)
    if address.version == 6:
        yield address.exploded.upper()
        yield f"{address.exploded[:30]}{IPv4Address(int(address) % 2**32)}"


@pytest.mark.parametrize("kind", [IPv4Address, IPv6Address])
def test_ranges_agree_with_ipaddress(kind):
    random = Random(kind.__name__)
    networks, addresses = networks_and_addresses(kind, random)
    text, expected = "", []
    for address in addresses:
        holding = [number for number, network in enumerate(networks) if address in network]
        for spelling in spellings(address):
            before, after = random.choice([" .", "[]", "=,", '""', "\n\n", "(/"])
            start = len(text) + 2
            text += f" {before}{spelling}{after}"
            expected += [[start, start + len(spelling), number] for number in holding]
    feed = save("feed", "\n".join(map(str, networks)))
    found = rows("--indicators", "--matches", "--chunk-size=999", "-f", feed, save("log", text))
    assert [list(map(int, row[:3])) for row in found] == expected != []


@pytest.mark.parametrize("kind", [IPv4Address, IPv6Address])
def test_ranges_agree_with_grepcidr(kind):
    networks, addresses = networks_and_addresses(kind, Random(2))
    # grepcidr does not take a bare "::" for an address.
    lines = [f"12:30:01 v1.2 from {address} port 22\n" for address in addresses if int(address)]
    feed, log = save("feed", "".join(f"{a}\n" for a in networks)), save("log", "".join(lines))
    selected = output("--indicators", "-f", feed, log)
    assert selected == output("-f", feed, log, program="grepcidr")
    assert 0 < selected.count(b"\n") < len(lines)


def test_a_line_in_many_ranges_is_counted_without_listing_them():
    ranges = "".join(f"10.0.0.0-10.{1 + last // 256}.{last % 256}.255\n" for last in range(50_000))
    log = b"from 10.0.0.1\nfrom 11.0.0.1\n" * 200_000
    assert output("--indicators", "-c", "-f", save("feed", ranges), stdin=log) == b"200000\n"
