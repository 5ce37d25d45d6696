#include "pipeline/match_columns.hpp"

#include <array>

namespace manymatch::readers {
namespace {

constexpr std::array text_columns{&MatchColumns::files,  &MatchColumns::record_names,
                                  &MatchColumns::fields, &MatchColumns::patterns,
                                  &MatchColumns::labels, &MatchColumns::strands};
constexpr std::array number_columns{&MatchColumns::record_numbers, &MatchColumns::starts,
                                    &MatchColumns::ends, &MatchColumns::indexes};

void add_item(StringBatch& column, std::string_view item) {
  column.bytes += item;
  column.end_item();
}

}  // namespace

size_t MatchColumns::bytes() const {
  size_t total = size() * (text_columns.size() + number_columns.size()) * sizeof(int64_t);
  for (const auto column : text_columns) total += (this->*column).bytes.size();
  return total;
}

void MatchColumns::add(const ScanPlan& plan, std::string_view file, const MatchPlace& place,
                       const Match& match) {
  const uint32_t per_index = plan.info.rules.both_strands ? 2 : 1;
  const uint32_t forward = match.pattern - match.pattern % per_index;
  add_item(files, file);
  add_item(record_names, place.record_name.value_or(""));
  add_item(fields, place.field.value_or(""));
  add_item(patterns, plan.index.pattern(forward));
  add_item(labels, plan.index.label(forward));
  add_item(strands, match.pattern == forward ? "+" : "-");
  record_numbers.push_back(static_cast<int64_t>(place.record_number.value_or(0)));
  starts.push_back(static_cast<int64_t>(match.start));
  ends.push_back(static_cast<int64_t>(match.end));
  indexes.push_back(match.pattern / per_index);
}

void MatchColumns::append(const MatchColumns& more) {
  for (const auto column : text_columns) {
    const Records items = (more.*column).items();
    for (size_t item = 0; item < items.size(); ++item) add_item(this->*column, items[item]);
  }
  for (const auto column : number_columns) {
    std::vector<int64_t>& all = this->*column;
    all.insert(all.end(), (more.*column).begin(), (more.*column).end());
  }
}

}  // namespace manymatch::readers
