// The native base of manymatch.Matcher: an index, and scanners with its options.
#pragma once

#include <nanobind/nanobind.h>

#include "bytes.hpp"
#include "keywords.hpp"
#include "manymatch/condition.hpp"
#include "manymatch/index.hpp"
#include "scanner_pool.hpp"

namespace manymatch::python {

struct MatcherBase {
  Index index;
  ScannerPool scanners;
  bool binary;  // Whether the patterns were given as bytes.
  bool has_labels;
  size_t entries;       // In the list that it was compiled from.
  bool splits_entries;  // Whether a rule may give an entry several patterns, or none.
  // The latest few. A query engine names the same one for each of its batches.
  mutable std::vector<std::pair<ConditionOptions, Condition>> conditions{};

  // As it was given: a str or bytes.
  nb::object pattern(size_t number) const;
  nb::object label(size_t number) const;
};

// Binds `scan(matcher, scanner, arguments...)` as a method that also takes the options that one
// call may change. `arguments` names the method's own.
template <class Result, class... Parameters, class... Arguments>
void def_scan(nb::class_<MatcherBase>& matchers, const char* name, const char* doc,
              Result (*scan)(const MatcherBase&, Scanner&, Parameters...),
              const Arguments&... arguments) {
  const auto method = [scan](MatcherBase& self, Parameters... parameters, nb::handle threads,
                             nb::handle kind, nb::handle whole_word, nb::handle device,
                             nb::handle max_per_pattern) {
    CallOptions changes;
    if (!threads.is_none()) changes.threads = thread_count(threads);
    if (!kind.is_none()) changes.kind = kind_named(kind);
    if (!whole_word.is_none()) changes.whole_word = is_true(whole_word);
    if (!device.is_none()) changes.device = device_named(device);
    if (!max_per_pattern.is_none()) changes.max_per_pattern = most_per_pattern(max_per_pattern);
    return self.scanners.lend(changes,
                              [&](Scanner& scanner) { return scan(self, scanner, parameters...); });
  };
  matchers.def(name, method, arguments..., nb::arg("threads") = nb::none(), nb::kw_only(),
               nb::arg("kind") = nb::none(), nb::arg("whole_word") = nb::none(),
               nb::arg("device") = nb::none(), nb::arg("max_per_pattern") = nb::none(), doc);
}

void bind_index(nb::module_& module);
nb::class_<MatcherBase> bind_matcher(nb::module_& module);
void bind_text_scans(nb::class_<MatcherBase>& matchers);
void bind_device_matches(nb::class_<MatcherBase>& matchers);
void bind_batch_scans(nb::class_<MatcherBase>& matchers);
void bind_lazy_matches(nb::module_& module, nb::class_<MatcherBase>& matchers);
void bind_file_search(nb::module_& module, nb::class_<MatcherBase>& matchers);
void bind_short_texts(nb::module_& module, nb::class_<MatcherBase>& matchers);
void bind_stream(nb::module_& module, nb::class_<MatcherBase>& matchers);

}  // namespace manymatch::python
