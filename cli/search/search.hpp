// What the command's searches of one input share: its count, its damage, and what -c and -l print.
#pragma once

#include <memory>
#include <optional>

#include "input/input.hpp"
#include "pipeline/input_search.hpp"
#include "search/run.hpp"

namespace manymatch::cli {

class Search : public InputSearch {
 public:
  // Throws Failure.
  static std::unique_ptr<Search> open(Run& run, const Origin& origin, std::unique_ptr<Input> input);

  bool is_satisfied() const override {
    return file_judge_ ? file_judge_->is_decided() : found_ >= run_.settings.most_selected();
  }
  bool must_be_read_whole() const override { return input_->awaits_checksum(); }
  void interrupt() const override { input_->interrupt(); }
  void finish(const std::optional<Failure>& failure) override;

 protected:
  Search(Run& run, const Origin& origin, std::unique_ptr<Input> input);

  void count_for_summary(Text text, TextScanner of_all) const;
  // Unless the search did not need to read that far. Returns whether there was any.
  bool report_damage(const Origin& origin, const Input& input);

  Run& run_;
  const Origin& origin_;
  std::unique_ptr<Input> input_;

  // Reports change these.
  uint64_t found_ = 0;               // Selected lines, selected records or matches.
  uint64_t consumed_ = unlimited;    // Where the next reader of standard input goes on.
  std::optional<Judge> file_judge_;  // Under --whole-file, it takes every match in turn.
  uint64_t judged_bytes_ = 0;
};

// Prints what -c, -l and -L say about one input.
void summarize(Run& run, const Origin& origin, uint64_t found);

std::unique_ptr<Search> open_line_search(Run& run, const Origin& origin,
                                         std::unique_ptr<Input> input);
std::unique_ptr<Search> open_match_search(Run& run, const Origin& origin,
                                          std::unique_ptr<Input> input);

// The second input of --paired.
struct MateInput {
  Origin origin;
  std::unique_ptr<Input> input;
};

std::unique_ptr<Search> open_record_search(Run& run, const Origin& origin,
                                           std::unique_ptr<Input> input,
                                           std::optional<MateInput> mates = {});

}  // namespace manymatch::cli
