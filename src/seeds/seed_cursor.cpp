// The search with seeds. It takes a stretch of positions through each step in turn, so that the
// steps have no branch to mispredict and their reads of memory overlap.
#include "checks/span_check.hpp"
#include "scan/scan_setup.hpp"
#include "seeds/distance.hpp"
#include "seeds/seed_finder.hpp"

namespace manymatch {
namespace {

// Baseline x86-64 has no instruction that counts bits.
bool has_at_most_bits(uint32_t word, uint32_t most) {
  for (; most > 0; --most) word &= word - 1;
  return word == 0;
}

class SeedCursor final : public Cursor {
 public:
  explicit SeedCursor(const SeedFinder& finder)
      : finder_(finder), probes_(stretch * finder.seeds.size()) {}

  void open(const TextBlock& block) override {
    block_ = &block;
    records_.emplace(*block.source);
    check_.emplace(block.setup->rule, *block.source, block.view);
    unread_ = block.owned.begin;
    waiting_ = {};
  }

  bool next(size_t limit, MatchBuffer& out) override {
    while (out.size() < limit) {
      if (waiting_.empty() && unread_ >= block_->owned.end) return false;
      waiting_.empty() ? probe_windows(read_windows()) : report_position(out);
    }
    return true;
  }

  size_t bytes() const override { return candidates_.capacity() * sizeof(uint32_t); }

 private:
  // Its windows and probes stay in the first-level cache.
  static constexpr uint32_t stretch = 256;

  // A seed of a window that passed the bitmap.
  struct Probe {
    uint32_t window;
    uint32_t begin;  // Its bucket. At first, this is its bit in the bitmap.
    uint32_t end;
  };

  // The starts from `unread_` to the end of its record at which a pattern fits and is allowed.
  Range allowed_starts(Range record) {
    const uint64_t origin = records_->origin_at(unread_);
    const uint64_t size = record.end - origin;
    const uint64_t end = origin + std::min(finder_.placement.max_end, size);
    const uint64_t begin = std::max(unread_, origin + std::min(finder_.placement.min_start, size));
    if (begin + finder_.shortest > end) return {0, 0};
    return {begin, std::min(end - finder_.shortest + 1, block_->owned.end)};
  }

  // Packs the windows of the next allowed starts, from as many records as it takes.
  uint32_t read_windows() {
    const WindowCodes& codes = finder_.codes;
    uint32_t count = 0;
    while (count < stretch && unread_ < block_->owned.end) {
      const Range record = records_->seek(unread_);
      const auto [begin, end] = allowed_starts(record);
      block_->work->spend(cost::candidate);
      unread_ = record.end;
      if (begin >= end) continue;
      const uint64_t taken = std::min<uint64_t>(end - begin, stretch - count);
      if (begin + taken < end) unread_ = begin + taken;

      const uint8_t* byte = block_->view.at(begin + finder_.window_begin);
      const uint8_t* const last = block_->view.at(begin + finder_.window_end - 1);
      uint64_t window = 0;
      while (byte < last) window = codes.append(window, *byte++);
      for (uint64_t start = begin; start < begin + taken; ++start, ++count) {
        windows_[count] = window = codes.append(window, *byte++);
        starts_[count] = start;
      }
    }
    return count;
  }

  void probe_windows(uint32_t count) {
    const std::span<const uint64_t> seeds = finder_.seeds;
    const uint64_t* const bitmap = finder_.bitmap.data();
    const uint32_t hash_shift = finder_.hash_shift;
    Probe* passed = probes_.data();
    for (uint32_t window = 0; window < count; ++window) {
      for (const uint64_t seed : seeds) {
        const uint32_t bit = SeedFinder::bit_of(windows_[window] | seed, hash_shift);
        passed->window = window;
        passed->begin = bit;
        passed += bitmap[bit / 64] >> bit % 64 & 1;
      }
    }
    waiting_ = {probes_.data(), passed};
    for (Probe& each : waiting_) {
      const uint32_t* const bucket =
          &finder_.bucket_starts[each.begin / SeedFinder::bits_per_bucket];
      each = {each.window, bucket[0], bucket[1]};
      prefetch(&finder_.bucketed[each.begin]);
    }
    block_->work->spend(cost::bloom_probe(Target::scalar) * count * seeds.size());
  }

  // Goes through the probes up to the end of the first window that is near any pattern's, and
  // returns that window.
  uint32_t list_candidates() {
    const Probe* probe = waiting_.data();
    const Probe* const end = probe + waiting_.size();
    uint32_t window = 0;
    uint64_t compared = 0;
    candidates_.clear();
    for (; probe != end && (candidates_.empty() || probe->window == window); ++probe) {
      window = probe->window;
      for (uint32_t at = probe->begin; at < probe->end; ++at) {
        const PackedPattern& packed = finder_.bucketed[at];
        const uint32_t differing = finder_.codes.columns_set(packed.window ^ windows_[window]);
        if (has_at_most_bits(differing & packed.compared, finder_.mismatches)) [[unlikely]] {
          candidates_.push_back(packed.pattern);
        }
      }
      compared += probe->end - probe->begin;
    }
    waiting_ = waiting_.last(end - probe);
    block_->work->spend(cost::bucket_entry * static_cast<double>(compared));
    // Each intact seed has listed the pattern.
    std::ranges::sort(candidates_);
    candidates_.erase(std::unique(candidates_.begin(), candidates_.end()), candidates_.end());
    return window;
  }

  void report_position(MatchBuffer& out) {
    const CompiledSet& set = block_->setup->set;
    const uint64_t start = starts_[list_candidates()];
    const uint8_t* const text = block_->view.at(start);
    for (const uint32_t pattern : candidates_) {
      const std::string_view spelling = set.catalog.patterns[pattern];
      const Match match{start, start + spelling.size(), pattern};
      block_->work->spend(cost::long_comparison + static_cast<double>(spelling.size()));
      if (match.end <= block_->view.end() &&
          count_mismatches(set.source, pattern, spelling, text) <= finder_.mismatches &&
          !takes_line_end(spelling, text) && check_->allows(match)) {
        *out.extend(1) = match;
      }
    }
  }

  // Where matches keep within lines, the CR of a CRLF is no more a mismatch than its LF is.
  bool takes_line_end(std::string_view spelling, const uint8_t* text) const {
    const ScanOptions& options = block_->setup->options;
    return options.within_lines && options.lines.ignore_carriage_return &&
           text[spelling.size() - 1] == '\r' && spelling.back() != '\r';
  }

  const SeedFinder& finder_;
  const TextBlock* block_ = nullptr;
  std::optional<RecordCursor> records_;
  std::optional<SpanCheck> check_;
  uint64_t unread_ = 0;
  std::array<uint64_t, stretch> windows_{};
  std::array<uint64_t, stretch> starts_{};
  std::vector<Probe> probes_;
  std::span<Probe> waiting_;
  std::vector<uint32_t> candidates_;
};

}  // namespace

CursorPointer SeedFinder::make_cursor() const { return std::make_unique<SeedCursor>(*this); }

}  // namespace manymatch
