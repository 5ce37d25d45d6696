// Opens a saved index: verifies its checksums, and then compiles its source, with such of its
// tables as can be checked. Only a mapped file is trusted, and its tables all used as they lie.
#include <algorithm>
#include <string>

#include "index/compiled_set.hpp"
#include "index/saved_format.hpp"
#include "index/upgrade.hpp"
#include "manymatch/error.hpp"
#include "manymatch/index.hpp"
#include "rules/words.hpp"
#include "support/fields.hpp"
#include "support/threads.hpp"

namespace manymatch {
namespace {

// `opening` is the start of a file of `size` bytes.
saved::Header verified_header(std::string_view opening, size_t size) {
  const std::string_view signature(saved::signature.data(), saved::signature.size());
  require_of_index(!opening.empty(), "not a manymatch index: it is empty");
  require_of_index(signature.starts_with(opening.substr(0, signature.size())),
                   "not a manymatch index");
  require_of_index(std::min(opening.size(), size) >= sizeof(saved::Header),
                   "the index is truncated within its header");
  const auto header = load<saved::Header>(opening.data());
  require_of_index(header.header_checksum == saved::header_checksum(header),
                   "the index is altered or damaged: its header's checksum is wrong");
  require_of_index(header.format_version <= saved::format_version,
                   "the index has format version " + std::to_string(header.format_version) +
                       " and needs a newer manymatch; this one reads up to version " +
                       std::to_string(saved::format_version));
  require_of_index(size == header.file_size,
                   std::string("the index is ") +
                       (size < header.file_size ? "truncated" : "altered") + ": it has " +
                       std::to_string(size) + " bytes, not " + std::to_string(header.file_size));
  return header;
}

// Compiling trusts its source, which a forged file could abuse.
void check_source(const SetSource& source) {
  require_of_index(source.patterns.size() <= max_patterns &&
                   source.labels.size() <= source.patterns.size());
  source.patterns.check(1, UINT64_MAX);
  source.labels.check(0, UINT64_MAX);
  for (const LetterCase each : source.letter_cases) require_of_index(each <= LetterCase::exact);
  const Engine engine = source.requested_engine;
  require_of_index(source.case_folding >= CaseFolding::none &&
                   source.case_folding <= CaseFolding::unicode);
  require_of_index(engine >= Engine::automatic && engine <= Engine::wu_manber);
  const bool may_partition = engine == Engine::automatic || engine == Engine::dfa;
  require_of_index(source.partitions >= 1 &&
                   source.partitions <= (may_partition ? max_partitions : 1));
}

// N-grams, and k-mers that are keys, repeat each byte of their entries. A genuine file holds all
// of those copies, so one that is far too small for them was made to exhaust memory.
void require_modest_expansion(const SetSource& source, size_t file_size) {
  constexpr uint64_t most_growth = 64;
  constexpr uint64_t harmless_bytes = uint64_t{64} << 20;
  const Rules& rules = source.rules;
  const bool kmers_are_keys =
      source.requested_engine != Engine::automatic || source.partitions > 1 || rules.wide;
  const uint64_t window = std::max(rules.ngrams, kmers_are_keys ? rules.kmers : 0);
  std::vector<std::string_view> words;
  uint64_t bytes = 0;
  for (size_t entry = 0; window > most_growth && entry < source.patterns.size(); ++entry) {
    const std::string_view text = source.patterns[entry];
    if (rules.ngrams != 0) split_words(text, words);
    const uint64_t units =
        std::max<uint64_t>(window, rules.ngrams != 0 ? words.size() : text.size());
    bytes += text.size() * std::min(window, units - window + 1);
    require_of_index(bytes <= harmless_bytes + most_growth * file_size,
                     "the index is malformed: its patterns would take far more than its own size");
  }
}

std::shared_ptr<CompiledSet> compile_stored(SetSource source, const saved::Header& header,
                                            unsigned threads, std::span<SavedLayer> layers = {}) {
  check_source(source);
  upgrade(source, header.format_version);
  source.was_stored = true;
  require_modest_expansion(source, header.file_size);
  // A genuine file that made use of a larger budget is itself larger.
  const uint64_t most = std::max<uint64_t>(CompileOptions().dfa_memory_budget, header.file_size);
  source.dfa_memory_budget = std::min(source.dfa_memory_budget, most);
  try {
    return compile(std::move(source), threads, best_target(), layers);
  } catch (const Error& error) {
    const ErrorCode code = error.code();
    require_of_index(code != ErrorCode::invalid_argument && code != ErrorCode::limit_exceeded,
                     std::string("the index cannot be rebuilt: ") + error.what());
    throw;
  }
}

struct Reading {
  saved::Header header;
  bool rebuilds;
  bool trusts_file;
  unsigned threads;
};

std::shared_ptr<CompiledSet> read_set(const Table<char>& file, const Reading& reading) {
  const auto& [header, rebuilds, trusts_file, threads] = reading;
  const std::string_view body(file.data() + sizeof header, file.size() - sizeof header);
  require_of_index(header.body_checksum == saved::body_checksum({&body, 1}, threads),
                   "the index is altered or damaged: its checksum is wrong");
  FieldReader reader(file, sizeof header);
  auto set = std::make_shared<CompiledSet>();
  SetSource& source = set->source;
  SetSource::visit(source, header.format_version, reader);
  if (rebuilds || header.tables_revision != saved::tables_revision ||
      source.unicode_version != unicode_version_for(source)) {
    return compile_stored(source, header, threads);
  }
  visit_fields(*set, reader);
  if (trusts_file) return set;
  std::vector<SavedLayer> layers = take_checked_layers(*set, file, threads);
  return compile_stored(source, header, threads, layers);
}

}  // namespace

Index Index::load(const std::filesystem::path& path, const LoadOptions& options) try {
  const StopScope scope(options.keep_going);
  auto file = std::make_unique<const LoadedFile>(path);
  const Reading reading{.header = verified_header(file->opening(), file->size()),
                        .rebuilds = options.rebuild,
                        .trusts_file = options.map,
                        .threads = resolve_threads(options.threads)};
  const auto set = read_set(options.map ? file->map() : file->copy(reading.threads), reading);
  if (options.map) set->file = std::move(file);
  return Index(set);
} catch (const Error& error) {
  if (error.code() != ErrorCode::bad_index) throw;
  throw Error(error.code(), path.string() + ": " + error.what());
}

Index Index::deserialize(std::string_view bytes, const LoadOptions& options) {
  const StopScope scope(options.keep_going);
  const Reading reading{.header = verified_header(bytes, bytes.size()),
                        .rebuilds = options.rebuild,
                        .trusts_file = false,
                        .threads = resolve_threads(options.threads)};
  const Buffer<char> aligned(bytes.size());
  std::ranges::copy(bytes, aligned.begin());
  return Index(read_set(aligned, reading));
}

}  // namespace manymatch
