#include "output/line_format.hpp"

#include <utility>

#include "output/escape.hpp"
#include "pipeline/best_matches.hpp"

namespace manymatch::cli {

LineFormat::LineFormat(const Settings& settings, const Rows& rows, const Origin& file,
                       std::optional<uint64_t> size, StandardOutput& output)
    : settings_(settings),
      rows_(rows),
      palette_(rows.palette()),
      file_(file),
      output_(output),
      has_prefix_(file.shows_name || settings.line_number || settings.byte_offset) {
  if (settings.initial_tab) {
    number_width_ = std::to_string(size ? *size + settings.line_number : INT64_MAX).size();
  }
}

// Past the limit of -m, a line that would have been selected is printed as mere context.
void LineFormat::for_each_shown(const Line& line, LineRole role, const auto& take) const {
  const bool selected_lack_matches = settings_.invert && !settings_.condition;
  if ((role == LineRole::selected) == selected_lack_matches) return;
  if (!settings_.best) return line.matches.for_each(take);
  BestMatches<Match> best;
  line.matches.for_each(
      [&](const Match& match) { best.add(match, rows_.distance(match, line.text, line.offset)); });
  for (const Match& match : best.matches) take(match);
}

void LineFormat::print(const Line& line, LineRole role) const {
  if (settings_.json) return print_json(line, role);
  if (settings_.only_matching) return print_matches(line, role);
  if (has_prefix_) {
    append_prefix(output_.buffer(), line.number, line.offset, line.text.size() - 1, role);
  }
  settings_.color ? print_colored(line, role) : output_.write(line.text);
}

void LineFormat::print_matches(const Line& line, LineRole role) const {
  std::string& out = output_.buffer();
  for_each_shown(line, role, [&](const Match& match) {
    const size_t length = match.end - match.start;
    if (has_prefix_) append_prefix(out, line.number, match.start, length, role);
    palette_.paint(out, match_color(role), line.text.substr(match.start - line.offset, length));
    out += settings_.terminator();
    output_.flush_if_full();
  });
}

void LineFormat::print_json(const Line& line, LineRole role) const {
  std::string& out = output_.buffer();
  JsonObject object(out);
  object.text("file", file_.name).number("line_number", line.number).number("offset", line.offset);
  object.text("line", line.text.substr(0, line.text.size() - 1));
  if (role == LineRole::context) object.member("context") += "true";
  object.member("matches") += '[';
  const char* separator = "";
  for_each_shown(line, role, [&](const Match& match) {
    JsonObject item(out += std::exchange(separator, ","));
    rows_.describe_match(item, match, rows_.distance(match, line.text, line.offset));
    item.close();
    output_.flush_if_full();
  });
  out += ']';
  object.end_line();
}

void LineFormat::append_prefix(std::string& out, uint64_t number, uint64_t offset, size_t length,
                               LineRole role) const {
  const auto separator = static_cast<char>(role);
  const auto append_field = [&](const std::string& color, uint64_t value) {
    palette_.begin(out, color);
    append_number(out, value, number_width_);
    palette_.end(out, color);
    palette_.paint(out, palette_.separator, {&separator, 1});
  };
  rows_.name_prefix(out, file_, separator);
  if (settings_.line_number) append_field(palette_.line_number, number);
  if (settings_.byte_offset) append_field(palette_.byte_offset, offset);
  if (settings_.initial_tab && length > 0) out += '\t';
}

void LineFormat::print_colored(const Line& line, LineRole role) const {
  const bool swaps = settings_.invert && palette_.swaps_lines_when_inverted;
  const std::string& line_color =
      (role == LineRole::selected) != swaps ? palette_.selected_line : palette_.context_line;
  size_t done = 0;
  for_each_shown(line, role, [&](const Match& match) {
    // Matches of kind `all` overlap.
    const size_t start = std::max<size_t>(match.start - line.offset, done);
    const size_t end = match.end - line.offset;
    if (end <= done || match_color(role).empty()) return;
    palette_.begin(output_.buffer(), line_color);
    output_.write(line.text.substr(done, start - done));
    print_in(match_color(role), line.text.substr(start, end - start));
    done = end;
  });
  const std::string_view rest = line.text.substr(done);
  const size_t ending = rest.size() > 1 && rest[rest.size() - 2] == '\r' ? 2 : 1;
  if (rest.size() > ending) print_in(line_color, rest.substr(0, rest.size() - ending));
  output_.write(rest.substr(rest.size() - ending));
}

void LineFormat::print_in(const std::string& color, std::string_view text) const {
  palette_.begin(output_.buffer(), color);
  output_.write(text);
  palette_.end(output_.buffer(), color);
}

}  // namespace manymatch::cli
