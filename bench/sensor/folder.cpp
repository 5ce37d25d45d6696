#include "sensor/folder.hpp"

#include <cstring>
#include <sstream>
#include <stdexcept>

#include "support/workload.hpp"

namespace manymatch::bench {
namespace {

RulePattern parse_pattern(const std::string& line) {
  std::istringstream fields(line);
  std::string hex;
  RulePattern pattern{};
  Placement& placement = pattern.placement;
  if (!(fields >> hex >> pattern.ignores_case >> placement.min_start >> placement.max_end)) {
    throw std::runtime_error("'" + line + "' is not a pattern");
  }
  if (placement.max_end == 0) placement.max_end = Placement().max_end;
  for (size_t at = 0; at < hex.size(); at += 2) {
    pattern.bytes += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
  }
  return pattern;
}

// Reads up to an empty line.
RuleSet parse_set(std::istream& lines, const std::string& name) {
  RuleSet set{name, {}};
  for (std::string line; std::getline(lines, line) && !line.empty();) {
    set.patterns.push_back(parse_pattern(line));
  }
  return set;
}

}  // namespace

size_t Traffic::bytes() const {
  size_t sum = 0;
  for (const std::string_view record : records) sum += record.size();
  return sum;
}

std::vector<RaceName> read_races(const std::filesystem::path& folder) {
  std::istringstream words(read_file(folder / "workloads.txt"));
  std::vector<RaceName> races;
  for (RaceName race; words >> race.set >> race.traffic;) races.push_back(race);
  return races;
}

RuleSet read_rule_set(const std::filesystem::path& folder, const std::string& name) {
  std::istringstream lines(read_file(folder / (name + ".patterns")));
  return parse_set(lines, name);
}

std::vector<RuleSet> read_tiny_sets(const std::filesystem::path& folder) {
  std::istringstream lines(read_file(folder / "tiny.sets"));
  std::vector<RuleSet> sets;
  while (lines.peek() != EOF)
    sets.push_back(parse_set(lines, "tiny" + std::to_string(sets.size())));
  return sets;
}

Traffic read_traffic(const std::filesystem::path& folder, const std::string& name) {
  Traffic traffic{name, std::make_shared<std::string>(read_file(folder / (name + ".records"))), {}};
  for (std::string_view rest = *traffic.storage; !rest.empty();) {
    uint32_t size = 0;
    std::memcpy(&size, rest.data(), std::min(sizeof size, rest.size()));
    if (rest.size() < sizeof size + size) throw std::runtime_error(name + ".records is cut short");
    traffic.records.push_back(rest.substr(sizeof size, size));
    rest.remove_prefix(sizeof size + size);
  }
  return traffic;
}

}  // namespace manymatch::bench
