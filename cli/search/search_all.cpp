#include "search/search_all.hpp"

#include <utility>

#include "pipeline/opener.hpp"
#include "pipeline/pipeline.hpp"
#include "search/search.hpp"
#include "support/platform.hpp"

namespace manymatch::cli {
namespace {

class Command final : public FrontEnd {
 public:
  explicit Command(Run& run)
      : run_(run),
        settings_(run.settings),
        opener_{.options = settings_,
                .format = settings_.format,
                .seeks_bytes = run.patterns.wants_raw_text(),
                .seeks_only_ascii = run.info.is_ascii,
                .verbatim = settings_.syntax.verbatim,
                .notices = run.notices} {}

  OpenedInput open(const Origin& origin, std::unique_ptr<ByteSource> member) override {
    if (settings_.paired && settings_.files.size() == 2) return {.search = open_pair(origin)};
    auto [input, archive] =
        opener_.open(origin, member ? std::move(member) : run_.open_file(origin));
    if (!input) return {.archive = std::move(archive)};
    return {.search = Search::open(run_, origin, std::move(input))};
  }

  void fail(const Origin& origin, const Failure& failure, bool is_damage) override {
    is_damage ? run_.report_damage(origin, failure) : run_.report_failure(origin, failure);
  }

  void pass_over(const Origin& origin) override {
    if (origin.type == Origin::Type::directory) {
      run_.report_failure(origin, Failure(errno_text(EISDIR)));
      summarize(run_, origin, 0);
    } else if (!settings_.no_messages) {
      run_.output.message(origin.name + ": warning: recursive directory loop");
    }
  }

  void pause(bool may_wait) override {
    if (may_wait || run_.output.wants_prompt_lines()) run_.output.flush();
  }

  bool has_enough() const override {
    return settings_.report == Report::status_only && run_.has_found;
  }

 private:
  std::unique_ptr<Search> open_pair(const Origin& origin) {
    const std::string& path = settings_.files.back();
    const Origin mates{path, path == "-" ? settings_.input_label : path, origin.type,
                       origin.shows_name};
    // One program may write to two named pipes, and to neither before both are open.
    std::unique_ptr<File> first = run_.open_file(origin);
    std::unique_ptr<File> second;
    try {
      second = run_.open_file(mates);
    } catch (const Failure& failure) {
      throw Failure("its mates in " + failure.located_in(mates.name));
    }
    std::unique_ptr<Input> input = opener_.open_text(origin, std::move(first));
    return open_record_search(run_, origin, std::move(input),
                              MateInput{mates, opener_.open_text(mates, std::move(second))});
  }

  Run& run_;
  const Settings& settings_;
  Opener opener_;
};

}  // namespace

void search_all(Run& run) try {
  // Each chunk's findings are freed just before the next one's are allocated. Left alone, glibc
  // hands their pages back in between, and faulting them in again takes longer than the scan.
  platform::keep_freed_memory(most_waiting_bytes_per_worker, 4 << 20);
  Command command(run);
  search_inputs(run.settings, run, command);
} catch (...) {
  run.output.flush();
  throw;
}

}  // namespace manymatch::cli
