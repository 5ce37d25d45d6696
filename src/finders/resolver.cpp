#include "finders/resolver.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace manymatch {
namespace {

// Far enough for a key to arrive from memory, at the pace of the cheapest expansion.
constexpr size_t look_ahead = 16;
// Fewer keys than this stay in the first two caches.
constexpr size_t least_prefetched_keys = 4096;

template <class Expansion>
std::span<const Hit> expand_each(std::span<const Hit> hits, const KeyTable& keys, size_t limit,
                                 const MatchBuffer& out, const Expansion& expand) {
  size_t done = 0;
  for (; done < hits.size() && out.size() < limit; ++done) {
    prefetch(&keys[hits[std::min(done + look_ahead, hits.size() - 1)].key]);
    expand(hits[done]);
  }
  return hits.subspan(done);
}

// Gives each hit one match: that of the key which choose() picks from its chain.
template <class Choice>
std::span<const Hit> expand_to_one(std::span<const Hit> hits, const KeyTable& table,
                                   uint64_t origin, size_t limit, MatchBuffer& out,
                                   const Choice& choose) {
  const size_t count = std::min(hits.size(), limit - std::min(limit, out.size()));
  const Key* const keys = table.keys.data();
  if (table.size() >= least_prefetched_keys) {
    for (const Hit hit : hits.first(count)) prefetch(keys + choose(hit.key));
  }
  Match* match = out.extend(count);
  for (const Hit hit : hits.first(count)) {
    const Key& key = keys[choose(hit.key)];
    *match++ = {origin + hit.start, origin + hit.start + key.length, key.pattern};
  }
  return hits.subspan(count);
}

// A chain runs from long to short and matches from short to long, so it fills from the back.
void expand_chain(const KeyTable& keys, uint32_t head, uint64_t start, MatchBuffer& out) {
  Match* const first = out.extend(keys[head].chain_size);
  Match* filled = first + keys[head].chain_size;
  for (uint32_t number = head; number != no_key; number = keys[number].shorter) {
    const Key& key = keys[number];
    Match* next = filled -= keys.copies(number);
    keys.for_each_pattern(key, [&](uint32_t pattern) {
      *next++ = {start, start + key.length, pattern};
    });
  }
  assert(filled == first);
}

// Chains are of unpredictable length, so all of a batch advance a key a round. Their cache misses
// then overlap, and nothing branches on where a chain ends. No key may have a duplicate.
std::span<const Hit> expand_chains_together(std::span<const Hit> hits, const KeyTable& table,
                                            uint64_t origin, size_t limit, MatchBuffer& out) {
  struct Link {
    uint32_t key;
    uint32_t place;  // Of the match after this key's, which has the same start.
  };
  const Key* const keys = table.keys.data();
  std::array<Link, matches_per_batch> links;
  const size_t most_hits = std::min(hits.size(), links.size());
  const size_t room = limit - std::min(limit, out.size());
  size_t taken = 0;
  size_t count = 0;
  for (; taken < most_hits && count < room; ++taken) {
    prefetch(keys + hits[std::min(taken + look_ahead, hits.size() - 1)].key);
    count += keys[hits[taken].key].chain_size;
  }

  Match* const matches = out.extend(count);
  size_t size = 0;
  const auto add = [&](const Key& key, uint32_t place, uint64_t start) {
    matches[place] = {start, start + key.length, key.pattern};
    prefetch(keys + key.shorter * uint64_t{key.shorter != no_key});
    links[size] = {key.shorter, place};
    size += key.shorter != no_key;
  };
  uint32_t filled = 0;
  for (const Hit hit : hits.first(taken)) {
    filled += keys[hit.key].chain_size;
    add(keys[hit.key], filled - 1, origin + hit.start);
  }
  while (size > 0) {
    for (const Link link : std::span(links.data(), std::exchange(size, 0))) {
      add(keys[link.key], link.place - 1, matches[link.place].start);
    }
  }
  return hits.subspan(taken);
}

void expand_passing(Hit hit, const KeyTable& keys, HitChecker& checker, bool with_duplicates,
                    MatchBuffer& out) {
  const size_t first = out.size();
  checker.for_each_passing(hit, false, [&](uint32_t number, Range place) {
    const size_t first_copy = out.size();
    const auto add = [&](uint32_t pattern) { *out.extend(1) = {place.begin, place.end, pattern}; };
    with_duplicates ? keys.for_each_pattern(keys[number], add) : add(keys[number].pattern);
    std::ranges::reverse(out.matches().subspan(first_copy));
    return true;
  });
  std::ranges::reverse(out.matches().subspan(first));
}

void expand_best_passing(Hit hit, const KeyTable& keys, HitChecker& checker, bool wants_earliest,
                         MatchBuffer& out) {
  Match best{0, 0, no_pattern};
  checker.for_each_passing(hit, wants_earliest, [&](uint32_t number, Range place) {
    if (keys[number].pattern < best.pattern) best = {place.begin, place.end, keys[number].pattern};
    return wants_earliest && keys[keys.earliest[number]].pattern < best.pattern;
  });
  if (best.pattern != no_pattern) *out.extend(1) = best;
}

// Calls expand_slowly() on the hits that are not plain words.
template <class Expansion>
std::span<const Hit> expand_words(std::span<const Hit> hits, const KeyTable& keys,
                                  const PlainWords words, size_t limit, MatchBuffer& out,
                                  const Expansion& expand_slowly) {
  // Two such hits in a row suggest another script, where trying each would add a quarter to its
  // cost.
  constexpr size_t untried_hits = 32;
  const Key* const table = keys.keys.data();
  size_t done = 0;
  while (done < hits.size() && out.size() < limit) {
    const size_t begin = done;
    const size_t first = out.size();
    const size_t end = done + std::min({hits.size() - done, limit - first, matches_per_batch});
    Match* const matches = out.extend(end - done);
    size_t count = 0;
    for (; done < end; ++done) {
      prefetch(table + hits[std::min(done + look_ahead, hits.size() - 1)].key);
      const Key& key = table[hits[done].key];
      const PlainWords::Verdict verdict = words.judge(hits[done].start, key);
      if (!verdict.is_sure) break;
      const uint64_t start = words.origin() + hits[done].start;
      matches[count] = {start, start + key.length, key.pattern};
      count += verdict.matches;
    }
    out.truncate(first + count);
    if (done == end) continue;
    const size_t slow = done > begin ? 1 : std::min(untried_hits, hits.size() - done);
    done += slow - expand_each(hits.subspan(done, slow), keys, limit, out, expand_slowly).size();
  }
  return hits.subspan(done);
}

}  // namespace

