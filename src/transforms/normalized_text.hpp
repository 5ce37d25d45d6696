// A block of text after the normalising steps, with a map back to the original offsets. ASCII goes
// through a vector kernel, and everything else a cluster at a time.
#pragma once

#include <string>

#include "support/target.hpp"
#include "text/source.hpp"
#include "transforms/form_cache.hpp"
#include "transforms/piece_map.hpp"

namespace manymatch {

class NormalizedText {
 public:
  // Normalises the clusters that start in `owned`, and enough after them to end any key of up to
  // `longest_key` bytes. Each record is normalised on its own. The view needs no margins.
  void fill(const Normalizer& normalizer, const Source& source, const View& view, Range owned,
            uint32_t longest_key, Target target);
  // The same for a whole pattern. The result is valid until the next call.
  std::string_view of_pattern(const Normalizer& normalizer, std::string_view pattern,
                              Target target);

  // It has a View's margins.
  const uint8_t* text() const { return room_.data() + View::margin; }
  uint32_t size() const { return size_; }
  // The bytes that the owned clusters gave.
  uint32_t owned_size() const { return owned_size_; }
  const PieceMap& map() const { return map_; }

  size_t bytes() const { return room_.capacity(); }

 private:
  void start(const Normalizer& normalizer, const View& view, Target target);
  // Both take the clusters that start before `stop`, in a record that ends at `end`.
  void skip(uint32_t stop, uint32_t end);
  void append(uint32_t stop, uint32_t end);
  void append_ascii(uint32_t stop);
  bool append_lone_characters(uint32_t stop, uint32_t end);
  void append_cluster(uint32_t end);
  uint32_t end_of_cluster(const FormCache::Entry& first, uint32_t end);
  void append_form(std::string_view form, uint32_t cluster_size);
  uint8_t* room_for(size_t more);
  bool ends_with_space() const { return size_ > 0 && text()[size_ - 1] == ' '; }

  const Normalizer* normalizer_ = nullptr;
  View view_{};
  Target target_ = Target::scalar;
  uint32_t taken_ = 0;  // Of the view.

  GrowingArray<uint8_t> room_;
  size_t covered_ = 0;  // How far the room and the map reach.
  uint32_t size_ = 0;
  uint32_t owned_size_ = 0;
  PieceMap map_;
  FormCache forms_;
};

// The state of the vector kernel, which reads and may write this much more than it takes.
struct AsciiRun {
  static constexpr uint32_t overrun = 65;

  const uint8_t* text;
  uint32_t at;
  uint32_t stop;
  uint8_t* out;
  bool follows_space;
};

// Advances `at` and `out` over ASCII, but not over the last byte before something else, which may
// have marks. The portable kernel leaves everything to its caller.
void normalize_ascii(const Normalizer& normalizer, AsciiRun& run, PieceMap& map, Target target);

}  // namespace manymatch
