// which() and feed(), with their Scratch and Flow.
#include "manymatch/short_texts.hpp"

#include <nanobind/stl/vector.h>

#include <algorithm>

#include "column.hpp"
#include "gil.hpp"
#include "matcher.hpp"
#include "matches.hpp"

namespace manymatch::python {
namespace {

// A call may release the GIL, and another thread must then keep off what it uses.
template <class State>
struct Guarded {
  State state;
  bool is_in_use = false;
};

template <class State>
class Use {
 public:
  Use(Guarded<State>& used, const char* noun) : used_(used) {
    if (used.is_in_use)
      throw std::runtime_error(std::string(noun) + " is in use by another thread");
    used.is_in_use = true;
  }
  Use(const Use&) = delete;
  ~Use() { used_.is_in_use = false; }

  State& operator*() const { return used_.state; }

 private:
  Guarded<State>& used_;
};

using GuardedScratch = Guarded<Scratch>;
using GuardedFlow = Guarded<Flow>;

Use<Scratch> use_scratch(GuardedScratch* given) {
  thread_local GuardedScratch of_thread;
  return {given != nullptr ? *given : of_thread, "the scratch"};
}

// These calls know only Kind::all, and would pass over a matcher's other options in silence.
const Index& plain_index(const MatcherBase& self, const char* call) {
  const ScanOptions& options = self.scanners.options();
  const char* const option = options.boundary == Boundary::word    ? "whole_word"
                             : options.boundary == Boundary::line  ? "whole_line"
                             : options.kind != Kind::all           ? "a kind other than 'all'"
                             : options.max_per_pattern != no_limit ? "max_per_pattern"
                             : options.device != Device::cpu       ? "device='cuda'"
                                                                   : nullptr;
  if (option == nullptr) return self.index;
  throw std::invalid_argument(std::string(call) + " cannot serve " + option +
                              "; with_options gives a matcher without it");
}

std::vector<uint32_t> which_in_text(const MatcherBase& self, nb::handle object,
                                    GuardedScratch* given) {
  const Index& index = plain_index(self, "which");
  const HeldBytes text = bytes_of(object, {"the text"});
  const Use scratch = use_scratch(given);
  const auto found =
      scan_without_gil(text.view.size(), [&] { return index.which(text.view, *scratch); });
  std::vector<uint32_t> patterns(found.begin(), found.end());
  std::ranges::sort(patterns);
  return patterns;
}

nb::tuple which_in_column(const MatcherBase& self, nb::handle object, GuardedScratch* given) {
  const Index& index = plain_index(self, "which_batch");
  TextColumn column = read_column(object);
  column.join_chunks();
  const Use scratch = use_scratch(given);
  Index::PatternsByRecord found =
      scan_without_gil(column.bytes, [&] { return index.which_batch(column.chunks[0], *scratch); });
  std::vector<int64_t> patterns(found.patterns.begin(), found.patterns.end());
  for (size_t row = 0; row + 1 < found.offsets.size(); ++row) {
    std::sort(patterns.begin() + found.offsets[row], patterns.begin() + found.offsets[row + 1]);
  }
  return nb::make_tuple(to_numpy<int64_t>(std::move(patterns)),
                        to_numpy<int64_t>(std::move(found.offsets)));
}

MatchRows feed_flow(const MatcherBase& self, GuardedFlow& given_flow, nb::handle object,
                    GuardedScratch* given) {
  const Index& index = plain_index(self, "feed");
  const HeldBytes piece = bytes_of(object, {"the piece"});
  if (is_text(piece.form)) throw nb::type_error("a flow counts bytes, so a piece cannot be a str");
  const Use flow(given_flow, "the flow");
  const Use scratch = use_scratch(given);
  MatchRows matches;
  scan_without_gil(piece.view.size(), [&] {
    index.feed(*flow, piece.view, *scratch, matches.sink());
    std::ranges::sort(matches.rows());
  });
  return matches;
}

nb::tuple state_of_flow(GuardedFlow& given) {
  const Use flow(given, "the flow");
  return nb::make_tuple((*flow).offset(), to_python((*flow).tail(), Form::binary));
}

void restore_flow(GuardedFlow* memory, const nb::tuple& state) {
  const HeldBytes tail = bytes_of(state[1], {"the flow's tail"});
  new (memory) GuardedFlow{{nb::cast<uint64_t>(state[0]), tail.view}};
}

}  // namespace

void bind_short_texts(nb::module_& module, nb::class_<MatcherBase>& matchers) {
  using namespace nb::literals;
  nb::class_<GuardedScratch>(module, "Scratch", nb::is_final(),
                             "Working memory for which and feed, in place of the thread's own.")
      .def(nb::init<>())
      .def(
          "reserve",
          [](GuardedScratch& self, const MatcherBase& matcher) {
            (*use_scratch(&self)).reserve(matcher.index);
          },
          "matcher"_a, "Grows now, instead of in the first call.")
      .def_prop_ro("nbytes", [](GuardedScratch& self) { return (*use_scratch(&self)).bytes(); });
  nb::class_<GuardedFlow>(module, "Flow", nb::is_final(),
                          "How far one stream has come. It may be copied and pickled.")
      .def(nb::init<>())
      .def_prop_ro("offset", [](GuardedFlow& self) { return (*Use(self, "the flow")).offset(); })
      .def("__getstate__", state_of_flow)
      .def("__setstate__", restore_flow);

  const auto scratch = "scratch"_a.none() = nb::none();
  matchers.def("which", which_in_text, "text"_a.none(), scratch,
               "Each pattern that has a match in the text, once, in rising order.");
  matchers.def("_which_batch", which_in_column, "column"_a.none(), scratch);
  matchers.def("feed", feed_flow, "flow"_a, "piece"_a.none(), scratch,
               "The matches that end in the flow's next piece. Offsets count from its start.");
}

}  // namespace manymatch::python
