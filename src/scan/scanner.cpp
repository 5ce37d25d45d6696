// A scanner's life, and its calls on one text.
#include "scan/scanner_state.hpp"

namespace manymatch {

Scanner::Scanner(Index index, ScanOptions options)
    : state_(std::make_unique<State>(State::Owned{std::move(index), std::move(options)})) {}
Scanner::Scanner(const Index* index, const ScanOptions* options)
    : state_(std::make_unique<State>(*index, *options)) {}
Scanner::Scanner(Scanner&&) noexcept = default;
Scanner& Scanner::operator=(Scanner&&) noexcept = default;
Scanner::~Scanner() = default;

const Index& Scanner::index() const noexcept { return state_->index; }
const ScanOptions& Scanner::options() const noexcept { return state_->setup.options; }

bool Scanner::find(Text text, const MatchSink& sink) {
  return state_->find(text, state_->kind(), sink);
}

bool Scanner::find_unordered(Text text, const WorkerSink& sink) {
  return state_->with_scan(text, state_->kind(),
                           [&](Scan& scan) { return deliver_on_workers(scan, sink); });
}

bool Scanner::find_shard(Text text, const MatchSink& sink) {
  // A GPU makes a leftmost kind's matches disjoint by itself, but leaves the heads of chains alone.
  const Yield yield = state_->kind() == Yield::longest ? Yield::chain_heads : state_->kind();
  if (yield == Yield::first && options().device == Device::cuda) {
    throw Error(ErrorCode::device, "the GPU cannot serve find_shard under kind first");
  }
  Stitcher everything(Kind::all);
  return state_->with_scan(text, yield, [&](Scan& scan) { return scan.find(sink, everything); });
}

std::vector<Match> Scanner::find_all(Text text) {
  std::vector<Match> all;
  find(text, [&](std::span<const Match> matches) {
    all.insert(all.end(), matches.begin(), matches.end());
    return true;
  });
  return all;
}

std::optional<Match> Scanner::find_first(Text text) {
  std::optional<Match> first;
  state_->find_early(text, state_->kind(), [&](std::span<const Match> matches) {
    first = matches.front();
    return false;
  });
  return first;
}

Matches Scanner::matches(Text text) & { return {*this, text}; }

uint64_t Scanner::count(Text text) {
  // Nested or repeated patterns may have too many matches to list.
  if (const Layer* const layer = state_->setup.only_layer;
      state_->is_short(text) &&
      (layer != nullptr ? layer->keys.is_flat : state_->setup.set.literal_set() != nullptr)) {
    uint64_t total = 0;
    state_->find(text, state_->kind(),
                 [&](std::span<const Match> matches) { return (total += matches.size()) > 0; });
    return total;
  }
  return state_->with_source(text, [&](const Source& source, Range range) {
    return count_matches(state_->setup, *state_->workspace, source, range);
  });
}

bool Scanner::contains(Text text) {
  const State::Selecting selecting(*state_, 1);
  bool found = false;
  const auto note = [&](std::span<const Match>) { return !(found = true); };
  state_->find_early(text, Yield::chain_heads, note);
  return found;
}

std::vector<uint64_t> Scanner::tally(Text text) { return state_->tally(text); }

std::string Scanner::replace(std::string_view text, const Replacer& replacer) {
  std::string replaced;
  Rewriter rewriter = state_->rewriter_for(replacer);
  state_->with_scan(text, state_->covering_yield(), [&](Scan& scan) {
    scan.find([&](std::span<const Match> matches) {
      rewriter.add(matches, {text}, replaced);
      return true;
    });
    rewriter.finish(scan.settled(), {text}, replaced);
  });
  return replaced;
}

}  // namespace manymatch
