#include "output/line_printer.hpp"

#include <utility>

#include "bytes.hpp"

namespace manymatch::cli {

void LinePrinter::add_selected(const Line& line) {
  for (; !held_.empty(); held_.pop_front()) {
    const HeldLine& held = held_.front();
    print({held.text, held.number, held.offset, {held.matches, held.find_matches}},
          LineRole::context);
  }
  print(line, LineRole::selected);
  context_owed_ = settings_.after_context;
}

void LinePrinter::add_other(const Line& line) {
  if (context_owed_ > 0) {
    --context_owed_;
    return print(line, LineRole::context);
  }
  if (settings_.before_context == 0) return;
  if (held_.size() == settings_.before_context) held_.pop_front();
  held_.push_back({std::string(line.text),
                   line.number,
                   line.offset,
                   {line.matches.kept.begin(), line.matches.kept.end()},
                   line.matches.find});
}

void LinePrinter::print(const Line& line, LineRole role) {
  std::string& out = output_.buffer();
  if (settings_.group_separator && has_printed_ && line.offset != printed_end_) {
    palette_.paint(out, palette_.separator, *settings_.group_separator);
    out += '\n';
  }
  has_printed_ = true;
  printed_end_ = line.offset + line.text.size();
  hides_nuls_&& holds(line.text, '\0') ? print_between_nuls(line, role) : format_.print(line, role);
  output_.flush_if_full();
}

void LinePrinter::print_between_nuls(const Line& line, LineRole role) {
  const size_t lead = line.text.find_first_not_of('\0');
  const std::string_view text =
      without_trailing(line.text.substr(lead, line.text.size() - lead - 1), {"\0", 1});
  if (!holds(text, '\0')) {
    format_.print({std::string(text) + '\n', line.number, line.offset + lead, line.matches}, role);
  } else if (role == LineRole::selected) {
    report_binary_match();
  }
}

void LinePrinter::report_binary_match() {
  if (std::exchange(has_binary_match_, true)) return;
  output_.message(format_.file().name + ": binary file matches");
  has_printed_ = true;
}

}  // namespace manymatch::cli
