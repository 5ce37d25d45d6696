// A check accepts or rejects a hit by the original text around it: the edges of records, words and
// lines, and those of characters. All of them are applied here, and searchers know of none.
#pragma once

#include <algorithm>

#include "checks/chain_shortcuts.hpp"
#include "checks/dropped_edges.hpp"
#include "checks/plain_words.hpp"
#include "searchers/block.hpp"
#include "text/source.hpp"
#include "transforms/normalized_text.hpp"

namespace manymatch {

// A block's text, before and after a layer's transform. Hits count from the transformed one.
struct BlockText {
  const Source& source;
  View view;
  const TransformedText& transformed;
  const PieceMap* pieces = nullptr;  // If the text is normalised, this maps it back instead.
};

class HitChecker {
 public:
  HitChecker(const KeyTable& keys, const Transform& transform, const BoundaryRule& rule,
             const BlockText& text, ChainShortcuts& shortcuts)
      : keys_(keys),
        rule_(rule),
        ends_(rule, transform),
        dropped_edges_(rule, transform.normalizer),
        needs_whole_characters_(transform.has_invalid_keys),
        can_judge_keys_(ends_.can_judge_keys()),
        text_(text),
        records_(text.source),
        shortcuts_(shortcuts) {}

  // Calls accept(key, place) on the keys of the hit's chain that pass, longest first, until it
  // returns false. `place` is the match's, in the source. With `wants_earliest`, it may leave out
  // any but the one with the lowest pattern index. Hits must come in order.
  template <class Accept>
  void for_each_passing(Hit hit, bool wants_earliest, const Accept& accept) {
    if (text_.pieces != nullptr) return for_each_in_whole_pieces(hit, accept);
    const uint32_t start = text_.transformed.original_offset(hit.start);
    if (!enter_record_at(start)) return;
    const ChainShortcuts::Entry* const entries =
        shortcuts_.entries_for(keys_[hit.key].chain_size, keys_, ends_);
    uint32_t number = longest_within_record(hit, entries);
    const bool skips_inner_keys = entries != nullptr && can_judge_keys_;
    for (uint32_t outer = number; number != no_key; number = keys_[number].shorter) {
      ++steps_;
      const bool skips = skips_inner_keys && ChainShortcuts::is_inner(keys_[number], keys_[outer]);
      if (skips) {
        outer = number =
            wants_earliest ? entries[outer].earliest_inner : entries[outer].longest_inner;
        if (number == no_key) return;
      }
      const uint32_t end = text_.transformed.original_offset(hit.start + keys_[number].length);
      if (!skips && !ends_.allows(record_begin_, text_.view.text + end, record_end_)) continue;
      const bool goes_on =
          accept(number, Range{text_.view.origin + start, text_.view.origin + end});
      if (!goes_on || (skips && wants_earliest)) return;
    }
  }

  // A quicker check of some hits, where it gives the same results.
  std::optional<PlainWords> plain_words() const {
    const bool applies = rule_.is_only_words() && text_.pieces == nullptr &&
                         text_.transformed.keeps_offsets() && !text_.source.has_records();
    if (!applies) return std::nullopt;
    return PlainWords(rule_.left(), rule_.right(), text_.view);
  }

  // The keys looked at so far.
  uint64_t steps() const { return steps_; }

 private:
  // A key does not show what was dropped from the text, so it cannot judge the ends of shorter
  // ones.
  template <class Accept>
  void for_each_in_whole_pieces(Hit hit, const Accept& accept) {
    const std::optional<uint32_t> start = text_.pieces->original_start(hit.start);
    if (!start || !enter_record_at(*start)) return;
    const View& view = text_.view;
    uint32_t number = hit.key;
    if (const auto* entries = shortcuts_.entries_for(keys_[number].chain_size, keys_, ends_)) {
      number = longest_unless(number, entries, [&](uint32_t length) {
        return view.text + text_.pieces->end_of_piece_before(hit.start + length) > furthest_end();
      });
    }
    for (; number != no_key; number = keys_[number].shorter) {
      ++steps_;
      const uint32_t length = keys_[number].length;
      const std::optional<uint32_t> end = text_.pieces->original_end(hit.start + length);
      const bool passes = end && *end - *start <= length + max_normalized_excess &&
                          view.text + *end <= furthest_end() &&
                          dropped_edges_.allows_end(record_begin_, view.text + *end, record_end_);
      if (passes && !accept(number, Range{view.origin + *start, view.origin + *end})) return;
    }
  }

  const uint8_t* furthest_end() const { return rule_.has_barrier() ? barrier_ : record_end_; }

  // Returns whether a match may start there.
  bool enter_record_at(uint32_t start) {
    const View& view = text_.view;
    const Range record = records_.seek(view.origin + start);
    record_begin_ = view.text + (std::max(record.begin, view.origin) - view.origin);
    record_end_ = view.text + std::min<uint64_t>(record.end - view.origin, view.size);
    const uint8_t* const at = view.text + start;
    if (rule_.has_barrier() && at >= barrier_) barrier_ = rule_.barrier_in(at, record_end_);
    if (text_.pieces != nullptr) return dropped_edges_.allows_start(record_begin_, at, record_end_);
    return (!needs_whole_characters_ || is_between_characters(record_begin_, at, record_end_)) &&
           rule_.allows_start(record_begin_, at, record_end_);
  }

  uint32_t longest_within_record(Hit hit, const ChainShortcuts::Entry* entries) {
    const uint32_t room =
        text_.transformed.transformed_offset(furthest_end() - text_.view.text) - hit.start;
    return longest_unless(hit.key, entries, [room](uint32_t length) { return length > room; });
  }

  template <class Test>
  uint32_t longest_unless(uint32_t number, const ChainShortcuts::Entry* entries,
                          const Test& is_too_long) {
    for (; number != no_key && is_too_long(keys_[number].length); ++steps_) {
      const uint32_t jump = entries == nullptr ? number : entries[number].jump;
      number = jump != number && is_too_long(keys_[jump].length) ? jump : keys_[number].shorter;
    }
    return number;
  }

  const KeyTable& keys_;
  const BoundaryRule& rule_;
  EndCheck ends_;
  DroppedEdges dropped_edges_;
  bool needs_whole_characters_;
  bool can_judge_keys_;
  BlockText text_;
  RecordCursor records_;
  ChainShortcuts& shortcuts_;
  // The visible part of the current hit's record.
  const uint8_t* record_begin_ = nullptr;
  const uint8_t* record_end_ = nullptr;
  const uint8_t* barrier_ = text_.view.text;  // Where its line ends, if that matters.
  uint64_t steps_ = 0;
};

}  // namespace manymatch
