// What a sensor keeps between its calls of Index::which() and Index::feed():
//
//   const Index index(list, {.short_texts = true});
//   Scratch scratch;  // One for each thread.
//   for (uint32_t pattern : index.which(packet, scratch)) ...
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "manymatch/index.hpp"

namespace manymatch {

// One thread's working memory. It serves every index, and grows to fit the largest. A sink may not
// use the scratch of the call that runs it.
class MANYMATCH_API Scratch {
 public:
  Scratch() : Scratch(Isa::avx512) {}
  // With a cap on the instruction set, as in ScanOptions.
  explicit Scratch(Isa max_isa);
  Scratch(Scratch&&) noexcept;
  Scratch& operator=(Scratch&&) noexcept;
  ~Scratch();

  // Grows now instead of in the first call. If the index's searcher is "short texts", which() then
  // never allocates, builds or locks.
  void reserve(const Index& index);
  // The memory that it holds.
  size_t bytes() const noexcept;

  // The library's own side of a scratch. It is not part of the public interface.
  struct MANYMATCH_PRIVATE State;
  State& state() const noexcept { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

// How far one stream has come, for one index. It is a plain value, which may be copied. It holds
// the stream's last 15 bytes, and takes memory of its own only while a longer match may be open.
class Flow {
 public:
  Flow() = default;
  // Restores a flow from what the next two calls gave, for a caller that stores it in its own way.
  Flow(uint64_t offset, std::string_view tail) : offset_(offset), tail_(tail) {}

  // The number of bytes that it has been fed, and the last of them that it still needs.
  uint64_t offset() const noexcept { return offset_; }
  std::string_view tail() const noexcept { return tail_; }

 private:
  friend class Index;

  uint64_t offset_ = 0;
  std::string tail_;
};

}  // namespace manymatch
