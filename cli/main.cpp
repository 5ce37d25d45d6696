// The command: reads its options, compiles or loads the patterns, and searches the inputs.
#include <chrono>
#include <cstdio>
#include <utility>

#include "failure.hpp"
#include "manymatch/saving.hpp"
#include "manymatch/system.hpp"
#include "options/help.hpp"
#include "search/replacing.hpp"
#include "search/search_all.hpp"

namespace manymatch::cli {
namespace {

constexpr int status_none_selected = 1;
constexpr int status_error = 2;

class Stopwatch {
 public:
  // The seconds since the last lap.
  double lap() {
    const auto start = std::exchange(start_, std::chrono::steady_clock::now());
    return std::chrono::duration<double>(start_ - start).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

void print_stats(const Settings& settings, const Patterns& patterns, double build_seconds,
                 double scan_seconds, const Summary& summary, Notices& notices) {
  const IndexInfo info = patterns.index().info();
  std::string line;
  JsonObject stats(line);
  stats.text("engine", name(info.engine)).text("isa", name(active_isa()));
  stats.text("device", settings.scan.device == Device::cuda ? "cuda" : "cpu");
  stats.number("threads", settings.scan.threads);
  stats.number("partitions", std::max<size_t>(info.partitions.size(), 1));
  stats.number("patterns", patterns.size()).number("index_bytes", info.index_bytes);
  stats.member("build_seconds") += std::to_string(build_seconds);
  stats.member("scan_seconds") += std::to_string(scan_seconds);
  stats.number("bytes", summary.bytes).number("files", summary.files);
  stats.number(settings.selects() ? "kept" : "matches", summary.kept);
  if (summary.counts_dropped()) stats.number("dropped", summary.dropped);
  stats.texts("notices", settings.gives_notices() ? notices.take() : std::vector<std::string>());
  stats.end_line();
  std::fputs(line.c_str(), stderr);
}

void print_notices(const Settings& settings, Notices& notices) {
  if (!settings.gives_notices() || settings.stats) return;
  for (const std::string& line : notices.take()) print_message("notice: " + line);
}

// grep then opens no file, and prints not even a count.
bool cannot_select(const Settings& settings, const Patterns& patterns) {
  if (!settings.selects() || settings.report == Report::files_without_match) return false;
  if (settings.writes_files() || settings.summary) return false;
  if (settings.max_count == 0) return true;
  if (settings.condition) return false;
  if (patterns.index().size() > 0) return false;
  if (!patterns.has_empty()) return !settings.invert;
  return settings.invert && settings.scan.boundary == Boundary::none;
}

std::vector<std::filesystem::path> list_files(const Settings& settings) {
  std::vector<std::filesystem::path> files;
  for (const PatternSource& source : settings.pattern_sources) {
    if (source.is_list) files.emplace_back(source.text == "-" ? "/dev/stdin" : source.text);
  }
  return files;
}

Patterns prepare_patterns(Settings& settings, Notices& notices) {
  const Progress progress(settings, Progress::Stage::preparing);
  return settings.load_path ? Patterns::load(settings, notices)
                            : Patterns::compile(settings, notices);
}

int search(Settings& settings) {
  Stopwatch stopwatch;
  Notices notices;
  const Patterns patterns = prepare_patterns(settings, notices);
  const double build_seconds = stopwatch.lap();
  // Options that the library refuses are refused even if there is no text.
  patterns.index().count(std::string_view(), settings.scan);

  int status = status_none_selected;
  Summary summary(settings, patterns);
  if (settings.save_path) {
    save_index(patterns.index(), *settings.save_path, patterns.traits().to_metadata(),
               list_files(settings));
    status = 0;
  } else if (!cannot_select(settings, patterns)) {
    check_can_replace(settings, patterns);
    Run run(settings, patterns, notices, summary);
    print_notices(settings, notices);  // Those about the patterns: the input may never end.
    search_all(run);
    status = run.finish();
    patterns.index().check_unchanged();  // If it is mapped, that vouches for what was printed.
  }
  print_notices(settings, notices);
  const double scan_seconds = stopwatch.lap();
  if (settings.summary) std::fputs(summary.for_a_person(scan_seconds).c_str(), stderr);
  if (settings.stats) {
    print_stats(settings, patterns, build_seconds, scan_seconds, summary, notices);
  }
  return status;
}

int act(Settings settings) {
  if (settings.action == Action::search) return search(settings);
  write_standard_output(settings.action == Action::help
                            ? std::string(examples).append(usage).append(option_help)
                            : "manymatch " + std::string(version()) + '\n');
  return 0;
}

}  // namespace
}  // namespace manymatch::cli

int main(int argc, char** argv) {
  using namespace manymatch::cli;
  const auto explain = [](std::string_view reason) {
    if (!reason.empty()) print_message(reason);
  };
  try {
    return act(parse_command_line(argc, argv));
  } catch (const UsageError& error) {
    explain(error.what());
    std::fprintf(stderr, "%sTry 'manymatch --help' for more.\n", usage.data());
  } catch (const std::bad_alloc&) {
    std::fputs("manymatch: out of memory\n", stderr);
  } catch (const std::exception& error) {
    explain(error.what());
  }
  return status_error;
}
