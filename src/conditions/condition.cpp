#include "manymatch/condition.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>

#include "conditions/expression.hpp"
#include "index/compiled_set.hpp"
#include "manymatch/error.hpp"
#include "scan/scanner_state.hpp"

namespace manymatch {
namespace {

constexpr uint16_t unnamed_entry = UINT16_MAX;
static_assert(max_condition_terms < unnamed_entry);

// Under some rules a report shows an entry in a cleaned form, or numbers one that has no label.
std::string_view name_in_reports(const Catalog& catalog, size_t entry) {
  if (entry < catalog.labels.size() && !catalog.labels[entry].empty()) return catalog.labels[entry];
  if (catalog.entry_ends.empty()) return catalog.pattern(entry);
  const size_t first = entry == 0 ? 0 : catalog.entry_ends[entry - 1];
  return first < catalog.entry_ends[entry] ? catalog.pattern(first) : std::string_view();
}

// For each entry, the place of its name among the expression's.
std::vector<uint16_t> name_entries(const Index& index, const Expression& expression) {
  const std::vector<Expression::Name>& names = expression.names();
  if (names.empty()) return {};
  std::unordered_map<std::string_view, uint16_t> places;
  for (const Expression::Name& name : names) places.emplace(name.text, places.size());
  const CompiledSet& set = index.compiled();
  const bool has_rules = set.source.rules != Rules{};
  std::vector<uint16_t> named(set.source.patterns.size(), unnamed_entry);
  std::vector<bool> is_known(names.size());
  for (size_t entry = 0; entry < named.size(); ++entry) {
    auto place = places.find(entry_name(index, entry));
    if (place == places.end() && has_rules)
      place = places.find(name_in_reports(set.catalog, entry));
    if (place == places.end()) continue;
    named[entry] = place->second;
    is_known[place->second] = true;
  }
  for (size_t place = 0; place < names.size(); ++place) {
    if (is_known[place]) continue;
    throw Error(ErrorCode::invalid_argument,
                "where: '" + names[place].text + "' is neither a label nor an entry without one");
  }
  return named;
}

}  // namespace

std::string_view entry_name(const Index& index, size_t entry) {
  const SetSource& source = index.compiled().source;
  if (entry >= source.patterns.size()) {
    throw Error(ErrorCode::invalid_argument, "there is no entry " + std::to_string(entry));
  }
  const bool has_label = entry < source.labels.size() && !source.labels[entry].empty();
  return has_label ? source.labels[entry] : source.patterns[entry];
}

struct Condition::Compiled {
  Compiled(Index of, const ConditionOptions& options)
      : index(std::move(of)),
        min_matches(options.min_matches),
        min_cover(options.min_cover),
        expression(options.where),
        names_of_entries(name_entries(index, expression)),
        without_matches(expression.evaluate(std::vector<uint64_t>(expression.names().size()))) {}

  // As ScanSetup has it. Only names need patterns' numbers.
  uint64_t enough_starts() const {
    if (!names_of_entries.empty()) return 0;
    return min_cover > 0 ? no_limit : std::max<uint64_t>(min_matches, 1);
  }