std::span<const Hit> resolve_unchecked(std::span<const Hit> hits, const KeyTable& keys,
                                       uint64_t origin, Yield yield, size_t limit,
                                       MatchBuffer& out) {
  assert(yield != Yield::each_key);
  if (keys.is_flat || yield == Yield::longest || yield == Yield::chain_heads) {
    return expand_to_one(hits, keys, origin, limit, out, [](uint32_t key) { return key; });
  }
  if (yield == Yield::first) {
    const uint32_t* const earliest = keys.earliest.data();
    return expand_to_one(hits, keys, origin, limit, out,
                         [earliest](uint32_t key) { return earliest[key]; });
  }
  if (!keys.has_duplicates()) {
    while (!hits.empty() && out.size() < limit)
      hits = expand_chains_together(hits, keys, origin, limit, out);
    return hits;
  }
  return expand_each(hits, keys, limit, out,
                     [&](Hit hit) { expand_chain(keys, hit.key, origin + hit.start, out); });
}

std::span<const Hit> resolve_checked(std::span<const Hit> hits, const KeyTable& keys,
                                     HitChecker& checker, Yield yield, size_t limit,
                                     MatchBuffer& out) {
  const bool wants_one = is_one_to_a_position(yield) || keys.is_flat;
  const bool wants_earliest = yield == Yield::first && !keys.is_flat;
  const bool with_duplicates = yield == Yield::all && keys.has_duplicates();
  const auto expand = [&](Hit hit) {
    wants_one ? expand_best_passing(hit, keys, checker, wants_earliest, out)
              : expand_passing(hit, keys, checker, with_duplicates, out);
  };
  const std::optional<PlainWords> words = checker.plain_words();
  if (words && !with_duplicates) return expand_words(hits, keys, *words, limit, out, expand);
  return expand_each(hits, keys, limit, out, expand);
}

}  // namespace manymatch
