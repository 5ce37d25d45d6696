// Turns a text and its matches into the text with those matches replaced. Index::replace() uses it
// on a whole text. Use it yourself for a text that comes in pieces, or for replacements that depend
// on what was matched:
//
//   Rewriter rewriter(index, [](uint32_t pattern, std::string_view matched) { return ...; });
//   rewriter.add(index.find_all(text), {text}, out);
//   rewriter.finish(text.size(), {text}, out);
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "manymatch/index.hpp"

namespace manymatch {

// No matched byte survives. Matches that overlap form one span, which gets the replacements of the
// fewest matches that cover it: each reaches the furthest, and in a tie is the longest, and then of
// the lowest index. Consecutive equal replacements in a span are written once. A match in UTF-16
// gets its replacement in UTF-16.
class MANYMATCH_API Rewriter {
 public:
  // The bytes that it gives must stay valid until its next call.
  using Replacement = std::function<std::string_view(uint32_t pattern, std::string_view matched)>;

  // A part of the text. It holds the call's matches, and all from the last settled offset on.
  struct Piece {
    std::string_view bytes;
    uint64_t origin = 0;  // The offset of its first byte.
  };

  Rewriter(Index index, Replacement replacement);

  // Takes the next matches, in a sink's order, and appends to `out` what they decide.
  void add(std::span<const Match> matches, Piece piece, std::string& out);
  // Appends the text up to `offset`. Every match that starts before that must have been added.
  void settle(uint64_t offset, Piece piece, std::string& out);
  // The same where the text ends, or the scan did. The next call starts a new text.
  void finish(uint64_t offset, Piece piece, std::string& out);

 private:
  void write_pending(Piece piece, std::string& out);
  void copy_up_to(uint64_t offset, Piece piece, std::string& out);
  bool is_wide(uint32_t pattern, std::string_view matched) const;

  Index index_;
  Replacement replacement_;
  uint64_t covered_ = 0;          // The output stands for the text up to here.
  std::optional<Match> pending_;  // Of the matches that start by then, the one that ends last.
  std::string pending_bytes_;     // Its text, which a later piece may lack.
  bool continues_span_ = false;
  std::string last_written_;
};

}  // namespace manymatch