  Index index;
  uint64_t min_matches;
  double min_cover;
  Expression expression;
  std::vector<uint16_t> names_of_entries;
  Expression::Verdict without_matches;
};

Condition::Condition(Index index, const ConditionOptions& options) {
  const bool is_share = options.min_cover >= 0 && options.min_cover <= 1;
  if (!is_share) throw Error(ErrorCode::invalid_argument, "min_cover must be from 0 to 1");
  compiled_ = std::make_shared<Compiled>(std::move(index), options);
}

std::vector<uint8_t> Condition::judge_batch(Scanner& scanner, const Records& records,
                                            std::span<const int64_t> units) const {
  if (&scanner.index().compiled() != &compiled_->index.compiled()) {
    throw Error(ErrorCode::invalid_argument, "the scanner and the condition are of two indexes");
  }
  if (!units.empty() && (units.front() != 0 || std::cmp_not_equal(units.back(), records.size()) ||
                         !std::ranges::is_sorted(units))) {
    throw Error(ErrorCode::invalid_argument, "units must rise from 0 to the number of records");
  }
  if (scanner.options().kind != Kind::all || scanner.options().first_in_line_suffices) {
    ScanOptions options = scanner.options();
    options.kind = Kind::all;
    options.first_in_line_suffices = false;
    Scanner of_all(compiled_->index, std::move(options));
    return judge_batch(of_all, records, units);
  }

  const size_t count = units.empty() ? records.size() : units.size() - 1;
  const auto first_of = [&](size_t unit) -> size_t { return units.empty() ? unit : units[unit]; };
  Judge judge(*this);
  std::vector<uint8_t> holds(count, judge.holds());
  size_t unit = 0;
  bool has_started = false;
  size_t record = 0;
  uint64_t record_start = 0;  // Within its unit.
  const Scanner::State::Selecting selecting(*scanner.state_, compiled_->enough_starts());
  scanner.find_batch(records, [&](std::span<const RecordMatch> matches) {
    for (const RecordMatch& match : matches) {
      if (!has_started || match.record >= first_of(unit + 1)) {
        if (std::exchange(has_started, true)) holds[unit] = judge.holds();
        while (match.record >= first_of(unit + 1)) ++unit;
        uint64_t size = 0;
        for (size_t own = first_of(unit); own < first_of(unit + 1); ++own)
          size += records[own].size();
        judge.start(size);
        record = first_of(unit);
        record_start = 0;
      }
      if (judge.is_decided()) continue;
      while (record < match.record) record_start += records[record++].size();
      judge.add({record_start + match.start, record_start + match.end, match.pattern});
    }
    return unit + 1 < count || !judge.is_decided();
  });
  if (has_started) holds[unit] = judge.holds();
  return holds;
}

Judge::Judge(Condition condition)
    : condition_(std::move(condition)),
      entries_by_name_(condition_.compiled_->expression.names().size()) {
  start();
}

void Judge::start(uint64_t size) {
  size_ = size;
  starts_ = covered_ = covered_to_ = 0;
  last_start_ = no_limit;
  for (const uint16_t name : names_seen_) entries_by_name_[name] = 0;
  names_seen_.clear();
  // clear() would go over every bucket, each time.
  if (!entries_seen_.empty()) entries_seen_ = std::unordered_set<size_t>();
  expression_holds_ = condition_.compiled_->without_matches.holds;
  is_expression_decided_ = condition_.compiled_->without_matches.is_decided;
}

void Judge::add(const Match& match) {
  starts_ += std::exchange(last_start_, match.start) != match.start;
  if (match.end > covered_to_) {
    covered_ += match.end - std::max(match.start, covered_to_);
    covered_to_ = match.end;
  }
  if (!is_expression_decided_) add_entry(condition_.compiled_->index.entry(match.pattern));
}

void Judge::add_entry(size_t entry) {
  const Condition::Compiled& condition = *condition_.compiled_;
  const uint16_t name = condition.names_of_entries[entry];
  if (name == unnamed_entry) return;
  const std::vector<uint64_t>& thresholds = condition.expression.names()[name].thresholds;
  uint64_t& count = entries_by_name_[name];
  if (count >= thresholds.back()) return;
  if (thresholds.back() > 1 && !entries_seen_.insert(entry).second) return;
  if (++count == 1) names_seen_.push_back(name);
  if (!std::ranges::binary_search(thresholds, count)) return;
  const Expression::Verdict verdict = condition.expression.evaluate(entries_by_name_);
  expression_holds_ = verdict.holds;
  is_expression_decided_ = verdict.is_decided;
}

// Dividing keeps 3 bytes of 30 equal to 0.1, which multiplying would not.
bool Judge::meets_thresholds() const {
  const Condition::Compiled& condition = *condition_.compiled_;
  if (starts_ < condition.min_matches) return false;
  if (condition.min_cover == 0) return true;
  return size_ > 0 &&
         static_cast<double>(covered_) / static_cast<double>(size_) >= condition.min_cover;
}

bool Judge::is_decided() const {
  return is_expression_decided_ && (!expression_holds_ || meets_thresholds());
}

bool Judge::holds() const { return expression_holds_ && meets_thresholds(); }

}  // namespace manymatch
