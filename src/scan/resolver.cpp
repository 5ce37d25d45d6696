#include "scan/resolver.hpp"

#include <algorithm>

namespace manymatch {

Resolver::Resolver(const KeyTable& keys, Kind kind, const BoundaryRule& rule, const Source& source,
                   const View& view, const FoldedText& folded)
    : keys_(keys),
      kind_(kind),
      rule_(rule),
      view_(view),
      folded_(folded),
      records_(source),
      needs_checks_(!rule.allows_all() || source.has_records() || !folded.keeps_offsets()) {}

std::span<const Hit> Resolver::resolve(std::span<const Hit> hits, size_t limit, MatchBuffer& out) {
  if (needs_checks_) {
    return expand_each(hits, limit, out, [&](Hit hit) {
      const Place place = place_of(hit);
      const uint8_t* const text = view_.text;
      if (rule_.allows_start(text + place.record_begin, text + place.start,
                             text + place.record_end)) {
        expand_checking_ends(hit, place, out);
      }
    });
  }
  if (kind_ == Kind::all) {
    return expand_each(hits, limit, out, [&](Hit hit) { expand_chain(hit, out); });
  }
  return expand_each(hits, limit, out, [&](Hit hit) {
    const Key& key = keys_[kind_ == Kind::first ? keys_.earliest[hit.key] : hit.key];
    const uint64_t start = view_.origin + hit.start;
    *out.extend(1) = {start, start + key.length, key.pattern};
  });
}

template <class Expansion>
std::span<const Hit> Resolver::expand_each(std::span<const Hit> hits, size_t limit,
                                           MatchBuffer& out, const Expansion& expand) const {
  constexpr size_t look_ahead = 16;
  size_t done = 0;
  for (; done < hits.size() && out.size() < limit; ++done) {
    prefetch(&keys_[hits[std::min(done + look_ahead, hits.size() - 1)].key]);
    expand(hits[done]);
  }
  return hits.subspan(done);
}

// A chain runs from long to short and matches from short to long, so it fills from the back.
void Resolver::expand_chain(Hit hit, MatchBuffer& out) const {
  const uint64_t start = view_.origin + hit.start;
  Match* const first = out.extend(keys_[hit.key].chain_size);
  Match* filled = first + keys_[hit.key].chain_size;
  for (uint32_t number = hit.key; number != no_key; number = keys_[number].shorter) {
    const Key& key = keys_[number];
    if (!keys_.has_duplicates()) {
      *--filled = {start, start + key.length, key.pattern};
      continue;
    }
    Match* next = filled -= keys_.copies(number);
    keys_.for_each_pattern(key, [&](uint32_t pattern) {
      *next++ = {start, start + key.length, pattern};
    });
  }
}

inline Resolver::Place Resolver::place_of(Hit hit) {
  const uint64_t origin = view_.origin;
  const uint32_t start = folded_.original_offset(hit.start);
  const Range record = records_.seek(origin + start);
  return {start, static_cast<uint32_t>(std::max(record.begin, origin) - origin),
          static_cast<uint32_t>(std::min<uint64_t>(record.end - origin, view_.size))};
}

void Resolver::expand_checking_ends(Hit hit, Place place, MatchBuffer& out) const {
  const uint64_t origin = view_.origin;
  const uint8_t* const text = view_.text;
  const size_t first = out.size();
  Match best{0, 0, no_pattern};
  for (uint32_t number = hit.key; number != no_key; number = keys_[number].shorter) {
    const Key& key = keys_[number];
    if (kind_ == Kind::first && keys_[keys_.earliest[number]].pattern > best.pattern) break;
    const uint32_t end = folded_.original_offset(hit.start + key.length);
    if (end > place.record_end ||
        !rule_.allows_end(text + place.record_begin, text + end, text + place.record_end)) {
      continue;
    }
    if (kind_ == Kind::all) {
      const size_t first_copy = out.size();
      keys_.for_each_pattern(key, [&](uint32_t pattern) {
        *out.extend(1) = {origin + place.start, origin + end, pattern};
      });
      std::ranges::reverse(out.matches().subspan(first_copy));
    } else if (key.pattern < best.pattern) {
      best = {origin + place.start, origin + end, key.pattern};
      if (kind_ == Kind::longest) break;
    }
  }
  std::ranges::reverse(out.matches().subspan(first));
  if (best.pattern != no_pattern) *out.extend(1) = best;
}

}  // namespace manymatch
