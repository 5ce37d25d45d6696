// What --replace does alike for text and for records. Its output is taken for redacted, so it stops
// before anything in which a match could hide.
#pragma once

#include <optional>

#include "manymatch/rewriter.hpp"
#include "search/run.hpp"

namespace manymatch::cli {

// These three throw Failure, or make a rewriter that does.
void check_can_replace(const Settings& settings, const Patterns& patterns);
std::string_view replacement_for(const Run& run, uint32_t pattern);
Rewriter make_rewriter(const Run& run);

// Bytes that may spell an entry in a way that the search cannot see.
struct Doubt {
  size_t offset;
  const char* reason;
};

// The first that starts in [begin, end). Characters that cross those edges must be whole.
std::optional<Doubt> first_doubt(const Run& run, std::string_view text, size_t begin, size_t end);

// Prints an input that comes in pieces. A line is held until it is known to be free of doubt.
class TextReplacer {
 public:
  explicit TextReplacer(Run& run) : run_(run), rewriter_(make_rewriter(run)) {}

  void add(std::span<const Match> matches, Rewriter::Piece piece);
  // Every match that starts before the offset has been added.
  void settle(uint64_t offset, Rewriter::Piece piece, bool is_end);
  // Prints the last line, if it lacks a terminator.
  void finish() { run_.print_units(0, held_); }

 private:
  void print_whole_lines();

  Run& run_;
  Rewriter rewriter_;
  std::string held_;
  size_t examined_ = 0;  // This much of it has no terminator.
};

}  // namespace manymatch::cli
