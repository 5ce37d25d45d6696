// bench_sweep: looks for cliffs in speed as a set grows, or its patterns get shorter.
#include <iostream>
#include <optional>
#include <unordered_set>

#include "manymatch/system.hpp"
#include "peer/hyperscan.hpp"
#include "peer/small_sets.hpp"
#include "support/program.hpp"
#include "support/random.hpp"
#include "support/timing.hpp"

namespace manymatch::bench {
namespace {

constexpr size_t swept_bytes = 8'000'000;
constexpr size_t usual_shortest = 8;

struct Background {
  std::string name;
  std::string text;
};

std::vector<Background> backgrounds(const Settings& settings) {
  const size_t size = settings.text_size(swept_bytes);
  return {{"english", settings.load("words-8").text.substr(0, size)},
          {"binary", Random().bytes(size)}};
}

// Patterns of `shortest` to `shortest + 8` bytes, with the text's own byte frequencies. Planted
// copies make up a thousandth of the text.
Workload synthetic_workload(const Background& background, size_t count, size_t shortest) {
  Random random;
  const std::string sample = random.bytes_like(background.text, 1 << 16);  // It stays in cache.
  Workload workload{"sweep", {}, background.text};
  std::unordered_set<std::string> short_ones;  // Longer ones hardly ever come up twice.
  for (size_t length = shortest; workload.patterns.size() < count;) {
    std::string pattern = random.bytes_like(sample, length);
    if (length >= usual_shortest || short_ones.insert(pattern).second) {
      workload.patterns.push_back(std::move(pattern));
    }
    length = shortest + random.below(9);
  }
  random.plant(workload.patterns, workload.text.size() / 1000, workload.text, workload.text.size());
  return workload;
}

void measure_point(const Settings& settings, const Background& background, size_t count,
                   size_t shortest, ResultTable& table) {
  std::clog << background.name << ", " << count << " patterns from " << shortest << " bytes...\n";
  const Workload workload = synthetic_workload(background, count, shortest);
  const Index index = workload.compile({.engine = settings.engine()});
  const ScanOptions options = settings.scan_options(1);
  uint64_t matches = 0;
  std::vector<Task> tasks{[&] { matches = digest_of(index, workload.text, options).count; }};
  std::optional<Hyperscan> peer;
  if (count <= settings.number("peer-limit")) {
    peer.emplace(workload, settings);
    tasks.emplace_back(
        [&] { require_same_count(matches, peer->deliver(workload.text).count, "sweep"); });
  }
  const std::vector<double> seconds = best_seconds(tasks, settings.rounds());
  const auto speed = [&](size_t task) {
    return gigabytes_per_second(workload.text.size(), seconds[task]);
  };
  table.add({background.name, count, shortest, matches, name(index.info().engine), speed(0),
             peer ? Cell(speed(1)) : Cell(), peer ? Cell(speed(0) / speed(1)) : Cell()});
}

void sweep(const Settings& settings, const std::string& file_stem, const std::string& title,
           const std::vector<size_t>& counts, const std::vector<size_t>& shortest_lengths) {
  ResultTable table = settings.table(
      file_stem, title + ": delivering on one thread, in GB/s",
      {"text", "patterns", "shortest", "matches", "engine", "manymatch", "hyperscan", "ratio"});
  for (const Background& background : backgrounds(settings)) {
    for (const size_t count : counts) {
      if (count > settings.number("limit")) continue;
      for (const size_t shortest : shortest_lengths) {
        measure_point(settings, background, count, shortest, table);
      }
    }
  }
  table.print();
}

void sweep_count(const Settings& settings) {
  sweep(settings, "sweep-count", "By pattern count",
        {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1000, 3000, 10'000, 30'000, 100'000, 300'000,
         1'000'000, 3'000'000, 10'000'000},
        {usual_shortest});
}

void sweep_length(const Settings& settings) {
  sweep(settings, "sweep-length", "By shortest length", {50, 10'000},
        {1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 24, 32});
}

void add_short_pattern(const Settings& settings) {
  ResultTable table = settings.table("sweep-short", "Adding one rare 2-byte pattern, in GB/s",
                                     {"workload", "added matches", "before", "after", "ratio"});
  const ScanOptions options = settings.scan_options(1);
  for (const char* name : {"words-long", "sigs-50k", "ioc-10k", "ioc-1m", "dna-1k", "dna-1m"}) {
    Workload workload = settings.load(name);
    if (workload.patterns.size() > settings.number("limit")) continue;
    const Index before = workload.compile({.engine = settings.engine()});
    workload.patterns.emplace_back("qZ");
    const Index after = workload.compile({.engine = settings.engine()});
    uint64_t matches_before = 0;
    uint64_t matches_after = 0;
    const std::vector<double> seconds =
        best_seconds({[&] { matches_before = before.count(workload.text, options); },
                      [&] { matches_after = after.count(workload.text, options); }},
                     settings.rounds());
    const double ratio = seconds[0] / seconds[1];
    table.add({name, matches_after - matches_before,
               gigabytes_per_second(workload.text.size(), seconds[0]),
               gigabytes_per_second(workload.text.size(), seconds[1]), ratio});
  }
  table.print();
}

}  // namespace
}  // namespace manymatch::bench

int main(int argc, char** argv) {
  using namespace manymatch::bench;
  return run_program(argc, argv, "bench_sweep [OPTION]... [count|length|short|small]...",
                     {{"limit", "the most patterns in a set", "10000000"},
                      {"peer-limit", "the most patterns that Hyperscan gets", "1000000"},
                      cache_option,
                      engine_option},
                     [](const Settings& settings) {
                       run_sections(settings, {{"count", sweep_count},
                                               {"length", sweep_length},
                                               {"short", add_short_pattern},
                                               {"small", sweep_small_sets}});
                     });
}
