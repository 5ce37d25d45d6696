// Compiling, saving and loading an index.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>

#include <climits>

#include "entries.hpp"
#include "gil.hpp"
#include "lists.hpp"
#include "manymatch/system.hpp"
#include "matcher.hpp"
#include "saved_options.hpp"

namespace manymatch::python {
namespace {

// None, or a length from 1 up.
unsigned run_length(const char* option, const nb::kwargs& keywords, unsigned most) {
  return keywords[option].is_none() ? 0 : in_range(option, keywords[option], 1, most);
}

// The keywords of Matcher that are fixed when it is compiled.
CompileOptions compile_options(const nb::kwargs& keywords) {
  CompileOptions options;
  if (is_true(keywords["ignore_case"])) {
    options.case_folding = is_true(keywords["ascii"]) ? CaseFolding::ascii : CaseFolding::unicode;
  }
  options.engine = engine_named(keywords["engine"]);
  options.partitions = in_range("partitions", keywords["partitions"], 1, max_partitions);
  options.threads = thread_count(keywords["threads"]);
  options.keep_going = ReleasedGil::answer_signals;
  options.normalize = parse_normalization(string_from("normalize", keywords["normalize"]));
  options.ngrams = run_length("ngrams", keywords, UINT_MAX);
  options.kmers = run_length("kmers", keywords, max_kmer_length);
  options.both_strands = is_true(keywords["both_strands"]);
  options.hex = is_true(keywords["hex"]);
  options.wide = is_true(keywords["wide"]);
  options.indicators = is_true(keywords["indicators"]);
  options.canonical = is_true(keywords["canonical"]);
  options.escapes = is_true(keywords["escapes"]);
  options.short_texts = is_true(keywords["short_texts"]);
  options.mismatches = in_range("mismatches", keywords["mismatches"], 0, max_mismatches);
  options.iupac = is_true(keywords["iupac"]);
  return options;
}

// Those that are on, as Matcher's keywords.
nb::dict rules_of(const Index& index) {
  const Rules rules = index.info().rules;
  nb::dict keywords;
  const auto add = [&](const char* keyword, auto value) {
    if (value != decltype(value){}) keywords[keyword] = value;
  };
  add("normalize", name(rules.normalize));
  add("ngrams", rules.ngrams);
  add("kmers", rules.kmers);
  add("both_strands", rules.both_strands);
  add("hex", rules.hex);
  add("wide", rules.wide);
  add("indicators", rules.indicators);
  add("canonical", rules.canonical);
  add("escapes", rules.escapes);
  add("mismatches", rules.mismatches);
  add("iupac", rules.iupac);
  return keywords;
}

nb::dict feed_report_of(const Index& index) {
  const FeedReport report = index.info().feed;
  nb::dict causes;
  const auto add = [&](const char* cause, EntryCount entries) {
    if (entries.count > 0) causes[cause] = nb::make_tuple(entries.count, entries.first);
  };
  add("unrecognized", report.unrecognized);
  add("skipped", report.skipped);
  add("crowded", report.crowded);
  return causes;
}

// Returns the index, and whether any pattern was given as bytes.
nb::tuple compile_index(nb::handle patterns, nb::handle labels, nb::handle ignores_case,
                        const nb::kwargs& keywords) {
  CompileOptions options = compile_options(keywords);
  const HeldBytes sample = bytes_or_null(keywords["sample"], {"the sample"});
  options.sample = sample.view;
  const nb::object placements = keywords["placements"];
  const EntryDetails details{labels, ignores_case, placements};
  if (nb::isinstance<ListFile>(patterns)) {
    return compile_list(nb::cast<const ListFile&>(patterns), details, options);
  }
  Entries entries = read_entries(patterns, details);
  return nb::make_tuple(without_gil([&] { return Index(std::move(entries.list), options); }),
                        entries.binary);
}

void save_index(const Index& index, const std::filesystem::path& path, const nb::kwargs& keywords) {
  const std::string metadata = saved_options(index, keywords).to_metadata();
  without_gil([&] { index.save(path, metadata); });
}

LoadOptions load_options(bool rebuild, bool map = false) {
  return {.rebuild = rebuild, .keep_going = ReleasedGil::answer_signals, .map = map};
}

Index load_index(const std::filesystem::path& path, bool rebuild, bool map) {
  return without_gil([&] { return Index::load(path, load_options(rebuild, map)); });
}

nb::object serialize_index(const Index& index, const nb::kwargs& keywords) {
  const std::string metadata = saved_options(index, keywords).to_metadata();
  return to_python(without_gil([&] { return index.serialize(metadata); }), Form::binary);
}

Index deserialize_index(nb::handle data, bool rebuild) {
  const HeldBytes bytes = bytes_of(data, {"the data"});
  return without_gil([&] { return Index::deserialize(bytes.view, load_options(rebuild)); });
}

nb::tuple placement_of(const Index& index, size_t pattern) {
  const auto [min_start, max_end] = index.placement(pattern);
  return nb::make_tuple(min_start, max_end == Placement().max_end ? nb::none() : nb::cast(max_end));
}

nb::object metadata_of(const Index& index) { return to_python(index.metadata(), Form::binary); }

}  // namespace

void bind_index(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Index>(module, "Index")
      .def_static("compile", compile_index, "patterns"_a.none(), "labels"_a.none(),
                  "ignores_case"_a.none(), "keywords"_a)
      .def_static("load", load_index, "path"_a, "rebuild"_a, "map"_a)
      .def_static("deserialize", deserialize_index, "data"_a, "rebuild"_a)
      .def("save", save_index, "path"_a, "keywords"_a)
      .def("serialize", serialize_index, "keywords"_a)
      .def("saved_keywords", saved_keywords)
      .def("placement", placement_of, "pattern"_a)
      .def_prop_ro("short_texts", [](const Index& index) { return index.info().short_texts; })
      .def_prop_ro("metadata", metadata_of)
      .def_prop_ro("rules", rules_of)
      .def_prop_ro("feed_report", feed_report_of)
      .def_prop_ro("engine", [](const Index& index) { return name(index.info().engine); })
      .def_prop_ro("has_labels", [](const Index& index) { return index.info().has_labels; })
      .def_prop_ro("nbytes", [](const Index& index) { return index.info().index_bytes; })
      .def_prop_ro("ignore_case", [](const Index& index) {
        return index.info().case_folding != CaseFolding::none;
      });
}

}  // namespace manymatch::python
