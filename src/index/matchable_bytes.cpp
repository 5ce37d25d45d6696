#include "index/matchable_bytes.hpp"

#include <array>

#include "kmers/bases.hpp"

namespace manymatch {
namespace {

using ByteFlags = std::array<bool, 256>;

void flag_bytes(std::span<const char> bytes, bool ignores_ascii_case, ByteFlags& flags) {
  ByteFlags held{};
  for (const uint8_t byte : bytes) held[byte] = true;
  for (size_t byte = 0; byte < flags.size(); ++byte) {
    flags[byte] |=
        ignores_ascii_case ? held[ascii_lower(byte)] || held[ascii_upper(byte)] : held[byte];
  }
}

bool holds_space(const KeyTable& keys) {
  return std::ranges::find(keys.spellings.bytes, ' ') != keys.spellings.bytes.end();
}

void flag_matchable(const Layer& layer, ByteFlags& flags) {
  if (const auto* const indicators = std::get_if<IndicatorVerifier>(&layer.verifier)) {
    if (indicators->traits().moves_matches) flag_bytes(IndicatorVerifier::added_bytes, true, flags);
    flag_bytes(indicators->schemes.bytes, true, flags);
  } else if (traits_of(layer.verifier).moves_matches) {
    flags.fill(true);
  }
  if (layer.transform.changes_text()) std::fill(flags.begin() + 0x80, flags.end(), true);
  flag_bytes(layer.keys.spellings.bytes, layer.keys.ignores_ascii_case, flags);
  if (!layer.transform.normalizes()) return;
  if (layer.transform.normalizer.steps.spaces && holds_space(layer.keys)) {
    flag_bytes(std::string_view("\t\n\v\f\r"), false, flags);
  }
  // Any visible character may be dropped, or be composed with a mark.
  std::fill(flags.begin() + ' ', flags.end(), true);
}

void flag_matchable(const AddressRanges& /*ranges*/, ByteFlags& flags) {
  flag_bytes(std::string_view("0123456789abcdef.:"), true, flags);
}

void flag_matchable(const KmerFinder& kmers, ByteFlags& flags) {
  std::string letters = "tu";
  for (size_t byte = 0; byte < flags.size(); ++byte) {
    if (!kmers.list.letters.contains(byte)) continue;
    letters += static_cast<char>(byte);
    if (kmers.list.strands == 2) letters += complement(letters.back());
  }
  flag_bytes(letters, true, flags);
}

void flag_matchable(const LiteralSet& set, ByteFlags& flags) {
  for (const auto [value, mask] : set.words) {
    for (uint32_t shift = 0; shift < 64 && mask >> shift != 0; shift += 8) {
      flags[uint8_t(value >> shift)] = flags[uint8_t((value | ~mask) >> shift)] = true;
    }
  }
}

void flag_matchable(const SeedFinder& seeds, ByteFlags& flags) {
  seeds.mismatches > 0 ? flags.fill(true) : flag_bytes(std::string_view("acgtu"), true, flags);
}

}  // namespace

ByteSet find_matchable_bytes(const CompiledSet& set) {
  ByteFlags flags{};
  for (const Finder& finder : set.finders) {
    std::visit([&](const auto& each) { flag_matchable(each, flags); }, finder);
  }
  ByteSet matchable;
  for (size_t byte = 0; byte < flags.size(); ++byte) {
    if (flags[byte]) matchable.add(byte);
  }
  return matchable;
}

}  // namespace manymatch
