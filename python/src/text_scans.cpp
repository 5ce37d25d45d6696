// The methods that scan one text.
#include "gil.hpp"
#include "manymatch/cuda.hpp"
#include "matcher.hpp"
#include "matches.hpp"
#include "replacements.hpp"
#include "tensor.hpp"

namespace manymatch::python {
namespace {

HeldBytes text_of(nb::handle object, const Scanner& scanner) {
  const bool uses_gpu = scanner.options().device == Device::cuda;
  return bytes_of(object, {.noun = "the text", .may_be_on_gpu = uses_gpu});
}

MatchRows find_in_text(const MatcherBase& self, Scanner& scanner, nb::handle object) {
  const HeldBytes text = text_of(object, scanner);
  return scan_without_gil(text.view.size(), [&] {
    MatchRows matches;
    text.form == Form::gpu
        ? cuda::find(self.index, on_device(text), matches.sink(), scanner.options())
        : scanner.find(text.view, matches.sink());
    CodePointCursor cursor(text.view);
    if (text.form == Form::utf8) matches.to_code_points(cursor);
    return matches;
  });
}

nb::object find_first_in_text(const MatcherBase&, Scanner& scanner, nb::handle object) {
  const HeldBytes text = bytes_of(object, {"the text"});
  const std::optional<Match> first =
      scan_without_gil(text.view.size(), [&] { return scanner.find_first(text.view); });
  if (!first) return nb::none();
  const auto [start, end, pattern] = *first;
  if (text.form != Form::utf8) return nb::make_tuple(start, end, pattern);
  CodePointCursor cursor(text.view);
  return nb::make_tuple(cursor.at(start, pattern), cursor.at(end, pattern), pattern);
}

// Binds a call that the library has in one form for the host's memory and one for a GPU's.
template <class Result, auto host_scan, auto gpu_scan>
Result summarize(const MatcherBase& self, Scanner& scanner, nb::handle object) {
  const HeldBytes text = text_of(object, scanner);
  return scan_without_gil(text.view.size(), [&] {
    return text.form == Form::gpu ? gpu_scan(self.index, on_device(text), scanner.options())
                                  : (scanner.*host_scan)(text.view);
  });
}

nb::object tally_text(const MatcherBase& self, Scanner& scanner, nb::handle object) {
  return to_numpy<int64_t>(
      summarize<std::vector<uint64_t>, &Scanner::tally, cuda::tally>(self, scanner, object));
}

nb::object replace_in_text(const MatcherBase& self, Scanner& scanner, nb::handle object,
                           nb::handle given, bool by_label) {
  const HeldBytes text = bytes_of(object, {"the text"});
  std::string replaced;
  if (PyCallable_Check(given.ptr()) != 0) {
    FunctionRewriter(scanner, given).append_replaced(text.view, text.form, replaced);
  } else {
    replaced =
        Replacements(self, given, by_label, text.view.size()).apply([&](const Replacer& replacer) {
          return scanner.replace(text.view, replacer);
        });
  }
  return to_python(replaced, text.form);
}

}  // namespace

void bind_text_scans(nb::class_<MatcherBase>& matchers) {
  const auto text = nb::arg("text").none();
  def_scan(matchers, "find", "The matches. Offsets into a str count code points.", find_in_text,
           text);
  def_scan(matchers, "find_first", "The first of the matches that `find` gives, or None.",
           find_first_in_text, text);
  def_scan(matchers, "count", "The number of matches.",
           summarize<uint64_t, &Scanner::count, cuda::count>, text);
  def_scan(matchers, "contains", "Whether anything matches.",
           summarize<bool, &Scanner::contains, cuda::contains>, text);
  def_scan(matchers, "tally", "The number of matches of each pattern.", tally_text, text);
  def_scan(matchers, "_replace", "", replace_in_text, text, nb::arg("replacements").none(),
           nb::arg("by_label"));
}

}  // namespace manymatch::python
