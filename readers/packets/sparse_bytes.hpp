// Bytes that arrive in any order, with gaps and repeats. The first copy of each is kept.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace manymatch::readers {

class SparseBytes {
 public:
  // By position. They never overlap, but may touch.
  using Runs = std::map<int64_t, std::string>;

  // Returns false if a byte differs from the copy that is held.
  bool add(int64_t position, std::string_view bytes);
  // The same, but the new copy is kept.
  void overwrite(int64_t position, std::string_view bytes);

  // The bytes from `position` on, up to the next gap.
  std::string copy_from(int64_t position, size_t most = SIZE_MAX) const;
  // The bytes before it, back to the last gap.
  std::string copy_before(int64_t position, size_t most) const;
  // Where that gap ends, though no further back than `least`.
  int64_t stretch_begin(int64_t position, int64_t least = INT64_MIN) const;

  const Runs& runs() const { return runs_; }
  bool empty() const { return runs_.empty(); }
  size_t memory() const { return memory_; }

  // The rest need a byte or more.
  int64_t begin() const { return runs_.begin()->first; }
  int64_t end() const { return end_of(*runs_.rbegin()); }
  bool has_gaps() const { return size_ < end() - begin(); }

 private:
  static int64_t end_of(const Runs::value_type& run) { return run.first + std::ssize(run.second); }

  void fill_gap(Runs::iterator next, int64_t position, std::string_view bytes);

  Runs runs_;
  int64_t size_ = 0;
  size_t memory_ = 0;
};

}  // namespace manymatch::readers
