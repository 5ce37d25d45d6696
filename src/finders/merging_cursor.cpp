#include "finders/merging_cursor.hpp"

#include <algorithm>

#include "scan/scan_setup.hpp"

namespace manymatch {
namespace {

// Moves the first matches while each has its position to itself, and returns whether there were
// any.
bool take_unrivalled(std::span<Match>& waiting, uint64_t rival_start, MatchBuffer& out) {
  size_t count = 0;
  while (count < waiting.size() && waiting[count].start < rival_start &&
         (count + 1 == waiting.size() || waiting[count + 1].start != waiting[count].start)) {
    ++count;
  }
  std::copy_n(waiting.data(), count, out.extend(count));
  waiting = waiting.subspan(count);
  return count > 0;
}

}  // namespace

MergingCursor::MergingCursor(std::span<const Finder> finders) {
  for (const Finder& finder : finders) {
    queues_.push_back({std::visit([](const auto& each) { return each.make_cursor(); }, finder)});
  }
}

void MergingCursor::open(const TextBlock& block) {
  block_ = &block;
  asked_ = block;
  // The best match at a position may be out of its place.
  if (!block.setup->set.source.placements.empty()) asked_.yield = Yield::all;
  for (Queue& queue : queues_) {
    queue.cursor->open(asked_);
    queue.waiting = {};
    queue.has_more = true;
  }
}

void MergingCursor::refill(Queue& queue) {
  while (queue.waiting.empty() && queue.has_more) {
    queue.batch.clear();
    queue.has_more = queue.cursor->next(matches_per_batch, queue.batch);
    queue.waiting = keep_placed(queue.batch.matches());
    block_->work->spend(cost::listed_match * static_cast<double>(queue.batch.size()));
  }
}

std::span<Match> MergingCursor::keep_placed(std::span<Match> matches) const {
  const CompiledSet& set = block_->setup->set;
  if (set.source.placements.empty()) return matches;
  RecordCursor records(*block_->source);
  size_t kept = 0;
  for (const Match match : matches) {
    const uint64_t origin = records.origin_at(match.start);
    const Placement placement = set.source.placement_of(set.catalog.entry(match.pattern));
    if (placement.allows(match.start - origin, match.end - origin)) matches[kept++] = match;
  }
  return matches.first(kept);
}

size_t MergingCursor::bytes() const {
  size_t bytes = 0;
  for (const Queue& queue : queues_) bytes += queue.cursor->bytes() + queue.batch.bytes();
  return bytes;
}

bool MergingCursor::next(size_t limit, MatchBuffer& out) {
  while (out.size() < limit) {
    Queue* leader = nullptr;
    uint64_t start = UINT64_MAX;
    uint64_t rival_start = UINT64_MAX;
    for (Queue& queue : queues_) {
      refill(queue);
      const std::span<Match> waiting = queue.waiting;
      if (waiting.empty()) continue;
      rival_start = std::min(rival_start, std::max(start, waiting.front().start));
      if (waiting.front().start < start) {
        start = waiting.front().start;
        leader = &queue;
      }
    }
    if (leader == nullptr) return false;
    if (take_unrivalled(leader->waiting, rival_start, out)) continue;

    const size_t first = out.size();
    for (Queue& queue : queues_) {
      for (auto& waiting = queue.waiting; !waiting.empty() && waiting.front().start == start;
           waiting = waiting.subspan(1)) {
        *out.extend(1) = waiting.front();
      }
    }
    if (out.size() > first + 1) {
      out.truncate(first + settle_position(out.matches().subspan(first), block_->yield));
    }
  }
  return true;
}

}  // namespace manymatch
