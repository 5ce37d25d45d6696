// The search of one input. Each chunk passes through three stages: it is claimed, one at a time;
// scanned, beside others; and reported, in order.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "input/chunk.hpp"
#include "input/input.hpp"
#include "search/scanners.hpp"

namespace manymatch::cli {

// What a scan found.
struct ScannedChunk {
  size_t bytes = 0;  // Roughly the memory that `report` holds.
  // Whether `report` reads the chunk's text or records. If not, the chunk is reused at once.
  bool views_chunk = false;
  std::function<void()> report{};
};

class Search {
 public:
  // Throws Failure, as do claim() and scan().
  static std::unique_ptr<Search> open(Run& run, const Origin& origin, std::unique_ptr<Input> input);
  virtual ~Search() = default;

  virtual void claim(Chunk& chunk) = 0;
  // Changes nothing itself: whatever depends on earlier chunks is left to the report.
  virtual ScannedChunk scan(Chunk& chunk, Scanners& scanners) = 0;

  // Whether the findings that have been reported are all that is wanted.
  virtual bool is_satisfied() const {
    return file_judge_ ? file_judge_->is_decided() : found_ >= run_.settings.most_selected();
  }
  // A compressed file is then still read to its end, since only its checksum vouches for them.
  virtual bool must_be_read_whole() const { return input_->awaits_checksum(); }
  virtual void interrupt() const { input_->interrupt(); }

  // Follows the last report. `failure` is what claim() or scan() threw, if either did.
  virtual void finish(const std::optional<Failure>& failure);

 protected:
  Search(Run& run, const Origin& origin, std::unique_ptr<Input> input);

  void count_for_summary(Text text, Scanner& of_all) const;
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

// What --format names, or else what the input's first bytes show in a search for bases.
Format format_of(const Run& run, Input& input);

// The second input of --paired.
struct MateInput {
  Origin origin;
  std::unique_ptr<Input> input;
};

std::unique_ptr<Search> open_record_search(Run& run, const Origin& origin,
                                           std::unique_ptr<Input> input,
                                           std::optional<MateInput> mates = {});

}  // namespace manymatch::cli
