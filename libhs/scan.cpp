// hs_scan and its scratch. The index finds matches in any order, and Hyperscan reports them in the
// order of their ends, so they are gathered and sorted first.
#include <algorithm>
#include <array>
#include <tuple>

#include "database.hpp"
#include "memory.hpp"
#include "scan/scratch_state.hpp"

namespace manymatch::hs {

// What stands behind an hs_scratch_t.
struct ScanMemory {
  static constexpr uint32_t live_mark = 0x6D6D7363;

  void reserve(size_t pattern_count) {
    if (pattern_count < ends.size()) [[likely]]
      return;
    scratch.state().start(pattern_count);
    is_reported.resize(pattern_count);
    ends.resize(pattern_count + 1);
  }

  uint32_t mark = live_mark;
  bool is_in_use = false;
  Scratch scratch;
  std::vector<uint64_t> ends;        // For which_with_ends().
  std::vector<uint8_t> is_reported;  // By the first pattern of a single-match id.
  std::vector<uint32_t> reported;    // The places where that is set.
  std::vector<Match> matches;
};

namespace {

bool is_valid(const ScanMemory* memory) {
  return memory != nullptr && memory->mark == ScanMemory::live_mark;
}

// One call of hs_scan. Its functions return false once the handler has stopped it.
class BlockScan {
 public:
  BlockScan(const PatternSet& set, ScanMemory& memory, MatchHandler handler, void* context)
      : set_(set), memory_(memory), handler_(handler), context_(context) {
    memory.is_in_use = true;
  }
  ~BlockScan() { memory_.is_in_use = false; }

  bool run(std::string_view text) {
    // Hyperscan's scratch often happens to fit a database that it was not allocated for.
    memory_.reserve(set_.reports.size());
    return set_.is_all_single_match && set_.literals != nullptr ? report_first_matches(text)
                                                                : report_every_match(text);
  }

 private:
  static constexpr size_t most_ranked = 64;
  static constexpr size_t longest_ranked_text = INT32_MAX / most_ranked;

  bool report(uint32_t pattern, uint64_t start, uint64_t end) const {
    return handler_(set_.reports[pattern].id, start, end, 0, context_) == 0;
  }

  bool report_first_matches(std::string_view text) {
    const uint64_t* const ends = memory_.ends.data();
    const std::span<const uint32_t> patterns =
        which_with_ends(*set_.literals, text, memory_.scratch, memory_.ends.data());
    if (patterns.size() <= 1) return patterns.empty() || report(patterns[0], 0, ends[0]);
    if (patterns.size() <= most_ranked && text.size() <= longest_ranked_text &&
        set_.first_with_id.empty()) {
      return report_by_rank(patterns, ends);
    }
    forget_reported();
    memory_.matches.clear();
    for (size_t index = 0; index < patterns.size(); ++index) {
      memory_.matches.push_back({0, ends[index], patterns[index]});
    }
    return report_gathered();
  }

  // Sorts a few by counting the smaller ones, which takes no branch that could be mispredicted.
  [[gnu::noinline]] bool report_by_rank(std::span<const uint32_t> patterns,
                                        const uint64_t* ends) const {
    const size_t count = patterns.size();
    std::array<int32_t, most_ranked> keys;
    std::array<uint8_t, most_ranked> order;
    for (size_t index = 0; index < count; ++index) keys[index] = ends[index] * most_ranked + index;
    for (size_t index = 0; index < count; ++index) {
      uint32_t rank = 0;
      for (size_t other = 0; other < count; ++other) rank += keys[other] < keys[index];
      order[rank] = index;
    }
    return std::all_of(order.begin(), order.begin() + count,
                       [&](size_t index) { return report(patterns[index], 0, ends[index]); });
  }

  // The text is searched in growing stretches, so that a handler which stops at the first match
  // does not wait for all of it, and few matches are held at once.
  [[gnu::noinline]] bool report_every_match(std::string_view text) {
    constexpr size_t first_stretch = 512;
    constexpr size_t largest_stretch = 16 << 10;
    forget_reported();
    Flow flow;
    size_t stretch = first_stretch;
    for (size_t done = 0; done < text.size(); stretch = std::min(2 * stretch, largest_stretch)) {
      const size_t end = std::min(text.size(), done + std::max(stretch, 4 * set_.longest));
      gather(text.substr(0, end), done, flow);
      if (!report_gathered()) return false;
      done = end;
    }
    return true;
  }

