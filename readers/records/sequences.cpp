#include "records/sequences.hpp"

#include <optional>
#include <utility>

#include "bytes.hpp"
#include "input/head_reader.hpp"
#include "records/long_records.hpp"

namespace manymatch::readers {
namespace {

bool is_base(char byte) { return static_cast<unsigned char>(byte) > ' '; }

std::string_view without_trailing_space(std::string_view line) {
  while (!line.empty() && !is_base(line.back())) line.remove_suffix(1);
  return line;
}

std::string_view between(const char* begin, const char* end) {
  return {begin, static_cast<size_t>(end - begin)};
}

// Blank lines, and the byte-order marks that joining files leaves between records.
std::string_view skip_filler(std::string_view text) {
  do {
    text = without_byte_order_mark(text);
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  } while (text.starts_with(byte_order_mark));
  return text;
}

// Removes the header line from the text, and sets the record's name, or its fault.
void take_header(std::string_view& text, Record& record) {
  const std::string_view header = without_trailing(take_line(text), "\r");
  if (holds(header, '\r')) record.fault = "its lines end in CR alone; convert them to LF or CRLF";
  if (holds(header, '\0')) record.fault = "its header holds a NUL; convert UTF-16 to UTF-8";
  record.name = read_name(header);
}

class SequenceReader : public RecordReader {
 protected:
  SequenceReader(ByteSource& source, size_t chunk_size) : cutter_(source, chunk_size) {}

  // Once the chunk is cut. Lines are counted only up to where a message needs them.
  void number_records(Chunk& chunk) {
    const char* counted = chunk.text.data();
    for (Record& record : chunk.records) {
      record.number = ++records_;
      if (record.fault.empty()) continue;
      lines_ += count_byte(between(counted, record.whole.data()), '\n');
      counted = record.whole.data();
      record.line = lines_ + 1;
    }
    lines_ += count_byte(between(counted, chunk.text.data() + chunk.text.size()), '\n');
  }

  Cutter cutter_;

 private:
  uint64_t records_ = 0;
  uint64_t lines_ = 0;
};

class FastaReader final : public SequenceReader {
 public:
  FastaReader(ByteSource& source, size_t chunk_size) : SequenceReader(source, chunk_size) {}

  void next(Chunk& chunk) override {
    cutter_.next(chunk, [](std::span<char> text, size_t seen, bool /*at_end*/) {
      return last_record_start({text.data(), text.size()}, seen);
    });
    chunk.records.clear();
    for (std::string_view rest = skip_to_sequence_record(chunk.text); !rest.empty();) {
      Record& record = chunk.records.emplace_back();
      record.body = record.whole = rest.substr(0, next_record_start(rest));
      if (rest.starts_with('>')) {
        take_header(record.body, record);
      } else {
        record.fault = "it does not start with '>'";
      }
      rest = without_byte_order_mark(rest.substr(record.whole.size()));
    }
    number_records(chunk);
  }

 private:
  // Where the line of the '>' at `marker` starts, if that is a header line; else 0.
  static size_t header_start(std::string_view text, size_t marker) {
    std::string_view before = text.substr(0, marker);
    if (before.ends_with(byte_order_mark)) before.remove_suffix(byte_order_mark.size());
    return before.ends_with('\n') ? before.size() : 0;
  }

  static size_t next_record_start(std::string_view text) {
    for (size_t marker = 0; (marker = text.find('>', marker + 1)) != npos;) {
      if (const size_t start = header_start(text, marker)) return start;
    }
    return text.size();
  }

  static size_t last_record_start(std::string_view text, size_t seen) {
    std::string_view fresh = text.substr(seen);
    while (const size_t after_marker = after_last(fresh, '>')) {
      fresh = fresh.substr(0, after_marker - 1);
      if (const size_t start = header_start(text, seen + fresh.size())) return start;
    }
    return 0;
  }
};

// A quality line may start with '@' or '+', so only parsing from the start finds the records.
class FastqReader final : public SequenceReader {
 public:
  FastqReader(ByteSource& source, size_t chunk_size) : SequenceReader(source, chunk_size) {}

