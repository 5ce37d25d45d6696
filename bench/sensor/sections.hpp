// The sections of bench_sensor. Each checks that all contenders give the same answers.
#pragma once

#include <string_view>

#include "sensor/contenders.hpp"

namespace manymatch::bench {

struct Arena {
  // Those whose "SET TRAFFIC" matches --only.
  std::vector<RaceName> races() const;
  // The sets that race on whole packets, which the sections other than `races` use.
  std::vector<RuleSet> payload_sets() const;
  bool is_chosen(const std::string& set, const std::string& traffic) const;
  bool is_quick() const { return settings.has("quick"); }
  size_t rounds() const { return is_quick() ? 1 : settings.rounds(); }

  const Settings& settings;
  std::filesystem::path folder;
  std::vector<std::unique_ptr<Contender>> contenders;
};

void require_same_answers(std::span<const Digest> answers, const std::string& where);

void measure_races(const Arena& arena);
void measure_hostile_packets(const Arena& arena);
void measure_stalls(const Arena& arena);
void measure_tiny_sets(const Arena& arena);
void measure_flows(const Arena& arena);

}  // namespace manymatch::bench
