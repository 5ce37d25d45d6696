// Hyperscan, through its literal API, as the peer that manymatch is measured against.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "support/digest.hpp"
#include "support/program.hpp"
#include "support/workload.hpp"

struct hs_database;
struct hs_scratch;

namespace manymatch::bench {

// Large sets take minutes to compile.
inline constexpr Option cache_option{"cache", "the folder that keeps Hyperscan's databases",
                                     "build/hyperscan"};

class Hyperscan {
 public:
  // --isa caps both what the database is compiled for and the code that scans with it.
  Hyperscan(const Workload& workload, const Settings& settings);

  // Processor time, as measured when the database was compiled.
  double build_seconds() const { return build_seconds_; }
  size_t database_bytes() const;

  // Hyperscan has no threads of its own: each thread here gets an equal slice of the text.
  uint64_t count(std::string_view text, unsigned threads);
  Digest deliver(std::string_view text, unsigned threads);

  // Hyperscan has no leftmost-longest mode; that result is worked out from all its matches.
  Digests reference(std::string_view text, unsigned threads);

 private:
  // Sums the digests that `on_match(digest, end, pattern)` fills, one for each thread.
  template <typename OnMatch>
  Digest scan(std::string_view text, unsigned threads, OnMatch on_match);
  Match match_ending_at(uint64_t end, uint32_t pattern) const {
    return {end - lengths_[pattern], end, pattern};
  }

  Isa isa_;
  std::vector<uint32_t> lengths_;
  size_t longest_ = 0;
  double build_seconds_ = 0;
  std::shared_ptr<hs_database> database_;
  std::vector<std::shared_ptr<hs_scratch>> scratches_;
};

}  // namespace manymatch::bench
