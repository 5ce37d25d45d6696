// Reverses and partitions the keys, and lays each part's trie out as an automaton.
#include <algorithm>
#include <numeric>

#include "keys/partition.hpp"
#include "keys/sort.hpp"
#include "searchers/cost_model.hpp"
#include "searchers/dfa/dfa.hpp"
#include "searchers/dfa/trie.hpp"
#include "searchers/searcher_of.hpp"
#include "support/stop.hpp"
#include "support/threads.hpp"

namespace manymatch {
namespace {

using State = Automaton::State;

// A state takes at most 7 cells beside a full row, so these keep cell indices within 32 bits.
constexpr size_t most_key_bytes_per_part = size_t{384} << 20;
constexpr size_t most_full_row_bytes_per_part = size_t{2} << 30;

PackedStrings reversed_keys(const KeyTable& keys) {
  const Buffer<char> bytes(keys.total_bytes);
  const Buffer<uint64_t> ends(keys.size());
  auto out = bytes.begin();
  for (uint32_t key = 0; key < keys.size(); ++key) {
    throw_if_stopped(key);
    out = std::ranges::reverse_copy(keys.spelling(key), out).out;
    ends[key] = out - bytes.begin();
  }
  return {bytes, ends};
}

// Each byte that the keys use has its own class, and the rest share the last. The commonest come
// first, so that most steps from a state read the same cache line of its row.
void assign_byte_classes(Automaton& automaton, const Trie& trie, bool ignores_ascii_case) {
  std::array<uint32_t, 256> uses{};
  for (const uint8_t label : trie.labels.subspan(1)) ++uses[label];
  std::array<uint8_t, 256> commonest_first{};
  std::iota(commonest_first.begin(), commonest_first.end(), 0);
  std::ranges::stable_sort(commonest_first, std::greater{},
                           [&](uint8_t byte) { return uses[byte]; });
  const auto used_count = static_cast<uint32_t>(256 - std::ranges::count(uses, 0));
  automaton.class_count = std::min(used_count + 1, 256U);
  for (uint32_t rank = 0; rank < 256; ++rank) {
    automaton.byte_class[commonest_first[rank]] = std::min(rank, used_count);
  }
  if (!ignores_ascii_case) return;
  for (uint8_t byte = 'A'; byte <= 'Z'; ++byte) {
    automaton.byte_class[byte] = automaton.byte_class[ascii_lower(byte)];
  }
}

class Layout {
 public:
  Layout(const Trie& trie, Automaton& automaton, size_t full_row_bytes)
      : trie_(trie), automaton_(automaton), states_(trie.size()) {
    full_rows_ = std::clamp<size_t>(full_row_bytes / (4 * automaton.class_count), 1, trie.size());
    size_t used = 0;
    for (uint32_t node = 0; node < trie.size(); ++node) {
      throw_if_stopped(node);
      used = trie.nodes[node].key == no_key ? used + used % 2 : (used + 2) | 1;
      states_[node] = static_cast<State>(used);
      const uint32_t edges = trie.children_end(node) - trie.nodes[node].first_child;
      used += node < full_rows_ ? automaton.class_count
                                : Automaton::compact_header_cells(edges) + edges;
    }
    cells_ = Buffer<uint32_t>(used);
    automaton.first_compact = full_rows_ < trie.size() ? states_[full_rows_] : used;
  }

  Buffer<uint32_t> fill_cells() {
    for (uint32_t node = 0; node < trie_.size(); ++node) {
      throw_if_stopped(node);
      uint32_t* const cells = &cells_[states_[node]];
      if (Automaton::matches(states_[node])) {
        cells[-1] = trie_.nodes[node].key;
        cells[-2] = trie_.nodes[node].count;
      }
      node < full_rows_ ? fill_full_row(node, cells) : fill_compact(node, cells);
    }
    return cells_;
  }

 private:
  uint8_t class_of(uint32_t child) const { return automaton_.byte_class[trie_.labels[child]]; }

