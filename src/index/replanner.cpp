#include "index/replanner.hpp"

#include "index/layer.hpp"

namespace manymatch {
namespace {

// From all over the text, since its opening is often unlike the rest.
std::string sample_of(const Source& source, Range range) {
  constexpr size_t slices = 32;
  constexpr size_t slice_bytes = 1024;
  std::string sample(slices * slice_bytes, '\0');
  for (size_t slice = 0; slice < slices; ++slice) {
    const uint64_t begin = range.begin + (range.size() - slice_bytes) / (slices - 1) * slice;
    source.copy({begin, begin + slice_bytes}, &sample[slice * slice_bytes]);
  }
  return sample;
}

}  // namespace

void Replanner::before_scan(const Layer& layer, const Source& source, Range range, unsigned threads,
                            Target target) const {
  if (plan_.is_claimed()) return;
  const double making_cost = planning_cost(layer.keys.size(), layer.keys.total_bytes);
  if (!plan_.is_due(layer.scan_cost(range, threads), making_cost)) return;
  plan_from(layer, sample_of(source, range), threads, target);
}

void Replanner::plan_from(const Layer& layer, std::string_view sample, unsigned threads,
                          Target target) const {
  if (layer.keys.size() == 0 || layer.searcher->parts > 1) return;
  plan_.make_once([&] {
    const CompileOptions options{.threads = threads, .sample = sample};
    BuildContext context(layer.keys, options, target);
    auto plan = std::make_unique<TrainedPlan>(plan_from_sample(context, *layer.searcher));
    return plan->searcher != nullptr ? std::move(plan) : nullptr;
  });
}

}  // namespace manymatch
