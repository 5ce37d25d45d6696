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
  // Nested or repeated patterns have too many matches to list.
  if (state_->is_short(text) && state_->setup.set.layers.front().keys.is_flat) {
    uint64_t total = 0;
    state_->find(text, state_->kind(), [&](std::span<const Match> matches) {
      total += matches.size();
      return true;
    });
    return total;
  }
  return state_->with_scan(text, state_->kind(), [](Scan& scan) { return scan.count(); });
}

bool Scanner::contains(Text text) {
  bool found = false;
  const auto note = [&](std::span<const Match>) { return !(found = true); };
  state_->find_early(text, Yield::chain_heads, note);
  return found;
}

std::vector<uint64_t> Scanner::tally(Text text) {
  return state_->with_scan(text, Scan::tally_yield(state_->setup),
                           [](Scan& scan) { return scan.tally(); });
}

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
