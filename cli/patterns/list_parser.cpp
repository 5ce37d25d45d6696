#include "patterns/list_parser.hpp"

#include "bytes.hpp"
#include "failure.hpp"
#include "input/head_reader.hpp"
#include "manymatch/error.hpp"
#include "records/sequences.hpp"
#include "records/table.hpp"
#include "records/table_row.hpp"
#include "utf8.hpp"

namespace manymatch::cli {
namespace {

// By its byte-order mark or, without one, by a NUL in every other byte.
bool is_utf16(std::string_view head) {
  if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) return true;
  const auto is_nul = [&](size_t at) { return head[at] == '\0'; };
  return head.size() >= 4 && is_nul(0) == is_nul(2) && is_nul(1) == is_nul(3) &&
         is_nul(0) != is_nul(1);
}

void for_each_record(RecordReader& reader, const auto& take) {
  for (Chunk chunk; !chunk.is_last;) {
    reader.next(chunk);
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

// As in "10.0.0.1,2024-05-01" or "bad.example<TAB>7", but not a URL, a phrase or a hosts file's
// line.
bool is_indicator_in_row(std::string_view line) {
  const size_t cut = line.find_first_of(" \t,;\"");
  if (cut == npos) return false;
  const std::string_view cell = line.substr(0, cut);
  if (holds(cell, '/')) return false;
  if (!holds(" \t", line[cut])) return true;
  const bool has_comment = trimmed(line.substr(cut)).find_first_of("#;") == 0;
  const bool opens_hosts_line = cell == "0.0.0.0" || cell == "127.0.0.1" || cell.starts_with("::");
  const bool is_ipv4 = holds(cell, '.') && cell.find_first_not_of("0123456789.") == npos;
  return !has_comment && !opens_hosts_line && (line[cut] == '\t' || is_ipv4);
}

}  // namespace

ListParser::ListParser(const ListSyntax& syntax, SavedOptions matching, Notices& notices)
    : syntax_(syntax), notices_(notices), traits_(std::move(matching)) {
  traits_.labels = syntax.labels || syntax.label_column;
}

void ListParser::add_argument(std::string_view patterns) {
  line_number_ = 0;
  add_lines(std::string(patterns) + '\n', '\n', false);
}

void ListParser::add_list(ByteSource& source, uint64_t expected_size) {
  HeadReader list(source);
  const std::string_view head = list.head([](std::string_view) { return true; });
  if (!syntax_.verbatim && is_utf16(head)) {
    throw Failure(
        "the list is in UTF-16; name its encoding with --encoding (UTF-16, UTF-16LE or "
        "UTF-16BE), or keep its bytes with --verbatim");
  }
  line_number_ = 0;
  const uint64_t before = entries_ + traits_.empty_patterns.size();
  if (syntax_.list_column) {
    add_table(list, head);
  } else if (syntax_.may_be_fasta && !syntax_.names_reads &&
             skip_to_sequence_record(head).starts_with('>')) {
    add_fasta(list);
  } else {
    reserve_like(head, expected_size);
    add_plain_list(list);
  }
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
  notices_.add(
      "[entry has|entries have] white space at an end, which is part of the pattern; --trim drops "
      "it",
      spaced_entries_);
  notices_.add("[entry opens|entries open] with '# ', and only --trim makes that a comment",
               commented_entries_);
  notices_.add(
      "[entry is|entries are] in quotes, which are part of the pattern; use --list-column 1 "
      "--label-column 2",
      quoted_entries_);
  notices_.add(
      "[indicator looks like a row|indicators look like rows] of a table, to be sought whole; "
      "choose the column with --list-column",
      tabular_entries_);
}

std::string ListParser::locate(const EntryError& error) const {
  const auto after = std::ranges::upper_bound(places_, error.entry(), {}, &Place::pattern);
  if (after == places_.begin()) return error.what();
  const Place& place = after[-1];
  return Failure("the entry " + std::string(error.reason()),
                 place.line + (error.entry() - place.pattern))
      .located_in(sources_.at(place.source));
}

// Spares a long list from being copied as it grows. Memory that stays unused is never touched.
void ListParser::reserve_like(std::string_view sample, uint64_t size) {
  if (sample.empty() || size <= default_chunk_size) return;
  const uint64_t lines = (count_byte(sample, '\n') + 1) * (size / sample.size() + 1);
  patterns_.reserve(patterns_.size() + lines + lines / 8, pattern_bytes_ + size);
}

void ListParser::add_plain_list(ByteSource& list) {
  const uint64_t before = entries_;
  const bool tidy = !syntax_.verbatim;
  Cutter cutter(list, default_chunk_size);
  for (Chunk chunk; !chunk.is_last;) {
    cutter.next_lines(chunk);
    add_lines(chunk.text, tidy ? terminator_of(chunk) : '\n', tidy);
  }
  has_listed_lines_ = has_listed_lines_ || entries_ > before;
}

void ListParser::add_table(ByteSource& list, std::string_view head) {
  TableOptions options{
      .fields = {*syntax_.list_column}, .separator = syntax_.separator, .skips_comments = true};
  if (syntax_.label_column) options.fields.push_back(*syntax_.label_column);
  if (syntax_.shares_separator && options.separator && !holds(head, *options.separator)) {
    options.separator.reset();
  }
  options.report_no_header = [&] {
    throw Failure("no row has the column '" + *syntax_.list_column +
                  "'; check --list-column, or name an unusual separator with --separator");
  };
  TableReader table(list, default_chunk_size, options);
  uint64_t short_rows = 0;
  std::string pattern;
  std::string label;
  for_each_record(table, [&](const Record& record) {
    const TableLayout& layout = table.layout();
    const size_t pattern_column = only_column(layout, 0, options.fields[0]);
    const size_t label_column =
        syntax_.label_column ? only_column(layout, 1, options.fields[1]) : npos;
    pattern.clear();
    label.clear();
    const auto row =
        split_row(record.body, layout.separator, true, [&](size_t column, const TableCell& cell) {
          if (column == pattern_column) cell.append_to(pattern);
          if (column == label_column) cell.append_to(label);
        });
    short_rows += row && row->cells <= pattern_column;
    line_number_ = record.line;
    if (!trimmed(pattern).empty()) add_entry(trimmed(pattern), trimmed(label), true);
  });
  notices_.add("[row of a list lacks|rows of a list lack] the column; check --list-column",
               short_rows);
}

void ListParser::add_fasta(ByteSource& list) {
  traits_.labels = has_labels_ = true;
  std::string bases;
  for_each_record(*make_fasta_reader(list, default_chunk_size), [&](const Record& record) {
    bases.clear();
    append_unwrapped(bases, record.body);
    line_number_ = record.line;
    try {
      add_sequence(bases, record.name);
    } catch (const Failure& failure) {
      throw Failure("sequence '" + std::string(record.name) + "': " + failure.what(), record.line);
    }
  });
}

// A chromosome is too long for one entry, but pieces that overlap have the same k-mers.
void ListParser::add_sequence(std::string_view bases, std::string_view name) {
  const unsigned kmers = syntax_.rules.kmers;
  while (kmers > 0 && bases.size() > max_pattern_length && !name.empty()) {
    add_entry(bases.substr(0, max_pattern_length), name, true);
    bases.remove_prefix(max_pattern_length - (kmers - 1));
  }
  if (!bases.empty()) add_entry(bases, name, true);
}

void ListParser::add_lines(std::string_view lines, char terminator, bool tidy) {
  while (!lines.empty()) {
    const std::string_view line = take_line(lines, terminator);
    ++line_number_;
    // A list that was joined from several has a byte-order mark where each of them starts.
    add_line(tidy ? without_trailing(without_byte_order_mark(line), "\r") : line, tidy);
  }
}

void ListParser::add_line(std::string_view line, bool tidy) {
  const bool trims = tidy && syntax_.trim;
  if (trims && trimmed(line).starts_with('#')) return;
  // The library would pass over it, as it does over a feed's comments.
  if (syntax_.rules.indicators && !tidy && (trimmed(line).empty() || trimmed(line)[0] == '#')) {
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
  if (trims) {
    pattern = trimmed(pattern);
    label = trimmed(label);
    tabular_entries_ += syntax_.rules.indicators && is_indicator_in_row(pattern);
  } else if (tidy && !syntax_.rules.hex) {
    const bool keeps_spaces = !syntax_.rules.normalize.spaces && syntax_.rules.ngrams == 0;
    spaced_entries_ += keeps_spaces && trimmed(pattern).size() < pattern.size();
    commented_entries_ += pattern.starts_with("# ");
    quoted_entries_ += pattern.starts_with('"') && pattern.ends_with('"') && label.starts_with('"');
  }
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
  if (syntax_.rules != Rules{}) note_place();
  patterns_.add(pattern, label);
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

}  // namespace manymatch::cli
