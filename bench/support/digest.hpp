// A count and a checksum of matches that do not depend on their order.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>

#include "manymatch/index.hpp"
#include "support/timing.hpp"

namespace manymatch::bench {

struct Digest {
  uint64_t count = 0;
  uint64_t checksum = 0;

  // It runs inside timed scans, so it spends only two multiplications.
  void add(const Match& match) {
    constexpr uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    const uint64_t spread = (match.start ^ uint64_t{match.pattern} << 32) * golden_ratio;
    checksum += std::rotl(spread, 32) * (2 * match.end + 1);
    ++count;
  }

  void add(std::span<const Match> batch) {
    Digest part;
    for (const Match& match : batch) part.add(match);
    add(part);
  }

  void add(const Digest& other) {
    count += other.count;
    checksum += other.checksum;
  }

  void require(const Digest& expected, const std::string& where) const {
    require_same_count(count, expected.count, where);
    if (checksum != expected.checksum) throw std::runtime_error(where + ": the matches differ");
  }

  friend bool operator==(const Digest&, const Digest&) = default;
};

// Has every match delivered.
inline Digest digest_of(const Index& index, Text text, const ScanOptions& options) {
  Digest digest;
  const auto sink = [&](std::span<const Match> batch) {
    digest.add(batch);
    return true;
  };
  index.find(text, sink, options);
  return digest;
}

struct Digests {
  Digest all;
  Digest longest;

  void require(const Digests& expected, const std::string& where) const {
    all.require(expected.all, where);
    longest.require(expected.longest, where + ", kind longest");
  }
};

inline Digests digests_of(const Index& index, Text text, ScanOptions options) {
  options.kind = Kind::all;
  const Digest all = digest_of(index, text, options);
  options.kind = Kind::longest;
  return {all, digest_of(index, text, options)};
}

}  // namespace manymatch::bench
