// The methods that scan a column of texts.
#include <algorithm>

#include "arrays.hpp"
#include "code_points.hpp"
#include "column.hpp"
#include "gil.hpp"
#include "matcher.hpp"
#include "replacements.hpp"

namespace manymatch::python {
namespace {

// An array for each field, which is how Arrow has them.
struct MatchFields {
  GrowingRows<1> row, start, end, pattern;
};

void find_in_chunk(Scanner& scanner, const Records& chunk, const Form* forms, int64_t first_row,
                   MatchFields& fields) {
  CodePointCursor cursor;
  uint64_t cursor_record = chunk.size();
  const auto collect = [&](std::span<const RecordMatch> batch) {
    auto* rows = fields.row.extend(batch.size());
    auto* starts = fields.start.extend(batch.size());
    auto* ends = fields.end.extend(batch.size());
    auto* patterns = fields.pattern.extend(batch.size());
    for (const RecordMatch& match : batch) {
      auto start = static_cast<int64_t>(match.start);
      auto end = static_cast<int64_t>(match.end);
      if (forms[match.record] == Form::utf8) {
        if (match.record != cursor_record) cursor = CodePointCursor(chunk[match.record]);
        cursor_record = match.record;
        start = cursor.at(match.start, match.pattern);
        end = cursor.at(match.end, match.pattern);
      }
      *rows++ = {first_row + static_cast<int64_t>(match.record)};
      *starts++ = {start};
      *ends++ = {end};
      *patterns++ = {match.pattern};
    }
    return true;
  };
  scanner.find_batch(chunk, collect);
}

nb::object null_mask(const TextColumn& column) {
  std::vector<uint8_t> mask(column.forms.size());
  std::ranges::transform(column.forms, mask.begin(), [](Form form) { return form == Form::null; });
  return to_numpy<bool>(std::move(mask));
}

// Returns the fields of the matches, and which rows are null.
nb::tuple find_in_column(const MatcherBase&, Scanner& scanner, nb::handle object) {
  const TextColumn column = read_column(object);
  const nb::capsule owner = owner_of(MatchFields());
  auto& fields = *static_cast<MatchFields*>(owner.data());
  scan_without_gil(column.bytes, [&] {
    int64_t first_row = 0;
    for (const Records& chunk : column.chunks) {
      find_in_chunk(scanner, chunk, column.forms.data() + first_row, first_row, fields);
      first_row += static_cast<int64_t>(chunk.size());
    }
  });
  const auto array = [&](const GrowingRows<1>& field) {
    return nb::ndarray<nb::numpy, const int64_t>(field.cells(), {field.size()}, owner);
  };
  return nb::make_tuple(array(fields.row), array(fields.start), array(fields.end),
                        array(fields.pattern), null_mask(column));
}

// Returns the bytes and the offsets of these patterns' labels. In a set that has no labels, a
// pattern is its own.
nb::tuple packed_labels(const MatcherBase& self,
                        const nb::ndarray<const int64_t, nb::ndim<1>, nb::c_contig>& patterns) {
  std::string bytes;
  std::vector<int64_t> offsets{0};
  offsets.reserve(patterns.size() + 1);
  for (const int64_t number : std::span(patterns.data(), patterns.size())) {
    bytes += self.has_labels ? self.index.label(number) : self.index.pattern(number);
    offsets.push_back(static_cast<int64_t>(bytes.size()));
  }
  return nb::make_tuple(to_numpy<uint8_t>(std::move(bytes)), to_numpy<int64_t>(std::move(offsets)));
}

// Binds a batch call of the library that gives one value for each record.
template <class Element, auto scan>
nb::object value_per_row(const MatcherBase&, Scanner& scanner, nb::handle object) {
  const TextColumn column = read_column(object);
  return to_numpy<Element>(scan_without_gil(column.bytes, [&] {
    decltype((scanner.*scan)(column.chunks[0])) all;
    for (const Records& chunk : column.chunks) {
      auto values = (scanner.*scan)(chunk);
      if (all.empty()) {
        all = std::move(values);
      } else {
        all.insert(all.end(), values.begin(), values.end());
      }
    }
    return all;
  }));
}

Condition condition_for(const MatcherBase& self, nb::handle min_matches, nb::handle min_cover,
                        nb::handle where) {
  ConditionOptions options;
  if (!min_matches.is_none())
    options.min_matches = in_range("min_matches", min_matches, 0, UINT32_MAX);
  if (!min_cover.is_none() && !nb::try_cast(min_cover, options.min_cover)) {
    throw nb::type_error("min_cover must be a number");
  }
  if (!where.is_none()) {
    options.where = string_from("where", where);
    if (options.where.find_first_not_of(" \t\r\n") == std::string::npos) {
      throw std::invalid_argument("where: the expression is empty");
    }
  }
  for (const auto& [given, condition] : self.conditions) {
    if (given == options) return condition;
  }
  constexpr size_t most_kept = 8;
  if (self.conditions.size() == most_kept) self.conditions.erase(self.conditions.begin());
  return self.conditions.emplace_back(options, Condition(self.index, options)).second;
}

// `units` is None, or the offsets of lists among the column's rows.
nb::object judge_column(const MatcherBase& self, Scanner& scanner, nb::handle object,
                        nb::handle units, nb::handle min_matches, nb::handle min_cover,
                        nb::handle where) {
  const Condition condition = condition_for(self, min_matches, min_cover, where);
  TextColumn column = read_column(object);
  column.join_chunks();
  nb::ndarray<const int64_t, nb::ndim<1>, nb::c_contig> offsets;
  if (!units.is_none()) offsets = nb::cast<decltype(offsets)>(units);
  std::vector<uint8_t> holds = scan_without_gil(column.bytes, [&] {
    return condition.judge_batch(scanner, column.chunks[0], {offsets.data(), offsets.size()});
  });
  for (size_t row = 0; units.is_none() && row < holds.size(); ++row) {
    if (column.forms[row] == Form::null) holds[row] = 0;
  }
  return to_numpy<bool>(std::move(holds));
}

nb::object tally_column(const MatcherBase& self, Scanner& scanner, nb::handle object) {
  TextColumn column = read_column(object);
  // Each call on a chunk takes time for every pattern, so many small chunks are better as one.
  if (column.chunks.size() * self.index.size() >= column.forms.size()) column.join_chunks();
  return to_numpy<int64_t>(scan_without_gil(column.bytes, [&] {
    std::vector<uint64_t> all = scanner.tally(std::string_view());  // Zeros.
    for (const Records& chunk : column.chunks) {
      std::ranges::transform(all, scanner.tally_batch(chunk), all.begin(), std::plus());
    }
    return all;
  }));
}

Index::Replaced replace_in_chunks(Scanner& scanner, const TextColumn& column,
                                  const Replacer& replacer) {
  if (column.chunks.size() == 1) return scanner.replace_batch(column.chunks[0], replacer);
  Index::Replaced all{{}, {0}};
  for (const Records& chunk : column.chunks) {
    const Index::Replaced part = scanner.replace_batch(chunk, replacer);
    const auto base = static_cast<int64_t>(all.bytes.size());
    for (size_t row = 1; row <= chunk.size(); ++row)
      all.offsets.push_back(base + part.offsets[row]);
    all.bytes += part.bytes;
  }
  return all;
}

Index::Replaced replace_by_function(Scanner& scanner, const TextColumn& column,
                                    nb::handle function) {
  FunctionRewriter rewriter(scanner, function);
  Index::Replaced all{{}, {0}};
  for (const Records& chunk : column.chunks) {
    for (size_t row = 0; row < chunk.size(); ++row) {
      rewriter.append_replaced(chunk[row], column.forms[all.offsets.size() - 1], all.bytes);
      all.offsets.push_back(static_cast<int64_t>(all.bytes.size()));
    }
  }
  return all;
}

// Returns a list, or the parts of an Arrow column: bytes, offsets, nulls, is it text.
nb::object replace_in_column(const MatcherBase& self, Scanner& scanner, nb::handle object,
                             nb::handle given, bool by_label, bool for_arrow) {
  const TextColumn column = read_column(object);
  const auto scan = [&](const Replacer& replacer) {
    return replace_in_chunks(scanner, column, replacer);
  };
  Index::Replaced replaced = PyCallable_Check(given.ptr()) != 0
                                 ? replace_by_function(scanner, column, given)
                                 : Replacements(self, given, by_label, column.bytes).apply(scan);
  if (for_arrow) {
    const bool is_binary =
        column.arrow_form == Form::binary || std::ranges::count(column.forms, Form::binary) > 0;
    return nb::make_tuple(to_numpy<uint8_t>(std::move(replaced.bytes)),
                          to_numpy<int64_t>(std::move(replaced.offsets)), null_mask(column),
                          !is_binary);
  }
  const Records rows(replaced.bytes.data(), replaced.offsets);
  nb::list texts;
  for (size_t row = 0; row < column.forms.size(); ++row) {
    texts.append(to_python(rows[row], column.forms[row]));
  }
  return texts;
}

}  // namespace

void bind_batch_scans(nb::class_<MatcherBase>& matchers) {
  const auto column = nb::arg("column").none();
  def_scan(matchers, "_count_batch", "", value_per_row<int64_t, &Scanner::count_batch>, column);
  def_scan(matchers, "_contains_batch", "", value_per_row<bool, &Scanner::contains_batch>, column);
  def_scan(matchers, "_judge_batch", "", judge_column, column, nb::arg("units").none(),
           nb::arg("min_matches").none(), nb::arg("min_cover").none(), nb::arg("where").none());
  def_scan(matchers, "_tally_batch", "", tally_column, column);
  matchers.def("_packed_labels", packed_labels);
  def_scan(matchers, "_find_batch", "", find_in_column, column);
  def_scan(matchers, "_replace_batch", "", replace_in_column, column,
           nb::arg("replacements").none(), nb::arg("by_label"), nb::arg("for_arrow"));
}

}  // namespace manymatch::python
