// The table of workloads, and reading them from their folder.
#include "support/workload.hpp"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <functional>
#include <stdexcept>
#include <utility>

namespace manymatch::bench {
namespace {

constexpr WorkloadSpec specs[] = {
    {"one-rare", Group::quick},
    {"one-common", Group::quick},
    {"two-rare", Group::quick},
    {"bytes-rare", Group::quick},
    {"bytes-common", Group::quick},
    {"pairs-rare", Group::quick},
    {"pairs-common", Group::quick},
    {"triples-common", Group::quick},
    {"numbers-50k", Group::quick},
    {"subnets-7k", Group::quick},
    {"words-8", Group::quick},
    {"words-64", Group::quick},
    {"words-1k", Group::quick},
    {"words-long", Group::typical},
    {"words-all", Group::typical},
    {"prose-100", Group::quick},
    {"prose-5k", Group::quick},
    {"prose-50k", Group::typical},
    {"prose-solid", Group::typical},
    {"sigs-50k", Group::quick},
    {"sigs-50k-hot", Group::typical},
    {.name = "waf", .group = Group::quick, .case_folding = CaseFolding::ascii},
    {"ioc-10k", Group::quick},
    {"ioc-1m", Group::typical},
    {"dna-1k", Group::quick},
    {.name = "dna-1m", .group = Group::typical, .peer_sampling = 32},
    {"chinese", Group::typical},
    {"names-100", Group::quick},
    {"names-5k", Group::quick},
    {"russian", Group::quick},
    {"executable", Group::quick},
    {"log-dates", Group::quick},
    {"log-addresses", Group::quick},
    {"log-ids", Group::quick},
    {.name = "near-misses", .group = Group::hostile, .peer_sampling = 16},
    {"flood", Group::hostile},
    {"source-code", Group::extra},
    {"ioc-10m", Group::extra},
};

std::string workload_file(const std::filesystem::path& folder, std::string_view name,
                          const char* extension) {
  std::string path = (folder / name).string() + extension;
  if (!std::filesystem::exists(path)) {
    throw std::runtime_error(path + " is missing; write it with: bench/workloads.py " +
                             folder.string() + " " + std::string(name));
  }
  return path;
}

void read_hex_list(const std::string& path, const std::function<void(std::string_view)>& add) {
  std::ifstream file(path);
  size_t line_number = 0;
  for (std::string line, pattern; std::getline(file, line); pattern.clear()) {
    ++line_number;
    for (const char* digits = line.c_str(); *digits != '\0'; digits += 2) {
      unsigned char byte = 0;
      if (std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) {
        throw std::runtime_error(path + ":" + std::to_string(line_number) + ": not hex");
      }
      pattern.push_back(static_cast<char>(byte));
    }
    add(pattern);
  }
  if (line_number == 0) throw std::runtime_error("no patterns in " + path);
}

}  // namespace

std::span<const WorkloadSpec> workload_specs() { return specs; }

const WorkloadSpec& workload_spec(std::string_view name) {
  const auto* spec = std::ranges::find(specs, name, &WorkloadSpec::name);
  if (spec == std::end(specs)) throw std::runtime_error("no workload named " + std::string(name));
  return *spec;
}

Index Workload::compile(CompileOptions options) const {
  size_t bytes = 0;
  for (const std::string& pattern : patterns) bytes += pattern.size();
  PatternList list;
  list.reserve(patterns.size(), bytes);
  for (const std::string& pattern : patterns) list.add(pattern);
  options.case_folding = case_folding;
  return Index(std::move(list), options);
}

Workload load_workload(const std::filesystem::path& folder, std::string_view name,
                       size_t max_text_bytes) {
  Workload workload{std::string(name), {}, {}, workload_spec(name).case_folding};
  workload.text = read_file(workload_file(folder, name, ".text"));
  workload.text.resize(std::min(workload.text.size(), max_text_bytes));
  read_hex_list(workload_file(folder, name, ".hex"),
                [&](std::string_view pattern) { workload.patterns.emplace_back(pattern); });
  return workload;
}

PatternList load_patterns(const std::filesystem::path& folder, std::string_view name) {
  PatternList patterns;
  read_hex_list(workload_file(folder, name, ".hex"),
                [&](std::string_view pattern) { patterns.add(pattern); });
  return patterns;
}

std::string read_file(const std::filesystem::path& path) {
  std::string bytes(std::filesystem::file_size(path), '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw std::runtime_error("cannot read " + path.string());
  }
  return bytes;
}

std::string repeat_to(std::string_view text, size_t size) {
  std::string result;
  result.reserve(size);
  while (result.size() < size) result += text.substr(0, size - result.size());
  return result;
}

std::vector<std::string_view> cut_into(std::string_view text, size_t size) {
  std::vector<std::string_view> pieces;
  for (size_t start = 0; start < text.size(); start += size) {
    pieces.push_back(text.substr(start, size));
  }
  return pieces;
}

std::string sample_of(std::string_view text, size_t one_in) {
  const std::vector<std::string_view> pieces = cut_into(text, 16 << 10);
  std::string sample;
  for (size_t piece = 0; piece < pieces.size(); piece += one_in) sample += pieces[piece];
  return sample;
}

}  // namespace manymatch::bench
