// Reads a folder of a sensor's workloads. bench/sensor_workloads.py describes its files.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "manymatch/pattern_list.hpp"

namespace manymatch::bench {

struct RulePattern {
  std::string bytes;
  bool ignores_case;
  Placement placement;
};

struct RuleSet {
  std::string name;
  std::vector<RulePattern> patterns;
};

struct Traffic {
  std::string name;
  std::shared_ptr<const std::string> storage;
  std::vector<std::string_view> records;

  size_t bytes() const;
};

struct RaceName {
  std::string set;
  std::string traffic;
};

std::vector<RaceName> read_races(const std::filesystem::path& folder);
RuleSet read_rule_set(const std::filesystem::path& folder, const std::string& name);
std::vector<RuleSet> read_tiny_sets(const std::filesystem::path& folder);
Traffic read_traffic(const std::filesystem::path& folder, const std::string& name);

}  // namespace manymatch::bench
