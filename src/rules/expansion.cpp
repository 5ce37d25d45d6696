#include "rules/expansion.hpp"

#include <deque>

#include "indicators/feed_reader.hpp"
#include "kmers/bases.hpp"
#include "rules/combinations.hpp"
#include "rules/entry_normalizer.hpp"
#include "rules/words.hpp"
#include "seeds/distance.hpp"
#include "support/stop.hpp"
#include "support/utf8.hpp"

namespace manymatch {
namespace {

// A pattern that is compared in full wherever its anchor occurs can cost its length for each byte
// of text. Real signatures have tens or hundreds of bytes.
constexpr size_t longest_compared_in_full = 8192;

// An entry that gives k-mers may be a chromosome. Any other is held to a pattern's length.
void require_pattern_lengths(const PackedStrings& entries) {
  if (entries.bytes.size() <= max_pattern_length) return;
  for (size_t entry = 0; entry < entries.size(); ++entry) {
    if (entries[entry].size() <= max_pattern_length) continue;
    throw EntryError(ErrorCode::limit_exceeded, entry,
                     "has " + std::to_string(entries[entry].size()) + " bytes; the limit is " +
                         std::to_string(max_pattern_length));
  }
}

PackedStrings labels_or_positions(const SetSource& source) {
  StringPacker labels;
  for (size_t entry = 0; entry < source.patterns.size(); ++entry) {
    const bool has_label = entry < source.labels.size() && !source.labels[entry].empty();
    has_label ? labels.add(source.labels[entry]) : labels.add(std::to_string(entry + 1));
  }
  return std::move(labels).finish(source.labels);
}

// Deals the k-mers that the table will not find: all of them, or those that are spelt in a way of
// their own.
void deal_kmers(const KmerList& list, const KmerList::Run& run, bool is_in_table,
                const Rules& rules, LayerDealer& dealer) {
  if (is_in_table && !mixes_t_and_u(list.window(run.start, run.count + run.length - 1))) return;
  Spellings spellings;
  const auto deal = [&](size_t number, std::string_view bases) {
    throw_if_stopped(number);
    const uint32_t pattern = std::min(number, max_patterns - 1);  // No number past it is shown.
    if (!is_in_table) {
      list_spellings(bases, rules, spellings);
      dealer.add_spellings(pattern, spellings, CaseFolding::ascii);
    } else if (mixes_t_and_u(bases)) {
      dealer.add_text(pattern, bases, CaseFolding::ascii);
    }
  };
  std::string mate(run.length, '\0');
  for (size_t kmer = 0; kmer < run.count; ++kmer) {
    const std::string_view bases = list.window(run.start + kmer, run.length);
    deal((run.first + kmer) * list.strands, bases);
    if (list.strands == 1) continue;
    write_other_strand(bases, mate.data());
    deal((run.first + kmer) * 2 + 1, mate);
  }
}

Expansion expand_kmers(const SetSource& source, unsigned threads) {
  const Rules& rules = source.rules;
  const Table<LetterCase>& cases = source.letter_cases;
  if (const auto exact = std::ranges::find(cases, LetterCase::exact); exact != cases.end()) {
    throw EntryError(ErrorCode::invalid_argument, exact - cases.begin(),
                     "asks for exact case, but k-mers ignore it");
  }
  std::vector<uint32_t> entry_ends;
  const KmerList list = list_kmers(source.patterns, rules.kmers, rules.both_strands, entry_ends);
  // An engine needs each k-mer as a key.
  const bool has_table =
      source.requested_engine == Engine::automatic && source.partitions == 1 && !rules.wide;
  if (!has_table) list.require_numbers();
  LayerDealer dealer(rules.wide);
  for (const KmerList::Run& run : list.runs) {
    deal_kmers(list, run, has_table && run.length == rules.kmers, rules, dealer);
  }
  return {
      .catalog = {{}, labels_or_positions(source), Table<uint32_t>(std::move(entry_ends)), list},
      .layers = std::move(dealer).finish({}, list.size()),
      .kmer_table = has_table ? build_kmer_table(list, threads) : KmerTable()};
}

class Expander {
 public:
  explicit Expander(const SetSource& source)
      : source_(source), rules_(source.rules), dealer_(rules_.wide) {}

  Expansion run() && {
    std::vector<uint32_t> entry_ends;
    bool is_one_each = true;
    for (; entry_ < source_.patterns.size(); ++entry_) {
      add_entry(source_.patterns[entry_]);
      entry_ends.push_back(shown_.size());
      is_one_each &= shown_.size() == entry_ + 1;
    }
    Catalog catalog{std::move(shown_).finish(source_.patterns),
                    rules_.ngrams != 0 ? labels_or_positions(source_) : source_.labels,
                    is_one_each ? Table<uint32_t>() : Table<uint32_t>(std::move(entry_ends))};
    catalog.feed = feed_.report();
    std::vector<LayerDraft> layers = std::move(dealer_).finish(catalog.patterns, catalog.size());
    return {std::move(catalog), std::move(layers), build_address_ranges(ranges_)};
  }

 private:
  void add_entry(std::string_view entry) {
    if (rules_.indicators) return add_indicators(entry);
    if (rules_.hex) return add_signature(entry);
    if (rules_.both_strands) return add_strands(entry);
    if (rules_.ngrams != 0) return add_ngrams(entry);
    seek(show(entry), entry, normalize(entry, rules_.normalize));
  }

