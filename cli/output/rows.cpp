#include "output/rows.hpp"

#include "output/escape.hpp"

namespace manymatch::cli {
namespace {

// A match that began in an earlier packet has a negative start, modulo 2^64.
void append_start(std::string& out, const Match& match) {
  const bool is_negative = static_cast<int64_t>(match.start) < 0;
  if (is_negative) out += '-';
  append_number(out, is_negative ? 0 - match.start : match.start);
}

}  // namespace

Rows::Rows(const Settings& settings, const Patterns& patterns)
    : settings_(settings),
      patterns_(patterns),
      palette_(settings.color ? Palette::from_environment() : Palette{}) {}

// A file's name is printed raw, as grep does. A member's comes from data, so it is not trusted.
void Rows::append_name(std::string& out, const Origin& file) const {
  const size_t trusted = file.name.size() - file.member_names_size;
  palette_.begin(out, palette_.file_name);
  out.append(file.name, 0, trusted);
  append_without_controls(out, std::string_view(file.name).substr(trusted));
  palette_.end(out, palette_.file_name);
}

void Rows::name_prefix(std::string& out, const Origin& file, char separator) const {
  if (!file.shows_name) return;
  append_name(out, file);
  if (settings_.null_after_name) {
    out += '\0';
  } else {
    palette_.paint(out, palette_.separator, {&separator, 1});
  }
}

void Rows::file_name(std::string& out, const Origin& file) const {
  if (settings_.json) return JsonObject(out).text("file", file.name).end_line();
  append_name(out, file);
  out += settings_.null_after_name ? '\0' : '\n';
}

void Rows::count(std::string& out, const Origin& file, uint64_t count) const {
  if (settings_.json) {
    return JsonObject(out).text("file", file.name).number("count", count).end_line();
  }
  name_prefix(out, file, ':');
  append_number(out, count);
  out += '\n';
}

void Rows::match(std::string& out, const Origin& file, const MatchPlace& place,
                 const Match& match) const {
  if (settings_.json) {
    JsonObject object(out);
    object.text("file", file.name);
    if (place.line_number) object.number("line_number", *place.line_number);
    if (place.record_name) object.text("record", *place.record_name);
    if (place.record_number) object.number("record", *place.record_number);
    if (place.field) object.text("field", *place.field);
    describe_match(object, match, place.distance);
    return object.end_line();
  }
  const auto append_column = [&](std::string_view text) {
    append_escaped(out, text);
    out += '\t';
  };
  if (file.shows_name) {
    settings_.null_after_name ? name_prefix(out, file, '\0') : append_column(file.name);
  }
  if (place.line_number) append_column(std::to_string(*place.line_number));
  if (place.record_name) append_column(*place.record_name);
  if (place.record_number) append_column(std::to_string(*place.record_number));
  if (place.field) append_column(*place.field);
  append_start(out, match);
  append_number(out += '\t', match.end);
  append_number(out += '\t', patterns_.number(match.pattern));
  append_pattern(out += '\t', match.pattern);
  if (patterns_.traits().labels) append_escaped(out += '\t', patterns_.label(match.pattern));
  if (patterns_.traits().both_strands) (out += '\t') += strand(match.pattern);
  if (has_distances()) append_number(out += '\t', place.distance);
  out += '\n';
}

void Rows::pattern(std::string& out, uint32_t pattern, std::optional<uint64_t> count) const {
  if (settings_.json) {
    JsonObject object(out);
    if (count) object.number("count", *count);
    describe_pattern(object, pattern);
    return object.end_line();
  }
  if (count) {
    append_number(out, *count);
    out += '\t';
  }
  append_pattern(out, pattern);
  out += '\n';
}

void Rows::named_count(std::string& out, const NamedCount& counted) const {
  if (settings_.json) {
    return JsonObject(out).number("count", counted.count).text("name", counted.name).end_line();
  }
  append_number(out, counted.count);
  append_escaped(out += '\t', counted.name);
  out += '\n';
}

void Rows::append_pattern(std::string& out, uint32_t pattern) const {
  (patterns_.is_shown_in_hex() ? append_hex : append_escaped)(out, patterns_.text(pattern));
}

void Rows::describe_pattern(JsonObject& object, uint32_t pattern) const {
  object.number("index", patterns_.number(pattern));
  if (patterns_.is_shown_in_hex()) {
    std::string& out = object.member("pattern");
    append_hex(out += '"', patterns_.text(pattern));
    out += '"';
  } else {
    object.text("pattern", patterns_.text(pattern));
  }
  if (patterns_.traits().labels) object.text("label", patterns_.label(pattern));
}

void Rows::describe_match(JsonObject& object, const Match& match, unsigned distance) const {
  append_start(object.member("start"), match);
  object.number("end", match.end);
  describe_pattern(object, match.pattern);
  if (patterns_.traits().both_strands) object.text("strand", strand(match.pattern));
  if (has_distances()) object.number("distance", distance);
}

}  // namespace manymatch::cli
