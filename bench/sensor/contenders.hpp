// The libraries that bench_sensor races, behind one interface. Each call of it covers many records,
// so that the interface itself costs nothing.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sensor/folder.hpp"
#include "support/digest.hpp"
#include "support/program.hpp"

namespace manymatch::bench {

using Texts = std::span<const std::string_view>;

// Compiled sets, and the one scratch that serves them all.
class PacketMatcher {
 public:
  virtual ~PacketMatcher() = default;

  // Asks of each record which of the set's patterns it holds.
  virtual Digest which(Texts records, size_t set) = 0;
  virtual size_t scratch_bytes() const = 0;
};

// One compiled set, and its open flows.
class FlowMatcher {
 public:
  virtual ~FlowMatcher() = default;

  virtual void open(size_t flows) = 0;
  // Gives pieces[i] to flows[i], and has every match delivered.
  virtual Digest feed(std::span<const uint32_t> flows, Texts pieces) = 0;
};

class Contender {
 public:
  virtual ~Contender() = default;

  // A peer's database comes from the cache if there is only one set.
  virtual std::unique_ptr<PacketMatcher> compile(std::span<const RuleSet> sets) const = 0;
  virtual std::unique_ptr<FlowMatcher> compile_for_flows(const RuleSet& set) const = 0;
};

// Their places in the list of contenders. Our libhs is last, as it takes no part in flows.
enum : size_t { ours, hyperscan, vectorscan, our_libhs, contender_count };

std::vector<std::unique_ptr<Contender>> make_contenders(const Settings& settings);

}  // namespace manymatch::bench
