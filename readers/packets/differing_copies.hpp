// Retransmissions that differ from the first copy of their bytes. A capture does not show which the
// receiver took, so each is searched too, with the first copy's bytes on both sides of it.
#pragma once

#include <string>
#include <vector>

#include "packets/assembly_queue.hpp"

namespace manymatch::readers {

class DifferingCopies {
 public:
  // `reach` is how many bytes a copy gets on each side.
  explicit DifferingCopies(size_t reach) : reach_(reach) {}

  void add(uint64_t number, int64_t position, std::string_view bytes);
  // Queues a record for each run of copies that follow one another, without what precedes `origin`.
  void queue(const SparseBytes& first_copy, int64_t origin, AssemblyQueue& queue) const;
  void clear() { *this = DifferingCopies(reach_); }
  // With what their records will take.
  size_t memory() const { return memory_; }

 private:
  struct Copy {
    uint64_t number;
    int64_t position;
    std::string bytes;
  };

  size_t reach_;
  std::vector<Copy> copies_;
  size_t memory_ = 0;
};

}  // namespace manymatch::readers
