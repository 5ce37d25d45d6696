#include "lists/list_parser.hpp"

#include "bytes.hpp"
#include "failure.hpp"
#include "input/head_reader.hpp"
#include "manymatch/error.hpp"
#include "records/sequences.hpp"
#include "records/table.hpp"
#include "records/table_row.hpp"
#include "utf8.hpp"

namespace manymatch::readers {
namespace {

void for_each_record(RecordReader& reader, ListNotices& doubts, const auto& take) {
  for (Chunk chunk; !chunk.is_last;) {
    reader.next(chunk);
    doubts.check_text(chunk.text);
    for (const Record& record : chunk.records) {
      if (!record.fault.empty()) throw Failure(std::string(record.fault), record.line);
      take(record);
    }
  }
}

// Throws Failure unless the field is just one column.
size_t only_column(const TableLayout& layout, size_t field, const std::string& name) {
  const std::vector<size_t>& columns = layout.columns[field];
  if (columns.size() == 1) return columns[0];
  throw Failure(std::string("the header has ") + (columns.empty() ? "no" : "more than one") +
                " column '" + name + "'");
}

}  // namespace

ListParser::ListParser(const ListSyntax& syntax, SavedOptions matching, Notices& notices)
    : syntax_(syntax),
      notices_(notices),
      doubts_(syntax.rules, syntax.trims_entries()),
      traits_(std::move(matching)) {
  traits_.labels = syntax.labels || syntax.label_column;
}

void ListParser::add_argument(std::string_view patterns) {
  line_number_ = 0;
  doubts_ = ListNotices(syntax_.rules, syntax_.trims_entries());
  add_lines(std::string(patterns) + '\n', '\n', false);
  doubts_.give(notices_);
}

void ListParser::add_list(ByteSource& source, uint64_t expected_size) {
  HeadReader list(source);
  const std::string_view head = list.head([](std::string_view) { return true; });
  line_number_ = 0;
  const uint64_t before = entries_ + traits_.empty_patterns.size();
  entries_before_list_ = entries_;
  doubts_ = ListNotices(syntax_.rules, syntax_.trims_entries());
  const SequenceFormat sequences = syntax_.may_be_sequences && !syntax_.names_reads
                                       ? detect_sequences(head)
                                       : SequenceFormat::none;
  if (syntax_.list_column) {
    add_table(list, head);
  } else if (sequences == SequenceFormat::fasta) {
    add_sequences(*make_fasta_reader(list, default_chunk_size));
  } else if (sequences == SequenceFormat::fastq) {
    add_sequences(*make_fastq_reader(list, default_chunk_size));
  } else {
    reserve_like(head, expected_size);
    add_plain_list(list);
  }
  doubts_.give(notices_);
  if (entries_ + traits_.empty_patterns.size() == before) {
    notices_.add("[list has|lists have] no entries; check -f");
  }
}

void ListParser::finish() const {
  if (syntax_.labels && has_listed_lines_ && !has_labels_) {
    throw Failure(
        "--labels needs lines of the form PATTERN<TAB>LABEL, and none has a tab; read other "
        "tables with --list-column and --label-column");
  }
}

std::string ListParser::locate(const EntryError& error) const {
  const std::string place = place_of(error.entry());
  return place.empty() ? error.what() : place + ": the entry " + std::string(error.reason());
}

void ListParser::give_feed_notices(const Index& index) const {
  if (!syntax_.rules.indicators) return;
  const auto give = [&](EntryCount entries, const std::string& cause) {
    notices_.add(cause + "; the first is " + place_of(entries.first), entries.count);
  };
  const IndexInfo info = index.info();
  give(info.feed.unrecognized,
       "[entry is|entries are] no known type of indicator, and sought as written (a table needs "
       "--list-column)");
  give(info.feed.skipped,
       "ad-block [rule was|rules were] skipped, as exceptions or cosmetic rules");
  give(info.feed.crowded,
       "[entry has|entries have] a second indicator, which was taken for a comment (a table needs "
       "--list-column)");
  if (index.size() == 0 && info.entries > 0) notices_.add("feed has no indicators; check -f");
}

std::string ListParser::place_of(uint64_t pattern) const {
  const auto after = std::ranges::upper_bound(places_, pattern, {}, &Place::pattern);
  if (after == places_.begin()) return {};
  const Place& place = after[-1];
  const uint64_t line = place.line + (pattern - place.pattern);
  return sources_.at(place.source) + (line > 0 ? ':' + std::to_string(line) : "");
}

// Spares a long list from being copied as it grows. Memory that stays unused is never touched.
void ListParser::reserve_like(std::string_view sample, uint64_t size) {
  if (sample.empty() || size <= default_chunk_size) return;
  const uint64_t lines = (count_byte(sample, '\n') + 1) * (size / sample.size() + 1);
  patterns_.reserve(patterns_.size() + lines + lines / 8, pattern_bytes_ + size);
}

void ListParser::add_plain_list(ByteSource& list) {
  const bool tidy = !syntax_.verbatim;
  Cutter cutter(list, default_chunk_size);
  for (Chunk chunk; !chunk.is_last;) {
    cutter.next_lines(chunk);
    doubts_.check_text(chunk.text);
    add_lines(chunk.text, tidy ? terminator_of(chunk) : '\n', tidy);
  }
  has_listed_lines_ = has_listed_lines_ || entries_ > entries_before_list_;
}

void ListParser::add_table(ByteSource& list, std::string_view head) {
  TableOptions options{.fields = {*syntax_.list_column},
                       .separator = syntax_.separator,
                       .skips_comments = true,
                       .has_header = syntax_.has_header};
  if (syntax_.label_column) options.fields.push_back(*syntax_.label_column);
  if (syntax_.shares_separator && options.separator && !holds(head, *options.separator)) {
    options.separator.reset();
  }
  const char* const remedy = holds(head, '\0') || !opens_as_utf8(head)
                                 ? ", or name the list's encoding with --encoding"
                                 : ", or name an unusual separator with --separator";
  options.report_no_header = [&] {
    throw Failure("no row has the column '" + *syntax_.list_column + "'; check --list-column" +
                  remedy);
  };
  TableReader table(list, default_chunk_size, options);
  uint64_t short_rows = 0;
  std::string pattern;
  std::string label;
  for_each_record(table, doubts_, [&](const Record& record) {
    const TableLayout& layout = *record.layout;
    const size_t pattern_column = only_column(layout, 0, options.fields[0]);
    const size_t label_column =
        syntax_.label_column ? only_column(layout, 1, options.fields[1]) : npos;
    pattern.clear();
    label.clear();
    const auto row =
        split_row(record.body, layout.dialect(), true, [&](size_t column, const TableCell& cell) {
          if (column == pattern_column) cell.append_to(pattern);
          if (column == label_column) cell.append_to(label);
        });
    short_rows += row && row->cells <= pattern_column;
    line_number_ = record.line;
    if (trimmed(pattern).empty()) return;
    doubts_.check_entry(trimmed(pattern), {});
    add_entry(trimmed(pattern), trimmed(label), true);
  });
  notices_.add("[row of a list lacks|rows of a list lack] the column; check --list-column",
               short_rows);
}

void ListParser::add_sequences(RecordReader& list) {
  traits_.labels = has_labels_ = true;
  std::string bases;
  for_each_record(list, doubts_, [&](const Record& record) {
    bases.clear();
    append_unwrapped(bases, record.body);
    line_number_ = record.line;
    try {
      if (!bases.empty()) add_entry(bases, record.name, true);
    } catch (const Failure& failure) {
      throw Failure("sequence '" + std::string(record.name) + "': " + failure.what(), record.line);
    }
  });
}

void ListParser::add_lines(std::string_view lines, char terminator, bool tidy) {
  while (!lines.empty()) {
    const std::string_view line = take_line(lines, terminator);
    ++line_number_;
    // A list that was joined from several has a byte-order mark where each of them starts.
    add_line(tidy ? without_trailing(without_byte_order_mark(line), "\r") : line, tidy);
  }
}

// Below the comments that open a list of words, a hashtag is an entry.
bool ListParser::is_comment_line(std::string_view line) const {
  if (!line.starts_with('#')) return false;
  const bool may_be_entry = entries_ > entries_before_list_ && !syntax_.rules.indicators &&
                            !syntax_.rules.hex && !syntax_.may_be_sequences;
  return !may_be_entry || is_comment(line);
}

void ListParser::add_line(std::string_view line, bool tidy) {
  if (tidy && syntax_.trim && is_comment_line(trimmed(line))) return;
  // The library would pass over it, as it does over a feed's comments.
  if (syntax_.rules.indicators && !tidy &&
      (trimmed(line).empty() || holds("#;!", trimmed(line)[0]))) {
    throw Failure("the entry is empty once it is cleaned", line_number_);
  }
  std::string_view pattern = line;
  std::string_view label;
  if (const size_t tab = syntax_.labels ? line.find('\t') : npos; tab != npos) {
    pattern = line.substr(0, tab);
    label = line.substr(tab + 1);
    has_labels_ = true;
  }
  if (syntax_.names_reads) pattern = read_name(trimmed(pattern));
  if (tidy && syntax_.trims_entries()) {
    pattern = trimmed(pattern);
    label = trimmed(label);
  }
  if (tidy) doubts_.check_entry(pattern, label);
  add_entry(pattern, label, tidy);
}

void ListParser::add_entry(std::string_view pattern, std::string_view label,
                           bool drop_if_blank) try {
  if (syntax_.rules.hex) pattern = trimmed(pattern).empty() ? "" : pattern;
  if (syntax_.rules.hex && pattern.starts_with('#')) {
    throw Failure("bad hex: only --trim makes this a comment");
  }
  if (pattern.empty()) return add_blank(label, drop_if_blank);
  if (syntax_.needs_labels && label.empty() && syntax_.rules.ngrams + syntax_.rules.kmers == 0) {
    throw Failure("the entry has no label, so --replace-with-label would delete its matches");
  }
  ++entries_;
  doubts_.check_kmers(pattern);
  if (syntax_.rules != Rules{} || pattern.size() > max_pattern_length) note_place();
  patterns_.add(pattern, label, LetterCase::as_set, syntax_.placement);
  pattern_bytes_ += pattern.size();
} catch (const Failure& failure) {
  throw Failure(failure.what(), line_number_);
} catch (const Error& error) {
  throw Failure(error.what(), line_number_);
}

void ListParser::add_blank(std::string_view label, bool drops) {
  if (!without_trailing(label, "\t").empty()) throw Failure("the label has no pattern");
  if (drops) return;
  const Rules& rules = syntax_.rules;
  if (rules.indicators || rules.ngrams > 0 || rules.kmers > 0) throw Failure("the entry is empty");
  traits_.empty_patterns.push_back(entries_);
}

void ListParser::note_place() {
  const Place place{patterns_.size(), line_number_, sources_.size() - 1};
  const bool follows = !places_.empty() && places_.back().source == place.source &&
                       places_.back().line + (place.pattern - places_.back().pattern) == place.line;
  if (!follows) places_.push_back(place);
}

}  // namespace manymatch::readers
