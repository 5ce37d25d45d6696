// The C calls that make, store and describe an index.
#include <utility>

#include "c_api/structs.hpp"

namespace manymatch::c_api {
namespace {

manymatch_bytes c_bytes_of(std::string_view bytes) { return {bytes.data(), bytes.size()}; }

Placement placement_from(manymatch_placement given) {
  return {given.min_start, given.max_end == 0 ? Placement().max_end : given.max_end};
}

}  // namespace

MANYMATCH_BEGIN_C_CALLS

manymatch_status manymatch_active_isa(uint32_t max_isa, uint32_t* isa) {
  return guarded([&] { *required(isa, "isa") = constant_of(active_isa(isa_from(max_isa))); });
}

manymatch_bytes manymatch_buffer_bytes(const manymatch_buffer* buffer) {
  return buffer == nullptr ? manymatch_bytes{} : c_bytes_of(buffer->bytes);
}

void manymatch_buffer_free(manymatch_buffer* buffer) { delete buffer; }

manymatch_status manymatch_compile(const manymatch_bytes* patterns, const manymatch_bytes* labels,
                                   size_t count, const manymatch_compile_options* options,
                                   manymatch_index** index) {
  return guarded([&] {
    required(index, "index");
    const manymatch_compile_options given = completed(options);
    PatternList list;
    for (const manymatch_bytes& pattern : array(patterns, count, "patterns")) {
      const size_t entry = list.size();
      list.add(view(pattern, "a pattern"),
               labels == nullptr ? std::string_view{} : view(labels[entry], "a label"),
               given.letter_cases == nullptr ? LetterCase::as_set
                                             : letter_case_from(given.letter_cases[entry]),
               given.placements == nullptr ? Placement() : placement_from(given.placements[entry]));
    }
    *index = new manymatch_index{Index(std::move(list), convert(given))};
  });
}

void manymatch_index_free(manymatch_index* index) { delete index; }

manymatch_status manymatch_save(const manymatch_index* index, const char* path) {
  return manymatch_save_with(index, path, {});
}

manymatch_status manymatch_save_with(const manymatch_index* index, const char* path,
                                     manymatch_bytes metadata) {
  return guarded([&] { unwrap(index).save(required(path, "path"), view(metadata, "metadata")); });
}

manymatch_status manymatch_load(const char* path, uint32_t flags, manymatch_index** index) {
  manymatch_load_options options{};
  options.struct_size = sizeof options;
  options.flags = flags;
  return manymatch_load_with(path, &options, index);
}

manymatch_status manymatch_load_with(const char* path, const manymatch_load_options* options,
                                     manymatch_index** index) {
  return guarded([&] {
    required(index, "index");
    *index = new manymatch_index{Index::load(required(path, "path"), convert(options))};
  });
}

manymatch_status manymatch_serialize(const manymatch_index* index, manymatch_bytes metadata,
                                     manymatch_buffer** saved) {
  return guarded([&] {
    required(saved, "saved");
    *saved = new manymatch_buffer{unwrap(index).serialize(view(metadata, "metadata"))};
  });
}

manymatch_status manymatch_deserialize(manymatch_bytes saved, const manymatch_load_options* options,
                                       manymatch_index** index) {
  return guarded([&] {
    required(index, "index");
    *index = new manymatch_index{Index::deserialize(view(saved, "saved"), convert(options))};
  });
}

manymatch_bytes manymatch_metadata(const manymatch_index* index) {
  return index == nullptr ? manymatch_bytes{} : c_bytes_of(index->index.metadata());
}

manymatch_status manymatch_options_metadata(const manymatch_scan_options* options,
                                            manymatch_buffer** metadata) {
  return guarded([&] {
    required(metadata, "metadata");
    *metadata = new manymatch_buffer{options_to_save(options).to_metadata()};
  });
}

manymatch_status manymatch_check_unchanged(const manymatch_index* index) {
  return guarded([&] { unwrap(index).check_unchanged(); });
}

size_t manymatch_pattern_count(const manymatch_index* index) {
  return index == nullptr ? 0 : index->index.size();
}

manymatch_status manymatch_pattern(const manymatch_index* index, size_t pattern,
                                   manymatch_bytes* bytes) {
  return guarded([&] { *required(bytes, "bytes") = c_bytes_of(unwrap(index).pattern(pattern)); });
}

manymatch_status manymatch_label(const manymatch_index* index, size_t pattern,
                                 manymatch_bytes* bytes) {
  return guarded([&] { *required(bytes, "bytes") = c_bytes_of(unwrap(index).label(pattern)); });
}

manymatch_status manymatch_entry(const manymatch_index* index, size_t pattern, size_t* entry) {
  return guarded([&] { *required(entry, "entry") = unwrap(index).entry(pattern); });
}

manymatch_status manymatch_placement_of(const manymatch_index* index, size_t pattern,
                                        manymatch_placement* placement) {
  return guarded([&] {
    const auto [min_start, max_end] = unwrap(index).placement(pattern);
    *required(placement, "placement") = {min_start, max_end == Placement().max_end ? 0 : max_end};
  });
}

manymatch_status manymatch_distance(const manymatch_index* index, size_t pattern,
                                    manymatch_bytes matched, uint32_t* distance) {
  return guarded([&] {
    *required(distance, "distance") = unwrap(index).distance(pattern, view(matched, "matched"));
  });
}

manymatch_status manymatch_can_match_byte(const manymatch_index* index, char byte, bool* can) {
  return guarded([&] { *required(can, "can") = unwrap(index).can_match_byte(byte); });
}

manymatch_status manymatch_info(const manymatch_index* index, manymatch_index_info* info) {
  return guarded([&] { write_info(unwrap(index).info(), info); });
}

manymatch_status manymatch_partition(const manymatch_index* index, size_t partition,
                                     manymatch_partition_info* info) {
  return guarded([&] {
    const std::vector<PartitionInfo> all = unwrap(index).info().partitions;
    if (partition >= all.size()) refuse("there is no partition " + std::to_string(partition));
    const PartitionInfo& one = all[partition];
    *required(info, "info") = {one.patterns, one.pattern_bytes, one.states, one.table_bytes};
  });
}

MANYMATCH_END_C_CALLS

}  // namespace manymatch::c_api
