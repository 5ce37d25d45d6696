// An Index is a compiled list of patterns, and the place to start. It never changes, so any number
// of threads may search with one:
//
//   const Index index({"he", "she", "hers"});
//   for (const Match& match : index.find_all("ushers")) ...
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "manymatch/export.h"
#include "manymatch/feed_report.hpp"
#include "manymatch/match.hpp"
#include "manymatch/options.hpp"
#include "manymatch/pattern_list.hpp"
#include "manymatch/records.hpp"
#include "manymatch/text.hpp"

namespace manymatch {

class CompiledSet;
class Flow;
class Scratch;

// Gives the bytes that replace a match of a pattern. They must stay valid until the next call.
using Replacer = std::function<std::string_view(uint32_t pattern)>;

// One of the automata of Engine::dfa.
struct PartitionInfo {
  size_t patterns;       // Distinct ones.
  size_t pattern_bytes;  // Their total length.
  size_t states;
  size_t table_bytes;
};

struct IndexInfo {
  Engine engine;  // Never Engine::automatic.
  CaseFolding case_folding;
  size_t index_bytes;
  size_t longest_match;  // The most bytes of text that one match can cover.
  bool has_labels;
  std::vector<PartitionInfo> partitions;  // Empty unless the engine is Engine::dfa.
  std::string_view searcher{};  // Which of the engine's searchers is in use, for diagnostics.
  Rules rules{};
  size_t entries = 0;        // In the list that it was compiled from.
  size_t context_bytes = 0;  // How far on each side of a match the text can decide it.
  bool is_ascii = true;      // Whether all the entries are.
  bool has_placements = false;
  bool short_texts = false;  // As in CompileOptions.
  FeedReport feed{};
};

// A compiled set of patterns. It is immutable: any number of threads may scan with it at once,
// and copies share their tables. For many short texts, a Scanner is faster.
class MANYMATCH_API Index {
 public:
  explicit Index(PatternList patterns, const CompileOptions& options = {});

  size_t size() const noexcept;
  std::string_view pattern(size_t index) const;
  std::string_view label(size_t index) const;  // Empty if the pattern has none.
  // The place in the list that the pattern came from. Under some rules an entry gives several.
  size_t entry(size_t index) const;
  Placement placement(size_t index) const;
  // In how many bytes a match's text differs from its pattern. It is 0 without `mismatches`.
  unsigned distance(size_t index, std::string_view matched) const;
  IndexInfo info() const;
  // False only if no match can hold this byte, such as a line's end.
  bool can_match_byte(char byte) const;

  // Returns false if the sink or keep_going stopped the scan.
  bool find(Text text, const MatchSink& sink, const ScanOptions& options = {}) const;
  // The same in batches of any order, with the sink run on the scan's threads, none of which waits
  // for another. That is for Kind::all with no max_per_pattern; anything else is refused.
  bool find_unordered(Text text, const WorkerSink& sink, const ScanOptions& options = {}) const;
  std::vector<Match> find_all(Text text, const ScanOptions& options = {}) const;
  // The first of those. The scan ends with the block that holds it.
  std::optional<Match> find_first(Text text, const ScanOptions& options = {}) const;
  uint64_t count(Text text, const ScanOptions& options = {}) const;
  bool contains(Text text, const ScanOptions& options = {}) const;
  // The number of matches of each pattern.
  std::vector<uint64_t> tally(Text text, const ScanOptions& options = {}) const;
  // A copy of the text with its matches replaced; rewriter.hpp says how, where they overlap.
  // If keep_going stops the scan, the copy ends where the scan did.
  std::string replace(std::string_view text, const Replacer& replacer,
                      const ScanOptions& options = {}) const;

  // Matches come ordered by record, then as in find().
  bool find_batch(const Records& records, const RecordMatchSink& sink,
                  const ScanOptions& options = {}) const;
  std::vector<uint64_t> count_batch(const Records& records, const ScanOptions& options = {}) const;
  // 1 for each record that holds a match, else 0.
  std::vector<uint8_t> contains_batch(const Records& records,
                                      const ScanOptions& options = {}) const;
  // The number of matches of each pattern, in all the records together.
  std::vector<uint64_t> tally_batch(const Records& records, const ScanOptions& options = {}) const;

  // Records packed end to end: record i is bytes[offsets[i], offsets[i + 1]).
  struct Replaced {
    std::string bytes;
    std::vector<int64_t> offsets;
  };
  // If keep_going stops the scan, the records that it did not reach come back empty.
  Replaced replace_batch(const Records& records, const Replacer& replacer,
                         const ScanOptions& options = {}) const;

  // The calls for packets and other short texts. short_texts.hpp has their Scratch and Flow.

  // Each pattern that has a match of Kind::all in the text, once, in any order. The result lives in
  // the scratch until its next use.
  std::span<const uint32_t> which(std::string_view text, Scratch& scratch) const;
  // Those of record i are patterns[offsets[i], offsets[i + 1]).
  struct PatternsByRecord {
    std::vector<uint32_t> patterns;
    std::vector<int64_t> offsets;
  };
  PatternsByRecord which_batch(const Records& records, Scratch& scratch) const;
  // Takes the flow's next piece, and gives the sink each match of Kind::all that ends in it, in any
  // order, with offsets from the flow's start. Returns false if the sink stopped it; the flow then
  // goes on after the piece. Throws Error if the index has a rule that must see past a match.
  bool feed(Flow& flow, std::string_view piece, Scratch& scratch, const MatchSink& sink) const;

  // Replaces the file atomically, unless that holds anything but an index, or this set is empty.
  // `metadata` is the caller's own, and is stored as it is.
  void save(const std::filesystem::path& path, std::string_view metadata = {}) const;
  // Copies and checks the file, which may come from anywhere, unless the options ask to map it.
  static Index load(const std::filesystem::path& path, const LoadOptions& options = {});
  // Throws Error if the index is mapped, and its file has since been overwritten in place.
  void check_unchanged() const;
  // The same format in memory.
  std::string serialize(std::string_view metadata = {}) const;
  static Index deserialize(std::string_view bytes, const LoadOptions& options = {});
  // What was stored with a loaded index; empty for a compiled one.
  std::string_view metadata() const noexcept;

  // The library's own view of the index. CompiledSet is not part of the public interface.
  const CompiledSet& compiled() const noexcept { return *compiled_; }

 private:
  explicit Index(std::shared_ptr<const CompiledSet> compiled);

  std::shared_ptr<const CompiledSet> compiled_;
};

}  // namespace manymatch
