// A block of text as searchers see it, with a map back to the original offsets. Until something in
// it is replaced, it is not even copied.
#pragma once

#include <cassert>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "support/growing_array.hpp"
#include "text/view.hpp"

namespace manymatch {

class TransformedText {
 public:
  // Starts as the view itself. Replacements then come from left to right, and finish() last.
  void start(const View& view) {
    original_ = text_ = view.text;
    original_size_ = size_ = view.size;
    copied_ = 0;
    resized_.clear();
  }

  // Room for a text of the same size, with margins, that takes the view's place. It comes first.
  uint8_t* overwrite_all() {
    uint8_t* const room = rewritten_.at_least(size_ + 2 * View::margin) + View::margin;
    original_ = text_ = room;
    return room;
  }
  // The bytes that stand for the `size` original ones at `at`, to be overwritten.
  uint8_t* overwrite(uint32_t at, uint32_t size) {
    assert(at + size <= original_size_);
    if (at + size > copied_) copy_past(at + size);
    return copy_of(at);
  }
  void replace(uint32_t at, uint32_t size, std::span<const uint8_t> replacement);
  void finish();

  // Once it is copied, it has a View's margins.
  const uint8_t* text() const { return text_; }
  uint32_t size() const { return size_; }

  bool keeps_offsets() const { return resized_.empty(); }
  // An offset inside a replacement stays inside what was replaced.
  uint32_t original_offset(uint32_t transformed) const {
    return keeps_offsets() ? transformed : look_up_original(transformed);
  }
  // An offset inside what was replaced moves to the replacement's end.
  uint32_t transformed_offset(uint32_t original) const {
    return keeps_offsets() ? original : look_up_transformed(original);
  }

 private:
  // A replacement of another length than what it replaces.
  struct Resized {
    uint32_t original_start;
    uint32_t original_end;
    uint32_t start;
    uint32_t end;
  };

  // For an original offset that is past every resized replacement.
  uint32_t shifted(uint32_t original) const { return original + size_ - original_size_; }
  uint8_t* copy_of(uint32_t original) const {
    return copy_.data() + View::margin + shifted(original);
  }
  void make_room(uint32_t size);
  void copy_past(uint32_t end);
  uint32_t look_up_original(uint32_t transformed) const;
  uint32_t look_up_transformed(uint32_t original) const;

  const uint8_t* original_ = nullptr;
  const uint8_t* text_ = nullptr;
  uint32_t original_size_ = 0;
  uint32_t size_ = 0;    // With the replacements so far.
  uint32_t copied_ = 0;  // How much of the original the copy covers.
  GrowingArray<uint8_t> rewritten_;
  GrowingArray<uint8_t> copy_;
  std::vector<Resized> resized_;
};

}  // namespace manymatch