  void next(Chunk& chunk) override {
    chunk.records.clear();
    cut_records(cutter_, chunk, [&](std::string_view text, bool at_end) -> size_t {
      std::string_view rest = at_end ? text : text.substr(0, after_last(text, '\n'));
      while (!(rest = skip_to_sequence_record(rest)).empty()) {
        const std::optional<Record> record = parse(rest, at_end);
        if (!record) break;
        const bool is_whole = record->fault.empty();
        // What is left of a malformed record is passed line by line, and is no new fault.
        if (is_whole || !is_lost_ || record->fault == uneven) chunk.records.push_back(*record);
        is_lost_ = !is_whole;
        rest.remove_prefix(record->whole.size());
      }
      return rest.data() - text.data();
    });
    number_records(chunk);
  }

 private:
  static constexpr std::string_view uneven = "its sequence and its qualities differ in length";

  // Nothing if the record may go on past the text. A malformed one ends after its '+' line, or
  // else after its first.
  static std::optional<Record> parse(std::string_view text, bool at_end) {
    const char* const start = text.data();
    Record record{.name = {}, .body = {}, .whole = text.substr(0, line_end(text, 0, '\n'))};
    const auto malformed = [&](std::string_view fault) {
      return Record{.name = {}, .body = {}, .whole = record.whole, .fault = fault};
    };
    const auto cut_short = [&]() -> std::optional<Record> {
      if (!at_end) return std::nullopt;
      return malformed("the file ends before its qualities do");
    };
    if (!text.starts_with('@')) return malformed("it does not start with '@'");
    take_header(text, record);
    if (!record.fault.empty()) return malformed(record.fault);

    const char* const sequence = text.data();
    size_t bases = 0;
    size_t lines = 0;
    for (; !text.starts_with('+'); ++lines) {
      if (text.empty()) return cut_short();
      if (text.starts_with('@')) return malformed("it has no '+' line");
      bases += without_trailing_space(take_line(text)).size();
    }
    record.body = between(sequence, text.data());
    take_line(text);
    record.whole = between(start, text.data());
    if (text.empty() && !at_end) return std::nullopt;  // Even an empty read has a quality line.
    if (bases == 0 && text.starts_with('\r')) text.remove_prefix(1);
    if (bases == 0 && text.starts_with('\n')) text.remove_prefix(1);
    size_t qualities = 0;
    for (size_t line = 0; qualities < bases; ++line) {
      if (text.empty()) return cut_short();
      // Qualities that fall short must not take the next header for their rest.
      if (line >= lines && text.starts_with('@')) break;
      qualities += without_trailing_space(take_line(text)).size();
    }
    if (qualities != bases) return malformed(uneven);
    record.whole = between(start, text.data());
    return record;
  }

  bool is_lost_ = false;
};

void append_lines(std::string& out, std::string_view lines) {
  while (!lines.empty()) out += without_trailing_space(take_line(lines));
}

// Puts as many bases as there were where those stood. Another number is wrapped anew.
void rewrite_bases(std::string_view wrapped, std::string_view bases, std::string& out) {
  std::string old;
  append_unwrapped(old, wrapped);
  const bool keeps_lines = old.size() == bases.size();
  size_t width = 0;
  std::string_view ending;
  for (std::string_view rest = wrapped; !rest.empty();) {
    const std::string_view line = rest.substr(0, line_end(rest, 0, '\n'));
    rest.remove_prefix(line.size());
    if (line.starts_with(';')) {
      out += line;
      if (!keeps_lines && !line.ends_with('\n')) out += '\n';
    } else if (keeps_lines) {
      for (const char byte : line)
        out += is_base(byte) ? std::exchange(bases, bases.substr(1))[0] : byte;
    } else if (width == 0) {
      width = std::ranges::count_if(line, is_base);
      ending = line.ends_with("\r\n") ? "\r\n" : "\n";
    }
  }
  if (width == old.size()) width = bases.size();
  for (; !bases.empty(); bases.remove_prefix(std::min(width, bases.size()))) {
    (out += bases.substr(0, width)) += ending;
  }
}

class SequenceFields final : public Fields {
 public:
  SequenceFields(SequenceFormat format, const std::vector<std::string>& names, bool adds_stems)
      : is_fastq_(format == SequenceFormat::fastq),
        takes_name_(std::ranges::count(names, "name") > 0),
        takes_sequence_(names.empty() || std::ranges::count(names, "sequence") > 0),
        adds_stems_(adds_stems && takes_name_) {}

