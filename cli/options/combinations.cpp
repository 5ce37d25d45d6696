// Refuses options that cannot work together, so that none is ignored in silence.
#include <filesystem>

#include "input/text_encoding.hpp"
#include "manymatch/system.hpp"
#include "options/request.hpp"
#include "records/format.hpp"

namespace manymatch::cli {
namespace {

using Given = std::initializer_list<std::pair<bool, const char*>>;

void refuse_with(std::string_view option, Given others) {
  for (const auto& [is_given, other] : others) {
    if (is_given) throw UsageError(std::string(option) + " cannot be used with " + other);
  }
}

void require(bool is_met, const std::string& message) {
  if (!is_met) throw UsageError(message);
}

void check_column(const std::string& option, const std::string& column) {
  require(!column.empty(), option + " takes a column's name, or its number from 1");
}

// In a search for bases, each input shows its own format.
bool may_hold_sequences(const Request& r) {
  const bool may_seek_bases = r.compile.rules().are_for_bases() || r.load_path;
  return r.holds_sequences() || (may_seek_bases && !r.is_format_named);
}

void check_fields(const Request& r) {
  if (const char* const fault = fault_in_fields(r, may_hold_sequences(r))) throw UsageError(fault);
  require(!r.cell_separator || r.holds_tables() || r.list_column,
          "--separator needs --format csv or tsv, or --list-column");
  require(r.has_header || r.holds_tables() || r.list_column,
          "--no-header needs --format csv or tsv, or --list-column");
  require(!r.reassemble || r.format == Format::pcap, "--reassemble needs --format pcap");
}

void check_lists(const Request& r) {
  if (r.syntax.verbatim)
    refuse_with("--verbatim",
                {{r.syntax.trim, "--trim"}, {r.list_column.has_value(), "--list-column"}});
  if (r.label_column) {
    require(r.list_column.has_value(), "--label-column needs --list-column");
    check_column("--label-column", *r.label_column);
  }
  if (!r.list_column) return;
  check_column("--list-column", *r.list_column);
  require(std::ranges::any_of(r.pattern_sources, &PatternSource::is_list),
          "--list-column needs -f");
  require(!r.syntax.labels || r.label_column,
          "--labels needs --label-column if the list is a table");
}

void check_encodings(const Request& r) {
  for (const auto& encoding : {r.syntax.encoding, r.input_encoding}) {
    if (encoding) make_text_codec(*encoding);
  }
  if (r.input_encoding)
    refuse_with("--input-encoding", {{r.format == Format::pcap, "--format pcap"}});
}

void check_rules(const Request& r) {
  if (r.compile.indicators)
    refuse_with("--indicators", {{r.syntax.verbatim && !r.load_path, "--verbatim"}});
  const std::optional<RuleConflict> conflict = find_conflict(r.compile.rules());
  if (!conflict) return;
  const auto option_for = [](std::string_view rule) {
    std::string option = "--" + std::string(rule);
    std::ranges::replace(option, '_', '-');
    return option;
  };
  refuse_with(option_for(conflict->rule), {{true, option_for(conflict->other).c_str()}});
}

bool is_one_file(const std::string& first, const std::string& second) {
  namespace fs = std::filesystem;
  std::error_code absent;
  if (fs::is_character_file(first, absent)) return false;
  return fs::equivalent(first, second, absent) ||
         fs::absolute(first, absent).lexically_normal() ==
             fs::absolute(second, absent).lexically_normal();
}

void check_output_option(const Request& r, const std::string& option,
                         const std::vector<std::string>& paths) {
  if (paths.empty()) return;
  require(paths.size() <= (r.paired ? 2 : 1), option + " is given once, or twice with --paired");
  const bool copies_input = r.match_report == Report::replace && option == "--output";
  refuse_with(option,
              {{r.match_report && !copies_input, r.match_report_option.data()},
               {r.count, "-c"},
               {r.quiet, "-q"},
               {r.listing.has_value(), "-l or -L"},
               {r.only_matching, "-o"},
               {r.json, "--json"},
               {r.with_filename == true, "-H"},
               {r.has_line_layout() || r.before || r.after || r.context, "-n, -b, -z or context"},
               {r.binary_files == BinaryFiles::without_match, "-I"},
               {r.scan.max_per_pattern != no_limit && r.format == Format::text,
                "--max-per-pattern on lines"},
               {r.format == Format::pcap, "--format pcap"},
               {r.save_path.has_value(), "--save"}});
  std::vector<std::string> read = r.files;
  if (read.empty()) read.emplace_back("-");
  if (r.load_path) read.push_back(*r.load_path);
  for (const PatternSource& source : r.pattern_sources) {
    if (source.is_list) read.push_back(source.text);
  }
  for (const std::string& path : paths) {
    require(!path.empty() && path != "-", option + " takes a file");
    for (const std::string& input : read) {
      require(!is_one_file(path, input == "-" ? "/dev/stdin" : input),
              (option + " would overwrite the input ").append(input));
    }
  }
}

void check_outputs(const Request& r) {
  check_output_option(r, "--output", r.output_paths);
  check_output_option(r, "--rejected", r.rejected_paths);
  if (!r.rejected_paths.empty()) refuse_with("--rejected", {{r.max_count != unlimited, "-m"}});
  std::vector<std::string> written = r.output_paths;
  written.insert(written.end(), r.rejected_paths.begin(), r.rejected_paths.end());
  if (written.empty()) return;
  if (r.output_paths.empty()) written.emplace_back("/dev/stdout");
  for (size_t one = 0; one < written.size(); ++one) {
    for (size_t other = one + 1; other < written.size(); ++other) {
      require(!is_one_file(written[one], written[other]), "the outputs name one file twice");
    }
  }
}

void check_conditions(const Request& r) {
  require(!r.whole_file || (!r.match_report && (r.listing || r.quiet)),
          "--whole-file needs -l, -L or -q");
  if (!r.condition && !r.whole_file) return;
  refuse_with("--min-matches, --min-cover, --where and --whole-file",
              {{r.match_report == Report::replace, r.match_report_option.data()},
               {r.scan.max_per_pattern != no_limit, "--max-per-pattern"},
               {r.save_path.has_value(), "--save; give them with --load"}});
}

void check_best(const Request& r) {
  if (!r.best) return;
  require(r.compile.mismatches > 0 || r.load_path, "--best needs --mismatches");
  refuse_with("--best", {{r.match_report == Report::replace, r.match_report_option.data()},
                         {r.scan.max_per_pattern != no_limit, "--max-per-pattern"},
                         {r.format == Format::pcap, "--format pcap"},
                         {r.save_path.has_value(), "--save; give it with --load"}});
}

void check_pairs(const Request& r) {
  if (!r.paired) return;
  require(may_hold_sequences(r), "--paired needs --format fasta or fastq");
  require(r.files.size() <= 2 && std::ranges::count(r.files, "-") < 2,
          "--paired takes two inputs, or one that is interleaved");
  refuse_with("--paired", {{r.archives, "--archives"},
                           {r.directories != Directories::read, "-r or -d"},
                           {!r.file_rules.empty(), "--include or --exclude"}});
}

}  // namespace

void check_combinations(const Request& r) {
  const bool has_context = r.before || r.after || r.context;
  if (r.match_report) {
    refuse_with(r.match_report_option, {{has_context, "-A, -B or -C"},
                                        {r.line_number && r.match_report != Report::matches, "-n"},
                                        {r.byte_offset, "-b"},
                                        {r.invert && !r.condition, "-v"},
                                        {r.count, "-c"},
                                        {r.only_matching, "-o"},
                                        {r.listing.has_value(), "-l or -L"},
                                        {r.max_count != unlimited, "-m"}});
  }
  if (r.match_report == Report::replace) {
    refuse_with(r.match_report_option,
                {{r.json, "--json"}, {r.format == Format::pcap, "--format pcap"}});
    const bool has_labels =
        r.syntax.labels || r.label_column || r.compile.ngrams > 0 || r.compile.kmers > 0;
    if (!r.replacement && !has_labels && !r.load_path) {
      throw UsageError("--replace-with-label needs --labels or --label-column");
    }
  }
  if (r.format != Format::text) {
    refuse_with("--format", {{has_context, "-A, -B or -C"},
                             {r.line_number, "-n"},
                             {r.byte_offset, "-b"},
                             {r.terminator() == '\0', "-z"}});
  }
  if (r.load_path) {
    refuse_with("--load",
                {{!r.pattern_sources.empty(), "-e or -f"}, {r.save_path.has_value(), "--save"}});
  }
  require(!r.rebuild || r.load_path, "--rebuild needs --load");
  require(!r.maps_index || r.load_path, "--map needs --load");
  if (r.save_path) refuse_with("--save", {{!r.files.empty(), "files to search"}});
  check_lists(r);
  check_encodings(r);
  check_rules(r);
  check_fields(r);
  check_outputs(r);
  check_conditions(r);
  check_best(r);
  check_pairs(r);
}

}  // namespace manymatch::cli
