#include "output/summary.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include "output/escape.hpp"
#include "output/named_counts.hpp"
#include "utf8.hpp"

namespace manymatch::cli {
namespace {

constexpr size_t most_bars = 10;
constexpr size_t longest_bar = 30;
constexpr size_t longest_shown_name = 40;

std::string with_commas(uint64_t number) {
  std::string digits = std::to_string(number);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string counted(uint64_t number, const char* one, const char* several) {
  return with_commas(number) + ' ' + (number == 1 ? one : several);
}

std::string with_decimals(double value, int decimals) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.*f", decimals, value);
  return text.data();
}

}  // namespace

Summary::Summary(const Settings& settings, const Patterns& patterns)
    : settings_(settings),
      patterns_(patterns),
      counts_dropped_((settings.summary || settings.stats) && settings.selects() &&
                      settings.most_selected() == unlimited),
      by_entry_(settings.summary ? patterns.index().info().entries : 0) {}

std::string Summary::for_a_person(double seconds) const {
  const double megabytes_per_second = static_cast<double>(bytes) / 1e6 / std::max(seconds, 1e-6);
  std::string out = "Searched " + counted(files, "file", "files") + ", " +
                    counted(bytes, "byte", "bytes") + ", in " + with_decimals(seconds, 2) + " s (" +
                    with_decimals(megabytes_per_second, 1) + " MB/s)\n";
  if (!settings_.selects()) {
    out += "Reported " + counted(kept, "match", "matches");
  } else if (counts_dropped_) {
    const auto units = static_cast<double>(std::max<uint64_t>(kept + dropped, 1));
    out += "Kept " + with_commas(kept) + " (" +
           with_decimals(100 * static_cast<double>(kept) / units, 1) + "%), dropped " +
           with_commas(dropped);
  } else {
    out += "Kept " + with_commas(kept);
  }
  append_chart(out += '\n');
  return out;
}

void Summary::append_chart(std::string& out) const {
  const std::vector<uint64_t> by_entry(by_entry_.begin(), by_entry_.end());
  std::vector<NamedCount> counts = count_by_name(patterns_, by_entry, TallyBy::label);
  std::erase_if(counts, [](const NamedCount& named) { return named.count == 0; });
  std::ranges::stable_sort(counts, std::greater(), &NamedCount::count);
  if (counts.empty()) return;
  out += "Commonest matches:\n";
  const uint64_t most = counts[0].count;
  for (const auto& [name, count] : std::span(counts).first(std::min(counts.size(), most_bars))) {
    const std::string digits = with_commas(count);
    const size_t bar = (count * longest_bar + most - 1) / most;
    out.append(2 + with_commas(most).size() - digits.size(), ' ').append(digits) += ' ';
    out.append(bar, '#').append(longest_bar - bar + 1, ' ');
    size_t shown = std::min(name.size(), longest_shown_name);
    while (shown > 0 && is_continuation(name[shown])) --shown;
    append_escaped(out, std::string_view(name).substr(0, shown));
    out += shown < name.size() ? "...\n" : "\n";
  }
}

}  // namespace manymatch::cli
