// The C calls that scan with an index, each of which makes a scanner for that one call.
#include <optional>

#include "c_api/structs.hpp"

namespace manymatch::c_api {
namespace {

template <class... Parameters>
manymatch_status scan_once(const manymatch_index* index, const manymatch_scan_options* options,
                           manymatch_status (*call)(manymatch_scanner*, Parameters...),
                           std::type_identity_t<Parameters>... arguments) {
  std::optional<manymatch_scanner> scanner;
  const manymatch_status status =
      guarded([&] { scanner = {Scanner(unwrap(index), convert(options, unwrap(index)))}; });
  return scanner ? call(&*scanner, arguments...) : status;
}

manymatch_records separate_records(const manymatch_bytes* records, size_t count) {
  return {count, records, nullptr, nullptr, nullptr};
}

}  // namespace

MANYMATCH_BEGIN_C_CALLS

manymatch_status manymatch_find(const manymatch_index* index, manymatch_bytes text,
                                const manymatch_scan_options* options, manymatch_sink sink,
                                void* context) {
  return scan_once(index, options, manymatch_scanner_find, text, sink, context);
}

manymatch_status manymatch_find_unordered(const manymatch_index* index, manymatch_bytes text,
                                          const manymatch_scan_options* options,
                                          manymatch_worker_sink sink, void* context) {
  return scan_once(index, options, manymatch_scanner_find_unordered, text, sink, context);
}

manymatch_status manymatch_find_first(const manymatch_index* index, manymatch_bytes text,
                                      const manymatch_scan_options* options, manymatch_match* first,
                                      bool* found) {
  return scan_once(index, options, manymatch_scanner_find_first, text, first, found);
}

manymatch_status manymatch_count(const manymatch_index* index, manymatch_bytes text,
                                 const manymatch_scan_options* options, uint64_t* count) {
  return scan_once(index, options, manymatch_scanner_count, text, count);
}

manymatch_status manymatch_contains(const manymatch_index* index, manymatch_bytes text,
                                    const manymatch_scan_options* options, bool* found) {
  return scan_once(index, options, manymatch_scanner_contains, text, found);
}

manymatch_status manymatch_tally(const manymatch_index* index, manymatch_bytes text,
                                 const manymatch_scan_options* options, uint64_t* counts) {
  return scan_once(index, options, manymatch_scanner_tally, text, counts);
}

manymatch_status manymatch_replace(const manymatch_index* index, manymatch_bytes text,
                                   const manymatch_bytes* replacements, size_t replacement_count,
                                   const manymatch_scan_options* options,
                                   manymatch_buffer** replaced) {
  return scan_once(index, options, manymatch_scanner_replace, text, replacements, replacement_count,
                   replaced);
}

manymatch_status manymatch_find_batch(const manymatch_index* index, const manymatch_bytes* records,
                                      size_t record_count, const manymatch_scan_options* options,
                                      manymatch_record_sink sink, void* context) {
  const manymatch_records batch = separate_records(records, record_count);
  return scan_once(index, options, manymatch_scanner_find_batch, &batch, sink, context);
}

manymatch_status manymatch_count_batch(const manymatch_index* index, const manymatch_bytes* records,
                                       size_t record_count, const manymatch_scan_options* options,
                                       uint64_t* counts) {
  const manymatch_records batch = separate_records(records, record_count);
  return scan_once(index, options, manymatch_scanner_count_batch, &batch, counts);
}

manymatch_status manymatch_contains_batch(const manymatch_index* index,
                                          const manymatch_bytes* records, size_t record_count,
                                          const manymatch_scan_options* options, bool* found) {
  const manymatch_records batch = separate_records(records, record_count);
  return scan_once(index, options, manymatch_scanner_contains_batch, &batch, found);
}

manymatch_status manymatch_tally_batch(const manymatch_index* index, const manymatch_bytes* records,
                                       size_t record_count, const manymatch_scan_options* options,
                                       uint64_t* counts) {
  const manymatch_records batch = separate_records(records, record_count);
  return scan_once(index, options, manymatch_scanner_tally_batch, &batch, counts);
}

manymatch_status manymatch_replace_batch(const manymatch_index* index,
                                         const manymatch_bytes* records, size_t record_count,
                                         const manymatch_bytes* replacements,
                                         size_t replacement_count,
                                         const manymatch_scan_options* options,
                                         manymatch_buffer** replaced, int64_t* offsets) {
  const manymatch_records batch = separate_records(records, record_count);
  return scan_once(index, options, manymatch_scanner_replace_batch, &batch, replacements,
                   replacement_count, replaced, offsets);
}

MANYMATCH_END_C_CALLS

}  // namespace manymatch::c_api
