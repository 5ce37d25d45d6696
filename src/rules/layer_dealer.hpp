// Deals what is sought for each pattern into layers: those of one layer are compared in one way.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "checks/verifier.hpp"
#include "indicators/indicator.hpp"
#include "rules/signature.hpp"
#include "rules/spellings.hpp"
#include "rules/string_packer.hpp"

namespace manymatch {

// A layer before it is built. The members are Layer's.
struct LayerDraft {
  PackedStrings spellings;
  CaseFolding case_folding = CaseFolding::none;
  bool is_wide = false;
  Table<uint32_t> patterns{};
  Verifier verifier{};
  Normalization normalize{};  // The steps that the spellings have been through.
};

// Patterns must come in rising order. One may come several times, in different spellings; a place
// that several of them match is reported once.
class LayerDealer {
 public:
  explicit LayerDealer(bool adds_wide_forms) : adds_wide_forms_(adds_wide_forms) {}

  // The text has been through the steps already.
  void add_text(uint32_t pattern, std::string_view text, CaseFolding folding,
                Normalization steps = {});
  // The same for all of a pattern's spellings, which may repeat. It uses them up.
  void add_spellings(uint32_t pattern, Spellings& spellings, CaseFolding folding,
                     Normalization steps = {});
  void add_signature(uint32_t pattern, const Signature& signature, CaseFolding folding);
  void add_indicator(uint32_t pattern, const Indicator& indicator, CaseFolding folding);

  // A layer shares the memory of `shown` if that is what it seeks.
  std::vector<LayerDraft> finish(const PackedStrings& shown, size_t pattern_count) &&;

 private:
  // A set's texts go through all its steps, through all but typography, or through none.
  enum class Comparison { typographic, normalized, whole_key, masked, folded_utf16 };
  using Shape = std::tuple<bool /*is_wide*/, Comparison, CaseFolding>;

  struct Pile {
    StringPacker keys;
    std::vector<uint32_t> patterns;
    std::vector<KeyEdges> edges;
    bool has_ipv4 = false;
    StringPacker signatures;
    StringPacker masks;
    std::vector<uint32_t> anchor_offsets;
    Normalization steps;
  };

  Pile& add_key(Shape shape, uint32_t pattern, std::string_view key);
  void add_masked(bool is_wide, uint32_t pattern, const Signature& signature, CaseFolding folding);
  uint16_t number_of_scheme(std::string_view scheme);

  bool adds_wide_forms_;
  std::map<Shape, Pile> piles_;
  Spellings spellings_;
  StringPacker schemes_;
  std::map<std::string, uint16_t, std::less<>> scheme_numbers_;
};

}  // namespace manymatch
