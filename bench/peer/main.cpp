// bench_hyperscan: chooses the workloads, and what to do on each.
#include <algorithm>
#include <iostream>
#include <set>

#include "manymatch/system.hpp"
#include "peer/hyperscan.hpp"
#include "peer/speed.hpp"
#include "support/timing.hpp"

namespace manymatch::bench {
namespace {

std::vector<WorkloadSpec> chosen_workloads(const Settings& settings) {
  std::vector<WorkloadSpec> chosen;
  for (const std::string& wanted : settings.names()) chosen.push_back(workload_spec(wanted));
  if (!chosen.empty()) return chosen;
  const size_t limit = settings.number("limit");
  for (const WorkloadSpec& spec : workload_specs()) {
    if (settings.has("quick") ? spec.group != Group::quick : spec.group == Group::extra) continue;
    if (limit == 0 || load_patterns(settings.workload_folder(), spec.name).size() <= limit) {
      chosen.push_back(spec);
    }
  }
  return chosen;
}

void verify(const Settings& settings, const std::vector<WorkloadSpec>& specs) {
  ResultTable table =
      settings.table("verified", "Hyperscan's matches, found on 1, 2 and 7 threads",
                     {"workload", "engine", "instruction set", "matches", "longest"});
  const std::set<Isa> isas{Isa::scalar, active_isa(std::min(settings.isa(), Isa::avx2)),
                           settings.isa()};
  for (const WorkloadSpec& spec : specs) {
    const Workload workload = settings.load(spec.name);
    const Index index = workload.compile({.engine = settings.engine()});
    const Digests expected = Hyperscan(workload, settings).reference(workload.text);
    for (const Isa isa : isas) {
      for (const unsigned threads : {1, 2, 7}) {
        const ScanOptions options{.threads = threads, .max_isa = isa};
        const std::string where = workload.name + " on " + std::string(name(isa)) + " with " +
                                  std::to_string(threads) + " threads";
        require_same_count(index.count(workload.text, options), expected.all.count, where);
        digests_of(index, workload.text, options).require(expected, where);
      }
      table.add({spec.name, name(index.info().engine), name(isa), expected.all.count,
                 expected.longest.count});
    }
  }
  table.print();
}

void compare_engines(const Settings& settings, const std::vector<WorkloadSpec>& specs) {
  ResultTable table = settings.table("engines", "Counting with each engine on one thread, in GB/s",
                                     {"workload", "chosen", "auto", "filter", "dfa",
                                      "dfa in 4 parts", "wu-manber", "auto / best"});
  const ScanOptions options = settings.scan_options(1);
  for (const WorkloadSpec& spec : specs) {
    const Workload workload = settings.load(spec.name);
    const std::vector<Index> indexes{
        workload.compile(), workload.compile({.engine = Engine::filter}),
        workload.compile({.engine = Engine::dfa}), workload.compile({.partitions = 4}),
        workload.compile({.engine = Engine::wu_manber})};
    std::vector<CountingRun> runs;
    runs.reserve(indexes.size());
    for (const Index& index : indexes) runs.push_back({index, workload.text, options});
    const std::vector<double> speeds =
        counting_speeds(runs, settings.rounds(), workload.name).speeds;
    const double share = speeds[0] / *std::max_element(speeds.begin() + 1, speeds.end());
    table.add({spec.name, name(indexes[0].info().engine), speeds[0], speeds[1], speeds[2],
               speeds[3], speeds[4], share});
  }
  table.print();
}

void fill_cache(const Settings& settings, const std::vector<WorkloadSpec>& specs) {
  for (const WorkloadSpec& spec : specs) {
    const Workload workload = settings.load(spec.name);
    const double seconds = Hyperscan(workload, settings).build_seconds;
    make_vectorscan(workload, settings);
    std::cout << spec.name << ": " << Cell(seconds).text << " s\n";
  }
}

void run_chosen_mode(const Settings& settings) {
  const auto mode = settings.has("verify")    ? verify
                    : settings.has("engines") ? compare_engines
                    : settings.has("prepare") ? fill_cache
                                              : compare_speed;
  mode(settings, chosen_workloads(settings));
}

}  // namespace
}  // namespace manymatch::bench

int main(int argc, char** argv) {
  using namespace manymatch::bench;
  return run_program(
      argc, argv, "bench_hyperscan [OPTION]... [WORKLOAD]...",
      {{"quick", "only the workloads that take seconds"},
       {"limit",
        "skip sets of more patterns (100000 skips those that compile for minutes); 0 skips none",
        "0"},
       {"verify", "time nothing; check the matches on each instruction set"},
       {"engines", "time auto beside each forced engine, without Hyperscan"},
       {"prepare", "only compile Hyperscan's and Vectorscan's databases"},
       cache_option,
       peers_option,
       engine_option},
      run_chosen_mode);
}
