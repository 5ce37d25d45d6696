#include "packets/sparse_bytes.hpp"

#include <algorithm>
#include <iterator>

namespace manymatch::readers {

bool SparseBytes::add(int64_t position, std::string_view bytes) {
  auto run = runs_.upper_bound(position);
  if (run != runs_.begin() && end_of(*std::prev(run)) > position) --run;
  bool agrees = true;
  while (!bytes.empty()) {
    std::string_view part = bytes;
    if (run == runs_.end() || position < run->first) {
      if (run != runs_.end()) part = part.substr(0, run->first - position);
      fill_gap(run, position, part);
    } else {
      const std::string_view held = std::string_view(run->second).substr(position - run->first);
      part = part.substr(0, held.size());
      agrees = agrees && held.starts_with(part);
      ++run;
    }
    position += std::ssize(part);
    bytes.remove_prefix(part.size());
  }
  return agrees;
}

void SparseBytes::fill_gap(Runs::iterator next, int64_t position, std::string_view bytes) {
  constexpr size_t run_overhead = 96;  // A node of the map, and what malloc adds.
  // A longer run is not worth copying, or the spare room of a string that has grown.
  constexpr size_t longest_to_extend = 4 * run_overhead;
  size_ += std::ssize(bytes);
  if (next != runs_.begin()) {
    auto& before = *std::prev(next);
    if (end_of(before) == position && before.second.size() <= longest_to_extend) {
      memory_ -= before.second.capacity();
      memory_ += before.second.append(bytes).capacity();
      return;
    }
  }
  memory_ += run_overhead + runs_.emplace_hint(next, position, bytes)->second.capacity();
}

void SparseBytes::overwrite(int64_t position, std::string_view bytes) {
  if (add(position, bytes)) return;
  for (auto run = std::prev(runs_.upper_bound(position)); !bytes.empty(); ++run) {
    const size_t size = bytes.copy(&run->second[position - run->first], end_of(*run) - position);
    position += static_cast<int64_t>(size);
    bytes.remove_prefix(size);
  }
}

std::string SparseBytes::copy_from(int64_t position, size_t most) const {
  std::string bytes;
  auto run = runs_.upper_bound(position);
  if (run == runs_.begin() || end_of(*--run) <= position) return bytes;
  for (; run != runs_.end() && run->first <= position && bytes.size() < most; ++run) {
    bytes.append(run->second, position - run->first, most - bytes.size());
    position = end_of(*run);
  }
  return bytes;
}

std::string SparseBytes::copy_before(int64_t position, size_t most) const {
  const int64_t first = stretch_begin(position, position - static_cast<int64_t>(most));
  return copy_from(first, position - first);
}

int64_t SparseBytes::stretch_begin(int64_t position, int64_t least) const {
  auto run = std::make_reverse_iterator(runs_.lower_bound(position));
  for (; run != runs_.rend() && end_of(*run) >= position && position > least; ++run) {
    position = run->first;
  }
  return std::max(position, least);
}

}  // namespace manymatch::readers
