#include "packets/differing_copies.hpp"

#include <algorithm>

#include "packets/header_fields.hpp"

namespace manymatch::readers {

void DifferingCopies::add(uint64_t number, int64_t position, std::string_view bytes) {
  copies_.push_back({number, position, std::string(bytes)});
  memory_ += sizeof(Assembly) + bytes.size() + 2 * reach_;
}

void DifferingCopies::queue(const SparseBytes& first_copy, int64_t origin,
                            AssemblyQueue& queue) const {
  std::vector<Copy> copies = copies_;
  std::ranges::stable_sort(copies, {}, &Copy::position);
  for (auto next = copies.begin(); next != copies.end();) {
    Copy run = std::move(*next++);
    for (; next != copies.end() && next->position == run.position + std::ssize(run.bytes); ++next) {
      run.number = std::min(run.number, next->number);
      run.bytes += next->bytes;
    }
    const int64_t begin = std::max(run.position, origin);
    const std::string_view own = past(run.bytes, begin - run.position);
    if (own.empty()) continue;
    std::string text = first_copy.copy_before(begin, std::min<size_t>(reach_, begin - origin));
    Assembly assembly{.number = run.number,
                      .origin = origin,
                      .repeated = text.size(),
                      .own_end = text.size() + own.size()};
    const int64_t text_begin = begin - std::ssize(text);
    text.append(own).append(first_copy.copy_from(begin + std::ssize(own), reach_));
    assembly.bytes.add(text_begin, text);
    queue.push(std::move(assembly));
  }
}

}  // namespace manymatch::readers
