#include "checks/signature_table.hpp"

#include <algorithm>

#include "rules/signature.hpp"
#include "searchers/cost_model.hpp"
#include "support/byte_set.hpp"
#include "support/bytes.hpp"
#include "transforms/utf16.hpp"

namespace manymatch {
namespace {

// Binary files abound in padding, and in runs of any one byte.
size_t rarity(std::string_view run) {
  ByteSet seen;
  for (const uint8_t padding : {0x00, 0x20, 0x90, 0xCC, 0xFF}) seen.add(padding);
  size_t score = 0;
  for (const uint8_t byte : run) {
    score += seen.contains(byte) ? 1 : 4;
    seen.add(byte);
  }
  return score;
}

}  // namespace

bool SignatureTable::matches(uint32_t signature, const uint8_t* text) const {
  const std::string_view wanted = bytes[signature];
  if (masks.size() == 0) return equals_folded_utf16(text, wanted, case_folding);
  const uint8_t* const mask = bytes_of(masks[signature]);
  const auto differs = [&](auto word, size_t at) {
    using Word = decltype(word);
    return ((load<Word>(text + at) ^ load<Word>(&wanted[at])) & load<Word>(mask + at)) != 0;
  };
  size_t at = 0;
  for (; at + 8 <= wanted.size(); at += 8) {
    if (differs(uint64_t{}, at)) return false;
  }
  for (; at < wanted.size(); ++at) {
    if (differs(uint8_t{}, at)) return false;
  }
  return true;
}

bool SignatureTable::verify(Match& match, const Vicinity& text) const {
  const uint32_t offset = anchor_offsets[match.pattern];
  if (text.view.at(match.start) - text.begin < offset) return false;
  match.start -= offset;
  const uint8_t* const start = text.view.at(match.start);
  const size_t size = bytes[match.pattern].size();
  match.end = match.start + size;
  text.work.spend(cost::compared_byte * static_cast<double>(size));
  return size <= static_cast<size_t>(text.end - start) && matches(match.pattern, start);
}

std::string_view choose_anchor(std::string_view bytes, std::string_view mask) {
  std::string_view best;
  size_t best_rarity = 0;
  for (size_t at = 0; (at = mask.find(Signature::whole_byte, at)) != std::string_view::npos;) {
    const std::string_view run =
        bytes.substr(at, mask.find_first_not_of(Signature::whole_byte, at) - at);
    if (const size_t its_rarity = rarity(run); its_rarity > best_rarity) {
      best = run;
      best_rarity = its_rarity;
    }
    at += run.size();
  }
  return best;
}

}  // namespace manymatch
