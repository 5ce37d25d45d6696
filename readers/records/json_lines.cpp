#include "records/json_lines.hpp"

#include <simdjson.h>

#include <charconv>

#include "bytes.hpp"
#include "failure.hpp"
#include "input/cutter.hpp"
#include "utf8.hpp"

namespace manymatch::readers {
namespace {

static_assert(GrowingBuffer::padding >= simdjson::SIMDJSON_PADDING);

constexpr std::string_view json_space = " \t\r\n";
constexpr size_t deepest_json = 1024;

// Whether the text opens with an array, and no line shows that it is one record among others.
bool may_be_one_array(std::string_view text) {
  text = without_trailing(without_byte_order_mark(text), json_space);
  text.remove_prefix(std::min(text.find_first_not_of(json_space), text.size()));
  if (!text.starts_with('[')) return false;
  const size_t end = text.find_first_of("\r\n");
  return end == npos || !without_trailing(text.substr(0, end), json_space).ends_with(']');
}

class JsonLinesReader final : public RecordReader {
 public:
  JsonLinesReader(ByteSource& source, size_t chunk_size) : cutter_(source, chunk_size) {}

  void next(Chunk& chunk) override {
    cutter_.next(chunk, [&](std::span<char> arrived, size_t seen, bool /*at_end*/) {
      const size_t whole = whole_lines(arrived, seen, '\n');
      const std::string_view lines(arrived.data(), whole);
      const bool may_be_followed = records_ == 0 && may_be_one_array(lines) &&
                                   without_trailing(lines, json_space).ends_with(']');
      return may_be_followed ? 0 : whole;
    });
    if (records_ == 0 && may_be_one_array(chunk.text)) {
      throw Failure("it is one JSON array, not a record on each line; convert it with jq -c '.[]'");
    }
    chunk.records.clear();
    const char terminator = terminator_of(chunk);
    for (std::string_view rest = chunk.text; !rest.empty();) {
      const std::string_view line = rest.substr(0, line_end(rest, 0, terminator));
      rest.remove_prefix(line.size());
      ++lines_;
      const std::string_view value = without_byte_order_mark(line);
      if (value.find_first_not_of(json_space) == npos) continue;
      chunk.records.push_back(
          {.name = {}, .body = value, .whole = value, .number = ++records_, .line = lines_});
    }
  }

 private:
  Cutter cutter_;
  uint64_t lines_ = 0;
  uint64_t records_ = 0;
};

// The code unit of the \u escape that opens the text, or 0.
unsigned escaped_unit(std::string_view text) {
  if (text.size() < 6 || !text.starts_with("\\u")) return 0;
  unsigned unit = 0;
  return std::from_chars(&text[2], &text[2] + 4, unit, 16).ptr == &text[2] + 4 ? unit : 0;
}

// The length of the number that opens the text, of whatever size, or 0.
size_t number_length(std::string_view text) {
  for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
    if (text.starts_with(word)) return word.size();
  }
  size_t at = text.starts_with('-');
  const auto take = [&](std::string_view any) {
    const bool is_there = at < text.size() && holds(any, text[at]);
    at += is_there;
    return is_there;
  };
  const auto take_digits = [&] {
    const size_t start = at;
    while (take("0123456789")) continue;
    return at > start;
  };
  if (!take("0") && !take_digits()) return 0;
  if (take(".") && !take_digits()) return 0;
  if (take("eE") && (take("+-"), !take_digits())) return 0;
  return at;
}

// simdjson refuses three things that real files hold: numbers past 64 bits, Python's NaN and
// Infinity, and half a surrogate pair. In this copy they are 0 and U+FFFD.
std::string within_parser_limits(std::string_view json) {
  std::string copy;
  for (bool is_in_string = false; !json.empty();) {
    size_t size = 1;
    std::string_view substitute;
    if (is_in_string && json[0] == '\\') {
      const unsigned unit = escaped_unit(json);
      const bool is_pair =
          unit >> 10 == 0xD800 >> 10 && escaped_unit(json.substr(6)) >> 10 == 0xDC00 >> 10;
      size = is_pair ? 12 : unit != 0 ? 6 : 2;
      if (!is_pair && unit >> 11 == 0xD800 >> 11) substitute = "\\ufffd";
    } else if (json[0] == '"') {
      is_in_string = !is_in_string;
    } else if (const size_t length = is_in_string ? 0 : number_length(json)) {
      size = length;
      substitute = "0 ";
    }
    copy += substitute.empty() ? json.substr(0, size) : substitute;
    json.remove_prefix(std::min(size, json.size()));
  }
  return copy;
}

bool lies_within(std::string_view path, std::string_view outer) {
  return path.starts_with(outer) && (path.size() == outer.size() || path[outer.size()] == '.');
}

// Finds how a key or a value of valid JSON is written, which simdjson does not keep.
class WrittenTokens {
 public:
  explicit WrittenTokens(std::string_view json = {}) : rest_(json) {}

