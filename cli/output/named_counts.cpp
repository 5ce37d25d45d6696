#include "output/named_counts.hpp"

#include <unordered_map>

#include "output/escape.hpp"

namespace manymatch::cli {

std::vector<NamedCount> count_by_name(const Patterns& patterns, std::span<const uint64_t> by_entry,
                                      TallyBy by) {
  std::vector<NamedCount> counts;
  std::unordered_map<std::string, size_t> places;
  const auto add = [&](std::string_view name, size_t entry) {
    const size_t place =
        by == TallyBy::label ? places.emplace(name, counts.size()).first->second : counts.size();
    if (place == counts.size()) counts.push_back({std::string(name), 0});
    counts[place].count += by_entry[entry];
  };
  const Index& index = patterns.index();
  if (patterns.rules().kmers > 0 || patterns.rules().ngrams > 0) {
    for (size_t entry = 0; entry < by_entry.size(); ++entry) add(entry_name(index, entry), entry);
    return counts;
  }
  for (uint32_t pattern = 0; pattern < index.size(); ++pattern) {
    const size_t entry = patterns.list_entry(pattern);
    if (pattern > 0 && patterns.list_entry(pattern - 1) == entry) continue;
    std::string name(by == TallyBy::label ? patterns.label(pattern) : "");
    if (name.empty() && patterns.is_shown_in_hex()) append_hex(name, patterns.text(pattern));
    add(name.empty() ? patterns.text(pattern) : name, entry);
  }
  return counts;
}

}  // namespace manymatch::cli
