#include "scan/workspace.hpp"

#include "finders/merging_cursor.hpp"

namespace manymatch {
namespace {

// Only very long patterns, deep nesting or huge batches take more, and that is not worth keeping.
constexpr size_t most_kept_bytes = size_t{16} << 20;

size_t bytes_in(const Workspace& workspace) {
  return workspace.cursor->bytes() + workspace.text_copy.capacity() + workspace.matches.bytes() +
         workspace.buffer_ends.capacity() * sizeof(uint64_t);
}

CursorPointer cursor_of(const CompiledSet& set) {
  if (const Layer* const layer = set.only_layer()) return std::make_unique<LayerCursor>(*layer);
  return std::make_unique<MergingCursor>(set.finders);
}

}  // namespace

Workspace::Workspace(const CompiledSet& set) : cursor(cursor_of(set)), short_texts(set) {
  matches.reserve(2 * matches_per_batch);
}

WorkspacePool::~WorkspacePool() {
  for (const std::atomic<Workspace*>& slot : idle_) delete slot.load();
}

WorkspaceLease WorkspacePool::lease(const CompiledSet& set) {
  for (std::atomic<Workspace*>& slot : idle_) {
    if (slot.load(std::memory_order_relaxed) == nullptr) continue;
    if (Workspace* const idle = slot.exchange(nullptr)) return {idle, {this}};
  }
  return {new Workspace(set), {this}};
}

void WorkspacePool::GiveBack::operator()(Workspace* workspace) const {
  if (bytes_in(*workspace) <= most_kept_bytes) {
    for (std::atomic<Workspace*>& slot : pool->idle_) {
      Workspace* empty = nullptr;
      if (slot.compare_exchange_strong(empty, workspace)) return;
    }
  }
  delete workspace;
}

}  // namespace manymatch
