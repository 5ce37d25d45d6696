// Puts reassembled records in the order of their numbers, though they are finished in any order.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "packets/sparse_bytes.hpp"

namespace manymatch::readers {

struct Assembly {
  uint64_t number = 0;
  SparseBytes bytes{};              // Not empty, unless it has values.
  int64_t origin = 0;               // The position whose offset is 0.
  size_t repeated = 0;              // The first bytes, which another record has too.
  std::optional<size_t> own_end{};  // Of a differing copy: where the first copy's bytes resume.
  std::string values{};             // See indicator_values.hpp.
};

class AssemblyQueue {
 public:
  // Holds back the records that follow one which is still being put together, while it lives.
  class Place {
   public:
    Place(AssemblyQueue& queue, uint64_t number)
        : places_(queue.places_), place_(places_.insert(number)) {}
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;
    ~Place() { places_.erase(place_); }

   private:
    std::multiset<uint64_t>& places_;
    std::multiset<uint64_t>::iterator place_;
  };

  void push(Assembly assembly) {
    memory_ += memory_of(assembly);
    finished_.emplace(assembly.number, std::move(assembly));
  }

  bool empty() const { return finished_.empty(); }
  size_t memory() const { return memory_; }

  // These two need a record.
  bool is_first_due() const {
    return places_.empty() || finished_.begin()->first <= *places_.begin();
  }
  Assembly pop() {
    memory_ -= memory_of(finished_.begin()->second);
    return std::move(finished_.extract(finished_.begin()).mapped());
  }

 private:
  static size_t memory_of(const Assembly& assembly) {
    constexpr size_t node_overhead = 56;
    return node_overhead + sizeof assembly + assembly.bytes.memory() + assembly.values.size();
  }

  std::multimap<uint64_t, Assembly> finished_;
  std::multiset<uint64_t> places_;
  size_t memory_ = 0;
};

}  // namespace manymatch::readers
