// The sections that time which(): on the folder's races, on hostile packets, and call by call.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "sensor/sections.hpp"
#include "support/random.hpp"

namespace manymatch::bench {
namespace {

using Matchers = std::vector<std::unique_ptr<PacketMatcher>>;

Matchers compile_all(const Arena& arena, const RuleSet& set) {
  Matchers matchers;
  for (const auto& contender : arena.contenders) matchers.push_back(contender->compile({&set, 1}));
  return matchers;
}

// Speeds as multiples of a peer's.
struct Ratios {
  std::string summary(const std::string& subject) const {
    if (values.empty()) return "";
    double logarithms = 0;
    for (const double value : values) logarithms += std::log(value);
    const auto losses = std::ranges::count_if(values, [](double value) { return value < 1; });
    return subject + ": " + Cell(std::exp(logarithms / std::ssize(values))).text +
           "x in geometric mean, " + Cell(std::ranges::min(values)).text +
           "x at worst, behind on " + Cell(losses).text + " of " + Cell(values.size()).text + ".\n";
  }

  std::vector<double> values;
};

class RaceTable {
 public:
  RaceTable(const Arena& arena, const std::string& file_stem, const std::string& title)
      : rounds_(arena.rounds()),
        table_(arena.settings.table(
            file_stem, title,
            {"set", "traffic", "patterns", "bytes", "found", "which GB/s", "which ns",
             "Hyperscan ns", "Vectorscan ns", "libhs ns", "which x", "libhs x"})) {}

  void race(const Matchers& matchers, const RuleSet& set, const Traffic& traffic) {
    std::vector<Digest> answers(matchers.size());
    std::vector<Task> tasks;
    for (size_t place = 0; place < matchers.size(); ++place) {
      tasks.emplace_back(
          [&, place] { answers[place] = matchers[place]->which(traffic.records, 0); });
    }
    const std::vector<double> seconds = best_seconds(tasks, rounds_);
    require_same_answers(answers, set.name + " on " + traffic.name);
    const double calls = std::ssize(traffic.records);
    const auto nanoseconds = [&](size_t place) { return seconds[place] / calls * 1e9; };
    const double better_peer = std::min(seconds[hyperscan], seconds[vectorscan]);
    table_.add({set.name, traffic.name, set.patterns.size(), traffic.bytes() / calls,
                answers[ours].count / calls, gigabytes_per_second(traffic.bytes(), seconds[ours]),
                nanoseconds(ours), nanoseconds(hyperscan), nanoseconds(vectorscan),
                nanoseconds(our_libhs), which_.values.emplace_back(better_peer / seconds[ours]),
                libhs_.values.emplace_back(better_peer / seconds[our_libhs])});
  }

  void print() const {
    table_.print(
        "Bytes, patterns found and times are per call. Ratios are over the better peer.\n" +
        which_.summary("which") + libhs_.summary("libhs"));
  }

 private:
  size_t rounds_;
  ResultTable table_;
  Ratios which_;
  Ratios libhs_;
};

// The patterns end to end, each with one byte changed: its last, or any.
std::string near_misses(const RuleSet& set, size_t size, bool changes_last) {
  Random random;
  std::string text;
  while (text.size() < size) {
    const std::string& pattern = set.patterns[random.below(set.patterns.size())].bytes;
    text += pattern;
    text[text.size() - 1 - (changes_last ? 0 : random.below(pattern.size()))] ^= 1;
  }
  return text;
}

// Each comes in packets and in one piece, whose speeds are alike if the time is linear.
std::vector<Traffic> hostile_traffic(const RuleSet& set) {
  constexpr size_t size = 1 << 18;
  constexpr size_t packet_bytes = 1460;
  std::vector<Traffic> all;
  const auto add = [&](const std::string& name, std::string text) {
    const auto storage = std::make_shared<const std::string>(std::move(text));
    all.push_back({name, storage, cut_into(*storage, packet_bytes)});
    all.push_back({name + "-whole", storage, {*storage}});
  };
  add("zeros", std::string(size, '\0'));
  add("letters", std::string(size, 'A'));
  add("nops", std::string(size, '\x90'));
  add("last-wrong", near_misses(set, size, true));
  add("one-wrong", near_misses(set, size, false));
  return all;
}

// Each round starts with a new database and scratch. A call's time is its best in any round, which
// leaves out the machine's interruptions and keeps in the library's own.
std::vector<double> seconds_by_call(const Contender& contender, const RuleSet& set, Texts records,
                                    size_t rounds) {
  std::vector<double> best(records.size(), std::numeric_limits<double>::infinity());
  for (size_t round = 0; round < rounds; ++round) {
    const std::unique_ptr<PacketMatcher> matcher = contender.compile({&set, 1});
    for (size_t call = 0; call < records.size(); ++call) {
      const Texts record = records.subspan(call, 1);
      best[call] = std::min(best[call], seconds_of([&] { matcher->which(record, 0); }));
    }
  }
  return best;
}

}  // namespace

void measure_races(const Arena& arena) {
  RaceTable table(arena, "sensor", "Which patterns does each record hold?");
  RuleSet set;
  Matchers matchers;
  for (const RaceName& race : arena.races()) {
    if (race.set != set.name) {
      set = read_rule_set(arena.folder, race.set);
      matchers = compile_all(arena, set);
    }
    table.race(matchers, set, read_traffic(arena.folder, race.traffic));
  }
  table.print();
}

void measure_hostile_packets(const Arena& arena) {
  RaceTable table(arena, "sensor-hostile", "Runs of one byte, and near misses");
  for (const RuleSet& set : arena.payload_sets()) {
    Matchers matchers;
    for (const Traffic& traffic : hostile_traffic(set)) {
      if (!arena.is_chosen(set.name, traffic.name)) continue;
      if (matchers.empty()) matchers = compile_all(arena, set);
      table.race(matchers, set, traffic);
    }
  }
  table.print();
}

void measure_stalls(const Arena& arena) {
  ResultTable table =
      arena.settings.table("sensor-stalls", "The slowest single call, in microseconds",
                           {"set", "traffic", "which", "first", "mean", "Hyperscan", "first",
                            "mean", "Vectorscan", "first", "mean", "libhs", "first", "mean"});
  const Traffic packets = read_traffic(arena.folder, "packets");
  for (const RuleSet& set : arena.payload_sets()) {
    Traffic hostile{"hostile", {}, {}};
    const std::vector<Traffic> parts = hostile_traffic(set);
    for (const Traffic& part : parts) {
      if (part.records.size() == 1) continue;
      hostile.records.insert(hostile.records.end(), part.records.begin(), part.records.end());
    }
    for (const Traffic& traffic : {packets, hostile}) {
      if (!arena.is_chosen(set.name, traffic.name)) continue;
      Row row{set.name, traffic.name};
      for (const auto& contender : arena.contenders) {
        const std::vector<double> seconds =
            seconds_by_call(*contender, set, traffic.records, std::max<size_t>(arena.rounds(), 2));
        const double mean = std::reduce(seconds.begin(), seconds.end()) / std::ssize(seconds);
        for (const double value : {std::ranges::max(seconds), seconds.front(), mean}) {
          row.emplace_back(value * 1e6);
        }
      }
      table.add(row);
    }
  }
  table.print("Beside each are the first call after compiling, and the mean.");
}

}  // namespace manymatch::bench