  // The failure is shallower, so its row is full and already filled.
  void fill_full_row(uint32_t node, uint32_t* row) const {
    const Trie::Node& from = trie_.nodes[node];
    if (node != 0) std::copy_n(&cells_[states_[from.failure]], automaton_.class_count, row);
    for (uint32_t child = from.first_child; child < trie_.children_end(node); ++child) {
      row[class_of(child)] = states_[child];
    }
  }

  void fill_compact(uint32_t node, uint32_t* cells) const {
    const Trie::Node& from = trie_.nodes[node];
    const uint32_t edges = trie_.children_end(node) - from.first_child;
    cells[0] = states_[from.failure];
    cells[1] = edges;
    uint8_t* const classes = reinterpret_cast<uint8_t*>(cells + 1) + sizeof(uint16_t);
    for (uint32_t edge = 0; edge < edges; ++edge) {
      classes[edge] = class_of(from.first_child + edge);
      cells[Automaton::compact_header_cells(edges) + edge] = states_[from.first_child + edge];
    }
  }

  const Trie& trie_;
  const Automaton& automaton_;
  size_t full_rows_ = 0;
  Buffer<State> states_;  // By node.
  Buffer<uint32_t> cells_;
};

Automaton build_automaton(const KeyTable& keys, const PackedStrings& reversed,
                          std::span<const uint32_t> members, size_t full_row_bytes) {
  const Trie trie = build_trie(keys, reversed, members);
  Automaton automaton;
  automaton.key_count = static_cast<uint32_t>(members.size());
  automaton.state_count = trie.size();
  for (const uint32_t key : members) {
    automaton.longest_key = std::max(automaton.longest_key, keys[key].length);
    automaton.key_bytes += keys[key].length;
  }
  assign_byte_classes(automaton, trie, keys.ignores_ascii_case);
  automaton.cells = Layout(trie, automaton, full_row_bytes).fill_cells();
  return automaton;
}

double estimate_dfa_bytes(const KeyTable& keys, size_t memory_budget) {
  std::array<bool, 256> used{};
  for (size_t key = 0; key < keys.size(); key += keys.size() / 1024 + 1) {
    for (const uint8_t byte : keys.spelling(key).substr(0, 64)) used[byte] = true;
  }
  // Keys share about a third of their bytes, and most states have one edge.
  constexpr double states_per_key_byte = 0.7;
  constexpr double compact_state_bytes = 16;
  const double states = states_per_key_byte * static_cast<double>(keys.total_bytes);
  const double all_full = states * 4 * static_cast<double>(std::ranges::count(used, true) + 1);
  return std::min(all_full, static_cast<double>(memory_budget) + states * compact_state_bytes);
}

}  // namespace

Dfa build_dfa(const KeyTable& keys, unsigned partitions, size_t memory_budget, unsigned threads) {
  partitions = std::max<size_t>(partitions, ceil_div(keys.total_bytes, most_key_bytes_per_part));
  const PackedStrings reversed = reversed_keys(keys);
  const auto members =
      partition_by_first_byte(reversed, sorted_order(reversed, threads), partitions);
  const size_t full_row_bytes = std::min(memory_budget / partitions, most_full_row_bytes_per_part);
  Dfa dfa{std::vector<Automaton>(partitions)};
  parallel_for(partitions, 1, threads, [&](size_t part, size_t) {
    dfa.parts[part] = build_automaton(keys, reversed, members[part], full_row_bytes);
  });
  return dfa;
}

std::optional<Offer> Dfa::offer(BuildContext& context) {
  const KeyTable& keys = context.keys;
  const CompileOptions& options = context.options;
  return Offer{.fixed_cost = cost::dfa_byte(estimate_dfa_bytes(keys, options.dfa_memory_budget)),
               .build = [&] {
                 return make_searcher(build_dfa(keys, options.partitions, options.dfa_memory_budget,
                                                options.threads));
               }};
}

template SearcherKind kind_of<Dfa>();

}  // namespace manymatch
