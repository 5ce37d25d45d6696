// The options for compiling a list and for scanning a text, and the library's limits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace manymatch {

inline constexpr size_t max_patterns = size_t{1} << 31;
inline constexpr size_t max_pattern_length = size_t{16} << 20;
inline constexpr unsigned max_partitions = 64;
inline constexpr unsigned max_threads = 4096;
inline constexpr unsigned max_kmer_length = 1024;
inline constexpr unsigned max_mismatches = 3;
// Of a pattern under `mismatches` or `iupac`.
inline constexpr size_t max_inexact_length = 8192;
// How many more bytes than its pattern a match of normalised text may cover.
inline constexpr size_t max_normalized_excess = size_t{64} << 10;
// How much of CompileOptions::sample is used.
inline constexpr size_t max_sample_bytes = size_t{64} << 10;
inline constexpr uint64_t no_limit = UINT64_MAX;

enum class CaseFolding {
  none,
  ascii,    // A to Z only; every other byte matches itself.
  unicode,  // Simple case folding of UTF-8. Equal bytes match even in parts of characters.
};

enum class Engine { automatic, filter, dfa, wu_manber };

enum class Kind {
  all,      // Every occurrence, overlaps and duplicate patterns included.
  longest,  // Leftmost, then longest, then lowest index; no overlaps.
  first,    // Leftmost, then lowest index; no overlaps.
};

// What must stand on both sides of a match. The test applies before the kind chooses.
enum class Boundary {
  none,
  word,  // No word character.
  line,  // A line's edge.
};

enum class Schedule {
  dynamic,  // A thread that finishes a block takes the next.
  fixed,    // "Static": each thread gets an equal, contiguous share beforehand.
};

enum class Device { cpu, cuda };

// Instruction sets. A cap on the set never changes a result.
enum class Isa { scalar, neon, avx2, avx512 };

// Patterns and text are compared after these steps. Each also drops invisible characters.
struct Normalization {
  bool nfkc = false;         // Unicode's compatibility equivalence.
  bool accents = false;      // Drop diacritics, but not the marks that spell a word.
  bool punctuation = false;  // Drop category P.
  bool spaces = false;       // A run of white space is one space; a pattern is trimmed.
  // Canonical equivalence, curly quotes and hyphens as ASCII, and a run of white space as one
  // space. A pattern that `spaces` would trim is sought as it is written.
  bool typography = false;

  bool any() const { return nfkc || accents || punctuation || spaces || typography; }
  bool joins_spaces() const { return spaces || typography; }
  friend bool operator==(const Normalization&, const Normalization&) = default;
};

// The members of CompileOptions that say how a list's entries become patterns, and what they match.
struct Rules {
  Normalization normalize{};
  unsigned ngrams = 0;
  unsigned kmers = 0;
  bool both_strands = false;
  bool hex = false;
  bool wide = false;
  bool indicators = false;
  bool canonical = false;
  bool escapes = false;
  unsigned mismatches = 0;
  bool iupac = false;

  // Whether the entries are nucleotides, in any case and with T or U.
  bool are_for_bases() const { return kmers > 0 || both_strands || iupac; }
  friend bool operator==(const Rules&, const Rules&) = default;
};

struct CompileOptions {
  CaseFolding case_folding = CaseFolding::none;
  Engine engine = Engine::automatic;
  // The number of automata that the set is split into. More than one implies Engine::dfa.
  unsigned partitions = 1;
  // Bytes for full DFA rows. States that do not fit get a compact form.
  size_t dfa_memory_budget = size_t{256} << 20;
  // 0 is every core that the process may use.
  unsigned threads = 0;
  // Called now and then on the caller's thread. Returning false ends the call with
  // ErrorCode::stopped; what it throws passes through to the caller.
  std::function<bool()> keep_going{};

  // docs/rules.md has the details of these.
  Normalization normalize{};
  // If not 0, each run of this many words of an entry is a pattern of its own.
  unsigned ngrams = 0;
  // The same for bases. K-mers ignore case, and one with an N is left out.
  unsigned kmers = 0;
  // Entries are bases, in any case and with T or U. Each, or each k-mer, is followed by its reverse
  // complement: patterns 2i and 2i + 1.
  bool both_strands = false;
  // Entries are hex digits, with `?` for any digit and spaces between bytes.
  bool hex = false;
  // Each pattern also matches in UTF-16LE.
  bool wide = false;
  // Entries are lines of a threat feed: addresses, ranges, domains, hashes and URLs.
  bool indicators = false;
  // Each pattern also matches composed (NFC) and decomposed (NFD).
  bool canonical = false;
  // Each pattern also matches as JSON escapes it, and as CSV quotes it.
  bool escapes = false;

