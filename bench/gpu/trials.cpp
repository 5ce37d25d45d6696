// Races the switches of GpuOptions that are on trial against the defaults.
#include "gpu/sections.hpp"

namespace manymatch::bench {
namespace {

constexpr size_t large_piece_bytes = 256 << 20;

const std::vector<std::pair<const char*, ScanOptions>> trials{
    {"defaults", {}},
    {"own plan", {.gpu = {.own_plan = true}}},
    {"lean probe", {.gpu = {.lean_probe = true}}},
    {"large pieces", {.block_size = large_piece_bytes}},
    {"large pieces, floods on the device",
     {.block_size = large_piece_bytes, .gpu = {.floods_on_device = true}}},
    {"all",
     {.block_size = large_piece_bytes,
      .gpu = {.own_plan = true, .lean_probe = true, .floods_on_device = true}}}};

// Runs of one letter, which agree with every pattern for long and match few.
Workload flooding_workload() {
  Workload workload{.name = "flood", .patterns = {}, .text = std::string(1 << 16, 'a') + 'b'};
  for (size_t run = 300; run < 400; ++run) workload.patterns.push_back(std::string(run, 'a') + 'b');
  return workload;
}

// The trials take turns, so that a change in the card's clock affects them alike.
void race_trials(const Workload& workload, const Settings& settings, ResultTable& table) {
  const Index index = workload.compile();
  const GpuText text(workload, settings);
  const uint64_t matches = index.count(text.on_host());
  const auto race = [&](const char* call, const auto& count_with) {
    std::vector<Task> tasks;
    for (const auto& trial : trials) {
      tasks.emplace_back([&] {
        require_same_count(count_with(trial.second), matches, workload.name + ", " + trial.first);
      });
      tasks.back()();  // This builds and uploads the tables.
    }
    Row row{workload.name, call};
    for (const double seconds : best_seconds(tasks, settings.rounds())) {
      row.emplace_back(gigabytes_per_second(text.on_host().size(), seconds));
    }
    table.add(row);
  };
  race("count",
       [&](const ScanOptions& options) { return cuda::count(index, text.on_device(), options); });
  race("find_all", [&](const ScanOptions& options) {
    return cuda::find_all(index, text.on_device(), options).size;
  });
}

}  // namespace

void sweep_trials(const Settings& settings) {
  Row columns{"workload", "call"};
  for (const auto& [name, options] : trials) columns.emplace_back(name);
  ResultTable table =
      settings.table("gpu-trials", "The switches on trial, on the device, in GB/s", columns);
  for (const std::string_view name : {"words-1k", "sigs-50k", "ioc-1m", "prose-50k"}) {
    race_trials(settings.load(name), settings, table);
  }
  race_trials(flooding_workload(), settings, table);
  table.print("Every count is checked against the CPU's. By default, only count has large pieces.");
}

}  // namespace manymatch::bench