  std::string_view extract(const Record& record, FieldTexts& into) const override {
    if (takes_name_) {
      into.texts.bytes += record.name;
      into.end_text();
    }
    if (has_stem(record)) {
      into.texts.bytes += record.name.substr(0, record.name.size() - 2);
      into.end_text();
    }
    if (takes_sequence_) {
      (is_fastq_ ? append_lines : append_unwrapped)(into.texts.bytes, record.body);
      into.end_text();
    }
    return {};
  }

  void rewrite(const Record& record, NewTexts texts, Splicer& out) const override {
    std::optional<std::string> name = takes_name_ ? texts[0] : std::nullopt;
    if (!name && has_stem(record)) {
      name = texts[1];
      if (name) *name += record.name.substr(record.name.size() - 2);
    }
    if (name) {
      if (name->find_first_of("\r\n") != npos) throw Failure("a name cannot hold a line end");
      out.skip(record.name) += *name;
    }
    if (const auto& bases = texts.back(); takes_sequence_ && bases) {
      if (!std::ranges::all_of(*bases, is_base) || bases->find_first_of(">;") != npos)
        throw Failure("a sequence cannot hold white space, '>' or ';'");
      rewrite_bases(record.body, *bases, out.skip(record.body));
    }
    // The '+' line may repeat the header.
    if (name && is_fastq_) {
      std::string_view rest =
          record.whole.substr(record.body.data() + record.body.size() + 1 - record.whole.data());
      out.skip(without_trailing(take_line(rest), "\r"));
    }
  }

  bool ends_with_fixed_length() const override { return is_fastq_ && takes_sequence_; }

 private:
  bool has_stem(const Record& record) const {
    return adds_stems_ && (record.name.ends_with("/1") || record.name.ends_with("/2"));
  }

  bool is_fastq_;
  bool takes_name_;
  bool takes_sequence_;
  bool adds_stems_;
};

}  // namespace

std::unique_ptr<Fields> make_sequence_fields(SequenceFormat format,
                                             const std::vector<std::string>& names,
                                             bool adds_stems) {
  return std::make_unique<SequenceFields>(format, names, adds_stems);
}

SequenceFormat detect_sequences(std::string_view head) {
  const bool is_full = head.size() >= head_size;
  head = skip_to_sequence_record(head);
  if (head.starts_with('>')) return SequenceFormat::fasta;
  if (head.empty()) return SequenceFormat::undecided;
  if (!head.starts_with('@')) return SequenceFormat::none;
  take_line(head);
  take_line(head);
  // A long read's third line lies past the head.
  if (head.empty()) return is_full ? SequenceFormat::fastq : SequenceFormat::undecided;
  return head.starts_with('+') ? SequenceFormat::fastq : SequenceFormat::none;
}

std::string_view read_name(std::string_view header) {
  header.remove_prefix(header.starts_with('>') || header.starts_with('@'));
  header = header.substr(0, header.find(' '));
  return header.substr(0, header.find('\t'));
}

std::string_view skip_to_sequence_record(std::string_view text) {
  for (text = skip_filler(text); text.starts_with(';') || text.starts_with('#');
       text = skip_filler(text)) {
    take_line(text);
  }
  return text;
}

std::unique_ptr<RecordReader> make_fasta_reader(ByteSource& source, size_t chunk_size) {
  return std::make_unique<FastaReader>(source, chunk_size);
}

std::unique_ptr<RecordReader> make_fastq_reader(ByteSource& source, size_t chunk_size) {
  return std::make_unique<FastqReader>(source, chunk_size);
}

void append_unwrapped(std::string& out, std::string_view wrapped) {
  const bool is_plain = !holds(wrapped, ';') && !holds(wrapped, ' ') && !holds(wrapped, '\t');
  if (is_plain) return append_lines(out, wrapped);
  while (!wrapped.empty()) {
    const std::string_view line = take_line(wrapped);
    if (!line.starts_with(';')) std::ranges::copy_if(line, std::back_inserter(out), is_base);
  }
}

}  // namespace manymatch::readers