  // Keys, strings, numbers and words count from 1. Each call must ask for a later one.
  std::string_view at(size_t ordinal) {
    std::string_view token;
    for (; passed_ < ordinal; ++passed_) {
      rest_.remove_prefix(rest_.find_first_not_of(" \t\r\n{}[]:,"));
      token = rest_.substr(0, rest_[0] == '"' ? string_size() : rest_.find_first_of(" \t\r\n}],"));
      rest_.remove_prefix(token.size());
    }
    return token;
  }

 private:
  size_t string_size() const {
    size_t quote = 0;
    const auto is_escaped = [&] {
      return (quote - rest_.find_last_not_of('\\', quote - 1)) % 2 == 0;
    };
    do {
      quote = rest_.find('"', quote + 1);
    } while (is_escaped());
    return quote + 1;
  }

  std::string_view rest_;
  size_t passed_ = 0;
};

// Collects one record's texts. A key may hold dots itself, so paths are compared as text.
class JsonWalker {
 public:
  // `tokens`, unless it is null, gets each text as it is written.
  void walk(std::string_view json, simdjson::dom::element root,
            const std::vector<std::string>& wanted, FieldTexts& into,
            std::vector<std::string_view>* tokens) {
    tokens_of_texts_ = tokens;
    wanted_ = &wanted;
    into_ = &into;
    written_ = WrittenTokens(json);
    tokens_ = 0;
    path_.clear();
    is_found_.assign(wanted.size(), false);
    visit(root, wanted.empty() ? Interest::inside : Interest::above, FieldTexts::no_key);
    for (size_t field = 0; field < wanted.size(); ++field) into.missing[field] += !is_found_[field];
  }

 private:
  // How a value stands to the wanted paths.
  enum class Interest { none, above, inside, named };

  void visit(simdjson::dom::element value, Interest interest, size_t key) {
    if (value.is_object()) return visit_members(value.get_object().value_unsafe(), interest, key);
    if (simdjson::dom::array items; value.get(items) == simdjson::SUCCESS) {
      for (const simdjson::dom::element item : items) visit(item, interest, key);
      return;
    }
    ++tokens_;
    if (interest < (value.is_bool() ? Interest::named : Interest::inside) || value.is_null())
      return;
    const std::string_view token =
        tokens_of_texts_ || !value.is_string() ? written_.at(tokens_) : std::string_view();
    if (tokens_of_texts_) tokens_of_texts_->push_back(token);
    into_->texts.bytes += value.is_string() ? value.get_string().value_unsafe() : token;
    into_->end_text(key);
  }

  void visit_members(simdjson::dom::object object, Interest outer, size_t outer_key) {
    const size_t length = path_.size();
    for (const auto [key, value] : object) {
      ++tokens_;
      Interest interest = outer >= Interest::inside ? Interest::inside : Interest::none;
      if (outer != Interest::none && !wanted_->empty()) {
        if (length > 0) path_ += '.';
        path_ += key;
        interest = std::max(interest, interest_of_path());
      }
      visit(value, interest, interest == Interest::none ? outer_key : keep(key, outer_key));
      path_.resize(length);
    }
  }