  NormalEntry normalize(std::string_view text, Normalization steps) {
    return normalizer_.normalize(text, steps, folding(), entry_);
  }

  // Seeks each spelling of the text, after the steps that the text itself has been through.
  void seek(uint32_t pattern, std::string_view text, NormalEntry normal) {
    if (needs_seeds(rules_)) return;  // They are built from the catalog.
    if (rules_.wide && folding() != CaseFolding::none && !is_ascii(text)) {
      require_short(text, "a wide pattern that ignores case and is not ASCII");
    }
    if (!rules_.canonical && !rules_.escapes && !rules_.both_strands) {
      return dealer_.add_text(pattern, normal.text, folding(), normal.steps);
    }
    list_spellings(text, rules_, spellings_);
    spellings_.front() = normal.text;
    for (std::string& other : std::span(spellings_).subspan(1)) {
      if (normal.steps.any()) other = normalize(other, normal.steps).text;
    }
    dealer_.add_spellings(pattern, spellings_, folding(), normal.steps);
  }

  void add_ngrams(std::string_view entry) {
    const NormalEntry normal = normalize(entry, rules_.normalize);
    const std::string text(normal.text);
    const auto add = [&](std::string_view ngram) {
      seek(show(ngram), ngram, {ngram, normal.steps});
    };
    split_words(text, words_);
    if (words_.size() < rules_.ngrams) return add(text);
    for (size_t first = 0; first + rules_.ngrams <= words_.size(); ++first) {
      add({words_[first].begin(), words_[first + rules_.ngrams - 1].end()});
    }
  }

  void add_strands(std::string_view bases) {
    std::string mate(bases.size(), '\0');
    write_reverse_complement(bases, entry_, mate.data());
    for (const std::string_view strand : {bases, std::string_view(mate)}) {
      const uint32_t pattern = rules_.hex ? show(Signature::of(strand).in_hex()) : show(strand);
      seek(pattern, strand, normalize(strand, rules_.normalize));
    }
  }

  void add_signature(std::string_view entry) {
    parse_signature(entry, entry_, signature_);
    if (rules_.both_strands) return add_strands(signature_.bytes);
    if (signature_.has_wildcards()) require_short(signature_.bytes, "a signature with wildcards");
    // Most are written as they are shown, and need no copy.
    const bool is_tidy = std::ranges::all_of(
        entry, [](uint8_t digit) { return digit > ' ' && (digit & 0x20) != 0; });
    dealer_.add_signature(is_tidy ? show(entry) : show(signature_.in_hex()), signature_, folding());
  }

  void add_indicators(std::string_view line) {
    for (const Indicator& indicator : feed_.read(line, entry_)) {
      const uint32_t pattern = show(indicator.shown);
      if (indicator.type == Indicator::Type::addresses) {
        ranges_.push_back({range_spellings_.emplace_back(indicator.shown), pattern});
      } else {
        dealer_.add_indicator(pattern, indicator, folding());
      }
    }
  }

  void require_short(std::string_view bytes, std::string_view what) const {
    if (bytes.size() <= longest_compared_in_full || source_.was_stored) return;
    throw EntryError(ErrorCode::limit_exceeded, entry_,
                     "is past the limit of " + std::to_string(longest_compared_in_full) +
                         " bytes for " + std::string(what));
  }

  // The current entry's.
  CaseFolding folding() const {
    const Table<LetterCase>& cases = source_.letter_cases;
    if (entry_ >= cases.size() || cases[entry_] == LetterCase::as_set) {
      const bool ignores_case = rules_.indicators || rules_.both_strands;
      return std::max(source_.case_folding, ignores_case ? CaseFolding::ascii : CaseFolding::none);
    }
    return cases[entry_] == LetterCase::exact ? CaseFolding::none : CaseFolding::ascii;
  }

  // Adds a pattern to the catalog, and returns its index.
  uint32_t show(std::string_view pattern) {
    if (shown_.size() == max_patterns) {
      throw EntryError(ErrorCode::limit_exceeded, entry_, "is past the limit on patterns");
    }
    throw_if_stopped(shown_.size());
    shown_.add(pattern);
    return shown_.size() - 1;
  }

  const SetSource& source_;
  const Rules& rules_;
  size_t entry_ = 0;
  StringPacker shown_;
  LayerDealer dealer_;
  EntryNormalizer normalizer_{/*ends_matter=*/rules_.ngrams == 0};
  Spellings spellings_;
  Signature signature_;
  std::vector<std::string_view> words_;

  FeedReader feed_;
  std::deque<std::string> range_spellings_;
  std::vector<NumberedRange> ranges_;
};

}  // namespace

Expansion expand(const SetSource& source, unsigned threads) {
  if (source.rules.kmers == 0) require_pattern_lengths(source.patterns);
  const bool changes_nothing =
      source.rules == Rules{} ||
      (source.rules == Rules{.canonical = true} &&
       is_ascii({source.patterns.bytes.data(), source.patterns.bytes.size()}));
  if (changes_nothing && source.letter_cases.empty()) {
    return {{source.patterns, source.labels, {}}, {{source.patterns, source.case_folding}}};
  }
  require_compatible(source.rules);
  return source.rules.kmers != 0 ? expand_kmers(source, threads) : Expander(source).run();
}

}  // namespace manymatch
