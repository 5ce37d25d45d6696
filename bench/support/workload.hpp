// The workloads that workloads.py writes, and how the benchmarks treat each.
#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "manymatch/index.hpp"

namespace manymatch::bench {

using Patterns = std::vector<std::string>;

enum class Group {
  quick,    // Typical, and quick for Hyperscan too.
  typical,  // With the quick ones, these make up the geometric mean, less those on DNA.
  hostile,  // Run by default, but left out of the mean, which their ratios would swamp.
  extra,    // Run only on request.
};

struct WorkloadSpec {
  std::string_view name;
  Group group;
  // Where Hyperscan needs many seconds for the text, peers are timed on one part in this many.
  size_t peer_sampling = 1;
  CaseFolding case_folding = CaseFolding::none;
};

std::span<const WorkloadSpec> workload_specs();
// Throws if there is no such workload.
const WorkloadSpec& workload_spec(std::string_view name);

struct Workload {
  std::string name;
  Patterns patterns;
  std::string text;
  CaseFolding case_folding = CaseFolding::none;

  // With the workload's case folding, whatever `options` says.
  Index compile(CompileOptions options = {}) const;
};

Workload load_workload(const std::filesystem::path& folder, std::string_view name,
                       size_t max_text_bytes = std::numeric_limits<size_t>::max());

// The patterns alone, in no more memory than the library needs for them.
PatternList load_patterns(const std::filesystem::path& folder, std::string_view name);

std::string read_file(const std::filesystem::path& path);
// The first `size` bytes of `text` repeated for ever.
std::string repeat_to(std::string_view text, size_t size);

// Consecutive pieces of `size` bytes; the last may be shorter.
std::vector<std::string_view> cut_into(std::string_view text, size_t size);
// One piece in `one_in`, evenly spaced, since one end of a text may hold most of its matches.
std::string sample_of(std::string_view text, size_t one_in);

}  // namespace manymatch::bench
