// bench_sensor: an intrusion sensor's job, which is one call for each packet or header field.
#include <array>
#include <regex>

#include "peer/peer.hpp"
#include "sensor/sections.hpp"

namespace manymatch::bench {

bool Arena::is_chosen(const std::string& set, const std::string& traffic) const {
  return std::regex_search(set + ' ' + traffic, std::regex(settings.path("only").string()));
}

std::vector<RaceName> Arena::races() const {
  std::vector<RaceName> races = read_races(folder);
  std::erase_if(races, [&](const RaceName& race) { return !is_chosen(race.set, race.traffic); });
  return races;
}

std::vector<RuleSet> Arena::payload_sets() const {
  std::vector<RuleSet> sets;
  for (const RaceName& race : read_races(folder)) {
    if (race.traffic == "packets") sets.push_back(read_rule_set(folder, race.set));
  }
  return sets;
}

void require_same_answers(std::span<const Digest> answers, const std::string& where) {
  constexpr std::array names{"manymatch", "Hyperscan", "Vectorscan", "our libhs"};
  for (size_t contender = 0; contender < answers.size(); ++contender) {
    answers[contender].require(answers[hyperscan], where + ", " + names[contender]);
  }
}

namespace {

struct SensorSection {
  std::string_view name;
  void (*run)(const Arena&);
};

void measure_sensor(const Settings& settings) {
  const std::vector<SensorSection> sections =
      settings.choose<SensorSection>({{"races", measure_races},
                                      {"hostile", measure_hostile_packets},
                                      {"stalls", measure_stalls},
                                      {"tiny", measure_tiny_sets},
                                      {"flows", measure_flows}});
  const Arena arena{settings, settings.path("sensor"), make_contenders(settings)};
  for (const SensorSection& section : sections) section.run(arena);
}

}  // namespace
}  // namespace manymatch::bench

int main(int argc, char** argv) {
  using namespace manymatch::bench;
  return run_program(argc, argv, "bench_sensor [OPTION]... [races|hostile|stalls|tiny|flows]...",
                     {{"sensor", "the folder of sets and records", "build/workloads/sensor"},
                      {"only", "a regular expression that a row's \"SET TRAFFIC\" must match", "."},
                      {"quick", "one round, with fewer flows, and fewer tiny sets for the peers"},
                      {"libhs", "our libhs", OUR_LIBHS},
                      peers_option,
                      cache_option},
                     measure_sensor);
}
