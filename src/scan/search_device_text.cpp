// The calls on text that is in a GPU's memory.
#include "manymatch/cuda.hpp"
#include "scan/scan.hpp"

namespace manymatch::cuda {

bool find(const Index& index, DeviceText text, const MatchSink& sink, const ScanOptions& options) {
  const Source source(text);
  return Scan(index.compiled(), source, source.range(), options.kind, options).find(sink);
}

uint64_t count(const Index& index, DeviceText text, const ScanOptions& options) {
  const Source source(text);
  return Scan(index.compiled(), source, source.range(), options.kind, options).count();
}

bool contains(const Index& index, DeviceText text, const ScanOptions& options) {
  const Source source(text);
  return Scan(index.compiled(), source, source.range(), Kind::longest, options).contains();
}

std::vector<uint64_t> tally(const Index& index, DeviceText text, const ScanOptions& options) {
  const Source source(text);
  return Scan(index.compiled(), source, source.range(), options.kind, options).tally();
}

}  // namespace manymatch::cuda
