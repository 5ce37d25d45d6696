// The calls on text that is in a GPU's memory.
#include "manymatch/cuda.hpp"
#include "scan/gpu.hpp"
#include "scan/reducers.hpp"

namespace manymatch::cuda {
namespace {

struct DeviceTextScan {
  DeviceTextScan(const Index& index, DeviceText text, const ScanOptions& options)
      : setup(index.compiled(), options), source(text) {}

  Scan of(Yield yield) const { return {setup, *workspace, source, source.range(), yield}; }

  ScanSetup setup;
  Source source;
  WorkspaceLease workspace = setup.set.lease_workspace();
};

}  // namespace

bool find(const Index& index, DeviceText text, const MatchSink& sink, const ScanOptions& options) {
  return DeviceTextScan(index, text, options).of(yield_of(options.kind)).find(sink);
}

DeviceMatches find_all(const Index& index, DeviceText text, const ScanOptions& options) {
  const DeviceTextScan prepared(index, text, options);
  if (prepared.setup.has_quota()) {
    throw Error(ErrorCode::device,
                "the GPU cannot serve max_per_pattern for matches that stay on it");
  }
  Scan scan = prepared.of(yield_of(options.kind));
  DeviceMatches matches;
  scan.unless_stopped([&] {
    collect_on_gpu(scan, matches);
    return true;
  });
  return matches;
}

uint64_t count(const Index& index, DeviceText text, const ScanOptions& options) {
  const DeviceTextScan scan(index, text, options);
  return count_matches(scan.setup, *scan.workspace, scan.source, scan.source.range());
}

bool contains(const Index& index, DeviceText text, const ScanOptions& options) {
  bool found = false;
  DeviceTextScan(index, text, options).of(Yield::chain_heads).find([&](std::span<const Match>) {
    return !(found = true);
  });
  return found;
}

std::vector<uint64_t> tally(const Index& index, DeviceText text, const ScanOptions& options) {
  const DeviceTextScan scan(index, text, options);
  return tally_patterns(scan.setup, *scan.workspace, scan.source, scan.source.range());
}

}  // namespace manymatch::cuda
