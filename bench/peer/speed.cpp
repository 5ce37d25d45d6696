// Times building and delivering, and checks the matches of every timed scan.
#include "peer/speed.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <optional>

#include "manymatch/system.hpp"
#include "peer/hyperscan.hpp"
#include "support/timing.hpp"

namespace manymatch::bench {
namespace {

// Hyperscan, Vectorscan and aho-corasick. The last two may be null.
using Peers = std::array<Peer*, 3>;
constexpr std::array peer_names{"Hyperscan", "Vectorscan", "aho-corasick"};

class GeometricMean {
 public:
  // The ratios on DNA and on hostile workloads would swamp the others, so they are left out.
  void add(const WorkloadSpec& spec, double ratio) {
    if (spec.group != Group::quick && spec.group != Group::typical) return;
    if (spec.name.starts_with("dna")) return;
    sum_of_logs_ += std::log(ratio);
    ++count_;
  }
  std::string text() const {
    if (count_ == 0) return "none was run";
    return Cell(std::exp(sum_of_logs_ / count_)).text + " over " + std::to_string(count_) +
           " workloads";
  }

 private:
  double sum_of_logs_ = 0;
  int count_ = 0;
};

class SpeedReport {
 public:
  explicit SpeedReport(const Settings& settings)
      : settings_(settings),
        building_(settings.table("building", "Building, in seconds",
                                 {"workload", "patterns", "engine", "MB", "all threads",
                                  "one thread", "hyperscan", "vectorscan", "aho-corasick"})),
        delivering_(settings.table(
            "delivering", "Delivering every match on one thread, in GB/s",
            {"workload", "matches", "manymatch", "first scan", "hyperscan", "vectorscan",
             "aho-corasick", "its automaton", "over best", "over hyperscan"})),
        leftmost_first_(settings.table(
            "leftmost-first", "Kind first on one thread, in GB/s",
            {"workload", "matches", "manymatch", "aho-corasick", "its automaton", "ratio"})),
        other_calls_(settings.table(
            "other-calls", "Other calls, as multiples of the speed of delivering every match",
            {"workload", "longest", "first", "count", "all threads"})) {}

  void measure(const WorkloadSpec& spec) {
    const Workload workload = settings_.load(spec.name);
    Hyperscan hyperscan(workload, settings_);
    const std::unique_ptr<Peer> vectorscan = make_vectorscan(workload, settings_);
    std::unique_ptr<Peer> aho_corasick = make_aho_corasick(workload, settings_, Kind::all);
    const Peers peers{&hyperscan, vectorscan.get(), aho_corasick.get()};
    for (size_t peer = 0; peer < peers.size(); ++peer) {
      versions_[peer] = peers[peer] ? peers[peer]->version : "not built";
    }
    const Index index = measure_building(workload, peers);

    // Best-of-N would hide what only a first scan pays: fresh pages, and planning.
    const double first_scan =
        seconds_of([&] { digest_of(index, workload.text, settings_.scan_options(1)); });

    const std::string sample =
        spec.peer_sampling > 1 ? sample_of(workload.text, spec.peer_sampling) : "";
    const std::string_view peer_text = sample.empty() ? workload.text : sample;
    const Digests expected = hyperscan.reference(peer_text);
    digests_of(index, peer_text, settings_.scan_options(0)).require(expected, workload.name);
    measure_scans(spec, workload, index, first_scan, peers, peer_text, expected.all);
    aho_corasick.reset();  // Its DFA may take gigabytes.
    measure_leftmost_first(spec, workload, index, peer_text);
  }

  void print() const {
    for (size_t peer = 0; peer < versions_.size(); ++peer) {
      std::cout << peer_names[peer] << ": " << versions_[peer] << '\n';
    }
    std::cout << "Hyperscan and Vectorscan compile literals for block mode. aho-corasick uses the "
                 "automaton that is fastest on a sample of the text, with no DFA over 4 GiB.\n";
    building_.print(
        "The peers build on one thread. aho-corasick's time is that of the chosen automaton "
        "alone.");
    delivering_.print(
        "An index may plan again from the text after tens of milliseconds of scanning. The column "
        "'manymatch' and the ratios are those of a warm index; 'first scan' is one run of a new "
        "one.");
    leftmost_first_.print("Hyperscan has no such search. Only here can aho-corasick use Teddy.");
    other_calls_.print();
    std::cout << "\nGeometric means, without DNA and the hostile workloads:"
              << "\n  Every match, over the best peer: " << mean_.text()
              << "\n  Kind first, over aho-corasick: " << mean_of_first_.text()
              << "\nLosses among all workloads: " << losses_ << " on every match, "
              << losses_of_first_ << " on kind first.\n";
  }

