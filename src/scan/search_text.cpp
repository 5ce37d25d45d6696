// Index's calls on one text.
#include "manymatch/index.hpp"
#include "scan/scan.hpp"

namespace manymatch {
namespace {

Range searched_range(const Text& text, const Source& source) {
  const uint64_t end = std::min(text.starts_before(), source.range().end);
  return {std::min(text.starts_from(), end), end};
}

}  // namespace

bool Index::find(Text text, const MatchSink& sink, const ScanOptions& options) const {
  const Source source(text.buffers());
  return Scan(*compiled_, source, searched_range(text, source), options.kind, options).find(sink);
}

std::vector<Match> Index::find_all(Text text, const ScanOptions& options) const {
  std::vector<Match> all;
  const auto collect = [&](std::span<const Match> matches) {
    all.insert(all.end(), matches.begin(), matches.end());
    return true;
  };
  find(text, collect, options);
  return all;
}

uint64_t Index::count(Text text, const ScanOptions& options) const {
  const Source source(text.buffers());
  return Scan(*compiled_, source, searched_range(text, source), options.kind, options).count();
}

bool Index::contains(Text text, const ScanOptions& options) const {
  const Source source(text.buffers());
  return Scan(*compiled_, source, searched_range(text, source), Kind::longest, options).contains();
}

std::vector<uint64_t> Index::tally(Text text, const ScanOptions& options) const {
  const Source source(text.buffers());
  return Scan(*compiled_, source, searched_range(text, source), options.kind, options).tally();
}

std::string Index::replace(std::string_view text, const Replacer& replacer,
                           const ScanOptions& options) const {
  return replace_batch(Records(std::span(&text, 1)), replacer, options).bytes;
}

}  // namespace manymatch
