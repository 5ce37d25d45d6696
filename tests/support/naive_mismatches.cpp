#include "support/naive_mismatches.hpp"

namespace manymatch::test {
namespace {

// The codes that stand for a base, among others.
std::string_view codes_for_base(char base) {
  switch (base) {
    case 'A':
      return "ARWMDHVN";
    case 'C':
      return "CYSMBHVN";
    case 'G':
      return "GRSKBDVN";
    case 'T':
      return "TYWKBDHN";
    default:
      return "";
  }
}

}  // namespace

unsigned naive_distance(std::string_view pattern, std::string_view text, CaseFolding folding,
                        const Rules& rules) {
  const auto as_compared = [&](char letter) {
    if ((rules.iupac || rules.both_strands) && (letter == 'U' || letter == 'u')) --letter;
    const bool folds = rules.iupac || folding != CaseFolding::none;
    return folds && letter >= 'a' && letter <= 'z' ? char(letter - 'a' + 'A') : letter;
  };
  unsigned distance = 0;
  for (size_t at = 0; at < pattern.size(); ++at) {
    const char wanted = as_compared(pattern[at]);
    const char found = as_compared(text[at]);
    distance += rules.iupac ? codes_for_base(found).find(wanted) == std::string_view::npos
                            : wanted != found;
  }
  return distance;
}

}  // namespace manymatch::test
