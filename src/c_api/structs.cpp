#include "c_api/structs.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "manymatch/saved_options.hpp"

namespace manymatch::c_api {
namespace {

// Each lists the C++ values in the order of the C constants.
constexpr std::array c_foldings{CaseFolding::none, CaseFolding::ascii, CaseFolding::unicode};
constexpr std::array c_engines{Engine::automatic, Engine::filter, Engine::dfa, Engine::wu_manber};
constexpr std::array c_kinds{Kind::all, Kind::longest, Kind::first};
constexpr std::array c_boundaries{Boundary::none, Boundary::word, Boundary::line};
constexpr std::array c_devices{Device::cpu, Device::cuda};
constexpr std::array c_schedules{Schedule::dynamic, Schedule::fixed};
constexpr std::array c_isas{Isa::scalar, Isa::neon, Isa::avx2, Isa::avx512};  // After ISA_BEST.
constexpr std::array c_stagings{GpuStaging::diagonal, GpuStaging::linear, GpuStaging::none};
constexpr std::array c_cases{LetterCase::as_set, LetterCase::ignore_ascii, LetterCase::exact};
// And this, in the order of the flags' bits.
constexpr std::array c_steps{&Normalization::nfkc, &Normalization::accents,
                             &Normalization::punctuation, &Normalization::spaces,
                             &Normalization::typography};

void require_below(uint32_t value, size_t limit, const char* name) {
  if (value >= limit) refuse(std::string(name) + " cannot be " + std::to_string(value));
}

auto chosen(uint32_t constant, const auto& choices, const char* name) {
  require_below(constant, choices.size(), name);
  return choices[constant];
}

uint32_t place_of(auto value, const auto& choices) {
  return static_cast<uint32_t>(std::ranges::find(choices, value) - choices.begin());
}

template <class Struct>
size_t checked_struct_size(const Struct& given) {
  if (given.struct_size < sizeof given.struct_size) refuse("struct_size is not set");
  if (given.struct_size > sizeof given) {
    refuse("struct_size is larger than this release of the library knows");
  }
  return given.struct_size;
}

template <class Options>
Options with_defaults(const Options* given) {
  Options options{};
  if (given != nullptr) std::memcpy(&options, given, checked_struct_size(*given));
  return options;
}

std::function<bool()> keep_going_of(const auto& from) {
  if (from.keep_going == nullptr) return {};
  return [ask = from.keep_going, context = from.keep_going_context] {
    if (!ask(context)) throw CallerStopped();
    return true;
  };
}

SavedOptions what_a_match_is(const manymatch_scan_options& from) {
  const Boundary boundary = chosen(from.boundary, c_boundaries, "boundary");
  SavedOptions options{.whole_word = boundary == Boundary::word,
                       .whole_line = boundary == Boundary::line,
                       .ascii = from.ascii_words};
  // The default stays unset, so that each of the command's reports keeps its own.
  if (from.kind != MANYMATCH_KIND_ALL) options.kind = chosen(from.kind, c_kinds, "kind");
  if (from.word_chars_left != nullptr) options.word_chars_left = from.word_chars_left;
  if (from.word_chars_right != nullptr) options.word_chars_right = from.word_chars_right;
  return options;
}

GpuOptions gpu_options_of(const manymatch_scan_options& from) {
  GpuOptions gpu;
  gpu.staging = chosen(from.gpu_staging, c_stagings, "gpu_staging");
  gpu.threads_per_block = from.gpu_threads_per_block;
  if (from.gpu_chunk_bytes != 0) gpu.chunk_bytes = from.gpu_chunk_bytes;
  if (from.gpu_hit_capacity != 0) gpu.hit_capacity = from.gpu_hit_capacity;
  return gpu;
}

}  // namespace

manymatch_compile_options completed(const manymatch_compile_options* given) {
  return with_defaults(given);
}

CompileOptions convert(const manymatch_compile_options& from) {
  CompileOptions options;
  options.case_folding = chosen(from.case_folding, c_foldings, "case_folding");
  options.engine = chosen(from.engine, c_engines, "engine");
  options.partitions = std::max(from.partitions, 1U);
  options.threads = from.threads;
  if (from.dfa_memory_budget != 0) options.dfa_memory_budget = from.dfa_memory_budget;
  options.keep_going = keep_going_of(from);

  require_below(from.normalize, size_t{1} << c_steps.size(), "normalize");
  for (size_t bit = 0; bit < c_steps.size(); ++bit) {
    options.normalize.*c_steps[bit] = (from.normalize >> bit & 1) != 0;
  }
  options.ngrams = from.ngrams;
  options.kmers = from.kmers;
  options.both_strands = from.both_strands;
  options.hex = from.hex;
  options.wide = from.wide;
  options.indicators = from.indicators;
  options.canonical = from.canonical;
  options.escapes = from.escapes;
  options.short_texts = from.short_texts;
  options.sample = view(from.sample, "sample");
  options.mismatches = from.mismatches;
  options.iupac = from.iupac;
  return options;
}

ConditionOptions convert(const manymatch_condition_options* given) {
  const manymatch_condition_options from = with_defaults(given);
  return {from.min_matches, from.min_cover, from.where == nullptr ? "" : from.where};
}

LoadOptions convert(const manymatch_load_options* given) {
  const manymatch_load_options from = with_defaults(given);
  require_below(from.flags, (MANYMATCH_LOAD_REBUILD | MANYMATCH_LOAD_MAP) + 1, "flags");
  return {.rebuild = (from.flags & MANYMATCH_LOAD_REBUILD) != 0,
          .threads = from.threads,
          .keep_going = keep_going_of(from),
          .map = (from.flags & MANYMATCH_LOAD_MAP) != 0};
}

ScanOptions convert(const manymatch_scan_options* given, const Index& index) {
  const manymatch_scan_options from = with_defaults(given);
  SavedOptions meaning = what_a_match_is(from);
  if (from.use_saved_options) {
    meaning = SavedOptions::from_metadata(index.metadata()).value_or(meaning);
  }
  ScanOptions options = meaning.scan_options();
  if (from.line_terminator != nullptr) options.lines.terminator = *from.line_terminator;
  options.lines.ignore_carriage_return = !from.keep_carriage_return;
  options.lines.ignore_byte_order_mark = !from.keep_byte_order_mark;
  options.within_lines = from.within_lines;
  options.first_in_line_suffices = from.first_in_line_suffices;
  if (from.max_per_pattern != 0) options.max_per_pattern = from.max_per_pattern;

  options.threads = from.threads;
  options.schedule = chosen(from.schedule, c_schedules, "schedule");
  options.pin_threads = from.pin_threads;
  options.block_size = from.block_size;
  options.device = chosen(from.device, c_devices, "device");
  options.gpu = gpu_options_of(from);
  options.max_isa = isa_from(from.max_isa);
  options.keep_going = keep_going_of(from);
  return options;
}

SavedOptions options_to_save(const manymatch_scan_options* given) {
  return what_a_match_is(with_defaults(given));
}

LetterCase letter_case_from(uint32_t constant) {
  return chosen(constant, c_cases, "a letter case");
}

Isa isa_from(uint32_t constant) {
  require_below(constant, c_isas.size() + 1, "max_isa");
  return constant == MANYMATCH_ISA_BEST ? c_isas.back() : c_isas[constant - 1];
}

uint32_t constant_of(Isa isa) { return place_of(isa, c_isas) + 1; }

void write_info(const IndexInfo& info, manymatch_index_info* to) {
  uint32_t steps = 0;
  for (size_t bit = 0; bit < c_steps.size(); ++bit) {
    if (info.rules.normalize.*c_steps[bit]) steps |= 1U << bit;
  }
  const manymatch_index_info all{
      .struct_size = checked_struct_size(*required(to, "info")),
      .engine = place_of(info.engine, c_engines),
      .case_folding = place_of(info.case_folding, c_foldings),
      .normalize = steps,
      .ngrams = info.rules.ngrams,
      .kmers = info.rules.kmers,
      .both_strands = info.rules.both_strands,
      .hex = info.rules.hex,
      .wide = info.rules.wide,
      .indicators = info.rules.indicators,
      .has_labels = info.has_labels,
      .entries = info.entries,
      .index_bytes = info.index_bytes,
      .longest_match = info.longest_match,
      .context_bytes = info.context_bytes,
      .partitions = info.partitions.size(),
      .searcher = {info.searcher.data(), info.searcher.size()},
      .canonical = info.rules.canonical,
      .escapes = info.rules.escapes,
      .unrecognized = {info.feed.unrecognized.count, info.feed.unrecognized.first},
      .skipped = {info.feed.skipped.count, info.feed.skipped.first},
      .crowded = {info.feed.crowded.count, info.feed.crowded.first},
      .has_placements = info.has_placements,
      .short_texts = info.short_texts,
      .mismatches = info.rules.mismatches,
      .iupac = info.rules.iupac};
  std::memcpy(to, &all, all.struct_size);
}

}  // namespace manymatch::c_api
