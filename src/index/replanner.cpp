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
  constexpr double patience = 10;
  if (state_->is_claimed.test(std::memory_order_relaxed)) return;
  const double time = layer.expected_cost * static_cast<double>(range.size()) / threads;
  if ((state_->scanning_time += time) < patience * planning_cost(layer.keys)) return;
  plan_from(layer, sample_of(source, range), threads, target);
}

void Replanner::plan_from(const Layer& layer, std::string_view sample, unsigned threads,
                          Target target) const {
  if (layer.keys.size() == 0 || layer.searcher->parts > 1 || state_->is_claimed.test_and_set())
    return;
  try {
    CompileOptions options{.threads = threads, .sample = sample};
    BuildContext context(layer.keys, options, target);
    auto plan = std::make_unique<TrainedPlan>(plan_from_sample(context, *layer.searcher));
    if (plan->searcher != nullptr) state_->plan = plan.release();
  } catch (const std::bad_alloc&) {
    // The plain plan serves.
  } catch (...) {
    state_->is_claimed.clear();
    throw;
  }
}

}  // namespace manymatch
