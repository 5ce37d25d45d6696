// The C calls of a scanner.
#include <algorithm>
#include <optional>

#include "c_api/sinks.hpp"
#include "c_api/structs.hpp"

namespace manymatch::c_api {
namespace {

Replacer replacer_of(const manymatch_bytes* replacements, size_t count, const Scanner& scanner) {
  const auto table = array(replacements, count, "replacements");
  if (count != 1 && count != scanner.index().size()) {
    refuse("there are " + std::to_string(count) + " replacements for " +
           std::to_string(scanner.index().size()) + " patterns");
  }
  return [table](uint32_t pattern) {
    return view(table[table.size() == 1 ? 0 : pattern], "a replacement");
  };
}

// Calls scan(scanner, records).
template <class Scan>
manymatch_status with_records(manymatch_scanner* scanner, const manymatch_records* records,
                              const Scan& scan) {
  return guarded([&] {
    std::vector<std::string_view> separate;
    const Records batch = records_from(records, separate);
    scan(unwrap(scanner), batch);
  });
}

}  // namespace

MANYMATCH_BEGIN_C_CALLS

manymatch_status manymatch_scanner_open(const manymatch_index* index,
                                        const manymatch_scan_options* options,
                                        manymatch_scanner** scanner) {
  return guarded([&] {
    required(scanner, "scanner");
    *scanner = new manymatch_scanner{Scanner(unwrap(index), convert(options, unwrap(index)))};
  });
}

void manymatch_scanner_free(manymatch_scanner* scanner) { delete scanner; }

manymatch_status manymatch_scanner_find(manymatch_scanner* scanner, manymatch_bytes text,
                                        manymatch_sink sink, void* context) {
  return guarded([&] {
    report_stop(unwrap(scanner).find(view(text, "text"), forward_to<Match>(sink, context)));
  });
}

manymatch_status manymatch_scanner_find_unordered(manymatch_scanner* scanner, manymatch_bytes text,
                                                  manymatch_worker_sink sink, void* context) {
  return guarded([&] {
    required(sink, "sink");
    const auto forward = [&](std::span<const Match> batch, unsigned worker) {
      return sink(as_c<manymatch_match>(batch.data()), batch.size(), worker, context);
    };
    report_stop(unwrap(scanner).find_unordered(view(text, "text"), forward));
  });
}

manymatch_status manymatch_scanner_find_within(manymatch_scanner* scanner,
                                               const manymatch_bytes* buffers, size_t buffer_count,
                                               uint64_t begin, uint64_t end, manymatch_sink sink,
                                               void* context) {
  return guarded([&] {
    const std::vector<std::string_view> pieces = views(buffers, buffer_count, "buffers");
    const Text text = Text::scattered(pieces).within(begin, end);
    report_stop(unwrap(scanner).find(text, forward_to<Match>(sink, context)));
  });
}

manymatch_status manymatch_scanner_find_first(manymatch_scanner* scanner, manymatch_bytes text,
                                              manymatch_match* first, bool* found) {
  return guarded([&] {
    required(first, "first");
    const std::optional<Match> match = unwrap(scanner).find_first(view(text, "text"));
    *required(found, "found") = match.has_value();
    if (match) *first = {match->start, match->end, match->pattern};
  });
}

manymatch_status manymatch_scanner_count(manymatch_scanner* scanner, manymatch_bytes text,
                                         uint64_t* count) {
  return guarded([&] { *required(count, "count") = unwrap(scanner).count(view(text, "text")); });
}

manymatch_status manymatch_scanner_contains(manymatch_scanner* scanner, manymatch_bytes text,
                                            bool* found) {
  return guarded([&] { *required(found, "found") = unwrap(scanner).contains(view(text, "text")); });
}

manymatch_status manymatch_scanner_tally(manymatch_scanner* scanner, manymatch_bytes text,
                                         uint64_t* counts) {
  return guarded([&] { copy_out(unwrap(scanner).tally(view(text, "text")), counts, "counts"); });
}

manymatch_status manymatch_scanner_replace(manymatch_scanner* scanner, manymatch_bytes text,
                                           const manymatch_bytes* replacements,
                                           size_t replacement_count, manymatch_buffer** replaced) {
  return guarded([&] {
    required(replaced, "replaced");
    const Replacer replacer = replacer_of(replacements, replacement_count, unwrap(scanner));
    *replaced = new manymatch_buffer{unwrap(scanner).replace(view(text, "text"), replacer)};
  });
}

manymatch_status manymatch_scanner_find_batch(manymatch_scanner* scanner,
                                              const manymatch_records* records,
                                              manymatch_record_sink sink, void* context) {
  return with_records(scanner, records, [&](Scanner& open, const Records& batch) {
    report_stop(open.find_batch(batch, forward_to<RecordMatch>(sink, context)));
  });
}

manymatch_status manymatch_scanner_count_batch(manymatch_scanner* scanner,
                                               const manymatch_records* records, uint64_t* counts) {
  return with_records(scanner, records, [&](Scanner& open, const Records& batch) {
    copy_out(open.count_batch(batch), counts, "counts");
  });
}

manymatch_status manymatch_scanner_contains_batch(manymatch_scanner* scanner,
                                                  const manymatch_records* records, bool* found) {
  return with_records(scanner, records, [&](Scanner& open, const Records& batch) {
    copy_out(open.contains_batch(batch), found, "found");
  });
}

manymatch_status manymatch_scanner_tally_batch(manymatch_scanner* scanner,
                                               const manymatch_records* records, uint64_t* counts) {
  return with_records(scanner, records, [&](Scanner& open, const Records& batch) {
    copy_out(open.tally_batch(batch), counts, "counts");
  });
}

manymatch_status manymatch_scanner_replace_batch(manymatch_scanner* scanner,
                                                 const manymatch_records* records,
                                                 const manymatch_bytes* replacements,
                                                 size_t replacement_count,
                                                 manymatch_buffer** replaced, int64_t* offsets) {
  return with_records(scanner, records, [&](Scanner& open, const Records& batch) {
    required(replaced, "replaced");
    required(offsets, "offsets");
    Index::Replaced result =
        open.replace_batch(batch, replacer_of(replacements, replacement_count, open));
    *replaced = new manymatch_buffer{std::move(result.bytes)};
    std::ranges::copy(result.offsets, offsets);
  });
}

manymatch_status manymatch_condition_compile(const manymatch_index* index,
                                             const manymatch_condition_options* options,
                                             manymatch_condition** condition) {
  return guarded([&] {
    required(condition, "condition");
    *condition = new manymatch_condition{Condition(unwrap(index), convert(options))};
  });
}

void manymatch_condition_free(manymatch_condition* condition) { delete condition; }

manymatch_status manymatch_scanner_judge_batch(manymatch_scanner* scanner,
                                               const manymatch_condition* condition,
                                               const manymatch_records* records,
                                               const int64_t* units, size_t unit_count,
                                               bool* holds) {
  return with_records(scanner, records, [&](Scanner& open, const Records& batch) {
    const std::span offsets(units, units == nullptr ? 0 : unit_count + 1);
    copy_out(required(condition, "condition")->condition.judge_batch(open, batch, offsets), holds,
             "holds");
  });
}

manymatch_status manymatch_matches_open(manymatch_scanner* scanner, manymatch_bytes text,
                                        manymatch_matches** matches) {
  return guarded([&] {
    required(matches, "matches");
    *matches = new manymatch_matches{unwrap(scanner).matches(view(text, "text"))};
  });
}

manymatch_status manymatch_matches_next(manymatch_matches* matches, const manymatch_match** batch,
                                        size_t* count) {
  return guarded([&] {
    required(batch, "batch");
    required(count, "count");
    const std::span<const Match> next = required(matches, "matches")->matches.next_batch();
    *batch = as_c<manymatch_match>(next.data());
    *count = next.size();
  });
}

void manymatch_matches_free(manymatch_matches* matches) { delete matches; }

MANYMATCH_END_C_CALLS

}  // namespace manymatch::c_api
