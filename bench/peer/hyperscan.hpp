// Hyperscan, or its fork Vectorscan, through the literal API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "peer/peer.hpp"

struct hs_database;
struct hs_scratch;

namespace manymatch::bench {

class Hyperscan final : public Peer {
 public:
  // --isa caps both what the database is compiled for and the code that scans with it.
  Hyperscan(const Workload& workload, const Settings& settings,
            const std::string& library = "libhs.so.5");

  Digest deliver(std::string_view text) override;
  // Hyperscan has no leftmost-longest mode; that result is worked out from all its matches.
  Digests reference(std::string_view text);

 private:
  struct Functions;

  template <typename OnMatch>
  void scan(std::string_view text, OnMatch on_match);

  std::shared_ptr<const Functions> hs_;
  std::vector<uint32_t> lengths_;
  std::shared_ptr<hs_database> database_;
  std::shared_ptr<hs_scratch> scratch_;
};

}  // namespace manymatch::bench
