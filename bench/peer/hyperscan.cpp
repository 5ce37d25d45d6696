// Compiles, caches and scans Hyperscan databases.
#include "peer/hyperscan.hpp"

#include <dlfcn.h>
#include <hs.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <future>
#include <numeric>
#include <stdexcept>
#include <string>

namespace manymatch::bench {
namespace {

void check_status(hs_error_t status, const std::string& action) {
  if (status == HS_SUCCESS) return;
  throw std::runtime_error("Hyperscan cannot " + action + ": error " + std::to_string(status));
}

hs_platform_info_t platform_for(Isa isa) {
  hs_platform_info_t platform{};
  check_status(hs_populate_platform(&platform), "identify this processor");
  if (isa != Isa::avx512) platform.cpu_features &= isa == Isa::avx2 ? HS_CPU_FEATURES_AVX2 : 0;
  return platform;
}

// hs_scan runs the widest code that the processor has, whatever the database was compiled for.
// A library that holds code for several instruction sets also exports each under a prefix.
decltype(&hs_scan) scan_function(Isa isa) {
  if (isa == Isa::avx512 || isa == Isa::neon) return hs_scan;
  const std::string symbol = isa == Isa::avx2 ? "avx2_hs_scan" : "corei7_hs_scan";
  void* function = dlsym(RTLD_DEFAULT, symbol.c_str());
  if (function == nullptr) throw std::runtime_error("this build of Hyperscan has no " + symbol);
  return reinterpret_cast<decltype(&hs_scan)>(function);
}

// The name changes with everything that the database depends on.
std::string cache_file_name(const Workload& workload, const hs_platform_info_t& platform) {
  size_t key = std::hash<std::string_view>{}(hs_version());
  const auto mix = [&](size_t value) { key = key * 1'000'003 + value; };
  mix(platform.cpu_features);
  mix(platform.tune);
  mix(static_cast<size_t>(workload.case_folding));
  for (const std::string& pattern : workload.patterns) mix(std::hash<std::string>{}(pattern));
  return workload.name + "-" + std::to_string(key);
}

// The file holds the build time on a line, then the serialized database.
void compile_to_file(const Workload& workload, const hs_platform_info_t& platform,
                     const std::filesystem::path& path) {
  std::vector<const char*> patterns;
  std::vector<size_t> lengths;
  for (const std::string& pattern : workload.patterns) {
    patterns.push_back(pattern.data());
    lengths.push_back(pattern.size());
  }
  const std::vector<unsigned> flags(
      patterns.size(), workload.case_folding == CaseFolding::none ? 0 : HS_FLAG_CASELESS);
  std::vector<unsigned> ids(patterns.size());
  std::iota(ids.begin(), ids.end(), 0);

  hs_database_t* database = nullptr;
  hs_compile_error_t* error = nullptr;
  const std::clock_t start = std::clock();
  if (hs_compile_lit_multi(patterns.data(), flags.data(), ids.data(), lengths.data(), ids.size(),
                           HS_MODE_BLOCK, &platform, &database, &error) != HS_SUCCESS) {
    const std::string reason = error->message;
    hs_free_compile_error(error);
    throw std::runtime_error("Hyperscan refuses " + workload.name + ": " + reason);
  }
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;

  char* bytes = nullptr;
  size_t size = 0;
  const hs_error_t status = hs_serialize_database(database, &bytes, &size);
  hs_free_database(database);
  check_status(status, "serialize " + workload.name);
  std::filesystem::create_directories(path.parent_path());
  const std::string unfinished = path.string() + ".part";
  std::ofstream file(unfinished, std::ios::binary);
  file << seconds << '\n' << std::string_view(bytes, size) << std::flush;
  std::free(bytes);
  if (!file) throw std::runtime_error("cannot write " + unfinished);
  std::filesystem::rename(unfinished, path);
}

}  // namespace

Hyperscan::Hyperscan(const Workload& workload, const Settings& settings) : isa_(settings.isa()) {
  for (const std::string& pattern : workload.patterns) {
    lengths_.push_back(pattern.size());
    longest_ = std::max(longest_, pattern.size());
  }
  const hs_platform_info_t platform = platform_for(isa_);
  const auto path = settings.path("cache") / cache_file_name(workload, platform);
  if (!std::filesystem::exists(path)) compile_to_file(workload, platform, path);

  const std::string cached = read_file(path);
  const std::string_view serialized = std::string_view(cached).substr(cached.find('\n') + 1);
  hs_database_t* database = nullptr;
  check_status(hs_deserialize_database(serialized.data(), serialized.size(), &database),
               "load " + path.string());
  database_.reset(database, hs_free_database);
  build_seconds_ = std::strtod(cached.c_str(), nullptr);
}

size_t Hyperscan::database_bytes() const {
  size_t bytes = 0;
  check_status(hs_database_size(database_.get(), &bytes), "measure its database");
  return bytes;
}

template <typename OnMatch>
Digest Hyperscan::scan(std::string_view text, unsigned threads, OnMatch on_match) {
  while (scratches_.size() < threads) {
    hs_scratch_t* scratch = nullptr;
    check_status(hs_alloc_scratch(database_.get(), &scratch), "allocate scratch space");
    scratches_.emplace_back(scratch, hs_free_scratch);
  }
  // A slice owns the matches that start in it, and reads on far enough to see them end.
  struct Slice {
    const Hyperscan& peer;
    OnMatch on_match;
    size_t begin;
    size_t end;
    Digest digest;
  };
  const auto callback = [](unsigned pattern, unsigned long long, unsigned long long to, unsigned,
                           void* context) {
    Slice& slice = *static_cast<Slice*>(context);
    const uint64_t end = slice.begin + to;
    if (end <= slice.end || slice.peer.match_ending_at(end, pattern).start < slice.end) {
      slice.on_match(slice.digest, end, pattern);
    }
    return 0;
  };
  const auto scan_bytes = scan_function(isa_);
  const auto scan_slice = [&](size_t number) {
    Slice slice{
        *this, on_match, text.size() * number / threads, text.size() * (number + 1) / threads, {}};
    const std::string_view bytes = text.substr(slice.begin, slice.end - slice.begin + longest_ - 1);
    check_status(scan_bytes(database_.get(), bytes.data(), bytes.size(), 0,
                            scratches_[number].get(), callback, &slice),
                 "scan");
    return slice.digest;
  };

  std::vector<std::future<Digest>> others;
  for (size_t number = 1; number < threads; ++number) {
    others.push_back(std::async(std::launch::async, scan_slice, number));
  }
  Digest total = scan_slice(0);
  for (std::future<Digest>& other : others) total.add(other.get());
  return total;
}

uint64_t Hyperscan::count(std::string_view text, unsigned threads) {
  return scan(text, threads, [](Digest& digest, uint64_t, uint32_t) { ++digest.count; }).count;
}

Digest Hyperscan::deliver(std::string_view text, unsigned threads) {
  return scan(text, threads, [this](Digest& digest, uint64_t end, uint32_t pattern) {
    digest.add(match_ending_at(end, pattern));
  });
}

Digests Hyperscan::reference(std::string_view text, unsigned threads) {
  constexpr uint32_t none = UINT32_MAX;
  std::vector<uint32_t> longest_at(text.size(), none);
  Digests result;
  result.all = scan(text, threads, [&](Digest& digest, uint64_t end, uint32_t pattern) {
    const Match match = match_ending_at(end, pattern);
    digest.add(match);
    uint32_t& best = longest_at[match.start];
    if (best == none || lengths_[pattern] > lengths_[best] ||
        (lengths_[pattern] == lengths_[best] && pattern < best)) {
      best = pattern;
    }
  });
  for (size_t start = 0; start < text.size();) {
    const uint32_t pattern = longest_at[start];
    const size_t next = start + (pattern == none ? 1 : lengths_[pattern]);
    if (pattern != none) result.longest.add(Match{start, next, pattern});
    start = next;
  }
  return result;
}

}  // namespace manymatch::bench
