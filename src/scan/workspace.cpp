#include "scan/workspace.hpp"

#include <array>
#include <atomic>

namespace manymatch {
namespace {

// Only very long patterns make blocks larger than this, and their memory is not worth keeping.
constexpr size_t largest_kept_block = size_t{1} << 20;

// It takes no lock, which a forked child could inherit held.
std::array<std::atomic<Workspace*>, 256> idle_workspaces;

}  // namespace

WorkspaceLease lease_workspace() {
  for (std::atomic<Workspace*>& slot : idle_workspaces) {
    if (slot.load(std::memory_order_relaxed) == nullptr) continue;
    if (Workspace* const idle = slot.exchange(nullptr)) return WorkspaceLease(idle);
  }
  return WorkspaceLease(new Workspace);
}

void ReturnToPool::operator()(Workspace* workspace) const {
  if (std::max(workspace->hits.positions(), workspace->text_copy.size()) <= largest_kept_block) {
    for (std::atomic<Workspace*>& slot : idle_workspaces) {
      Workspace* empty = nullptr;
      if (slot.compare_exchange_strong(empty, workspace)) return;
    }
  }
  delete workspace;
}

}  // namespace manymatch
