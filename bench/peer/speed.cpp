// Times building, counting and delivering, checks the matches, and holds the results to targets.
#include "peer/speed.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <optional>
#include <utility>

#include "manymatch/system.hpp"
#include "peer/hyperscan.hpp"
#include "support/timing.hpp"

namespace manymatch::bench {
namespace {

// In GB/s.
struct ScanSpeeds {
  double count;
  double peer_count;
  double deliver;
  double peer_deliver;
  double longest;
};

// Evenly spaced pieces, since one end of a text may hold most of its matches.
std::string sample_of(std::string_view text, size_t one_in) {
  const std::vector<std::string_view> pieces = cut_into(text, 16 << 10);
  std::string sample;
  for (size_t piece = 0; piece < pieces.size(); piece += one_in) sample += pieces[piece];
  return sample;
}

// One workload, compiled by both sides. manymatch is always timed on the whole text.
class Contest {
 public:
  Contest(const Workload& workload, Index index, Hyperscan& peer, const Settings& settings)
      : workload_(workload),
        index_(std::move(index)),
        peer_(peer),
        settings_(settings),
        peer_text_(workload.text) {
    if (const size_t one_in = workload_spec(workload.name).peer_sampling; one_in > 1) {
      sample_ = sample_of(workload.text, one_in);
      peer_text_ = sample_;
    }
    const ScanOptions options = settings.scan_options(0);
    peer_expected_ = peer.reference(peer_text_, available_cores());
    digests_of(index_, peer_text_, options).require(peer_expected_, workload.name);
    expected_ = digests_of(index_, workload.text, options);
  }

  uint64_t matches() const { return expected_.all.count; }

  ScanSpeeds measure(unsigned threads) const {
    const ScanOptions all = settings_.scan_options(threads);
    ScanOptions longest = all;
    longest.kind = Kind::longest;
    const std::string& text = workload_.text;
    const std::string& where = workload_.name;
    const Digest& peer_all = peer_expected_.all;
    const std::vector<double> seconds = best_seconds(
        {[&] { require_same_count(index_.count(text, all), matches(), where); },
         [&] { require_same_count(peer_.count(peer_text_, threads), peer_all.count, where); },
         [&] { digest_of(index_, text, all).require(expected_.all, where); },
         [&] { peer_.deliver(peer_text_, threads).require(peer_all, where); },
         [&] { digest_of(index_, text, longest).require(expected_.longest, where); }},
        settings_.rounds());
    return {.count = gigabytes_per_second(text.size(), seconds[0]),
            .peer_count = gigabytes_per_second(peer_text_.size(), seconds[1]),
            .deliver = gigabytes_per_second(text.size(), seconds[2]),
            .peer_deliver = gigabytes_per_second(peer_text_.size(), seconds[3]),
            .longest = gigabytes_per_second(text.size(), seconds[4])};
  }

 private:
  const Workload& workload_;
  Index index_;
  Hyperscan& peer_;
  const Settings& settings_;
  std::string sample_;
  std::string_view peer_text_;
  Digests expected_;
  Digests peer_expected_;
};

class SpeedReport {
 public:
  explicit SpeedReport(const Settings& settings)
      : settings_(settings),
        building_(settings.table("building", "Building",
                                 {"workload", "patterns", "engine", "MB", "hs MB", "s, all threads",
                                  "s, one thread", "hs s", "ratio"})),
        scanning_(
            settings.table("scanning", "Scanning, in GB/s",
                           {"workload", "threads", "matches", "count", "hs count", "count ratio",
                            "deliver", "hs deliver", "deliver ratio", "longest", "longest ratio"})),
        targets_(settings.table("targets", "Targets, on one thread",
                                {"workload", "count ratio", "target", "met", "deliver / count",
                                 "longest / count", "limit", "within"})) {}

  void measure(const WorkloadSpec& spec) {
    const Workload workload = settings_.load(spec.name);
    Hyperscan peer(workload, settings_);
    const Contest contest(workload, measure_building(workload, peer), peer, settings_);
    for (const unsigned threads : settings_.thread_counts()) {
      const ScanSpeeds speed = contest.measure(threads);
      scanning_.add({spec.name, threads, contest.matches(), speed.count, speed.peer_count,
                     speed.count / speed.peer_count, speed.deliver, speed.peer_deliver,
                     speed.deliver / speed.peer_deliver, speed.longest,
                     speed.longest / speed.peer_deliver});
      if (threads == 1) judge(spec, speed, contest.matches() > workload.text.size() / 20);
    }
  }

  void print() const {
    building_.print("hs is Hyperscan, which builds on one thread; the ratio is for one thread.");
    scanning_.print("Hyperscan has no kind longest: that ratio is to its delivering all matches.");
    targets_.print("The last columns compare times: delivering, and kind longest, with counting.");
    if (averaged_ == 0) return;
    std::cout << "\nGeometric mean of the count ratio on one thread, over " << averaged_
              << " typical workloads: " << Cell(std::exp(log_ratios_ / averaged_)).text
              << " (the target, over all of them: " << (settings_.isa() == Isa::avx512 ? 4 : 3)
              << ")\n";
  }

 private:
  Index measure_building(const Workload& workload, const Hyperscan& peer) {
    constexpr size_t build_rounds = 2;
    std::optional<Index> index;
    const auto build_on = [&](unsigned threads) {
      return [&, threads] {
        index = workload.compile({.engine = settings_.engine(), .threads = threads});
      };
    };
    const std::vector<double> seconds = best_seconds({build_on(0), build_on(1)}, build_rounds);
    const IndexInfo info = index.value().info();
    building_.add({workload.name, workload.patterns.size(), name(info.engine),
                   megabytes(info.index_bytes), megabytes(peer.database_bytes()), seconds[0],
                   seconds[1], peer.build_seconds(), peer.build_seconds() / seconds[1]});
    return index.value();
  }

  void judge(const WorkloadSpec& spec, const ScanSpeeds& speed, bool dense_matches) {
    const double ratio = speed.count / speed.peer_count;
    const double limit = dense_matches ? 2.5 : 1.5;
    const bool has_target = spec.target > 0;
    targets_.add({spec.name, ratio, has_target ? Cell(spec.target) : Cell(),
                  has_target ? Cell(ratio >= spec.target) : Cell(), speed.count / speed.deliver,
                  speed.count / speed.longest, limit,
                  speed.count <= limit * std::min(speed.deliver, speed.longest)});
    if (spec.group == Group::quick || spec.group == Group::typical) {
      log_ratios_ += std::log(ratio);
      ++averaged_;
    }
  }

  const Settings& settings_;
  Table building_;
  Table scanning_;
  Table targets_;
  double log_ratios_ = 0;
  int averaged_ = 0;
};

}  // namespace

void compare_speed(const Settings& settings, const std::vector<WorkloadSpec>& specs) {
  SpeedReport report(settings);
  for (const WorkloadSpec& spec : specs) report.measure(spec);
  report.print();
}

}  // namespace manymatch::bench