 private:
  Index measure_building(const Workload& workload, const Peers& peers) {
    constexpr size_t build_rounds = 2;
    std::optional<Index> index;
    const auto build_on = [&](unsigned threads) {
      return [&, threads] {
        index = workload.compile({.engine = settings_.engine(), .threads = threads});
      };
    };
    const std::vector<double> seconds = best_seconds({build_on(0), build_on(1)}, build_rounds);
    const IndexInfo info = index.value().info();
    Row row{workload.name,     workload.patterns.size(),
            name(info.engine), megabytes(info.index_bytes),
            seconds[0],        seconds[1]};
    for (const Peer* peer : peers) row.push_back(peer ? Cell(peer->build_seconds) : Cell());
    building_.add(row);
    return index.value();
  }

  ScanOptions scan_options(Kind kind, unsigned threads) const {
    ScanOptions options = settings_.scan_options(threads);
    options.kind = kind;
    return options;
  }

  // manymatch is always timed on the whole text.
  Task checked_delivery(const Index& index, const Workload& workload, Kind kind,
                        unsigned threads) const {
    const ScanOptions options = scan_options(kind, threads);
    return [&, options, expected = digest_of(index, workload.text, options)] {
      digest_of(index, workload.text, options).require(expected, workload.name);
    };
  }

  void measure_scans(const WorkloadSpec& spec, const Workload& workload, const Index& index,
                     double first_scan, const Peers& peers, std::string_view peer_text,
                     const Digest& peer_expected) {
    const std::string& text = workload.text;
    const auto delivery = [&](Kind kind, unsigned threads) {
      return checked_delivery(index, workload, kind, threads);
    };
    const uint64_t matches = digest_of(index, text, settings_.scan_options(0)).count;
    const Task count = [&] {
      require_same_count(index.count(text, settings_.scan_options(1)), matches, workload.name);
    };
    std::vector<Task> tasks{delivery(Kind::all, 1), delivery(Kind::longest, 1),
                            delivery(Kind::first, 1), count, delivery(Kind::all, 0)};
    const size_t own_tasks = tasks.size();
    for (Peer* peer : peers) {
      if (peer == nullptr) continue;
      tasks.emplace_back(
          [&, peer] { peer->deliver(peer_text).require(peer_expected, workload.name); });
    }
    const std::vector<double> seconds = best_seconds(tasks, settings_.rounds());

    Row others{spec.name};
    for (size_t task = 1; task < own_tasks; ++task) others.emplace_back(seconds[0] / seconds[task]);
    other_calls_.add(others);

    const double speed = gigabytes_per_second(text.size(), seconds[0]);
    std::vector<double> peer_speeds;
    Row row{spec.name, matches, speed, gigabytes_per_second(text.size(), first_scan)};
    for (const Peer* peer : peers) {
      if (peer != nullptr) {
        peer_speeds.push_back(
            gigabytes_per_second(peer_text.size(), seconds[own_tasks + peer_speeds.size()]));
      }
      row.push_back(peer ? Cell(peer_speeds.back()) : Cell());
    }
    const double over_best = speed / std::ranges::max(peer_speeds);
    row.insert(row.end(), {peers.back() ? Cell(peers.back()->method) : Cell(), over_best,
                           speed / peer_speeds.front()});
    delivering_.add(row);
    losses_ += over_best < 1;
    mean_.add(spec, over_best);
  }

  void measure_leftmost_first(const WorkloadSpec& spec, const Workload& workload,
                              const Index& index, std::string_view peer_text) {
    const std::unique_ptr<Peer> peer = make_aho_corasick(workload, settings_, Kind::first);
    if (peer == nullptr) return;
    const ScanOptions options = scan_options(Kind::first, 0);
    const Digest expected = digest_of(index, peer_text, options);
    const std::vector<double> seconds = best_seconds(
        {checked_delivery(index, workload, Kind::first, 1),
         [&] { peer->deliver(peer_text).require(expected, workload.name + ", kind first"); }},
        settings_.rounds());
    const double ours = gigabytes_per_second(workload.text.size(), seconds[0]);
    const double theirs = gigabytes_per_second(peer_text.size(), seconds[1]);
    leftmost_first_.add({spec.name, index.count(workload.text, options), ours, theirs, peer->method,
                         ours / theirs});
    losses_of_first_ += ours < theirs;
    mean_of_first_.add(spec, ours / theirs);
  }

  const Settings& settings_;
  ResultTable building_;
  ResultTable delivering_;
  ResultTable leftmost_first_;
  ResultTable other_calls_;
  std::array<std::string, peer_names.size()> versions_;
  GeometricMean mean_;
  GeometricMean mean_of_first_;
  int losses_ = 0;
  int losses_of_first_ = 0;
};

}  // namespace

void compare_speed(const Settings& settings, const std::vector<WorkloadSpec>& specs) {
  SpeedReport report(settings);
  for (const WorkloadSpec& spec : specs) report.measure(spec);
  report.print();
}

}  // namespace manymatch::bench
