// Members put each block's matches into a ring of slots, and wait when the ring is full, which
// bounds memory. The calling thread scans too, and delivers what is ready between its tasks.
#include "scan/ordered_pipeline.hpp"

#include <condition_variable>
#include <mutex>

namespace manymatch {
namespace {

// Blocks in a stripe, for each member. A partitioned set gets more, since a core changes tables
// after each run of that many.
constexpr size_t stripe_blocks_per_member = 8;
constexpr size_t partitioned_stripe_blocks_per_member = 32;

class OrderedPipeline {
 public:
  OrderedPipeline(Scan& scan, Deliver deliver)
      : scan_(scan),
        deliver_(deliver),
        stripe_blocks_(scan.team.size * (scan.setup.parts > 1 ? partitioned_stripe_blocks_per_member
                                                              : stripe_blocks_per_member)),
        dealer_(scan.blocks.count(), scan.setup.parts, stripe_blocks_, scan.team.size,
                scan.setup.options.schedule),
        slots_(std::min(2 * stripe_blocks_, scan.blocks.count())) {}

  bool run() {
    try {
      run_team(
          scan_.team, [this](unsigned member) { member == 0 ? lead() : follow(member); },
          [this] { stop(); });
    } catch (const EnoughDelivered&) {
      return false;
    }
    return true;
  }

 private:
  // Thrown, so that it also stops a member that is building the fallback.
  struct EnoughDelivered {};

  struct Slot {
    std::vector<std::vector<Hit>> hits_of_parts;
    MatchBuffer matches;
    bool overflowed = false;
    bool is_ready = false;
  };

  Slot& slot_of(size_t block) { return slots_[block % slots_.size()]; }
  bool has_slot(size_t block) const { return block < delivered_ + slots_.size(); }

  void stop() {
    const std::scoped_lock lock(mutex_);
    is_stopped_ = true;
    slot_freed_.notify_all();
    block_ready_.notify_all();
  }

  void follow(unsigned member) {
    const WorkspaceLease workspace = scan_.setup.set.lease_workspace();
    BlockScanner scanner = scan_.scanner_on(*workspace);
    TaskDealer::Cursor tasks(dealer_, member);
    while (const std::optional<Task> task = tasks.next()) {
      {
        std::unique_lock lock(mutex_);
        slot_freed_.wait(lock, [&] { return is_stopped_ || has_slot(task->block); });
        if (is_stopped_) return;
      }
      perform(*task, scanner);
    }
  }

  void lead() {
    BlockScanner scanner = scan_.scanner_on(scan_.workspace);
    TaskDealer::Cursor tasks(dealer_, 0);
    while (const std::optional<Task> task = tasks.next()) {
      if (!deliver_until([&] { return has_slot(task->block); }, scanner)) return;
      perform(*task, scanner);
      throw_if_stopped();
    }
    deliver_until([&] { return delivered_ == scan_.blocks.count(); }, scanner);
  }

  // Delivers the blocks that are ready, and waits for more while the condition does not hold.
  // Returns false if another member has failed.
  bool deliver_until(const auto& condition, BlockScanner& scanner) {
    std::unique_lock lock(mutex_);
    while (true) {
      Slot& slot = slot_of(delivered_);
      wait_unless_stopped(block_ready_, lock,
                          [&] { return is_stopped_ || slot.is_ready || condition(); });
      if (is_stopped_ || !slot.is_ready) return !is_stopped_;
      lock.unlock();
      if (!deliver_slot(slot, scanner)) throw EnoughDelivered();
      scan_.settle(scan_.blocks[delivered_].end);
      lock.lock();
      slot.is_ready = false;
      ++delivered_;
      slot_freed_.notify_all();
    }
  }

  bool deliver_slot(Slot& slot, BlockScanner& scanner) {
    if (!slot.overflowed) return deliver_(slot.matches.matches());
    // With this many matches, scanning the block again costs little beside delivering them.
    return scanner.report(scan_.blocks[delivered_], deliver_);
  }

  void perform(Task task, BlockScanner& scanner) {
    Slot& slot = slot_of(task.block);
    const TextBlock& block = scanner.block_at(scan_.blocks[task.block]);
    if (scan_.setup.parts == 1) {
      scanner.cursor().open(block);
    } else if (!search_part(block, task.part, slot, scanner.layer_cursor())) {
      return;
    }

    slot.matches.clear();
    const size_t most_matches = 2 * std::max<size_t>(scan_.blocks.block_size(), 1024);
    slot.overflowed = scanner.cursor().next(most_matches, slot.matches);
    const std::scoped_lock lock(mutex_);
    slot.is_ready = true;
    if (task.block == delivered_) block_ready_.notify_one();
  }

  // Leaves this part's hits in the slot. Whoever finishes last takes them all, and gets true.
  bool search_part(const TextBlock& block, unsigned part, Slot& slot, LayerCursor& layer) {
    const std::span<const Hit> found = layer.search_part(block, part);
    std::vector<Hit> own(found.begin(), found.end());
    {
      const std::scoped_lock lock(mutex_);
      slot.hits_of_parts.push_back(std::move(own));
      if (slot.hits_of_parts.size() < scan_.setup.parts) return false;
    }
    layer.join_parts(slot.hits_of_parts);
    slot.hits_of_parts.clear();
    return true;
  }

  Scan& scan_;
  Deliver deliver_;
  size_t stripe_blocks_;
  TaskDealer dealer_;
  std::vector<Slot> slots_;

  std::mutex mutex_;
  std::condition_variable slot_freed_;
  std::condition_variable block_ready_;
  size_t delivered_ = 0;  // Only the calling thread changes it.
  bool is_stopped_ = false;
};

}  // namespace

bool find_in_order(Scan& scan, Deliver deliver) { return OrderedPipeline(scan, deliver).run(); }

}  // namespace manymatch
