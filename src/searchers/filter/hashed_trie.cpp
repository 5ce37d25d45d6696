// Keys are numbered in byte order, so those below a node are consecutive.
#include "searchers/filter/hashed_trie.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "support/stop.hpp"

namespace manymatch {
namespace {

class TrieBuilder {
 public:
  explicit TrieBuilder(const KeyTable& keys) : keys_(keys) {}

  HashedTrie build(std::span<const uint32_t> members) {
    // A dictionary takes about three edges for each word. Pages that stay untouched cost nothing.
    edges_ = Buffer<TrieEdge>(4 * members.size());
    extend_to(1);
    add_node(0, members, 0);
    return {edges_.first(size_), edges_.owner()};
  }

 private:
  struct Child {
    uint64_t label;
    std::span<const uint32_t> members;
    uint32_t edge;
  };

  void extend_to(size_t size) {
    if (size > edges_.size()) {
      const Buffer<TrieEdge> larger(2 * size);
      std::ranges::copy(edges_.first(size_), larger.begin());
      edges_ = larger;
    }
    for (; size_ < size; ++size_) edges_[size_] = {};
  }

  // Fills in the node that `edge` leads to. The members share their first `depth` bytes.
  void add_node(uint32_t edge, std::span<const uint32_t> members, uint32_t depth) {
    if (keys_[members.front()].length == depth) {
      throw_if_stopped(members.front());
      edges_[edge].key = members.front();
      members = members.subspan(1);
    }
    if (members.empty()) return;

    uint32_t width = TrieEdge::max_width;
    for (const uint32_t key : members) width = std::min(width, keys_[key].length - depth);
    const size_t first_child = children_.size();
    list_children(members, depth, width);
    edges_[edge].next_width = width;
    add_table(edge, std::span(children_).subspan(first_child));
    while (children_.size() > first_child) {
      const Child child = children_.back();
      children_.pop_back();
      add_node(child.edge, child.members, depth + width);
    }
  }

  void list_children(std::span<const uint32_t> members, uint32_t depth, uint32_t width) {
    const auto label_of = [&](uint32_t key) {
      const Key& its = keys_[key];
      if (its.length <= Key::head_bytes) {
        return load<uint64_t>(reinterpret_cast<const char*>(&its) + depth) &
               first_bytes_mask(width);
      }
      uint64_t label = 0;
      std::memcpy(&label, keys_.spelling(key).data() + depth, width);
      return label;
    };
    while (!members.empty()) {
      const uint64_t label = label_of(members.front());
      size_t count = 1;
      while (count < members.size() && label_of(members[count]) == label) ++count;
      children_.push_back({label, members.first(count), 0});
      members = members.subspan(count);
    }
  }

  // A table does not wrap around: it grows at its end instead.
  void add_table(uint32_t parent_edge, std::span<Child> children) {
    TrieEdge& parent = edges_[parent_edge];
    parent.table = size_;
    const uint32_t table_bits = std::bit_width(2 * (children.size() - 1));
    parent.shift -= table_bits;
    uint32_t unused = parent.table;
    const uint32_t end = parent.table + (1U << table_bits);
    for (Child& child : children) child.edge = parent.home_of(child.label);
    // Text visits the child with more keys more often, so that one gets the home.
    std::ranges::sort(children, {}, [](const Child& child) {
      return std::tuple(child.edge, ~child.members.size(), child.label);
    });
    extend_to(end);
    for (Child& child : children) {
      if (child.edge < unused) edges_[unused - 1].shift |= TrieEdge::passed_over;
      child.edge = std::max(child.edge, unused);
      extend_to(child.edge + 1);
      edges_[child.edge].label_low = static_cast<uint32_t>(child.label);
      edges_[child.edge].label_high = static_cast<uint16_t>(child.label >> 32);
      unused = child.edge + 1;
    }
  }

  const KeyTable& keys_;
  Buffer<TrieEdge> edges_;
  size_t size_ = 0;
  std::vector<Child> children_;  // Those still to be filled in, of every node on the path.
};

// Visits every edge that a walk could read, and keeps the labels that lead to it.
class TrieChecker {
 public:
  TrieChecker(const HashedTrie& trie, const KeyTable& keys) : trie_(trie), keys_(keys) {}

  void check_below(const TrieEdge& node, uint32_t depth) {
    const uint32_t next_depth = depth + node.next_width;
    require_of_index(node.next_width <= TrieEdge::max_width && next_depth <= deepest);
    const size_t last_home = size_t{node.table} + (INT32_MAX >> (node.shift & TrieEdge::hash_bits));
    for (size_t index = node.table;; ++index) {
      // In a tree each edge is visited once.
      require_of_index(index < trie_.size() && ++visits_ < trie_.size());
      throw_if_stopped(visits_);
      const TrieEdge& edge = trie_[index];
      const uint64_t label = edge.label();
      std::memcpy(&path_[depth], &label, sizeof label);
      require_of_index(edge.key == no_key || is_path(edge.key, next_depth));
      if (edge.next_width > 0) check_below(edge, next_depth);
      if (index >= last_home && !edge.is_passed_over()) return;
    }
  }

 private:
  static constexpr uint32_t deepest = 64;

  bool is_path(uint32_t key, uint32_t length) const {
    return key < keys_.size() && keys_.spelling(key) == std::string_view(path_.data(), length);
  }

  const HashedTrie& trie_;
  const KeyTable& keys_;
  size_t visits_ = 0;
  std::array<char, deepest + sizeof(uint64_t)> path_{};
};

}  // namespace

HashedTrie build_hashed_trie(const KeyTable& keys, uint32_t shortest, uint32_t longest) {
  std::vector<uint32_t> members;
  for (uint32_t key = 0; key < keys.size(); ++key) {
    if (keys[key].length >= shortest && keys[key].length <= longest) members.push_back(key);
  }
  return TrieBuilder(keys).build(members);
}

void check_hashed_trie(const HashedTrie& trie, const KeyTable& keys) {
  require_of_index(!trie.empty() && trie.size() <= INT32_MAX && trie[0].next_width > 0);
  TrieChecker(trie, keys).check_below(trie[0], 0);
}

}  // namespace manymatch
