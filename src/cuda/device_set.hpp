// A compiled set on one GPU. Its tables are the CPU's, and are uploaded when first needed.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "cuda/buffers.hpp"
#include "cuda/pool.hpp"
#include "index/layer.hpp"
#include "searchers/dfa/dfa.hpp"

namespace manymatch::cuda {

// Any number of threads may use it at once, each with its device current.
class DeviceSet {
 public:
  DeviceSet(const Layer& layer, int device) : layer_(layer), device_(device), limits_(device) {}
  ~DeviceSet() { choice_for_releasing_.emplace(device_, std::nothrow); }

  const Layer& layer() const { return layer_; }
  const DeviceLimits& limits() const { return limits_; }
  const DeviceKeys& keys();
  // The most patterns that one hit stands for.
  uint32_t largest_chain();
  // For DeviceWordCharacters::unicode.
  const uint32_t* unicode_word_characters();
  // For DeviceChecks::marks.
  const uint32_t* unicode_marks();
  // For DeviceChecks::within_line.
  const uint32_t* within_line(char terminator);

  bool starts_with_filter() const;
  // The set's own, or one built for its keys if its searcher is of a kind that only a CPU runs.
  const std::vector<DeviceGroup>& filter();
  // For GpuOptions::own_plan.
  const std::vector<DeviceGroup>& filter_planned_for_gpu();
  // The set's own, or those that its guard falls back on.
  const std::vector<DeviceAutomaton>& automata();
  // Whether those have been built and uploaded, which may take seconds.
  bool has_automata();

  Lease<Slot> lease_slot() { return slots_.lease(); }
  Lease<Workbench> lease_workbench() { return workbenches_.lease(); }

 private:
  template <class T>
  const T* upload(std::span<const T> items);
  DeviceGroup upload(const FilterGroup& group);
  DeviceAutomaton upload(const Automaton& automaton);

  std::optional<DeviceChoice> choice_for_releasing_;  // It outlives the other members.
  const Layer& layer_;
  int device_;
  DeviceLimits limits_;
  std::mutex mutex_;
  std::vector<DeviceMemory> tables_;
  std::deque<Texture> textures_;
  std::optional<DeviceKeys> keys_;
  std::optional<uint32_t> largest_chain_;
  const uint32_t* unicode_word_characters_ = nullptr;
  const uint32_t* unicode_marks_ = nullptr;
  std::map<char, const uint32_t*> within_line_;
  std::optional<std::vector<DeviceGroup>> filter_;
  std::optional<std::vector<DeviceGroup>> filter_planned_for_gpu_;
  std::optional<std::vector<DeviceAutomaton>> automata_;
  Pool<Slot> slots_;
  Pool<Workbench> workbenches_;
};

}  // namespace manymatch::cuda
