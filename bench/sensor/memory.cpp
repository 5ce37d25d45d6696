// The sections in which memory counts: thousands of tiny sets, and many open flows.
#include <malloc.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "sensor/sections.hpp"

namespace manymatch::bench {
namespace {

// What the heap has handed out, with its own overhead.
double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

// Gives each flow, in a random order, the record that follows its last.
class FlowTraffic {
 public:
  FlowTraffic(const Traffic& traffic, size_t flows) : order_(flows), turns_(turn_count) {
    std::iota(order_.begin(), order_.end(), 0);
    std::shuffle(order_.begin(), order_.end(), std::mt19937());
    for (size_t turn = 0; turn < turn_count; ++turn) {
      for (const uint32_t flow : order_) {
        turns_[turn].push_back(traffic.records[(flow + turn) % traffic.records.size()]);
      }
    }
  }

  Digest feed(FlowMatcher& matcher, size_t turn) const {
    return matcher.feed(order_, turns_[turn % turn_count]);
  }

  size_t bytes_in_a_turn() const { return Traffic{{}, {}, turns_.front()}.bytes(); }

 private:
  static constexpr size_t turn_count = 8;

  std::vector<uint32_t> order_;
  std::vector<std::vector<std::string_view>> turns_;
};

Row race_flows(const Arena& arena, const RuleSet& set, const Traffic& traffic, size_t flows) {
  constexpr size_t checked_turns = 2;
  const FlowTraffic pieces(traffic, flows);
  std::vector<Digest> answers(our_libhs);
  std::vector<double> bytes_per_flow;
  std::vector<Task> tasks;
  for (size_t place = 0; place < answers.size(); ++place) {
    const std::shared_ptr matcher = arena.contenders[place]->compile_for_flows(set);
    const double before = heap_bytes();
    matcher->open(flows);
    size_t turn = 0;
    while (turn < checked_turns) answers[place].add(pieces.feed(*matcher, turn++));
    bytes_per_flow.push_back((heap_bytes() - before) / flows);
    tasks.emplace_back([&pieces, matcher, turn]() mutable { pieces.feed(*matcher, turn++); });
  }
  require_same_answers(answers, set.name + " on flows of " + traffic.name);
  const std::vector<double> seconds = best_seconds(tasks, std::min<size_t>(arena.rounds(), 3));
  Row row{set.name, traffic.name, 1.0 * answers[ours].count / (checked_turns * flows)};
  for (const double time : seconds) {
    row.emplace_back(gigabytes_per_second(pieces.bytes_in_a_turn(), time));
  }
  row.emplace_back(seconds[hyperscan] / seconds[ours]);
  row.insert(row.end(), bytes_per_flow.begin(), bytes_per_flow.end());
  return row;
}

}  // namespace

void measure_tiny_sets(const Arena& arena) {
  constexpr size_t checked_packets = 100;
  const std::vector<RuleSet> all = read_tiny_sets(arena.folder);
  // A peer would take a minute over all of them.
  const std::span sample = std::span(all).first(1 + all.size() / (arena.is_quick() ? 100 : 20));
  const Traffic packets = read_traffic(arena.folder, "packets");
  Row counts{"Sets compiled"};
  Row scratch{"Bytes of the one scratch"};
  Row memory{"Bytes of memory for a set"};
  Row time{"Microseconds to compile a set"};
  std::vector<Digest> answers(contender_count);
  for (size_t place = 0; place < contender_count; ++place) {
    const std::span sets = place == hyperscan || place == vectorscan ? sample : std::span(all);
    std::unique_ptr<PacketMatcher> matcher;
    const double before = heap_bytes();
    const double seconds = seconds_of([&] { matcher = arena.contenders[place]->compile(sets); });
    for (size_t set = 0; set < sets.size(); ++set) {
      const Texts rest = Texts(packets.records).subspan(set % packets.records.size());
      const Digest answer = matcher->which(rest.first(std::min(checked_packets, rest.size())), set);
      if (set < sample.size()) answers[place].add(answer);
    }
    memory.emplace_back((heap_bytes() - before) / std::ssize(sets));
    counts.emplace_back(sets.size());
    scratch.emplace_back(matcher->scratch_bytes());
    time.emplace_back(seconds / std::ssize(sets) * 1e6);
  }
  require_same_answers(answers, "tiny sets");
  ResultTable table = arena.settings.table("sensor-tiny", "Tiny sets",
                                           {"", "which", "Hyperscan", "Vectorscan", "libhs"});
  for (const Row& row : {counts, scratch, memory, time}) table.add(row);
  table.print("Memory is the heap's growth, after each set has been used.");
}

void measure_flows(const Arena& arena) {
  const size_t flows = arena.is_quick() ? 10'000 : 100'000;
  ResultTable table = arena.settings.table(
      "sensor-flows", Cell(flows).text + " open flows, against streaming mode",
      {"set", "traffic", "matches a piece", "feed GB/s", "Hyperscan GB/s", "Vectorscan GB/s",
       "x Hyperscan", "feed bytes", "Hyperscan bytes", "Vectorscan bytes"});
  for (const RuleSet& set : arena.payload_sets()) {
    for (const std::string name : {"cut100", "cut576"}) {
      if (!arena.is_chosen(set.name, name)) continue;
      table.add(race_flows(arena, set, read_traffic(arena.folder, name), flows));
    }
  }
  table.print("Every match is delivered. Bytes are the heap's growth for one flow.");
}

}  // namespace manymatch::bench
