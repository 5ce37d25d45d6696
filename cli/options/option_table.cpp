// Every option, and what it does to the request.
#include <getopt.h>
#include <unistd.h>

#include <cctype>
#include <charconv>
#include <climits>
#include <cstdlib>

#include "bytes.hpp"
#include "failure.hpp"
#include "input/file.hpp"
#include "manymatch/error.hpp"
#include "manymatch/system.hpp"
#include "options/request.hpp"

namespace manymatch::cli {
namespace {

using Argument = const char*;

template <typename Value, size_t count>
Value choose(std::string_view given, const std::pair<std::string_view, Value> (&choices)[count]) {
  std::string names;
  for (const auto& [name, value] : choices) {
    if (name == given) return value;
    names.append(names.empty() ? "" : ", ").append(name);
  }
  throw UsageError("'" + std::string(given) + "' is not one of " + names);
}

unsigned parse_up_to(unsigned most, std::string_view digits) {
  const uint64_t value = parse_count(digits);
  if (value < 1 || value > most) {
    throw UsageError("'" + std::string(digits) + "' is not from 1 to " + std::to_string(most));
  }
  return static_cast<unsigned>(value);
}

template <auto member, auto value = true>
void assign(Request& request, Argument /*unused*/) {
  request.*member = value;
}

template <auto member>
void assign_text(Request& request, Argument text) {
  request.*member = text;
}

template <auto member>
void assign_count(Request& request, Argument digits) {
  request.*member = parse_count(digits);
}

void ignore(Request& /*unused*/, Argument /*unused*/) {}

void refuse_regex(Request& /*unused*/, Argument /*unused*/) {
  throw UsageError("only fixed strings can be searched for, not regular expressions");
}

void set_match_report(Request& request, Report report, std::string_view option) {
  if (request.match_report && request.match_report_option != option) {
    throw UsageError("cannot be used with " + std::string(request.match_report_option));
  }
  request.match_report = report;
  request.match_report_option = option;
}

void set_max_count(Request& request, Argument digits) {
  const bool is_negative = digits[0] == '-';
  const uint64_t count = parse_count(is_negative ? digits + 1 : digits);
  request.max_count = is_negative && count > 0 ? unlimited : count;
}

void set_color(Request& request, Argument when) {
  const char* const terminal = std::getenv("TERM");
  const bool shows = isatty(STDOUT_FILENO) && terminal && std::string_view(terminal) != "dumb";
  std::string lower = when ? when : "auto";
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
  // clang-format off
  request.color = choose<bool>(lower, {
      {"always", true}, {"yes", true}, {"force", true},
      {"never", false}, {"no", false}, {"none", false},
      {"auto", shows}, {"tty", shows}, {"if-tty", shows}});
  // clang-format on
}

// As in grep, an action may be abbreviated.
void set_directories(Request& request, Argument given) {
  std::string_view action = given;
  for (const std::string_view name : {"read", "recurse", "skip"}) {
    if (name.starts_with(action) && !std::string_view("re").starts_with(action)) action = name;
  }
  request.directories = choose<Directories>(action, {{"read", Directories::read},
                                                     {"recurse", Directories::recurse},
                                                     {"skip", Directories::skip}});
}

void exclude_from(Request& request, Argument path) try {
  const std::string globs = File(path).read_all();
  for (std::string_view rest = globs; !rest.empty();) {
    const std::string_view glob = without_trailing(take_line(rest), " \t\r");
    if (!glob.empty()) request.file_rules.push_back({std::string(glob), false});
  }
} catch (const Failure& failure) {
  throw UsageError(path + std::string(": ") + failure.what());
}

void set_cell_separator(Request& request, Argument given) try {
  request.cell_separator = cell_separator_named(given);
} catch (const Failure& failure) {
  throw UsageError(failure.what());
}

// A second --normalize adds its steps to the first's.
void add_normalization(Request& request, Argument steps) try {
  if (*steps == '\0') throw UsageError("it takes steps, such as nfkc or typography");
  Normalization& chosen = request.compile.normalize;
  chosen = parse_normalization(chosen.any() ? name(chosen) + ',' + steps : steps);
} catch (const Error& error) {
  throw UsageError(error.what());
}

void set_within(Request& request, std::string_view range) {
  const size_t colon = range.find(':');
  if (colon == std::string_view::npos)
    throw UsageError("it takes START:END, as in 0:20, 4: or :20");
  Placement placement;
  if (colon > 0) placement.min_start = parse_count(range.substr(0, colon));
  if (colon + 1 < range.size()) placement.max_end = parse_count(range.substr(colon + 1));
  if (placement.max_end <= placement.min_start) throw UsageError("END must be after START");
  Placement& chosen = request.syntax.placement;
  if (chosen != Placement() && chosen != placement) throw UsageError("it can be given only once");
  chosen = placement;
}

ConditionOptions& condition_of(Request& request) {
  return request.condition ? *request.condition : request.condition.emplace();
}

void set_min_cover(Request& request, Argument given) {
  char* end = nullptr;
  const double share = std::strtod(given, &end);
  const bool is_share = end != given && *end == '\0' && share >= 0 && share <= 1;
  if (!is_share) throw UsageError("'" + std::string(given) + "' is not a share from 0 to 1");
  condition_of(request).min_cover = share;
}

void set_where(Request& request, Argument expression) {
  std::string& where = condition_of(request).where;
  if (!where.empty())
    throw UsageError("it can be given only once; join the expressions with 'and'");
  where = expression;
  if (without_trailing(where, " \t\r\n").empty()) throw UsageError("the expression is empty");
}

// For an option whose earlier value would be lost in silence.
template <auto member>
void assign_once(Request& request, Argument text) {
  if (request.*member && request.*member != text) throw UsageError("it can be given only once");
  request.*member = text;
}

}  // namespace

uint64_t parse_count(std::string_view digits) {
  uint64_t value = unlimited;
  const char* const end = digits.data() + digits.size();
  const char* const start = digits.data() + (digits.size() > 1 && digits.front() == '+');
  if (digits.empty() || std::from_chars(start, end, value).ptr != end) {
    throw UsageError("'" + std::string(digits) + "' is not a valid number");
  }
  return value;
}

const std::vector<Option>& option_table() {
  constexpr int flag = no_argument;
  constexpr int value = required_argument;
  using R = Request;
  using A = Argument;
  // clang-format off
  static const std::vector<Option> table{
    // Patterns.
    {'e', "regexp", value, [](R& r, A text) { r.pattern_sources.push_back({text, false}); }},
    {'f', "file", value, [](R& r, A path) { r.pattern_sources.push_back({path, true}); }},
    {'F', "fixed-strings", flag, ignore},
    {0, "fixed-regexp", flag, ignore},
    {'E', "extended-regexp", flag, refuse_regex},
    {'G', "basic-regexp", flag, refuse_regex},
    {'P', "perl-regexp", flag, refuse_regex},
    {0, "hex", flag, [](R& r, A) { r.compile.hex = true; }},
    {0, "labels", flag, [](R& r, A) { r.syntax.labels = true; }},
    {0, "verbatim", flag, [](R& r, A) { r.syntax.verbatim = true; }},
    {0, "both-strands", flag, [](R& r, A) { r.compile.both_strands = true; }},
    {0, "mismatches", value, [](R& r, A count) {
       r.compile.mismatches = parse_count(count) == 0 ? 0 : parse_up_to(max_mismatches, count); }},
    {0, "iupac", flag, [](R& r, A) { r.compile.iupac = true; }},
    {0, "best", flag, assign<&R::best>},
    {0, "trim", flag, [](R& r, A) { r.syntax.trim = true; }},
    {0, "indicators", flag, [](R& r, A) { r.compile.indicators = true; }},
    {0, "wide", flag, [](R& r, A) { r.compile.wide = true; }},
    {0, "canonical", flag, [](R& r, A) { r.compile.canonical = true; }},
    {0, "escapes", flag, [](R& r, A) { r.compile.escapes = true; }},
    {0, "ngrams", value, [](R& r, A words) { r.compile.ngrams = parse_up_to(UINT_MAX, words); }},
    {0, "kmers", value, [](R& r, A bases) {
       r.compile.kmers = parse_up_to(max_kmer_length, bases); }},
    {0, "list-column", value, assign_once<&R::list_column>},
    {0, "label-column", value, assign_once<&R::label_column>},
    {0, "encoding", value, [](R& r, A text) { r.syntax.encoding = text; }},
    {0, "save", value, assign_text<&R::save_path>},
    {0, "load", value, assign_once<&R::load_path>},
    {0, "rebuild", flag, assign<&R::rebuild>},
    {0, "map", flag, assign<&R::maps_index>},

    // Matching.
    {'i', "ignore-case", flag, assign<&R::ignore_case>},
    {'y', nullptr, flag, assign<&R::ignore_case>},
    {0, "no-ignore-case", flag, assign<&R::ignore_case, false>},
    {'w', "word-regexp", flag, [](R& r, A) { r.matching.whole_word = true; }},
    {'x', "line-regexp", flag, [](R& r, A) { r.matching.whole_line = true; }},
    {'v', "invert-match", flag, assign<&R::invert>},
    {'m', "max-count", value, set_max_count},
    {0, "max-per-pattern", value, [](R& r, A count) { r.scan.max_per_pattern = parse_count(count); }},
    {0, "within", value, [](R& r, A range) { set_within(r, range); }},
    {0, "normalize", value, add_normalization},
    {0, "ascii", flag, [](R& r, A) { r.matching.ascii = true; }},
    {0, "word-chars", value, [](R& r, A chars) { r.matching.word_chars += chars; }},
    {0, "word-chars-left", value, [](R& r, A chars) { r.matching.word_chars_left += chars; }},
    {0, "word-chars-right", value, [](R& r, A chars) { r.matching.word_chars_right += chars; }},
    {0, "kind", value, [](R& r, A name) { r.matching.kind = choose<Kind>(name,
       {{"all", Kind::all}, {"longest", Kind::longest}, {"first", Kind::first}}); }},

    // Conditions.
    {0, "min-matches", value, [](R& r, A count) { condition_of(r).min_matches = parse_count(count); }},
    {0, "min-cover", value, set_min_cover},
    {0, "where", value, set_where},
    {0, "whole-file", flag, assign<&R::whole_file>},

    // Reports.
    {'c', "count", flag, assign<&R::count>},
    {'l', "files-with-matches", flag, assign<&R::listing, Report::files_with_matches>},
    {'L', "files-without-match", flag, assign<&R::listing, Report::files_without_match>},
    {'q', "quiet", flag, assign<&R::quiet>},
    {0, "silent", flag, assign<&R::quiet>},
    {'o', "only-matching", flag, assign<&R::only_matching>},
    {0, "summary", flag, assign<&R::summary>},
    {0, "json", flag, assign<&R::json>},
    {0, "matches", flag, [](R& r, A) { set_match_report(r, Report::matches, "--matches"); }},
    {0, "tally", flag, [](R& r, A) { set_match_report(r, Report::tally, "--tally"); }},
    {0, "tally-by", value, [](R& r, A name) {
       set_match_report(r, Report::tally, "--tally-by");
       r.tally_by = choose<TallyBy>(name, {{"label", TallyBy::label}, {"entry", TallyBy::entry}}); }},
    {0, "unmatched", flag, [](R& r, A) { set_match_report(r, Report::unmatched, "--unmatched"); }},
    {0, "count-matches", flag, [](R& r, A) {
       set_match_report(r, Report::count_matches, "--count-matches"); }},
    {0, "replace-with-label", flag, [](R& r, A) {
       set_match_report(r, Report::replace, "--replace-with-label"); }},
    {0, "replace", value, [](R& r, A text) {
       set_match_report(r, Report::replace, "--replace");
       r.replacement = text; }},

    // Layout.
    {'n', "line-number", flag, assign<&R::line_number>},
    {'b', "byte-offset", flag, assign<&R::byte_offset>},
    {'H', "with-filename", flag, assign<&R::with_filename>},
    {'h', "no-filename", flag, assign<&R::with_filename, false>},
    {'T', "initial-tab", flag, assign<&R::initial_tab>},
    {'Z', "null", flag, assign<&R::null_after_name>},
    {0, "label", value, assign_text<&R::input_label>},
    {'A', "after-context", value, assign_count<&R::after>},
    {'B', "before-context", value, assign_count<&R::before>},
    {'C', "context", value, assign_count<&R::context>},
    {0, "group-separator", value, assign_text<&R::separator>},
    {0, "no-group-separator", flag, [](R& r, A) { r.separator.reset(); }},
    {0, "color", optional_argument, set_color},
    {0, "colour", optional_argument, set_color},
    {0, "line-buffered", flag, assign<&R::line_buffered>},
    {'s', "no-messages", flag, assign<&R::no_messages>},
    {0, "no-progress", flag, assign<&R::progress, false>},

    // Inputs.
    {'z', "null-data", flag, [](R& r, A) { r.scan.lines.terminator = '\0'; }},
    {'a', "text", flag, assign<&R::binary_files, BinaryFiles::text>},
    {'I', nullptr, flag, assign<&R::binary_files, BinaryFiles::without_match>},
    {'U', "binary", flag, ignore},
    {'u', "unix-byte-offsets", flag, ignore},
    {0, "binary-files", value, [](R& r, A name) { r.binary_files = choose<BinaryFiles>(name,
       {{"binary", BinaryFiles::binary}, {"text", BinaryFiles::text},
        {"without-match", BinaryFiles::without_match}}); }},
    {0, "no-decompress", flag, assign<&R::decompress, false>},
    {0, "input-encoding", value, assign_text<&R::input_encoding>},
    {0, "archives", flag, assign<&R::archives>},
    {0, "format", value, [](R& r, A name) {
       r.is_format_named = true;
       r.format = choose(name, format_names); }},
    {0, "field", value, [](R& r, A name) {
       if (std::ranges::count(r.fields, name) == 0) r.fields.emplace_back(name); }},
    {0, "separator", value, set_cell_separator},
    {0, "no-header", flag, assign<&R::has_header, false>},
    {0, "paired", flag, assign<&R::paired>},
    {0, "output", value, [](R& r, A path) { r.output_paths.emplace_back(path); }},
    {0, "rejected", value, [](R& r, A path) { r.rejected_paths.emplace_back(path); }},
    {0, "reassemble", flag, assign<&R::reassemble>},
    {'r', "recursive", flag, assign<&R::directories, Directories::recurse>},
    {'R', "dereference-recursive", flag, [](R& r, A) {
       r.directories = Directories::recurse;
       r.follow_links = true; }},
    {'d', "directories", value, set_directories},
    {'D', "devices", value, [](R& r, A name) { r.devices = choose<Devices>(name,
       {{"read", Devices::read}, {"skip", Devices::skip}}); }},
    {0, "include", value, [](R& r, A glob) { r.file_rules.push_back({glob, true}); }},
    {0, "exclude", value, [](R& r, A glob) { r.file_rules.push_back({glob, false}); }},
    {0, "exclude-from", value, exclude_from},
    {0, "exclude-dir", value, [](R& r, A glob) {
       r.directory_rules.push_back({std::string(without_trailing(glob, "/")), false}); }},

    // Performance.
    {'j', "threads", value, [](R& r, A count) { r.scan.threads = parse_up_to(max_threads, count); }},
    {0, "engine", value, [](R& r, A name) { r.compile.engine = choose<Engine>(name,
       {{"auto", Engine::automatic}, {"filter", Engine::filter}, {"dfa", Engine::dfa},
        {"wu-manber", Engine::wu_manber}}); }},
    {0, "partitions", value, [](R& r, A count) {
       r.compile.partitions = parse_up_to(max_partitions, count); }},
    {0, "schedule", value, [](R& r, A name) {
       r.library_threads = true;
       r.scan.schedule = choose<Schedule>(name,
         {{"static", Schedule::fixed}, {"dynamic", Schedule::dynamic}}); }},
    {0, "chunk-size", value, [](R& r, A bytes) { r.chunk_size = parse_up_to(1U << 30, bytes); }},
    {0, "pin-threads", flag, [](R& r, A) { r.scan.pin_threads = true; }},
    {0, "device", value, [](R& r, A name) { r.scan.device = choose<Device>(name,
       {{"cpu", Device::cpu}, {"cuda", Device::cuda}}); }},
    {0, "stats", flag, assign<&R::stats>},

    {0, "help", flag, assign<&R::action, Action::help>},
    {'V', "version", flag, assign<&R::action, Action::version>},
  };
  // clang-format on
  return table;
}

}  // namespace manymatch::cli
