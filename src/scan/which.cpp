// Which patterns a short text holds. A LiteralSet answers by itself, and any other set by a scan.
#include "scan/reducers.hpp"
#include "scan/scratch_state.hpp"

namespace manymatch {
namespace {

class PatternLister {
 public:
  PatternLister(const Scan& /*scan*/, unsigned /*worker*/, Scratch::State& scratch)
      : findings_(scratch.is_found.data(), scratch.patterns.data()), found_(scratch.found) {}

  bool add(std::span<const Match> matches) {
    for (const Match& match : matches) findings_.add_pattern(match.pattern);
    found_ = findings_.size();
    return true;
  }

 private:
  Findings findings_;
  size_t& found_;
};

[[gnu::noinline]] std::span<const uint32_t> which_by_scan(const CompiledSet& set,
                                                          std::string_view text,
                                                          Scratch::State& scratch) {
  set.catalog.kmers.require_numbers();
  scratch.start(set.catalog.size());
  const ScanOptions options{.threads = 1, .max_isa = scratch.max_isa};
  const ScanSetup setup(set, options);
  const WorkspaceLease workspace = set.lease_workspace();
  const Source source({&text, 1}, workspace->buffer_ends);
  Scan scan(setup, *workspace, source, source.range(), Yield::all);
  reduce<PatternLister>(scan, scratch);
  return {scratch.patterns.data(), scratch.found};
}

[[gnu::always_inline]] inline std::span<const uint32_t> which_literals(const LiteralSet& set,
                                                                       std::string_view text,
                                                                       Scratch::State& scratch,
                                                                       uint64_t* ends) {
  scratch.start(set.pattern_count);
  Findings findings(scratch.is_found.data(), scratch.patterns.data(), ends);
  set.search(text, 0, scratch.target, findings);
  scratch.found = findings.size();
  return {scratch.patterns.data(), scratch.found};
}

}  // namespace

Scratch::Scratch(Isa max_isa) : state_(new State{max_isa, best_target(max_isa)}) {}
Scratch::Scratch(Scratch&&) noexcept = default;
Scratch& Scratch::operator=(Scratch&&) noexcept = default;
Scratch::~Scratch() = default;

void Scratch::reserve(const Index& index) {
  index.compiled().catalog.kmers.require_numbers();
  state_->start(index.size());
}

size_t Scratch::bytes() const noexcept {
  return sizeof(State) + state_->is_found.capacity() +
         state_->patterns.capacity() * sizeof(uint32_t);
}

// start() goes by the size of `patterns`, so that one grows last.
void Scratch::State::grow(size_t pattern_count) {
  is_found.resize(std::max(is_found.size(), pattern_count));
  patterns.resize(pattern_count + 1);
}

void Scratch::State::refuse_second_use() {
  throw Error(ErrorCode::invalid_argument, "the scratch is already in use");
}

std::span<const uint32_t> which_with_ends(const LiteralSet& set, std::string_view text,
                                          Scratch& scratch, uint64_t* ends) {
  return which_literals(set, text, scratch.state(), ends);
}

std::span<const uint32_t> Index::which(std::string_view text, Scratch& scratch) const {
  const LiteralSet* const literals = compiled_->literal_set();
  return literals != nullptr ? which_literals(*literals, text, scratch.state(), nullptr)
                             : which_by_scan(*compiled_, text, scratch.state());
}

Index::PatternsByRecord Index::which_batch(const Records& records, Scratch& scratch) const {
  // Packets lie in buffers that a network card has just written, and that no cache holds.
  constexpr size_t records_ahead = 2;
  constexpr size_t prefetched_bytes = 512;
  PatternsByRecord found{{}, {0}};
  found.offsets.reserve(records.size() + 1);
  for (size_t record = 0; record < records.size(); ++record) {
    const std::string_view later = records[std::min(record + records_ahead, records.size() - 1)];
    for (size_t at = 0; at < std::min(later.size(), prefetched_bytes); at += cache_line) {
      prefetch(later.data() + at);
    }
    const std::span<const uint32_t> patterns = which(records[record], scratch);
    found.patterns.insert(found.patterns.end(), patterns.begin(), patterns.end());
    found.offsets.push_back(std::ssize(found.patterns));
  }
  return found;
}

}  // namespace manymatch
