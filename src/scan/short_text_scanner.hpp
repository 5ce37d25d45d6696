// Scans a short text with a LiteralSet, which needs none of a block's setting up. An index that was
// built for short texts has one. For any other small set of plain keys, a thread plans one from its
// own texts, once it has scanned enough of them to repay that.
#pragma once

#include <optional>
#include <string>

#include "scan/scan_setup.hpp"

namespace manymatch {

class ShortTextScanner {
 public:
  static constexpr size_t most_bytes = 2048;

  explicit ShortTextScanner(const CompiledSet& set);

  // The text's matches in order, unless blocks would serve it better. They lie in `room`.
  [[gnu::always_inline]] std::optional<std::span<Match>> find(const ScanSetup& setup,
                                                              std::string_view text, Yield yield,
                                                              MatchBuffer& room) {
    if (literals_ == nullptr) {
      if (calls_before_planning_ > 0) learn_from(text, setup);
      return std::nullopt;
    }
    if (crowding_.expects_flood()) return std::nullopt;
    bool has_overflowed = false;
    const auto overflow = [&](std::span<const Match>) { has_overflowed = true; };
    const Findings::Sink sink(overflow);
    room.clear();
    Match* const matches = room.extend(matches_per_batch);
    Findings findings({matches, matches_per_batch}, sink, 0);
    literals_->search(text, 0, setup.target, findings);
    // Other searchers give many matches in order for less than it costs to sort them.
    crowding_.record(has_overflowed ||
                     findings.comparisons + findings.size() > 8 + text.size() / 64);
    if (has_overflowed) return std::nullopt;
    const std::span found(matches, findings.size());
    return found.empty() ? found : settle(found, text, setup.rule, yield);
  }

 private:
  void learn_from(std::string_view text, const ScanSetup& setup);
  static std::span<Match> settle(std::span<Match> matches, std::string_view text,
                                 const BoundaryRule& rule, Yield yield);

  const LiteralSet* literals_;
  FloodHistory crowding_;
  size_t calls_before_planning_ = 0;
  std::string sample_;
  std::optional<LiteralSet> planned_;
};

}  // namespace manymatch