  // These two are hints, which never change a result.
  // Build for Index::which() and Index::feed() on packets and other short texts.
  bool short_texts = false;
  // Some typical text, to plan with. The index keeps none of it.
  std::string_view sample{};

  // Two more rules. A match may differ from its pattern in up to this many bytes; Index::distance()
  // tells how many.
  unsigned mismatches = 0;
  // A pattern's R, Y, N and so on stand for their bases, in any case and with T or U.
  bool iupac = false;

  Rules rules() const {
    return {normalize,  ngrams,    kmers,   both_strands, hex,  wide,
            indicators, canonical, escapes, mismatches,   iupac};
  }
  void set_rules(const Rules& rules) {
    normalize = rules.normalize;
    ngrams = rules.ngrams;
    kmers = rules.kmers;
    both_strands = rules.both_strands;
    hex = rules.hex;
    wide = rules.wide;
    indicators = rules.indicators;
    canonical = rules.canonical;
    escapes = rules.escapes;
    mismatches = rules.mismatches;
    iupac = rules.iupac;
  }
};

struct WordRules {
  // Word characters are letters, marks, digits and '_': Unicode's, or only ASCII's.
  bool ascii = false;
  // More characters, in UTF-8, that count as word characters before and after a match.
  std::string extra_left{};
  std::string extra_right{};
};

struct LineRules {
  char terminator = '\n';
  // A match may end before a line's final CR.
  bool ignore_carriage_return = true;
  // A match may start after a UTF-8 byte-order mark that opens the text or the record.
  bool ignore_byte_order_mark = true;
};

// How the threads of a GPU's DFA kernel get at the text.
enum class GpuStaging {
  diagonal,  // Through shared memory, laid out so that no two threads of a warp share a bank.
  linear,    // Through shared memory, as it lies in the text.
  none,      // Straight from global memory.
};

// For tuning Device::cuda to a card; `bench_gpu trials shapes` times the choices.
struct GpuOptions {
  GpuStaging staging = GpuStaging::diagonal;
  // A multiple of 32, up to 1024. 0 lets the library choose.
  unsigned threads_per_block = 0;
  // The text that one thread of the DFA kernel owns. It is raised to a power of two that is no
  // less than the longest pattern.
  unsigned chunk_bytes = 64;
  // Matches come to the host about this many at a time.
  uint32_t hit_capacity = 4 << 20;

  // These three are on trial. Once they have been timed on a GPU, each becomes the rule or goes.
  // Plan the filter's groups and strides by a GPU's costs, instead of taking the CPU's plan.
  bool own_plan = false;
  // Probe the Bloom filter with byte permutes, in a loop compiled for where the filter lies.
  bool lean_probe = false;
  // Once the DFA is on the GPU, queue it behind the filter, to run only if that is flooded. The
  // host then does not come between them. It is meant for a large ScanOptions::block_size.
  bool floods_on_device = false;
};

struct ScanOptions {
  Kind kind = Kind::all;
  Boundary boundary = Boundary::none;
  WordRules words{};
  LineRules lines{};

  // Nothing from here to keep_going changes the result.

  // 0 is every core that the process may use. A short text uses fewer threads.
  unsigned threads = 0;
  Schedule schedule = Schedule::dynamic;
  // Spread the threads evenly over the cores and keep each on its own.
  bool pin_threads = false;
  // Bytes of text in one unit of work. 0 lets the library choose.
  size_t block_size = 0;
  Device device = Device::cpu;
  GpuOptions gpu{};
  // The widest instruction set to use. The processor and MANYMATCH_ISA cap it too.
  Isa max_isa = Isa::avx512;
  // Called on the caller's thread after each block that it works on, and while it waits.
  // Returning false stops the scan, whose result is then partial; what it throws passes through to
  // the caller.
  std::function<bool()> keep_going{};

  // Of the matches that the kind chooses, keep this many of each pattern in each text or record.
  uint64_t max_per_pattern = no_limit;
  // No match holds lines.terminator. The test applies before the kind chooses.
  bool within_lines = false;
  // For a caller who only asks which lines match, and much faster where lines hold many. Of the
  // matches that start in a line, only the first is sure to be there, and to be the kind's choice.
  bool first_in_line_suffices = false;
};

struct LoadOptions {
  // Compile the stored patterns again, for this machine, and read none of the stored tables.
  bool rebuild = false;
  // For checking the file, and for any rebuilding. Both are as in CompileOptions.
  unsigned threads = 0;
  std::function<bool()> keep_going{};
  // Map the file instead of copying it, so that the processes that load it share its memory. The
  // file is then trusted, and must not be overwritten in place while the index lives.
  bool map = false;
};

}  // namespace manymatch
