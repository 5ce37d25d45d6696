// Searches many inputs on all threads, and reports in the order in which they were named. What is
// sought in each, and where the findings go, is the front end's part.
#pragma once

#include <memory>
#include <stop_token>

#include "input/archive.hpp"
#include "input/walker.hpp"
#include "pipeline/input_search.hpp"

namespace manymatch::readers {

// How far workers may run ahead of the reports.
inline constexpr size_t most_waiting_bytes_per_worker = size_t{16} << 20;

// Neither is set if the input is not wanted.
struct OpenedInput {
  std::unique_ptr<InputSearch> search{};
  std::unique_ptr<Archive> archive{};

  void interrupt() const {
    if (search) search->interrupt();
    if (archive) archive->input().interrupt();
  }
};

class FrontEnd {
 public:
  virtual ~FrontEnd() = default;

  // Any number of threads call it at once. `member` is null unless the origin lies in an archive.
  // Throws Failure.
  virtual OpenedInput open(const Origin& origin, std::unique_ptr<ByteSource> member) = 0;

  // The rest are called in turn with the reports.
  // An input that could not be opened, or an archive that could not be read to its end. After
  // damage, all that is intact has been searched.
  virtual void fail(const Origin& origin, const Failure& failure, bool is_damage) = 0;
  // A directory that is not walked, or a link back into one that is.
  virtual void pass_over(const Origin& /*origin*/) {}
  // Follows each report. If `may_wait`, the next one may be long in coming.
  virtual void pause(bool /*may_wait*/) {}
  // Asked after each input.
  virtual bool has_enough() const = 0;
};

// Any exception but Failure ends the run, and is thrown from here.
void search_inputs(const InputOptions& options, const ScanPlan& plan, FrontEnd& front_end,
                   const std::stop_token& stop = {});

}  // namespace manymatch::readers
