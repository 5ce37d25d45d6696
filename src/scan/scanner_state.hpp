// What a Scanner holds, and the steps that its calls share.
#pragma once

#include <optional>

#include "manymatch/rewriter.hpp"
#include "manymatch/scanner.hpp"
#include "scan/reducers.hpp"

namespace manymatch {

struct Scanner::State {
  struct Owned {
    Index index;
    ScanOptions options;
  };

  // While it lives, scans only select: see ScanSetup::enough_starts.
  class Selecting {
   public:
    Selecting(State& state, uint64_t enough_starts)
        : setup_(state.setup), before_(std::exchange(setup_.enough_starts, enough_starts)) {}
    Selecting(const Selecting&) = delete;
    ~Selecting() { setup_.enough_starts = before_; }

   private:
    ScanSetup& setup_;
    uint64_t before_;
  };

  explicit State(Owned given)
      : owned(std::move(given)), index(owned->index), setup(index.compiled(), owned->options) {}
  State(const Index& index, const ScanOptions& options)
      : index(index), setup(index.compiled(), options) {}

  // Returns use(source, range), for the text or the records.
  template <class Use>
  auto with_source(const Text& text, const Use& use) {
    const Turn turn(*this);
    const Source source(text.buffers(), workspace->buffer_ends);
    const uint64_t end = std::min(text.starts_before(), source.range().end);
    return use(source, Range{std::min(text.starts_from(), end), end});
  }
  template <class Use>
  auto with_source(const Records& records, const Use& use) {
    const Turn turn(*this);
    const Source source(records, workspace->buffer_ends);
    return use(source, source.range());
  }

  // Returns use(scan).
  template <class Use>
  auto with_scan(const auto& searched, Yield yield, const Use& use) {
    return with_source(searched, [&](const Source& source, Range range) {
      Scan scan(setup, *workspace, source, range, yield);
      return use(scan);
    });
  }

  std::vector<uint64_t> tally(const auto& searched) {
    return with_source(searched, [&](const Source& source, Range range) {
      return tally_patterns(setup, *workspace, source, range);
    });
  }

  // As Scan::find().
  template <class Sink>
  bool find(const Text& text, Yield yield, const Sink& sink) {
    if (is_short(text)) {
      const Turn turn(*this);
      const auto found =
          workspace->short_texts.find(setup, text.buffers().front(), yield, workspace->matches);
      if (found) return deliver_short(*found, yield, sink);
    }
    return find_by_blocks(text, yield, sink);
  }

  bool is_short(const Text& text) const {
    const size_t size = text.buffers().front().size();
    return size < setup.short_text_bytes && text.buffers().size() == 1 && text.starts_from() == 0 &&
           text.starts_before() >= size;
  }

  // The same for a sink that stops at the first match. A match near the start of a long text then
  // costs neither a whole block nor any threads.
  template <class Sink>
  void find_early(const Text& text, Yield yield, const Sink& sink) {
    constexpr uint64_t opening_bytes = 2048;
    constexpr uint64_t least_bytes = 32 * opening_bytes;
    uint64_t end = 0;
    for (const std::string_view buffer : text.buffers()) end += buffer.size();
    end = std::min(end, text.starts_before());
    uint64_t begin = std::min(text.starts_from(), end);
    if (end - begin >= least_bytes && setup.reach < opening_bytes &&
        setup.options.device != Device::cuda) {
      if (!find(text.within(begin, begin + opening_bytes), yield, sink)) return;
      begin += opening_bytes;
    }
    find(text.within(begin, end), yield, sink);
  }

  Yield kind() const { return yield_of(setup.options.kind); }
  // The fewest matches that cover what the kind's do.
  Yield covering_yield() const {
    return kind() == Yield::all && !setup.has_quota() ? Yield::chain_heads : kind();
  }
  Rewriter rewriter_for(const Replacer& replacer) const {
    return {index, [&replacer](uint32_t pattern, std::string_view) { return replacer(pattern); }};
  }

  const std::optional<Owned> owned;  // Unless they are borrowed.
  const Index& index;
  ScanSetup setup;
  const WorkspaceLease workspace = setup.set.lease_workspace();

 private:
  // A second scan would overwrite the matches that the first is handing over.
  class Turn {
   public:
    explicit Turn(State& state) : is_scanning_(state.is_scanning_) {
      if (is_scanning_) throw Error(ErrorCode::invalid_argument, "the scanner is already in use");
      is_scanning_ = true;
    }
    Turn(const Turn&) = delete;
    ~Turn() { is_scanning_ = false; }

   private:
    bool& is_scanning_;
  };

  template <class Sink>
  [[gnu::noinline, gnu::flatten]] bool find_by_blocks(const Text& text, Yield yield,
                                                      const Sink& sink) {
    return with_scan(text, yield, [&](Scan& scan) { return scan.find(sink); });
  }

  template <class Sink>
  bool deliver_short(std::span<Match> matches, Yield yield, const Sink& sink) {
    if (!matches.empty()) matches = workspace->stitcher_for(setup, yield).stitch(matches);
    if (!matches.empty() && !sink(std::span<const Match>(matches))) return false;
    return !setup.options.keep_going || setup.options.keep_going();
  }

  bool is_scanning_ = false;
};

}  // namespace manymatch
