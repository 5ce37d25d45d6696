#include "cuda/device_set.hpp"

#include <bit>
#include <functional>

#include "checks/boundary_rule.hpp"
#include "cuda/filter_plan.hpp"
#include "cuda/launch_plan.hpp"
#include "searchers/filter/build.hpp"
#include "searchers/searcher_of.hpp"
#include "support/threads.hpp"

namespace manymatch::cuda {
namespace {

// If a filter in shared memory passes more of any text than this, the full one in global memory is
// the better choice.
constexpr double most_shared_passes = 0.03;

// A window passes if it finds a set bit in each byte of its word.
double pass_rate(std::span<const uint32_t> bloom) {
  uint64_t passing = 0;
  for (const uint32_t word : bloom) {
    const auto set_in = [&](int byte) { return std::popcount(word >> 8 * byte & 0xFF); };
    passing += set_in(0) * set_in(1) * set_in(2) * set_in(3);
  }
  return static_cast<double>(passing) / (8 * 8 * 8 * 8) / bloom.size();
}

// The top bits of a hash choose the word, so merging neighbours gives a filter with fewer bits.
std::vector<uint32_t> folded(const FilterGroup& group, uint32_t index_bits) {
  std::vector<uint32_t> words(size_t{1} << index_bits);
  for (size_t word = 0; word < group.bloom.size(); ++word) {
    words[word >> (group.shape.bloom_index_bits - index_bits)] |= group.bloom[word];
  }
  return words;
}

// Pairs and anchors spare a CPU reads, which are cheap in a GPU's shared memory.
bool suits_gpu(const FilterGroup& group) {
  return !group.shape.is_paired && !group.shape.is_anchored();
}

std::vector<FilterGroup> groups_for_gpu(const Layer& layer) {
  const Filter* const own = tables_of<Filter>(*layer.searcher);
  if (own != nullptr && std::ranges::all_of(own->groups, suits_gpu)) return own->groups;
  const CompileOptions options{.threads = resolve_threads(0)};
  BuildContext context(layer.keys, options, best_target());
  return build_filter(context,
                      plan_filter(layer.keys, context.model(), context.target, {.may_pair = false}))
      .groups;
}

std::vector<uint32_t> bit_for_each_code_point(const auto& is_set) {
  constexpr int32_t code_points = 0x110000;
  std::vector<uint32_t> bits(code_points / 32);
  for (int32_t code_point = 0; code_point < code_points; ++code_point) {
    bits[code_point / 32] |= uint32_t{is_set(code_point)} << code_point % 32;
  }
  return bits;
}

}  // namespace

bool DeviceSet::starts_with_filter() const { return tables_of<Dfa>(*layer_.searcher) == nullptr; }

template <class T>
const T* DeviceSet::upload(std::span<const T> items) {
  if (items.empty()) return nullptr;
  void* const memory = tables_.emplace_back(allocate_device(items.size_bytes())).get();
  // cudaMemcpy may return before the bytes arrive, and our streams do not wait for its own.
  check(cudaMemcpyAsync(memory, items.data(), items.size_bytes(), cudaMemcpyHostToDevice,
                        cudaStreamPerThread),
        "upload the index");
  check(cudaStreamSynchronize(cudaStreamPerThread), "upload the index");
  return static_cast<const T*>(memory);
}

DeviceGroup DeviceSet::upload(const FilterGroup& group) {
  const BucketTable& buckets = group.buckets;
  const uint32_t shared_bits =
      std::min(group.shape.bloom_index_bits, most_shared_bloom_bits(group.shape));
  const std::vector<uint32_t> shared_bloom = folded(group, shared_bits);
  const bool is_shared =
      shared_bits == group.shape.bloom_index_bits || pass_rate(shared_bloom) <= most_shared_passes;
  return {.shape = group.shape,
          .bloom = is_shared ? upload<uint32_t>(shared_bloom) : upload(group.bloom),
          .bloom_index_bits = is_shared ? shared_bits : group.shape.bloom_index_bits,
          .bloom_is_shared = is_shared,
          .window_mask = group.hashed_mask,
          .check_mask = buckets.check_mask,
          .last_window_offset = buckets.last_window_offset,
          .bucket_count = buckets.bucket_count(),
          .starts = upload(buckets.starts),
          .entries = upload(buckets.entries),
          .trie = upload(group.trie)};
}

DeviceAutomaton DeviceSet::upload(const Automaton& automaton) {
  const uint32_t* const cells = upload(automaton.cells);
  const bool fits_texture = automaton.cells.size() <= limits_.texture_items;
  return {.cells = cells,
          .texture =
              fits_texture ? textures_.emplace_back(cells, automaton.cells.size_bytes()).get() : 0,
          .byte_class = upload<uint8_t>(automaton.byte_class),
          .first_compact = automaton.first_compact,
          .longest_key = automaton.longest_key};
}

const DeviceKeys& DeviceSet::keys() {
  const std::scoped_lock lock(mutex_);
  if (keys_) return *keys_;
  const KeyTable& keys = layer_.keys;
  // Short keys hold their own bytes.
  const auto spellings =
      keys.spellings.bytes.first(keys.longest > Key::head_bytes ? keys.spellings.bytes.size() : 0);
  return keys_.emplace(DeviceKeys{.keys = upload(keys.keys),
                                  .spellings = reinterpret_cast<const uint8_t*>(upload(spellings)),
                                  .next_duplicate = upload(keys.next_duplicate),
                                  .earliest = upload(keys.earliest),
                                  .set_patterns = upload(layer().patterns),
                                  .is_flat = keys.is_flat,
                                  .ignores_ascii_case = keys.ignores_ascii_case});
}

uint32_t DeviceSet::largest_chain() {
  const std::scoped_lock lock(mutex_);
  if (largest_chain_) return *largest_chain_;
  uint32_t largest = 0;
  for (const Key& key : layer_.keys.keys) largest = std::max(largest, key.chain_size);
  return largest_chain_.emplace(largest);
}

const uint32_t* DeviceSet::unicode_word_characters() {
  static const std::vector<uint32_t> bits =
      bit_for_each_code_point(std::bind_front(&WordCharacters::contains, WordCharacters()));
  const std::scoped_lock lock(mutex_);
  if (unicode_word_characters_ == nullptr) unicode_word_characters_ = upload<uint32_t>(bits);
  return unicode_word_characters_;
}

const uint32_t* DeviceSet::unicode_marks() {
  static const std::vector<uint32_t> bits = bit_for_each_code_point(is_mark);
  const std::scoped_lock lock(mutex_);
  if (unicode_marks_ == nullptr) unicode_marks_ = upload<uint32_t>(bits);
  return unicode_marks_;
}

const uint32_t* DeviceSet::within_line(char terminator) {
  const std::scoped_lock lock(mutex_);
  const uint32_t*& uploaded = within_line_[terminator];
  if (uploaded != nullptr) return uploaded;
  const KeyTable& keys = layer_.keys;
  std::vector<uint32_t> longest(keys.size(), no_key);
  for (uint32_t key = 0; key < keys.size(); ++key) {
    if (keys.spelling(key).find(terminator) == std::string_view::npos) {
      longest[key] = key;
    } else if (keys[key].shorter != no_key) {
      longest[key] = longest[keys[key].shorter];
    }
  }
  return uploaded = upload<uint32_t>(longest);
}

const std::vector<DeviceGroup>& DeviceSet::filter() {
  const std::scoped_lock lock(mutex_);
  if (filter_) return *filter_;
  std::vector<DeviceGroup> groups;
  for (const FilterGroup& group : groups_for_gpu(layer_)) groups.push_back(upload(group));
  return filter_.emplace(std::move(groups));
}

const std::vector<DeviceGroup>& DeviceSet::filter_planned_for_gpu() {
  const std::scoped_lock lock(mutex_);
  if (filter_planned_for_gpu_) return *filter_planned_for_gpu_;
  const CompileOptions options{.threads = resolve_threads(0)};
  BuildContext context(layer_.keys, options, best_target());
  std::vector<DeviceGroup> groups;
  for (const GroupShape& shape : plan_filter_for_gpu(context)) {
    groups.push_back(upload(build_group(context, shape)));
  }
  return filter_planned_for_gpu_.emplace(std::move(groups));
}

bool DeviceSet::has_automata() {
  const std::scoped_lock lock(mutex_);
  return automata_.has_value();
}

const std::vector<DeviceAutomaton>& DeviceSet::automata() {
  const std::scoped_lock lock(mutex_);
  if (automata_) return *automata_;
  const Dfa* const own = tables_of<Dfa>(*layer_.searcher);
  const Dfa& dfa = own != nullptr ? *own : *tables_of<Dfa>(layer_.guard.fallback(layer_.keys));
  std::vector<DeviceAutomaton> automata;
  for (const Automaton& part : dfa.parts) {
    if (part.key_count > 0) automata.push_back(upload(part));
  }
  return automata_.emplace(std::move(automata));
}

}  // namespace manymatch::cuda
