// What the user probably meant to have searched, and was not. A notice changes neither the output
// nor the exit status.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace manymatch::readers {

class Notices {
 public:
  // `cause` reads on from the count, and names the remedy. Its first "[one|several]" gives the
  // words that depend on the count. Any number of threads may call this at once.
  void add(std::string_view cause, uint64_t count = 1);

  // A line for each cause that was added since the last call.
  std::vector<std::string> take();

 private:
  std::mutex mutex_;
  std::map<std::string, uint64_t> counts_;
};

}  // namespace manymatch::readers
