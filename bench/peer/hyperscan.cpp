// Compiles, caches and scans Hyperscan databases.
#include "peer/hyperscan.hpp"

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <numeric>
#include <string>

#include "peer/hs_library.hpp"

namespace manymatch::bench {

struct Hyperscan::Functions : HsLibrary {
  using HsLibrary::HsLibrary;

  // The name changes with everything that the database depends on.
  std::string cache_file_name(const Workload& workload) const {
    size_t key = build_key();
    const auto mix = [&](size_t value) { key = key * 1'000'003 + value; };
    mix(static_cast<size_t>(workload.case_folding));
    for (const std::string& pattern : workload.patterns) mix(std::hash<std::string>{}(pattern));
    return workload.name + "-" + std::to_string(key);
  }

  // The file holds the build time on a line, then the serialized database.
  void compile_to_file(const Workload& workload, const std::filesystem::path& path) const {
    const PatternArrays patterns(workload.patterns);
    const std::vector<unsigned> flags(
        patterns.starts.size(), workload.case_folding == CaseFolding::none ? 0 : HS_FLAG_CASELESS);
    std::vector<unsigned> ids(flags.size());
    std::iota(ids.begin(), ids.end(), 0);

    hs_database_t* database = nullptr;
    hs_compile_error_t* error = nullptr;
    const std::clock_t start = std::clock();
    if (compile_lit_multi(patterns.starts.data(), flags.data(), ids.data(), patterns.lengths.data(),
                          ids.size(), HS_MODE_BLOCK, &platform, &database, &error) != HS_SUCCESS) {
      // Vectorscan 5.4.9 takes a literal that opens with a zero for an empty one.
      free_compile_error(error);
      Patterns expressions(ids.size());
      std::ranges::transform(workload.patterns, expressions.begin(), as_expression);
      compile_ext_multi(PatternArrays(expressions).starts.data(), flags.data(), ids.data(), nullptr,
                        ids.size(), HS_MODE_BLOCK, &platform, &database, &error);
    }
    if (database == nullptr) refuse(workload.name, error);
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    const std::shared_ptr<hs_database_t> owner(database, free_database);
    save(database, std::to_string(seconds), path);
  }
};

Hyperscan::Hyperscan(const Workload& workload, const Settings& settings, const std::string& library)
    : hs_(std::make_shared<Functions>(library, settings.isa())) {
  for (const std::string& pattern : workload.patterns) lengths_.push_back(pattern.size());
  const auto path = settings.path("cache") / hs_->cache_file_name(workload);
  if (!std::filesystem::exists(path)) hs_->compile_to_file(workload, path);

  const std::string cached = read_file(path);
  database_ = hs_->load(cached);
  build_seconds = std::strtod(cached.c_str(), nullptr);
  version = hs_->version();
  scratch_ = hs_->scratch_for(database_.get());
}

template <typename OnMatch>
void Hyperscan::scan(std::string_view text, OnMatch on_match) {
  struct Context {
    const uint32_t* lengths;
    OnMatch on_match;
  } context{lengths_.data(), on_match};
  const auto callback = [](unsigned pattern, unsigned long long, unsigned long long end, unsigned,
                           void* given) {
    const Context& its = *static_cast<Context*>(given);
    its.on_match(Match{end - its.lengths[pattern], end, pattern});
    return 0;
  };
  const hs_error_t status =
      hs_->scan(database_.get(), text.data(), text.size(), 0, scratch_.get(), callback, &context);
  check_status(status, "scan");
}

Digest Hyperscan::deliver(std::string_view text) {
  Digest digest;
  scan(text, [&](const Match& match) { digest.add(match); });
  return digest;
}

Digests Hyperscan::reference(std::string_view text) {
  constexpr uint32_t none = UINT32_MAX;
  std::vector<uint32_t> longest_at(text.size(), none);
  Digests result;
  scan(text, [&](const Match& match) {
    result.all.add(match);
    const uint32_t pattern = match.pattern;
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

std::unique_ptr<Peer> make_vectorscan(const Workload& workload, const Settings& settings) {
  const std::filesystem::path path = vectorscan_path(settings);
  if (!std::filesystem::exists(path)) return nullptr;
  return std::make_unique<Hyperscan>(workload, settings, path);
}

}  // namespace manymatch::bench
