// Tests one hit against the edges of records, words and lines, on one thread. hit_checker.hpp and
// boundary_rule.cpp do the same on the CPU, and explain the rules.
#pragma once

#include "checks/unspaced_scripts.hpp"
#include "cuda/kernels/steps.hpp"

namespace manymatch::cuda {

// The first of [low, high) for which is_past() holds, or `high`. It must hold for all later ones.
template <class Test>
__device__ uint32_t first_past(uint32_t low, uint32_t high, const Test& is_past) {
  while (low < high) {
    const uint32_t middle = low + (high - low) / 2;
    is_past(middle) ? high = middle : low = middle + 1;
  }
  return low;
}

__device__ inline uint32_t record_at(const DeviceChecks& checks, uint32_t position) {
  return first_past(0, checks.record_count - 1,
                    [&](uint32_t record) { return checks.record_edges[record + 1] > position; });
}

class Checker {
 public:
  __device__ Checker(const HitList& list, Hit hit)
      : keys_(list.keys), checks_(list.checks), text_(list.text), hit_(hit), end_(list.text_size) {
    if (checks_.record_edges == nullptr) return;
    const uint32_t* const edges = checks_.record_edges + record_at(checks_, hit.start);
    begin_ = edges[0];
    end_ = edges[1];
  }

  // Calls accept(key) on the keys of the hit's chain that pass, longest first, until it returns
  // false. With `wants_earliest`, it may leave out any but the one with the lowest pattern index.
  template <class Accept>
  __device__ void for_each_passing(bool wants_earliest, const Accept& accept) const {
    if (!allows_start(hit_.start)) return;
    const bool skips_inner_keys = checks_.shortcuts != nullptr && checks_.can_judge_keys;
    uint32_t number = longest_within_record();
    for (uint32_t outer = number; number != no_key; number = keys_[number].shorter) {
      const bool skips = skips_inner_keys &&
                         keys_[number].length + DeviceChecks::context_bytes <= keys_[outer].length;
      if (skips) {
        const DeviceShortcut& shortcut = checks_.shortcuts[outer];
        outer = number = wants_earliest ? shortcut.earliest_inner : shortcut.longest_inner;
        if (number == no_key) return;
      }
      if (!skips && !allows_end(hit_.start + keys_[number].length)) continue;
      if (!accept(number) || (skips && wants_earliest)) return;
    }
  }

 private:
  static constexpr int32_t invalid = -1;

  __device__ uint32_t longest_within_record() const {
    const uint32_t room = end_ - hit_.start;
    uint32_t number = checks_.within_line == nullptr ? hit_.key : checks_.within_line[hit_.key];
    while (number != no_key && keys_[number].length > room) {
      const uint32_t jump = checks_.shortcuts == nullptr ? number : checks_.shortcuts[number].jump;
      number = jump != number && keys_[jump].length > room ? jump : keys_[number].shorter;
    }
    return number;
  }

  __device__ bool allows_start(uint32_t at) const {
    if (at == begin_ || checks_.boundary == Boundary::none) return true;
    if (checks_.boundary == Boundary::word)
      return !holds(checks_.left, character_before(at)) || is_unspaced_edge(at);
    constexpr int32_t byte_order_mark = 0xFEFF;
    return terminates(at - 1) || (checks_.lines.ignore_byte_order_mark && at - begin_ == 3 &&
                                  character_before(at) == byte_order_mark);
  }

  __device__ bool allows_end(uint32_t at) const {
    if (at == end_ || checks_.boundary == Boundary::none) return true;
    if (checks_.boundary == Boundary::word)
      return !holds(checks_.right, character_at(at)) || is_unspaced_edge(at);
    return terminates(at) ||
           (checks_.lines.ignore_carriage_return && text_[at] == '\r' && terminates(at + 1));
  }

  __device__ bool is_unspaced_edge(uint32_t at) const {
    if (checks_.marks == nullptr) return false;
    const int32_t after = character_at(at);
    return (is_unspaced(character_before(at)) || is_unspaced(after)) &&
           (after == invalid || !has_bit(checks_.marks, after));
  }

  __device__ static bool has_bit(const uint32_t* bits, int32_t code_point) {
    return (bits[code_point / 32] >> code_point % 32 & 1) != 0;
  }

  __device__ bool terminates(uint32_t at) const {
    return at == end_ || text_[at] == static_cast<uint8_t>(checks_.lines.terminator);
  }

  __device__ static bool holds(const DeviceWordCharacters& set, int32_t code_point) {
    if (code_point < 0x80) return code_point != invalid && set.ascii.contains(code_point);
    for (uint32_t extra = 0; extra < set.extra_count; ++extra) {
      if (set.extra[extra] == code_point) return true;
    }
    return set.unicode != nullptr && has_bit(set.unicode, code_point);
  }

  __device__ static bool continues(uint8_t byte) { return (byte & 0xC0) == 0x80; }

  __device__ static uint32_t size_announced_by(uint8_t lead) {
    return lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  }

  // A surrogate passes for a character, which does no harm, as no set holds one.
  __device__ int32_t decode(uint32_t at, uint32_t size) const {
    if (size == 1) return text_[at] < 0x80 ? text_[at] : invalid;
    int32_t code_point = text_[at] & 0xFF >> size;
    for (uint32_t next = at + 1; next < at + size; ++next) {
      if (!continues(text_[next])) return invalid;
      code_point = code_point << 6 | (text_[next] & 0x3F);
    }
    const int32_t least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
    return code_point >= least && code_point <= 0x10FFFF ? code_point : invalid;
  }

  __device__ int32_t character_at(uint32_t at) const {
    const uint32_t size = size_announced_by(text_[at]);
    return size > end_ - at ? invalid : decode(at, size);
  }

  __device__ int32_t character_before(uint32_t at) const {
    uint32_t size = 1;
    while (size < 4 && at - size > begin_ && continues(text_[at - size])) ++size;
    return size_announced_by(text_[at - size]) == size ? decode(at - size, size) : invalid;
  }

  const DeviceKeys& keys_;
  const DeviceChecks& checks_;
  const uint8_t* text_;
  Hit hit_;
  // The visible part of the hit's record.
  uint32_t begin_ = 0;
  uint32_t end_;
};

}  // namespace manymatch::cuda
