#include "saved_options.hpp"

#include <nanobind/stl/string.h>

#include <utility>

#include "keywords.hpp"

namespace manymatch::python {
namespace {

constexpr std::pair<const char*, bool SavedOptions::*> flag_keywords[] = {
    {"binary", &SavedOptions::binary},
    {"ascii", &SavedOptions::ascii},
    {"whole_word", &SavedOptions::whole_word},
    {"whole_line", &SavedOptions::whole_line},
};

constexpr std::pair<const char*, std::string SavedOptions::*> text_keywords[] = {
    {"word_chars", &SavedOptions::word_chars},
    {"word_chars_left", &SavedOptions::word_chars_left},
    {"word_chars_right", &SavedOptions::word_chars_right},
};

SavedOptions stored_in(const Index& index) {
  return SavedOptions::from_metadata(index.metadata()).value_or(SavedOptions());
}

}  // namespace

SavedOptions saved_options(const Index& index, const nb::kwargs& keywords) {
  SavedOptions options = stored_in(index);
  for (const auto& [name, member] : flag_keywords) options.*member = is_true(keywords[name]);
  for (const auto& [name, member] : text_keywords) {
    options.*member = string_from(name, keywords[name]);
  }
  // Python's default is left unset, so that each of the command's reports keeps its own.
  const Kind kind = kind_named(keywords["kind"]);
  if (kind != Kind::all || options.kind) options.kind = kind;
  options.labels |= index.info().has_labels;
  return options;
}

nb::dict saved_keywords(const Index& index) {
  SavedOptions options = stored_in(index);
  options.ascii |= index.info().case_folding == CaseFolding::ascii;
  nb::dict keywords;
  for (const auto& [name, member] : flag_keywords) keywords[name] = options.*member;
  for (const auto& [name, member] : text_keywords) keywords[name] = options.*member;
  for (const auto& [name, kind] : kind_choices) {
    if (kind == options.kind) keywords["kind"] = name;
  }
  return keywords;
}

}  // namespace manymatch::python
