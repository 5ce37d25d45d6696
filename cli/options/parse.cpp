// Reads the command line with getopt_long, and settles what its options mean together.
#include <getopt.h>

#include <algorithm>
#include <deque>
#include <span>

#include "manymatch/system.hpp"
#include "options/abbreviations.hpp"

namespace manymatch::cli {
namespace {

// What getopt_long returns for an option of the table: its letter, or a number past the letters.
int code_of(const Option& option) {
  constexpr int first_unlettered = 256;
  if (option.letter != 0) return option.letter;
  return first_unlettered + static_cast<int>(&option - option_table().data());
}

void apply_option(int code, const char* argument, Request& request) {
  const auto option = std::ranges::find(option_table(), code, code_of);
  if (option == option_table().end()) throw UsageError("");
  try {
    option->apply(request, argument);
  } catch (const UsageError& error) {
    const std::string letter = option->letter ? std::string{'-', option->letter, ',', ' '} : "";
    throw UsageError(letter + "--" + option->name + ": " + error.what());
  }
}

Request read_options(int argc, char** argv) {
  // The leading '-' keeps operands in place, so that optind shows where each -NUM ends.
  std::string letters = "-0123456789";
  std::vector<option> names;
  for (const Option& entry : option_table()) {
    if (entry.name) names.push_back({entry.name, entry.argument, nullptr, code_of(entry)});
    if (entry.letter) letters.append(1, entry.letter).append(entry.argument, ':');
  }
  // getopt_long prefers an exact name, so each abbreviation in use is given to it as one.
  std::deque<std::string> abbreviations;
  for (const std::string_view word : std::span(argv, argc)) {
    if (!word.starts_with("--")) continue;
    const std::string_view prefix = word.substr(2, word.find('=') - 2);
    const Option* const meant = meaning_in_grep(prefix);
    if (!meant || prefix == meant->name) continue;
    names.push_back(
        {abbreviations.emplace_back(prefix).c_str(), meant->argument, nullptr, code_of(*meant)});
  }
  names.push_back({});

  Request request;
  std::string digits;
  for (int word = optind, code = 0;
       (code = getopt_long(argc, argv, letters.c_str(), names.data(), nullptr)) != -1;
       word = optind) {
    const bool is_digit = code >= '0' && code <= '9';
    if (is_digit) {
      request.context = parse_count(digits += static_cast<char>(code));
    } else if (code == 1) {
      request.files.emplace_back(optarg);
    } else {
      apply_option(code, optarg, request);
    }
    if (!is_digit || optind != word) digits.clear();
  }
  request.files.insert(request.files.end(), argv + optind, argv + argc);
  return request;
}

Report choose_report(const Request& request) {
  if (request.match_report) return *request.match_report;
  if (request.quiet) return Report::status_only;
  return request.listing.value_or(request.count ? Report::count : Report::lines);
}

void settle_lists(Request& request) {
  ListSyntax& syntax = request.syntax;
  syntax.may_be_sequences = request.holds_sequences();
  syntax.adopt(request.compile.rules());
  syntax.names_reads = request.holds_sequences() && request.matching.whole_line &&
                       request.fields == std::vector<std::string>{"name"} && !syntax.verbatim;
  syntax.needs_labels = request.match_report == Report::replace && !request.replacement;
  syntax.list_column = request.list_column;
  syntax.label_column = request.label_column;
  syntax.separator = request.cell_separator;
  syntax.decompress = request.decompress;
  syntax.has_header = request.has_header;
  syntax.shares_separator = request.holds_tables();
}

void settle_scanning(Request& request) {
  ScanOptions& scan = request.scan;
  scan.lines.ignore_carriage_return = scan.lines.ignore_byte_order_mark = !request.syntax.verbatim;
  if (scan.threads == 0) scan.threads = available_cores();
  request.compile.threads = scan.threads;
  request.library_threads = request.library_threads || scan.pin_threads ||
                            scan.device != Device::cpu || request.compile.partitions > 1;
}

void settle_output(Request& request) {
  request.report = choose_report(request);
  if (request.whole_file && !request.condition) request.condition = {.min_matches = 1};
  request.color = request.color && !request.json;
  if (request.writes_files()) request.with_filename = request.color = false;
  // Mates are one stream of records, but their matches have to be told apart.
  if (request.paired && !request.with_filename && request.report != Report::matches) {
    request.with_filename = false;
  }
  if (request.report != Report::lines) return;
  request.before_context = request.before.value_or(request.context.value_or(0));
  request.after_context = request.after.value_or(request.context.value_or(0));
  if ((request.before || request.after || request.context) && !request.json) {
    request.group_separator = request.separator;
  }
}

}  // namespace

Settings parse_command_line(int argc, char** argv) {
  Request request = read_options(argc, argv);
  if (request.action == Action::search) {
    if (request.pattern_sources.empty() && !request.load_path) {
      if (request.files.empty()) throw UsageError("no pattern was given");
      request.pattern_sources.push_back({request.files.front(), false});
      request.files.erase(request.files.begin());
    }
    check_combinations(request);
    settle_lists(request);
    settle_output(request);
    settle_scanning(request);
    request.settle_matching();
  }
  return std::move(static_cast<Settings&>(request));
}

}  // namespace manymatch::cli
