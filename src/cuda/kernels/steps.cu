// What one thread does in each of the steps of steps.hpp.
#include "cuda/kernels/checker.cuh"

namespace manymatch::cuda {
namespace {

constexpr uint32_t step_block_threads = 256;

// Listing hits.

__device__ void run(const CountMarks& step, uint32_t word) {
  step.counts[word] = __popcll(step.marks.occupied[word]);
}

__device__ void run(const ListMarks& step, uint32_t word) {
  Count bits = step.marks.occupied[word];
  if (bits == 0) return;
  step.marks.occupied[word] = 0;
  for (Hit* hit = step.hits + step.ends[word] - __popcll(bits); bits != 0; bits &= bits - 1) {
    const uint32_t start = word * HitMarks::word_bits + __ffsll(static_cast<long long>(bits)) - 1;
    *hit++ = {start, step.marks.longest[start]};
    step.marks.longest[start] = 0;
  }
}

// Choosing among them.

__device__ void run(const ChooseKey& step, uint32_t index) {
  const DeviceKeys& keys = step.list.keys;
  const bool wants_earliest = step.list.yield == Yield::first && !keys.is_flat;
  Hit& hit = step.list.hits[index];
  if (step.list.checks.allows_all()) {
    if (wants_earliest) hit.key = keys.earliest[hit.key];
    return;
  }
  uint32_t best = no_key;
  Checker(step.list, hit).for_each_passing(wants_earliest, [&](uint32_t key) {
    if (best == no_key || keys[key].pattern < keys[best].pattern) best = key;
    return wants_earliest && keys[keys.earliest[key]].pattern < keys[best].pattern;
  });
  hit.key = best;
}

__device__ void run(const LinkDisjoint& step, uint32_t index) {
  const HitList& list = step.list;
  const auto is_free = [&](uint32_t hit) {
    return list.origin + list.hits[hit].start >= *step.free_from;
  };
  step.is_kept[index] = is_free(index) && (index == 0 || !is_free(index - 1));

  // No two hits start together, so a match covers no more of them than it has bytes.
  const Hit hit = list.hits[index];
  const uint32_t length = hit.key == no_key ? 1 : list.keys[hit.key].length;
  step.links[index] =
      first_past(index + 1, std::min(index + length, list.count),
                 [&](uint32_t later) { return list.hits[later].start >= hit.start + length; });
}

// A thread may or may not see a mark that another makes meanwhile. Either way, it marks only hits
// that are on the path.
__device__ void run(const FollowLinks& step, uint32_t index) {
  const bool is_kept = step.is_kept[index] != 0;
  uint32_t reached = step.links[index];
  for (uint32_t links = 1; links < FollowLinks::growth && reached < step.count; ++links) {
    if (is_kept) step.is_kept[reached] = 1;
    reached = step.links[reached];
  }
  step.longer_links[index] = reached;
}

__device__ void run(const DropOverlaps& step, uint32_t index) {
  const HitList& list = step.list;
  Hit& hit = list.hits[index];
  if (step.is_kept[index] == 0) hit.key = no_key;
  if (hit.key == no_key) return;
  // Only a match that reaches past the last hit's start can reach the next piece.
  const uint32_t end = hit.start + list.keys[hit.key].length;
  if (end > list.hits[list.count - 1].start) *step.free_from = list.origin + end;
}

// Expanding them.

// Calls visit(key, copies) on the keys that match at a hit, longest first. Of the patterns with the
// key's spelling, the first `copies` match.
template <class Visit>
__device__ void for_each_key(const HitList& list, Hit hit, const Visit& visit) {
  if (hit.key == no_key) return;
  if (is_one_to_a_position(list.yield)) return visit(hit.key, 1);
  Checker(list, hit).for_each_passing(false, [&](uint32_t key) {
    visit(key, list.yield == Yield::all ? list.keys.copies(key) : 1);
    return true;
  });
}

// Calls visit(copy, pattern) on the first patterns with the key's spelling, as the set numbers
// them.
template <class Visit>
__device__ void for_each_copy(const DeviceKeys& keys, uint32_t key, uint32_t copies,
                              const Visit& visit) {
  uint32_t pattern = keys[key].pattern;
  for (uint32_t copy = 0; copy < copies; ++copy) {
    if (copy > 0) pattern = keys.next_duplicate[pattern];
    visit(copy, keys.set_patterns == nullptr ? pattern : keys.set_patterns[pattern]);
  }
}

__device__ uint32_t count_matches(const HitList& list, Hit hit) {
  if (list.yield == Yield::all && list.checks.allows_all()) return list.keys[hit.key].chain_size;
  uint32_t count = 0;
  for_each_key(list, hit, [&](uint32_t, uint32_t copies) { count += copies; });
  return count;
}

__device__ void run(const CountMatches& step, uint32_t index) {
  step.counts[index] = count_matches(step.list, step.list.hits[index]);
}

__device__ void run(const FindCut& step, uint32_t) {
  const uint32_t last = first_past(
      0, step.count - 1, [&](uint32_t hit) { return step.ends[hit] >= step.least_matches; });
  *step.cut = {last + 1, step.ends[last]};
}

// A chain runs from long to short and matches from short to long, so it fills from the back.
__device__ void run(const WriteMatches& step, uint32_t after_cut) {
  const HitList& list = step.list;
  const uint32_t index = step.from.hits + after_cut;
  const uint64_t start = list.origin + list.hits[index].start;
  MatchRow* filled = step.rows + (step.ends[index] - step.from.matches);
  for_each_key(list, list.hits[index], [&](uint32_t key, uint32_t copies) {
    filled -= copies;
    for_each_copy(list.keys, key, copies, [&](uint32_t copy, uint32_t pattern) {
      filled[copy] = {start, start + list.keys[key].length, pattern};
    });
  });
}

__device__ void run(const TallyPatterns& step, uint32_t index) {
  for_each_key(step.list, step.list.hits[index], [&](uint32_t key, uint32_t copies) {
    for_each_copy(step.list.keys, key, copies,
                  [&](uint32_t, uint32_t pattern) { atomicAdd(step.counts + pattern, Count{1}); });
  });
}

__device__ void run(const TallyRecords& step, uint32_t index) {
  const Hit hit = step.list.hits[index];
  const Count matches = count_matches(step.list, hit);
  if (matches > 0) atomicAdd(step.counts + record_at(step.list.checks, hit.start), matches);
}

// Adding up. A warp takes a tile of counts, a row at a time.

constexpr uint32_t tile_counts = 8 * warp_lanes;

struct SumTiles {
  const Count* counts;
  uint32_t size;
  Count* sums;
};

struct AddUpTiles {
  Count* counts;
  uint32_t size;
  const Count* sums;  // Of each tile and all before it.
};

__device__ void run(const SumTiles& step, uint32_t thread) {
  const uint32_t tile = thread / warp_lanes;
  const uint32_t end = std::min((tile + 1) * tile_counts, step.size);
  Count sum = 0;
  for (uint32_t at = tile * tile_counts + thread % warp_lanes; at < end; at += warp_lanes) {
    sum += step.counts[at];
  }
  for (uint32_t distance = warp_lanes / 2; distance > 0; distance /= 2) {
    sum += __shfl_xor_sync(whole_warp, sum, distance);
  }
  if (thread % warp_lanes == 0) step.sums[tile] = sum;
}

__device__ void run(const AddUpTiles& step, uint32_t thread) {
  const uint32_t tile = thread / warp_lanes;
  const uint32_t lane = thread % warp_lanes;
  const uint32_t end = std::min((tile + 1) * tile_counts, step.size);
  Count before = tile == 0 ? 0 : step.sums[tile - 1];
  for (uint32_t row = tile * tile_counts; row < end; row += warp_lanes) {
    Count sum = row + lane < end ? step.counts[row + lane] : 0;
    for (uint32_t distance = 1; distance < warp_lanes; distance *= 2) {
      const Count earlier = __shfl_up_sync(whole_warp, sum, distance);
      if (lane >= distance) sum += earlier;
    }
    if (row + lane < end) step.counts[row + lane] = before + sum;
    before += __shfl_sync(whole_warp, sum, warp_lanes - 1);
  }
}

// Without __grid_constant__, each thread would copy a step whose address is taken.
template <class Step>
__global__ void __launch_bounds__(step_block_threads)
    run_each(const __grid_constant__ Step step, uint32_t count) {
  const uint32_t item = blockIdx.x * blockDim.x + threadIdx.x;
  if (item < count) run(step, item);
}

}  // namespace

template <class Step>
cudaError_t launch_each(const Step& step, uint32_t count, cudaStream_t stream) {
  cudaLaunchConfig_t config{};
  config.gridDim = dim3(ceil_div(count, step_block_threads));
  config.blockDim = dim3(std::min(count, step_block_threads));
  config.stream = stream;
  return cudaLaunchKernelEx(&config, run_each<Step>, step, count);
}

template cudaError_t launch_each(const CountMarks&, uint32_t, cudaStream_t);
template cudaError_t launch_each(const ListMarks&, uint32_t, cudaStream_t);
template cudaError_t launch_each(const ChooseKey&, uint32_t, cudaStream_t);
template cudaError_t launch_each(const LinkDisjoint&, uint32_t, cudaStream_t);
template cudaError_t launch_each(const FollowLinks&, uint32_t, cudaStream_t);
template cudaError_t launch_each(const DropOverlaps&, uint32_t, cudaStream_t);
template cudaError_t launch_each(const CountMatches&, uint32_t, cudaStream_t);
template cudaError_t launch_each(const FindCut&, uint32_t, cudaStream_t);
template cudaError_t launch_each(const WriteMatches&, uint32_t, cudaStream_t);
template cudaError_t launch_each(const TallyPatterns&, uint32_t, cudaStream_t);
template cudaError_t launch_each(const TallyRecords&, uint32_t, cudaStream_t);

// The tiles' sums follow the counts, and are added up in the same way.
cudaError_t add_up(Count* counts, uint32_t size, cudaStream_t stream) {
  const auto tiles = static_cast<uint32_t>(ceil_div(size, tile_counts));
  Count* const sums = counts + size;
  if (tiles > 1) {
    cudaError_t status = launch_each(SumTiles{counts, size, sums}, tiles * warp_lanes, stream);
    if (status == cudaSuccess) status = add_up(sums, tiles, stream);
    if (status != cudaSuccess) return status;
  }
  return launch_each(AddUpTiles{counts, size, sums}, tiles * warp_lanes, stream);
}

size_t room_to_add_up(uint32_t size) {
  return size + (size > tile_counts ? room_to_add_up(ceil_div(size, tile_counts)) : 0);
}

}  // namespace manymatch::cuda
