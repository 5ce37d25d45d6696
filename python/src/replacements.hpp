// What replace() was given: one string, a sequence, a mapping, or None for the labels.
#pragma once

#include <vector>

#include "gil.hpp"
#include "scanner.hpp"

namespace manymatch::python {

class Replacements {
 public:
  Replacements(const Scanner& scanner, nb::handle given, size_t text_bytes);

  // Returns `scan(replacer)`.
  template <class Scan>
  auto apply(const Scan& scan) {
    const Replacer replacer = [this](uint32_t pattern) { return get(pattern); };
    if (source_ == Source::python) return scan(replacer);
    return scan_without_gil(text_bytes_, [&] { return scan(replacer); });
  }

 private:
  // Reading every replacement beforehand frees the scan from the GIL, but only pays where the text
  // is long beside the list. Otherwise each match asks Python.
  enum class Source { labels, single, table, python };

  bool read_table();
  std::string_view get(uint32_t pattern);
  Bytes read(size_t pattern) const;

  const Scanner& scanner_;
  size_t text_bytes_;
  Source source_ = Source::labels;
  nb::object given_;
  bool keyed_by_pattern_ = false;
  Bytes current_{};
  std::vector<Bytes> table_;
};

}  // namespace manymatch::python
