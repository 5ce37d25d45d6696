// The idle workspaces of one set. Fresh pages cost more than a short scan, so each is kept for the
// next one. The pool takes no lock, which a forked child could inherit held.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

namespace manymatch {

class CompiledSet;
struct Workspace;

class WorkspacePool {
 public:
  struct GiveBack {
    WorkspacePool* pool;
    void operator()(Workspace* workspace) const;
  };
  using Lease = std::unique_ptr<Workspace, GiveBack>;

  WorkspacePool() = default;
  WorkspacePool(const WorkspacePool&) = delete;
  ~WorkspacePool();

  Lease lease(const CompiledSet& set);
  uint64_t next_serial() { return serials_.fetch_add(1, std::memory_order_relaxed) + 1; }

 private:
  // A scan with more threads than this is long enough to repay fresh workspaces for the rest.
  std::array<std::atomic<Workspace*>, 64> idle_{};
  std::atomic<uint64_t> serials_ = 0;
};

using WorkspaceLease = WorkspacePool::Lease;

}  // namespace manymatch
