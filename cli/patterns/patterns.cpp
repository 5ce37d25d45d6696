#include "patterns/patterns.hpp"

#include <algorithm>

#include "bytes.hpp"
#include "failure.hpp"
#include "lists/list_file.hpp"
#include "output/escape.hpp"
#include "patterns/implied_rules.hpp"
#include "patterns/inexact_notices.hpp"
#include "pipeline/scan_plan.hpp"
#include "utf8.hpp"

namespace manymatch::cli {
namespace {

constexpr const char* argument_source = "pattern argument";

void read_argument(const std::string& patterns, ListParser& parser) try {
  parser.open(argument_source);
  parser.add_argument(patterns);
} catch (const Failure& failure) {
  throw Failure(failure.located_in(argument_source));
}

const char* unmet_rule(const Rules& wanted, const Rules& saved) {
  if (wanted.normalize.any() && wanted.normalize != saved.normalize) return "this --normalize";
  if (wanted.ngrams > 0 && wanted.ngrams != saved.ngrams) return "this --ngrams";
  if (wanted.kmers > 0 && wanted.kmers != saved.kmers) return "this --kmers";
  if (wanted.mismatches > 0 && wanted.mismatches != saved.mismatches) return "this --mismatches";
  if (wanted.iupac && !saved.iupac) return "--iupac";
  if (wanted.wide && !saved.wide) return "--wide";
  if (wanted.canonical && !saved.canonical) return "--canonical";
  if (wanted.escapes && !saved.escapes) return "--escapes";
  return wanted.indicators && !saved.indicators ? "--indicators" : nullptr;
}

// Adds what the index's rules imply, whichever program compiled it.
SavedOptions with_rules(SavedOptions traits, const Rules& rules) {
  traits.hex = traits.hex || rules.hex;
  traits.both_strands = traits.both_strands || rules.both_strands;
  traits.labels = traits.labels || rules.ngrams > 0 || rules.kmers > 0;
  return traits;
}

bool has_placement(const Index& index, Placement wanted) {
  for (size_t pattern = 0; wanted != Placement() && pattern < index.size(); ++pattern) {
    if (index.placement(pattern) != wanted) return false;
  }
  return true;
}

// The option that the settings have and the index lacks, if there is one.
const char* unmet_option(const Settings& settings, const Index& index, const SavedOptions& traits) {
  const CompileOptions& wanted = settings.compile;
  const IndexInfo info = index.info();
  if (!has_placement(index, settings.syntax.placement)) return "this --within";
  if (wanted.case_folding != CaseFolding::none && wanted.case_folding != info.case_folding) {
    if (wanted.case_folding == CaseFolding::ascii) return "-i --ascii";
    return info.case_folding == CaseFolding::ascii ? "-i without --ascii" : "-i";
  }
  const bool replaces_with_label = settings.report == Report::replace && !settings.replacement;
  if ((settings.syntax.labels || replaces_with_label) && !traits.labels) return "--labels";
  if (wanted.both_strands && !traits.both_strands) return "--both-strands";
  if (wanted.engine != Engine::automatic && wanted.engine != info.engine) return "this --engine";
  if (wanted.partitions > 1 && wanted.partitions != info.partitions.size()) {
    return "this many --partitions";
  }
  return unmet_rule(wanted.rules(), info.rules);
}

// Placements count from the start of a line or a record, so those must be there to count from.
Patterns with_placements_checked(Patterns patterns, const Settings& settings, Notices& notices) {
  if (!patterns.index().info().has_placements) return patterns;
  if (settings.reassemble) {
    throw Failure("--reassemble cannot be used with --within, or an index that has placements");
  }
  if (settings.format == Format::text && !settings.save_path) {
    notices.add("[pattern holds|patterns hold] a line's end, which no match under --within can",
                patterns.count_spanning(settings.terminator()));
  }
  return patterns;
}

}  // namespace

Patterns::Patterns(Index index, SavedOptions traits)
    : index_(std::move(index)),
      traits_(std::move(traits)),
      rules_(index_.info().rules),
      holds_newline_(seeks_byte(index_, '\n')),
      holds_nul_(seeks_byte(index_, '\0')),
      is_ascii_(index_.info().is_ascii) {}

Patterns Patterns::compile(const Settings& settings, Notices& notices) {
  ListParser parser(settings.syntax, settings.matching, notices);
  for (const PatternSource& source : settings.pattern_sources) {
    if (source.is_list) {
      read_list(source.text, parser);
    } else {
      read_argument(source.text, parser);
    }
  }
  parser.finish();
  if (settings.save_path && settings.scan.max_per_pattern != no_limit) {
    notices.add("option, --max-per-pattern, is not saved; give it with --load");
  }
  const CompileOptions options = with_implied_rules(settings);
  if (options.mismatches > 0 && !parser.traits().empty_patterns.empty()) {
    throw Failure("an empty pattern cannot be used with --mismatches");
  }
  try {
    Index index(std::move(parser.patterns()), options);
    parser.give_feed_notices(index);
    give_inexact_notices(index, settings, notices);
    return with_placements_checked({std::move(index), with_rules(parser.traits(), options.rules())},
                                   settings, notices);
  } catch (const EntryError& error) {
    throw Failure(parser.locate(error) +
                  (options.both_strands && options.mismatches == 0 && !options.iupac
                       ? "; --both-strands needs nucleotides"
                       : ""));
  }
}

Patterns Patterns::load(Settings& settings, Notices& notices) {
  Index index = Index::load(
      *settings.load_path,
      {.rebuild = settings.rebuild, .threads = settings.scan.threads, .map = settings.maps_index});
  SavedOptions traits = SavedOptions::from_metadata(index.metadata()).value_or(SavedOptions());
  const IndexInfo info = index.info();
  traits = with_rules(std::move(traits), info.rules);
  traits.labels = traits.labels || info.has_labels;
  settings.settle_matching(traits);
  if (const char* const option = unmet_option(settings, index, traits)) {
    throw Failure(*settings.load_path + ": the index was not compiled with " + option +
                  "; --save it again with that");
  }
  if (index.size() == 0 && traits.empty_patterns.empty()) {
    notices.add("index has no patterns; check --load");
  }
  traits.hex = traits.hex || settings.compile.hex;
  index = fitted_to_search(std::move(index), settings, notices);
  return with_placements_checked({std::move(index), std::move(traits)}, settings, notices);
}

// Whether every match of it does.
bool Patterns::holds_byte(uint32_t pattern, char byte) const {
  const std::string_view text = index_.pattern(pattern);
  if (!rules_.hex) return holds(text, byte) && !(byte == '\n' && rules_.normalize.joins_spaces());
  std::string digits;
  append_hex(digits, {&byte, 1});
  for (size_t at = 0; at < text.size(); at += 2) {
    if (text.substr(at, 2) == digits) return true;
  }
  return false;
}

uint64_t Patterns::count_spanning(char terminator) const {
  uint64_t count = 0;
  for (size_t pattern = 0; can_span(terminator) && pattern < index_.size(); ++pattern) {
    count += holds_byte(pattern, terminator);
  }
  return count;
}

uint64_t Patterns::count_with_wide_newline() const {
  const auto has_one = [](std::string_view text) {
    while (!text.empty()) {
      const auto [bytes, code_point] = first_character(text);
      if (code_point > 0xFF && (code_point % 256 == '\n' || code_point / 256 == '\n')) return true;
      text.remove_prefix(bytes.size());
    }
    return false;
  };
  uint64_t count = 0;
  for (size_t pattern = 0; rules_.wide && !is_ascii_ && pattern < index_.size(); ++pattern) {
    count += has_one(index_.pattern(pattern));
  }
  return count;
}

uint64_t Patterns::number(uint32_t pattern) const {
  const std::vector<uint64_t>& empty = traits_.empty_patterns;
  const uint64_t among_others = entry(pattern);
  return among_others + (std::ranges::upper_bound(empty, among_others) - empty.begin());
}

}  // namespace manymatch::cli
