// A flow keeps the end of its stream that a match may have started in, and searches that again with
// the next piece. Only the matches that end in the piece are new.
#include "scan/scan.hpp"
#include "scan/scratch_state.hpp"

namespace manymatch {
namespace {

// Null if every match is decided by its own bytes.
const char* rule_that_looks_ahead(const CompiledSet& set) {
  if (set.source.rules.indicators) return "indicators";
  if (set.source.rules.normalize.any()) return "normalize";
  for (const Finder& finder : set.finders) {
    const Layer* const layer = std::get_if<Layer>(&finder);
    if (layer != nullptr && layer->transform.has_invalid_keys) {
      return "Unicode case folding of patterns that are not UTF-8";
    }
  }
  return nullptr;
}

// The flow's state before the piece.
struct Feeding {
  uint64_t offset;
  std::string& tail;
  std::string_view piece;
  Scratch::State& scratch;
  const Findings::Sink& sink;
};

void feed_by_scan(const CompiledSet& set, const Feeding& feeding) {
  const auto& [offset, tail, piece, scratch, sink] = feeding;
  if (const char* const rule = rule_that_looks_ahead(set)) {
    throw Error(ErrorCode::invalid_argument, std::string("a flow cannot serve ") + rule +
                                                 ", which must see past a match; use a Stream");
  }
  const ScanOptions options{.threads = 1, .max_isa = scratch.max_isa};
  const ScanSetup setup(set, options);
  const WorkspaceLease workspace = set.lease_workspace();
  const std::array<std::string_view, 2> buffers{tail, piece};
  const Source source(buffers, workspace->buffer_ends, offset - tail.size());
  Findings findings(scratch.batch, sink, offset);
  Scan(setup, *workspace, source, source.range(), Yield::all)
      .find([&](std::span<const Match> matches) {
        for (const Match& match : matches) findings.add(match);
        return true;
      });
  findings.flush();
  const size_t kept = std::max<size_t>(set.extent.longest_match, 1) - 1;
  tail += piece.substr(piece.size() - std::min(piece.size(), kept));
  tail.erase(0, tail.size() - std::min(tail.size(), kept));
}

void feed_literals(const LiteralSet& set, const Feeding& feeding) {
  const auto& [offset, tail, piece, scratch, sink] = feeding;
  const auto search = [&feeding, &set](std::string_view text, uint64_t origin,
                                       uint64_t reported_to) {
    Findings findings(feeding.scratch.batch, feeding.sink, reported_to);
    set.search(text, origin, feeding.scratch.target, findings);
    findings.flush();
  };
  // No match that starts in the tail reaches further into the piece than this.
  const size_t reach = set.longest - 1;
  const bool is_long = piece.size() > reach + Scratch::State::most_joined_bytes;
  const size_t taken = is_long ? reach : piece.size();
  // A longer tail could only come from another index.
  const size_t held = std::min(tail.size(), reach);
  char* const joined = scratch.joined.data();
  std::copy_n(piece.data(), taken, std::copy_n(tail.data() + tail.size() - held, held, joined));
  search({joined, held + taken}, offset - held, offset);
  if (is_long) search(piece, offset, offset + taken);

  const std::string_view latest = is_long ? piece : std::string_view(joined, held + taken);
  const size_t kept = set.open_bytes(latest);
  if (kept <= LiteralSet::always_kept && tail.size() > LiteralSet::always_kept)
    std::string().swap(tail);
  tail.assign(latest.data() + latest.size() - kept, kept);
}

}  // namespace

bool Index::feed(Flow& flow, std::string_view piece, Scratch& scratch,
                 const MatchSink& sink) const {
  Scratch::State& state = scratch.state();
  if (state.is_in_use) Scratch::State::refuse_second_use();
  bool goes_on = true;
  const auto deliver = [&](std::span<const Match> matches) { goes_on = goes_on && sink(matches); };
  const Findings::Sink findings_sink(deliver);
  const Feeding feeding{flow.offset_, flow.tail_, piece, state, findings_sink};
  state.is_in_use = true;
  try {
    const LiteralSet* const literals = compiled_->literal_set();
    literals != nullptr ? feed_literals(*literals, feeding) : feed_by_scan(*compiled_, feeding);
  } catch (...) {
    state.is_in_use = false;
    throw;
  }
  state.is_in_use = false;
  flow.offset_ += piece.size();
  return goes_on;
}

}  // namespace manymatch
