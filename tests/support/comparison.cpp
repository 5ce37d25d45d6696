// Runs one check on every engine and instruction set, and describes the first that fails.
#include "support/comparison.hpp"

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

namespace manymatch {

std::ostream& operator<<(std::ostream& out, const Match& match) {
  return out << '[' << match.start << ", " << match.end << ") of pattern " << match.pattern;
}

std::ostream& operator<<(std::ostream& out, const RecordMatch& match) {
  return out << Match{match.start, match.end, match.pattern} << " in record " << match.record;
}

}  // namespace manymatch

namespace manymatch::test {
namespace {

using ::testing::PrintToString;

std::set<Isa> runnable_isas() {
  return {active_isa(Isa::scalar), active_isa(Isa::neon), active_isa(Isa::avx2), active_isa()};
}

std::string concatenate(const Pieces& pieces) {
  std::string text;
  for (const std::string_view piece : pieces) text += piece;
  return text;
}

// Of different lengths, none included.
std::string_view replacement_for(uint32_t pattern) {
  return std::string_view("<=+=>").substr(pattern % 6);
}

template <typename Sequence>
std::string first_difference(const std::string& call, const Sequence& got, const Sequence& want) {
  if (got == want) return {};
  const auto [wrong, right] = std::mismatch(got.begin(), got.end(), want.begin(), want.end());
  return call + " gives " + (wrong == got.end() ? "nothing" : PrintToString(*wrong)) +
         " instead of " + (right == want.end() ? "nothing" : PrintToString(*right)) + " as item " +
         PrintToString(wrong - got.begin()) + " (" + PrintToString(got.size()) + " items for " +
         PrintToString(want.size()) + ")\n";
}

std::string search_faults(const Index& index, Text text, const ScanOptions& options,
                          const MatchList& expected) {
  std::string faults = first_difference("find_all", index.find_all(text, options), expected);
  if (const uint64_t count = index.count(text, options); count != expected.size()) {
    faults += "count is " + PrintToString(count) + ", not " + PrintToString(expected.size()) + "\n";
  }
  if (index.contains(text, options) == expected.empty()) faults += "contains is wrong\n";
  return faults;
}

MatchList in_order(MatchList matches) {
  std::ranges::sort(matches, {},
                    [](Match each) { return std::tuple(each.start, each.end, each.pattern); });
  return matches;
}

std::vector<uint32_t> in_order(std::span<const uint32_t> patterns) {
  const std::multiset<uint32_t> sorted(patterns.begin(), patterns.end());
  return {sorted.begin(), sorted.end()};
}

std::string unordered_faults(const Index& index, Text text, const ScanOptions& options,
                             const MatchList& expected) {
  if (options.kind != Kind::all || options.max_per_pattern != no_limit) return {};
  std::vector<MatchList> by_worker(options.threads == 0 ? available_cores() : options.threads);
  const auto keep = [&](std::span<const Match> batch, unsigned worker) {
    return collect_into(by_worker.at(worker))(batch);
  };
  if (!index.find_unordered(text, keep, options)) return "find_unordered stopped\n";
  MatchList found;
  for (const MatchList& part : by_worker) found.insert(found.end(), part.begin(), part.end());
  return first_difference("find_unordered", in_order(found), expected);
}

std::string shard_faults(const Index& index, std::string_view text, const ScanOptions& options,
                         const MatchList& expected) {
  if (options.device == Device::cuda && options.kind == Kind::first) return {};
  Scanner scanner(index, options);
  Stitcher stitcher(options.kind, options.max_per_pattern);
  MatchList found;
  for (size_t size = text.size() / 3 + 1, begin = 0; begin < text.size(); begin += size) {
    MatchList shard;
    scanner.find_shard(Text(text).within(begin, begin + size), collect_into(shard));
    std::ranges::copy(stitcher.stitch(shard), std::back_inserter(found));
  }
  return first_difference("the stitched shards", found, expected);
}

std::string stream_faults(Stream stream, const Pieces& pieces, const MatchList& expected) {
  MatchList found;
  uint64_t fed = 0;
  for (const std::string_view piece : pieces) {
    const uint64_t settled_before = stream.settled();
    std::string copy(piece);  // The stream must keep what it needs: the caller's piece is reused.
    if (!stream.feed(copy, collect_into(found))) return "feed stopped\n";
    std::ranges::fill(copy, '?');
    fed += piece.size();
    const uint64_t settled = stream.settled();
    const bool match_withheld =
        found.size() < expected.size() && expected[found.size()].start < settled;
    if (settled < settled_before || settled > fed || match_withheld) {
      return "settled is " + PrintToString(settled) + " after " + PrintToString(fed) + " bytes\n" +
             first_difference("the stream", found, expected);
    }
  }
  if (!stream.finish(collect_into(found))) return "finish stopped\n";
  return first_difference("the stream", found, expected);
}

// With a rewriter that is given no more of the text than it may ask for.
std::string replaced_in_pieces(const Index& index, const Pieces& pieces,
                               const ScanOptions& options) {
  Stream stream(index, options);
  Rewriter rewriter(index,
                    [](uint32_t pattern, std::string_view) { return replacement_for(pattern); });
  std::string unsettled;
  uint64_t origin = 0;
  std::string out;
  const auto add = [&](std::span<const Match> matches) {
    rewriter.add(matches, {unsettled, origin}, out);
    return true;
  };
  for (const std::string_view piece : pieces) {
    unsettled += piece;
    stream.feed(piece, add);
    rewriter.settle(stream.settled(), {unsettled, origin}, out);
    unsettled.erase(0, stream.settled() - origin);
    origin = stream.settled();
  }
  stream.finish(add);
  rewriter.finish(origin + unsettled.size(), {unsettled, origin}, out);
  return out;
}

std::string unmatched_bytes(std::string_view text, const MatchList& matches) {
  std::vector<bool> is_matched(text.size());
  for (const Match& match : matches) {
    std::fill(is_matched.begin() + match.start, is_matched.begin() + match.end, true);
  }
  std::string left;
  for (size_t at = 0; at < text.size(); ++at) left.append(!is_matched[at], text[at]);
  return left;
}

struct BatchResults {
  std::vector<RecordMatch> matches;
  std::vector<uint64_t> counts;
  std::vector<uint8_t> flags;
  Index::Replaced replaced{"", {0}};
};

std::string batch_faults(const std::string& form, const Index& index, const Records& records,
                         const ScanOptions& options, const BatchResults& expected) {
  std::vector<RecordMatch> found;
  if (!index.find_batch(records, collect_into(found), options)) return "find_batch stopped\n";
  const Index::Replaced replaced = index.replace_batch(records, replacement_for, options);
  return first_difference(form + " find_batch", found, expected.matches) +
         first_difference(form + " counts", index.count_batch(records, options), expected.counts) +
         first_difference(form + " flags", index.contains_batch(records, options), expected.flags) +
         first_difference(form + " replaced bytes", replaced.bytes, expected.replaced.bytes) +
         first_difference(form + " replaced offsets", replaced.offsets, expected.replaced.offsets);
}

std::string describe(const CompileOptions& engine, const ScanOptions& scan) {
  constexpr std::array foldings{"none", "ascii", "unicode"};
  constexpr std::array kinds{"all", "longest", "first"};
  constexpr std::array boundaries{"none", "word", "line"};
  std::ostringstream out;
  out << "engine " << name(engine.engine) << ", partitions " << engine.partitions << ", budget "
      << engine.dfa_memory_budget << ", short texts " << engine.short_texts << ", folding "
      << foldings.at(size_t(engine.case_folding)) << ", isa " << name(scan.max_isa) << ", kind "
      << kinds.at(size_t(scan.kind)) << ", boundary " << boundaries.at(size_t(scan.boundary))
      << ", threads " << scan.threads << ", block size " << scan.block_size
      << (scan.schedule == Schedule::fixed ? ", static" : ", dynamic");
  if (engine.normalize.any()) out << ", normalize " << name(engine.normalize);
  if (engine.ngrams + engine.kmers > 0) out << ", runs of " << engine.ngrams + engine.kmers;
  if (engine.both_strands) out << ", both strands";
  if (engine.wide) out << ", wide";
  if (engine.canonical) out << ", canonical";
  if (engine.escapes) out << ", escapes";
  if (engine.mismatches > 0) out << ", mismatches " << engine.mismatches;
  if (engine.iupac) out << ", iupac";
  if (scan.within_lines) out << ", within lines";
  if (scan.max_per_pattern != no_limit) out << ", at most " << scan.max_per_pattern;
  return out.str();
}

}  // namespace

AssertionResult refuses(const std::function<void()>& call, ErrorCode code, std::string_view cause) {
  try {
    call();
  } catch (const Error& error) {
    const bool names_cause = std::string_view(error.what()).find(cause) != std::string_view::npos;
    return AssertionResult(error.code() == code && names_cause)
           << "code " << static_cast<int>(error.code()) << ": " << error.what();
  }
  return ::testing::AssertionFailure() << "nothing was thrown";
}

std::vector<CompileOptions> every_engine() {
  return {{.engine = Engine::automatic},
          {.engine = Engine::filter},
          {.engine = Engine::dfa},
          {.engine = Engine::dfa, .dfa_memory_budget = 64},
          {.engine = Engine::dfa, .partitions = 3},
          {.engine = Engine::wu_manber},
          {.short_texts = true}};
}

CompileOptions with_rules(const Rules& rules, CompileOptions options) {
  options.set_rules(rules);
  return options;
}

Comparison::Comparison(Patterns patterns, CaseFolding folding, std::vector<CompileOptions> engines,
                       const Rules& rules, const std::vector<LetterCase>& cases,
                       const std::vector<Placement>& placements)
    : patterns_(std::move(patterns)),
      naive_(patterns_, folding, rules, cases, placements),
      engines_(std::move(engines)) {
  for (CompileOptions& engine : engines_) {
    engine = with_rules(rules, engine);
    engine.case_folding = folding;
    indexes_.emplace_back(to_list(patterns_, cases, placements), engine);
  }
}

AssertionResult Comparison::on_every_path(std::string_view text, ScanOptions options,
                                          const Check& check) const {
  static const std::set<Isa> isas = runnable_isas();
  for (size_t engine = 0; engine < engines_.size(); ++engine) {
    for (const Isa isa : isas) {
      if (options.device == Device::cuda && isa != Isa::scalar) continue;
      options.max_isa = isa;
      const std::string faults = check(indexes_[engine], options);
      if (faults.empty()) continue;
      return ::testing::AssertionFailure()
             << '\n'
             << faults << describe(engines_[engine], options) << ", seed " << test_seed() << '\n'
             << patterns_.size() << " patterns: " << PrintToString(patterns_).substr(0, 600) << '\n'
             << text.size() << " bytes: " << PrintToString(std::string(text.substr(0, 300)));
    }
  }
  return ::testing::AssertionSuccess();
}

AssertionResult Comparison::finds(std::string_view text, const MatchList& expected,
                                  const ScanOptions& options) const {
  const std::string fault = first_difference("naive", naive_.find_all(text, options), expected);
  return fault.empty() ? agrees(text, options) : ::testing::AssertionFailure() << fault;
}

AssertionResult Comparison::agrees(std::string_view text, const ScanOptions& options) const {
  const MatchList expected = naive_.find_all(text, options);
  return on_every_path(text, options, [&](const Index& index, const ScanOptions& path) {
    return search_faults(index, text, path, expected);
  });
}

AssertionResult Comparison::agrees_in_every_kind(std::string_view text, ScanOptions options) const {
  for (const Kind kind : every_kind) {
    options.kind = kind;
    if (AssertionResult result = agrees(text, options); !result) return result;
  }
  return ::testing::AssertionSuccess();
}

AssertionResult Comparison::agrees_on_tally_and_replace(std::string_view text,
                                                        const ScanOptions& options) const {
  std::vector<uint64_t> tally(naive_.rules() ? naive_.rules()->patterns().size()
                                             : patterns_.size());
  const MatchList matches = naive_.find_all(text, options);
  for (const Match& match : matches) ++tally[match.pattern];
  const std::string unmatched = unmatched_bytes(text, matches);
  const Replacer erase = [](uint32_t) { return ""; };
  const std::string replaced = naive_.replace(text, replacement_for, options);
  return on_every_path(text, options, [&](const Index& index, const ScanOptions& path) {
    return first_difference("tally", index.tally(text, path), tally) +
           unordered_faults(index, text, path, matches) + shard_faults(index, text, path, matches) +
           first_difference("erasing", index.replace(text, erase, path), unmatched) +
           first_difference("replace", index.replace(text, replacement_for, path), replaced);
  });
}

AssertionResult Comparison::agrees_scattered(const Pieces& buffers,
                                             const ScanOptions& options) const {
  const std::string text = concatenate(buffers);
  const MatchList expected = naive_.find_all(text, options);
  // Each buffer in memory of its own, so that reading across an edge gives wrong bytes.
  const std::vector<std::string> copies(buffers.begin(), buffers.end());
  const Pieces apart(copies.begin(), copies.end());
  return on_every_path(text, options, [&](const Index& index, const ScanOptions& path) {
    return search_faults(index, Text::scattered(apart), path, expected);
  });
}

AssertionResult Comparison::agrees_streamed(const Pieces& pieces,
                                            const ScanOptions& options) const {
  const std::string text = concatenate(pieces);
  const MatchList expected = naive_.find_all(text, options);
  const std::string replaced = naive_.replace(text, replacement_for, options);
  return on_every_path(text, options, [&](const Index& index, const ScanOptions& path) {
    return stream_faults(Stream(index, path), pieces, expected) +
           first_difference("the rewriter", replaced_in_pieces(index, pieces, path), replaced);
  });
}

AssertionResult Comparison::agrees_batched(const Pieces& records,
                                           const ScanOptions& options) const {
  const Records separate(records);
  BatchResults expected;
  expected.matches = naive_.find_batch(separate, options);
  expected.counts.resize(records.size());
  for (const RecordMatch& match : expected.matches) ++expected.counts[match.record];

  // The packed records are a slice: their first offset is not 0, and other bytes surround them.
  const std::string text = concatenate(records);
  const std::string data = "k" + text + "k";
  std::vector<int64_t> wide{1};
  for (size_t record = 0; record < records.size(); ++record) {
    wide.push_back(wide.back() + std::ssize(records[record]));
    expected.flags.push_back(expected.counts[record] > 0);
    expected.replaced.bytes += naive_.replace(records[record], replacement_for, options);
    expected.replaced.offsets.push_back(std::ssize(expected.replaced.bytes));
  }
  const std::vector<int32_t> narrow(wide.begin(), wide.end());
  return on_every_path(text, options, [&](const Index& index, const ScanOptions& path) {
    return batch_faults("separate", index, separate, path, expected) +
           batch_faults("32-bit", index, Records(data.data(), narrow), path, expected) +
           batch_faults("64-bit", index, Records(data.data(), wide), path, expected);
  });
}

AssertionResult Comparison::agrees_on_which(const Pieces& pieces) const {
  const std::string text = concatenate(pieces);
  Pieces records = pieces;
  records.push_back(text);
  std::vector<std::vector<uint32_t>> expected;
  for (const std::string_view record : records) {
    std::set<uint32_t> patterns;
    for (const Match& match : naive_.find_all(record)) patterns.insert(match.pattern);
    expected.emplace_back(patterns.begin(), patterns.end());
  }
  return on_every_path(text, {}, [&](const Index& index, const ScanOptions& path) {
    Scratch scratch(path.max_isa);
    const auto [patterns, offsets] = index.which_batch(Records(records), scratch);
    std::string faults;
    for (size_t record = 0; record < records.size() && faults.empty(); ++record) {
      // In memory of just its size, so that a sanitizer sees any read outside it.
      const std::vector<char> alone(records[record].begin(), records[record].end());
      const std::span batched(patterns.data() + offsets.at(record),
                              patterns.data() + offsets.at(record + 1));
      faults = first_difference(
                   "which on " + PrintToString(std::string(records[record].substr(0, 200))),
                   in_order(index.which({alone.data(), alone.size()}, scratch)), expected[record]) +
               first_difference("which_batch", in_order(batched), expected[record]);
    }
    return faults;
  });
}

AssertionResult Comparison::agrees_as_flow(const Pieces& pieces) const {
  const std::string text = concatenate(pieces);
  const MatchList all = naive_.find_all(text);
  return on_every_path(text, {}, [&](const Index& index, const ScanOptions& path) {
    Scratch scratch(path.max_isa);
    Flow flow;
    std::string faults;
    for (size_t piece = 0; piece < pieces.size() && faults.empty(); ++piece) {
      const uint64_t begin = flow.offset();
      MatchList expected;
      std::ranges::copy_if(all, std::back_inserter(expected), [&](const Match& match) {
        return match.end > begin && match.end <= begin + pieces[piece].size();
      });
      const std::vector<char> alone(pieces[piece].begin(), pieces[piece].end());
      MatchList found;
      Flow copy = flow;
      index.feed(copy, {alone.data(), alone.size()}, scratch, collect_into(found));
      flow = copy;
      faults = first_difference("feeding from " + PrintToString(begin), in_order(found), expected);
    }
    return faults;
  });
}

}  // namespace manymatch::test
