// Puts a list's entries through the normalising steps, as a scan does with the text.
#pragma once

#include <deque>
#include <string>

#include "transforms/normalized_text.hpp"

namespace manymatch {

struct NormalEntry {
  std::string_view text;
  Normalization steps;  // That it has been through, and that the searched text must go through.
};

class EntryNormalizer {
 public:
  // White space at an entry's ends is in none of its n-grams, so there it does not matter.
  explicit EntryNormalizer(bool ends_matter) : ends_matter_(ends_matter) {}

  // Leaves out a step that would take away what the entry is there for: typography if the entry has
  // white space at an end, and all steps if it is invisible. The result is valid until the next
  // call. Throws EntryError.
  NormalEntry normalize(std::string_view text, Normalization steps, CaseFolding folding,
                        size_t entry);

 private:
  // Each text remembers what its own normalizer has done.
  struct Way {
    Normalization steps;
    CaseFolding folding;
    Normalizer normalizer = make_normalizer(steps, folding);
    NormalizedText text{};
  };

  Way& way_for(Normalization steps, CaseFolding folding);

  bool ends_matter_;
  std::deque<Way> ways_;
  Target target_ = best_target();
  std::string form_;
};

}  // namespace manymatch