  size_t keep(std::string_view key, size_t outer_key) {
    if (!into_->keeps_places) return outer_key;
    into_->keys.bytes += key;
    into_->keys.end_item();
    into_->outer_keys.push_back(outer_key);
    return into_->keys.size() - 1;
  }

  Interest interest_of_path() {
    Interest interest = Interest::none;
    for (size_t field = 0; field < wanted_->size(); ++field) {
      const std::string& wanted = (*wanted_)[field];
      if (lies_within(path_, wanted)) {
        is_found_[field] = true;
        interest = std::max(interest, path_ == wanted ? Interest::named : Interest::inside);
      } else if (lies_within(wanted, path_)) {
        interest = std::max(interest, Interest::above);
      }
    }
    return interest;
  }

  const std::vector<std::string>* wanted_ = nullptr;
  FieldTexts* into_ = nullptr;
  std::vector<std::string_view>* tokens_of_texts_ = nullptr;
  WrittenTokens written_;
  size_t tokens_ = 0;  // That have been visited.
  std::vector<bool> is_found_;
  std::string path_;
};

void append_path(std::string& path, const FieldTexts& from, size_t key) {
  if (key == FieldTexts::no_key) return;
  append_path(path, from, from.outer_keys[key]);
  if (!path.empty()) path += '.';
  path += from.keys.items()[key];
}

void append_as_string(std::string& out, std::string_view text) {
  if (valid_utf8_size(text) < text.size())
    throw Failure("JSON cannot hold a replaced value that is not UTF-8");
  constexpr std::string_view escaped = "\"\\\b\f\n\r\t";
  out += '"';
  for (const char byte : text) {
    if (static_cast<uint8_t>(byte) >= ' ' && byte != '"' && byte != '\\') {
      out += byte;
    } else if (holds(escaped, byte)) {
      out += {'\\', "\"\\bfnrt"[escaped.find(byte)]};
    } else {
      out += {'\\', 'u', '0', '0', "01"[byte / 16], "0123456789abcdef"[byte % 16]};
    }
  }
  out += '"';
}

class JsonFields final : public Fields {
 public:
  explicit JsonFields(std::vector<std::string> paths) : paths_(std::move(paths)) {}

  std::string_view extract(const Record& record, FieldTexts& into) const override {
    return parse(record, into, nullptr);
  }

  void rewrite(const Record& record, NewTexts texts, Splicer& out) const override {
    FieldTexts old;
    old.missing.resize(paths_.size());
    std::vector<std::string_view> tokens;
    parse(record, old, &tokens);
    for (size_t text = 0; text < texts.size(); ++text) {
      if (const auto& changed = texts[text]) append_as_string(out.skip(tokens[text]), *changed);
    }
  }

  std::string name(const Record& /*record*/, const FieldTexts& from, size_t text) const override {
    std::string path;
    append_path(path, from, from.places[text]);
    return path;
  }

 private:
  std::string_view parse(const Record& record, FieldTexts& into,
                         std::vector<std::string_view>* tokens) const {
    thread_local simdjson::dom::parser parser;
    thread_local JsonWalker walker;
    // simdjson's limit is the first depth that it refuses.
    if (parser.max_depth() <= deepest_json && parser.allocate(0, deepest_json + 1))
      throw std::bad_alloc();
    simdjson::dom::element root;
    auto error = parser.parse(record.body.data(), record.body.size(), false).get(root);
    if (error) error = parser.parse(within_parser_limits(record.body)).get(root);
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    if (error == simdjson::UTF8_ERROR) return "it is not valid UTF-8";
    if (error == simdjson::DEPTH_ERROR) return "it is nested deeper than the limit of 1024";
    if (error) return "the line is not one JSON value";
    walker.walk(record.body, root, paths_, into, tokens);
    return {};
  }

  std::vector<std::string> paths_;
};

}  // namespace

std::unique_ptr<RecordReader> make_json_lines_reader(ByteSource& source, size_t chunk_size) {
  return std::make_unique<JsonLinesReader>(source, chunk_size);
}

std::unique_ptr<Fields> make_json_fields(std::vector<std::string> paths) {
  return std::make_unique<JsonFields>(std::move(paths));
}

}  // namespace manymatch::readers
