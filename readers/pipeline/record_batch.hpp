// The texts of one chunk's records, packed for one scan, and the way back from a text to its
// record.
#pragma once

#include <algorithm>
#include <utility>

#include "manymatch/scanner.hpp"
#include "pipeline/best_matches.hpp"
#include "pipeline/field_census.hpp"
#include "pipeline/match_quota.hpp"
#include "records/format.hpp"

namespace manymatch::readers {

// Where in its file a match lies, besides its offsets, and how far it is from its pattern.
struct MatchPlace {
  std::optional<uint64_t> line_number{};
  std::optional<std::string_view> record_name{};
  std::optional<uint64_t> record_number{};
  std::optional<std::string_view> field{};
  unsigned distance = 0;
};

struct BatchOptions {
  size_t fields = 0;  // How many were asked for by name.
  bool names_fields = false;
  bool is_paired = false;
  bool numbers_lines = false;
  const Index* with_mismatches = nullptr;  // The index, if its matches' distances are wanted.
  bool keeps_best = false;                 // Only each record's matches of least distance count.
};

class RecordBatch {
 public:
  // It views the chunk's records, and marks those that prove to be malformed.
  RecordBatch(Chunk& chunk, const RecordFormat& format, const BatchOptions& options)
      : chunk_text_(chunk.text),
        records_(chunk.records),
        format_(format),
        records_per_unit_(options.is_paired ? 2 : 1),
        numbers_lines_(options.numbers_lines),
        with_mismatches_(options.with_mismatches),
        keeps_best_(options.keeps_best) {
    fields_.keeps_places = format.is_numbered && options.names_fields;
    fields_.missing.resize(options.fields);
    fields_.texts.bytes.reserve(chunk.text.size());
    for (Record& record : chunk.records) {
      if (record.fault.empty()) record.fault = format.fields->extract(record, fields_);
      whole_records_ += record.fault.empty() && !record.is_header;
      first_texts_.push_back(fields_.texts.size());
    }
  }

  // The records, and whatever stands between them.
  std::string_view chunk_text() const { return chunk_text_; }
  std::span<const Record> records() const { return records_; }
  const FieldTexts& fields() const { return fields_; }
  Records texts() const { return fields_.texts.items(); }
  FieldCensus census() const { return {whole_records_, fields_.missing}; }
  size_t bytes() const { return fields_.texts.bytes.size(); }

  // A unit is a pair, or a record with its continuations. It is selected as one.
  size_t end_of_unit(size_t begin) const {
    size_t end = begin + records_per_unit_;
    while (end < records_.size() && records_[end].is_continuation) ++end;
    return end;
  }

  // The texts of the records from `begin` to `end`, by their index.
  std::pair<size_t, size_t> texts_of(size_t begin, size_t end) const {
    return {first_texts_[begin], first_texts_[end]};
  }
  size_t record_of(size_t text) const {
    return std::ranges::upper_bound(first_texts_, text) - first_texts_.begin() - 1;
  }

  // Empty unless the report gives it.
  std::string field_of(size_t text) const {
    return fields_.keeps_places ? format_.fields->name(records_[record_of(text)], fields_, text)
                                : "";
  }
  MatchPlace place_of(size_t record, std::string_view field) const {
    if (format_.name == "text")
      return {.line_number = numbers_lines_ ? std::optional(records_[record].line) : std::nullopt};
    if (!format_.is_numbered) return {.record_name = records_[record].name};
    return {.record_number = records_[record].number, .field = field};
  }

  // Counts the offsets from the record's start. Nothing if the match is another part's.
  std::optional<Match> placed(size_t record, const Match& match) const {
    const Record& part = records_[record];
    if (match.end <= part.repeated || match.start >= part.own_end) return std::nullopt;
    return Match{part.offset + match.start, part.offset + match.end, match.pattern};
  }
  // Whether that can be so of any match. Such a part has one text.
  bool overlaps_others(size_t record) const {
    return records_[record].repeated > 0 || records_[record].own_end != SIZE_MAX;
  }

  // As Scanner::find_batch() on the texts, without the matches that `keeps_best` leaves out.
  bool find_in_texts(Scanner& scanner, const RecordMatchSink& sink) const {
    if (!keeps_best_) return scanner.find_batch(texts(), sink);
    BestMatches<RecordMatch> best;
    const auto end_record = [&] { return best.matches.empty() || sink(best.matches); };
    size_t end_of_texts = 0;  // The record's.
    const auto rank = [&](std::span<const RecordMatch> matches) {
      for (const RecordMatch& match : matches) {
        if (match.record >= end_of_texts) {
          if (!end_record()) return false;
          best.matches.clear();
          end_of_texts = first_texts_[record_of(match.record) + 1];
        }
        best.add(match, distance_of(match));
      }
      return true;
    };
    return scanner.find_batch(texts(), rank) && end_record();
  }

  unsigned distance_of(const RecordMatch& match) const {
    if (with_mismatches_ == nullptr) return 0;
    return with_mismatches_->distance(
        match.pattern, texts()[match.record].substr(match.start, match.end - match.start));
  }

  // Calls `take(record, place, match)` with each match that the quota of its record admits, until
  // that returns false.
  bool find(Scanner& scanner, MatchQuota quota, const auto& take) const {
    size_t record = 0;
    size_t named_text = SIZE_MAX;
    std::string field;
    return find_in_texts(scanner, [&](std::span<const RecordMatch> matches) {
      for (const auto& [text, start, end, pattern] : matches) {
        while (first_texts_[record + 1] <= text) {
          if (!records_[++record].is_continuation) quota.renew();
        }
        const std::optional<Match> match = placed(record, {start, end, pattern});
        if (!match || !quota.admits(*match)) continue;
        if (std::exchange(named_text, text) != text) field = field_of(text);
        MatchPlace place = place_of(record, field);
        place.distance = distance_of({text, start, end, pattern});
        if (!take(record, place, *match)) return false;
      }
      return true;
    });
  }

  // A judge sees the texts end to end. What lies aside from a record's contents covers none of
  // them.
  std::optional<Match> as_judged(size_t record, size_t text, const Match& match) const {
    if (!placed(record, match)) return std::nullopt;
    const uint64_t offset = fields_.texts.offsets[text];
    return Match{offset + match.start,
                 offset + (records_[record].is_aside ? match.start : match.end), match.pattern};
  }
  uint64_t judged_bytes(size_t begin, size_t end) const {
    uint64_t bytes = 0;
    for (size_t record = begin; record < end; ++record) {
      const auto [first, last] = texts_of(record, record + 1);
      if (!records_[record].is_aside)
        bytes += fields_.texts.offsets[last] - fields_.texts.offsets[first];
    }
    return bytes;
  }

  // For each record, whether its unit meets the condition. Empty if there is none.
  std::vector<uint8_t> verdicts;

 private:
  std::string_view chunk_text_;
  std::span<const Record> records_;
  const RecordFormat& format_;
  size_t records_per_unit_;
  bool numbers_lines_;
  const Index* with_mismatches_;
  bool keeps_best_;
  FieldTexts fields_;
  size_t whole_records_ = 0;            // That are neither malformed nor headers.
  std::vector<size_t> first_texts_{0};  // Of each record, and then their total.
};

}  // namespace manymatch::readers
