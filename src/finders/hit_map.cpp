#include "finders/hit_map.hpp"

#include <bit>
#include <utility>

#include "support/bytes.hpp"

namespace manymatch {
namespace {

// One probe's hits are nearly in order, and an insertion sort of those costs less than the cache
// misses of marking them. So does one of two dozen in any order.
constexpr size_t most_listed_hits = 512;
constexpr size_t spare_moves = 24 * 24 / 2;

}  // namespace

// start() goes by the size of longest_, so that one grows last.
void HitMap::cover(uint32_t positions) {
  occupied_.resize(std::max(occupied_.size(), ceil_div(positions, 64)));
  word_flags_.resize(std::max(word_flags_.size(), 8 * ceil_div(positions, 8 * 64)));
  longest_.resize(positions);
}

void HitMap::add(std::span<const Hit> hits) {
  const size_t room = in_order_ ? positions_ : std::min<size_t>(positions_, most_listed_hits);
  if (!is_marked_ && listed_ + hits.size() <= room) {
    std::copy_n(hits.data(), hits.size(), ordered_.data() + listed_);
    listed_ += hits.size();
    return;
  }
  assert(!in_order_);
  is_marked_ = true;
  mark({ordered_.data(), std::exchange(listed_, 0)});
  mark(hits);
}

void HitMap::mark(std::span<const Hit> hits) {
  uint32_t* const longest = longest_.data();
  uint64_t* const occupied = occupied_.data();
  uint8_t* const word_flags = word_flags_.data();
  for (const Hit hit : hits) {
    assert(hit.start < positions_);
    longest[hit.start] = std::max(longest[hit.start], hit.key);
    occupied[hit.start / 64] |= uint64_t{1} << (hit.start % 64);
    word_flags[hit.start / 64] = 1;
  }
}

std::span<const Hit> HitMap::sort_listed() {
  Hit* const first = ordered_.data();
  Hit* last = first;
  const std::span<const Hit> listed(first, std::exchange(listed_, 0));
  size_t moves = 0;
  for (size_t done = 0; done < listed.size(); ++done) {
    if (moves > spare_moves + done) {
      mark({first, last});
      mark(listed.subspan(done));
      return list_marked();
    }
    const Hit hit = listed[done];
    Hit* place = last;
    while (place != first && place[-1].start > hit.start) --place;
    moves += last - place;
    if (place != first && place[-1].start == hit.start) {
      place[-1].key = std::max(place[-1].key, hit.key);
      continue;
    }
    for (Hit* moved = last++; moved != place; --moved) *moved = moved[-1];
    *place = hit;
  }
  return {first, last};
}

std::span<const Hit> HitMap::list_marked() {
  Hit* out = ordered_.data();
  uint32_t* const longest = longest_.data();
  for (size_t first_word = 0; 64 * first_word < positions_; first_word += 8) {
    for_each_bit(load<uint64_t>(&word_flags_[first_word]), [&](uint32_t flag_bit) {
      const uint32_t word = first_word + flag_bit / 8;
      word_flags_[word] = 0;
      for_each_bit(std::exchange(occupied_[word], 0), [&](uint32_t bit) {
        const uint32_t start = 64 * word + bit;
        *out++ = {start, std::exchange(longest[start], 0)};
      });
    });
  }
  return {ordered_.data(), out};
}

}  // namespace manymatch
