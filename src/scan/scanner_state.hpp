#pragma once

#include <optional>

#include "manymatch/rewriter.hpp"
#include "manymatch/scanner.hpp"
#include "scan/scan.hpp"

namespace manymatch {

struct Scanner::State {
  struct Owned {
    Index index;
    ScanOptions options;
  };

  explicit State(Owned given)
      : owned(std::move(given)), index(owned->index), setup(index.compiled(), owned->options) {}
  State(const Index& index, const ScanOptions& options)
      : index(index), setup(index.compiled(), options) {}

  // Returns use(scan), for a scan of the text's or the records' source.
  template <class Use>
  auto with_scan(const Text& text, Yield yield, const Use& use) {
    const Turn turn(*this);
    const Source source(text.buffers(), workspace->buffer_ends);
    const uint64_t end = std::min(text.starts_before(), source.range().end);
    Scan scan(setup, *workspace, source, {std::min(text.starts_from(), end), end}, yield);
    return use(scan);
  }

  template <class Use>
  auto with_scan(const Records& records, Yield yield, const Use& use) {
    const Turn turn(*this);
    const Source source(records, workspace->buffer_ends);
    Scan scan(setup, *workspace, source, source.range(), yield);
    return use(scan);
  }

  // As Scan::find().
  template <class Sink>
  bool find(const Text& text, Yield yield, const Sink& sink) {
    if (is_short(text)) {
      const Turn turn(*this);
      if (search_short(text)) return deliver_short(yield, sink);
    }
    return with_scan(text, yield, [&](Scan& scan) { return scan.find(sink); });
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

  // Setting a Scan up takes as long as a small set does to search two kilobytes.
  bool is_short(const Text& text) const {
    constexpr size_t most_bytes = 16 << 10;
    return setup.takes_short_cut && text.buffers().size() == 1 &&
           text.buffers().front().size() <= most_bytes;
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
  const ScanSetup setup;
  const WorkspaceLease workspace = lease_workspace(setup);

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

  bool search_short(const Text& text) {
    const std::string_view bytes = text.buffers().front();
    const uint64_t end = std::min<uint64_t>(text.starts_before(), bytes.size());
    const uint64_t begin = text.starts_from();
    return begin < end && workspace->layer_scanners.front().search_short(bytes, {begin, end});
  }

  template <class Sink>
  bool deliver_short(Yield yield, const Sink& sink) {
    LayerScanner& layer = workspace->layer_scanners.front();
    MatchBuffer& batch = workspace->matches;
    for (LeftmostFilter leftmost; layer.has_queued();) {
      batch.clear();
      layer.resolve_short(yield, batch);
      std::span<Match> matches = batch.matches();
      if (is_leftmost(yield)) matches = leftmost.keep_disjoint(matches);
      if (!matches.empty() && !sink(matches)) return false;
    }
    return !setup.options.keep_going || setup.options.keep_going();
  }

  bool is_scanning_ = false;
};

}  // namespace manymatch