  // The matches that end after `done`.
  void gather(std::string_view text, size_t done, Flow& flow) {
    std::vector<Match>& matches = memory_.matches;
    matches.clear();
    const auto keep = [&](std::span<const Match> batch) {
      matches.insert(matches.end(), batch.begin(), batch.end());
    };
    if (set_.literals == nullptr) {
      set_.index.feed(flow, text.substr(done), memory_.scratch, [&](std::span<const Match> batch) {
        keep(batch);
        return true;
      });
      return;
    }
    Scratch::State& scratch = memory_.scratch.state();
    const Findings::Sink sink(keep);
    Findings findings(scratch.batch, sink, done);
    const size_t origin = done - std::min(done, set_.longest - 1);
    set_.literals->search(text.substr(origin), origin, scratch.target, findings);
    findings.flush();
  }

  // Patterns that share an id and an end are reported once, with the leftmost start. Those that
  // ask for a start count apart from those that do not.
  bool report_gathered() {
    const auto identity = [&](const Match& match) {
      const Report& its = set_.reports[match.pattern];
      return std::tuple(match.end, its.id, its.flags & flag::leftmost_start);
    };
    std::vector<Match>& matches = memory_.matches;
    if (set_.first_with_id.empty()) {
      std::ranges::sort(matches, {}, &Match::end);
    } else {
      std::ranges::sort(
          matches, {}, [&](const Match& match) { return std::pair(identity(match), match.start); });
      const auto are_one = [&](const Match& a, const Match& b) {
        return identity(a) == identity(b);
      };
      matches.erase(std::unique(matches.begin(), matches.end(), are_one), matches.end());
    }
    return std::ranges::all_of(matches, [&](const Match& match) {
      const uint32_t flags = set_.reports[match.pattern].flags;
      if ((flags & flag::single_match) != 0 && !is_first_of_id(match.pattern)) return true;
      return report(match.pattern, (flags & flag::leftmost_start) != 0 ? match.start : 0,
                    match.end);
    });
  }

  bool is_first_of_id(uint32_t pattern) {
    const uint32_t first = set_.first_with_id.empty() ? pattern : set_.first_with_id[pattern];
    if (memory_.is_reported[first] != 0) return false;
    memory_.reported.push_back(first);
    memory_.is_reported[first] = 1;
    return true;
  }

  void forget_reported() {
    for (const uint32_t first : memory_.reported) memory_.is_reported[first] = 0;
    memory_.reported.clear();
  }

  const PatternSet& set_;
  ScanMemory& memory_;
  MatchHandler handler_;
  void* context_;
};

Status make_scratch(size_t pattern_count, ScanMemory** made) {
  *made = nullptr;
  return guarded([&] {
    ScanMemory memory;
    memory.reserve(pattern_count);
    *made = scratch_allocator.place(std::move(memory));
    return Status::success;
  });
}

}  // namespace

HS_FUNCTION Status hs_scan(const Database* database, const char* text, unsigned length,
                           unsigned /*flags*/, ScanMemory* memory, MatchHandler handler,
                           void* context) {
  if (!is_valid(database) || !is_valid(memory) || text == nullptr) return Status::invalid;
  if (memory->is_in_use) return Status::scratch_in_use;
  if (handler == nullptr) return Status::success;
  return guarded([&] {
    const bool is_whole = BlockScan(*database->set, *memory, handler, context).run({text, length});
    return is_whole ? Status::success : Status::scan_terminated;
  });
}

HS_FUNCTION Status hs_alloc_scratch(const Database* database, ScanMemory** memory) {
  if (!is_valid(database) || memory == nullptr) return Status::invalid;
  const size_t pattern_count = database->set->reports.size();
  if (*memory == nullptr) return make_scratch(pattern_count, memory);
  if (!is_valid(*memory)) return Status::invalid;
  if ((*memory)->is_in_use) return Status::scratch_in_use;
  return guarded([&] {
    (*memory)->reserve(pattern_count);
    return Status::success;
  });
}

HS_FUNCTION Status hs_clone_scratch(const ScanMemory* model, ScanMemory** copy) {
  if (!is_valid(model) || copy == nullptr) return Status::invalid;
  return make_scratch(model->is_reported.size(), copy);
}

HS_FUNCTION Status hs_scratch_size(const ScanMemory* memory, size_t* size) {
  if (!is_valid(memory) || size == nullptr) return Status::invalid;
  const auto held = [](const auto& items) { return items.capacity() * sizeof items.front(); };
  *size = sizeof *memory + memory->scratch.bytes() + held(memory->ends) +
          held(memory->is_reported) + held(memory->reported) + held(memory->matches);
  return Status::success;
}

HS_FUNCTION Status hs_free_scratch(ScanMemory* memory) {
  if (memory == nullptr) return Status::success;
  if (!is_valid(memory)) return Status::invalid;
  if (memory->is_in_use) return Status::scratch_in_use;
  scratch_allocator.destroy(memory);
  return Status::success;
}

}  // namespace manymatch::hs
