// A condition's `where`, parsed into postfix order: "a and not 2 of b" is [a, 2 of b, not, and].
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace manymatch {

class Expression {
 public:
  // A blank text always holds. Throws Error.
  explicit Expression(std::string_view text);

  struct Name {
    std::string text;
    std::vector<uint64_t> thresholds{};  // The counts of entries at which its terms come to hold.
  };
  const std::vector<Name>& names() const { return names_; }

  struct Verdict {
    bool holds;
    bool is_decided;  // It stays so, however the counts grow.
  };
  // Takes the number of entries that have matched, for each name.
  Verdict evaluate(std::span<const uint64_t> counts) const;

 private:
  friend class ExpressionParser;

  enum class Operation : uint8_t { term, negation, conjunction, disjunction };
  struct Step {
    Operation operation;
    size_t name = 0;
    uint64_t threshold = 0;
  };

  std::vector<Name> names_;
  std::vector<Step> steps_;
};

}  // namespace manymatch
