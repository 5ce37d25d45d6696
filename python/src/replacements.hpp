// What replace() was given: one string, a sequence, an Arrow column, a mapping from patterns or
// labels, None for the labels themselves, or a function.
#pragma once

#include <vector>

#include "column.hpp"
#include "gil.hpp"
#include "manymatch/rewriter.hpp"
#include "matcher.hpp"

namespace manymatch::python {

class Replacements {
 public:
  Replacements(const MatcherBase& matcher, nb::handle given, bool by_label, size_t text_bytes);

  // Returns `scan(replacer)`.
  template <class Scan>
  auto apply(const Scan& scan) {
    const Replacer replacer = [this](uint32_t pattern) { return get(pattern); };
    if (lookup_ == Lookup::python) return scan(replacer);
    return scan_without_gil(text_bytes_, [&] { return scan(replacer); });
  }

 private:
  // Reading every replacement beforehand frees the scan from the GIL, but only pays where the text
  // is long beside the list. Otherwise each match asks Python.
  enum class Lookup { labels, single, column, table, python };

  // A mapping has a slot for each pattern, and a sequence one for each entry of the list.
  size_t slot_count() const;
  void check_count(size_t count) const;
  bool read_table();
  std::string_view get(uint32_t pattern);
  HeldBytes read(size_t slot) const;

  const MatcherBase& matcher_;
  size_t text_bytes_;
  Lookup lookup_ = Lookup::labels;
  nb::object given_;
  bool is_mapping_ = false;
  bool by_label_;
  HeldBytes current_{};
  TextColumn column_;  // In one chunk.
  std::vector<HeldBytes> table_;
};

// Replaces each match with what a function makes of its text and its pattern's index. It holds the
// GIL throughout.
class FunctionRewriter {
 public:
  FunctionRewriter(Scanner& scanner, nb::handle function);
  FunctionRewriter(const FunctionRewriter&) = delete;

  void append_replaced(std::string_view text, Form form, std::string& out);

 private:
  std::string_view call(uint32_t pattern, std::string_view matched);

  Scanner& scanner_;
  nb::handle function_;
  Rewriter rewriter_;
  Form form_ = Form::null;
  std::string last_result_;
};

}  // namespace manymatch::python
