#include "kmers/bases.hpp"
#include "kmers/kmer_hash.hpp"
#include "kmers/kmer_table.hpp"

namespace manymatch {
namespace {

using KmerStarts = std::array<uint32_t, KmerTable::stretch>;

// Lists the starts of the windows whose sampled gram may be the list's, and returns their number.
size_t sample_grams(const KmerTable& table, std::string_view text, KmerStarts& starts) {
  const uint32_t windows = text.size() - table.length + 1;
  const uint32_t stride = table.length - table.gram_length + 1;
  size_t count = 0;
  kmers::for_each_hashed(
      ceil_div(windows, stride), std::span(table.grams),
      [&](size_t sample) {
        return std::string_view(&text[(sample + 1) * stride - 1], table.gram_length);
      },
      [&](uint32_t sample, uint64_t hash, size_t word) {
        if ((kmers::gram_bits(hash) & ~table.grams[word]) != 0) return;
        const uint32_t end = std::min((sample + 1) * stride, windows);
        for (uint32_t start = sample * stride; start < end; ++start) starts[count++] = start;
      });
  return count;
}

void look_up_windows(const KmerTable& table, const KmerList& list, std::string_view text,
                     std::vector<KmerHit>& hits) {
  KmerStarts starts;
  const auto window = [&](size_t item) {
    return std::string_view(&text[starts[item]], table.length);
  };
  const std::span slots(table.slots);
  kmers::for_each_hashed(
      sample_grams(table, text, starts), slots, window,
      [&](size_t item, uint64_t hash, size_t slot) {
        for (; slots[slot].place.code != 0; slot = slot + 1 == slots.size() ? 0 : slot + 1) {
          const auto [fingerprint, place] = slots[slot];
          if (fingerprint == kmers::fingerprint_of(hash) &&
              kmers::are_equal(window(item),
                               list.window(place.start(), table.length, place.is_reverse()))) {
            hits.push_back({starts[item], place});
          }
        }
      });
}

}  // namespace

void KmerTable::find(const KmerList& list, std::string_view text,
                     std::vector<KmerHit>& hits) const {
  if (text.size() < length) return;
  const size_t earlier = hits.size();
  look_up_windows(*this, list, text, hits);
  if (hits.size() == earlier || !mixes_t_and_u(text)) return;
  const auto is_mixed = [&](KmerHit hit) { return mixes_t_and_u(text.substr(hit.start, length)); };
  hits.erase(std::remove_if(hits.begin() + earlier, hits.end(), is_mixed), hits.end());
}

}  // namespace manymatch
