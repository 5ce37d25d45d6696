// Copies packets and streams into a chunk, as its records.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "input/chunk.hpp"
#include "packets/assembly_queue.hpp"
#include "packets/packet.hpp"

namespace manymatch::readers {

class ChunkFiller {
 public:
  explicit ChunkFiller(Chunk& chunk) : chunk_(chunk) { chunk_.records.clear(); }

  // As one record in parts: each of its values, its seam, and its payload.
  void add(const Packet& packet);
  // As one record in parts: each of its values, and each stretch between gaps.
  void add(const Assembly& assembly);
  size_t size() const { return size_; }
  // Points the chunk's records at its buffer, now that this will move no more.
  void finish();

 private:
  // The buffer holds a record's name, and then the bodies of its parts.
  struct Sizes {
    size_t name;  // 0 for all parts but the first.
    size_t body;
  };

  void start_record(uint64_t number, bool is_second_look);
  void add_values(std::string_view values);
  Record& add_part(std::string_view bytes);
  void extend_part(std::string_view bytes) { sizes_.back().body += append(bytes); }
  size_t append(std::string_view bytes);

  Chunk& chunk_;
  std::vector<Sizes> sizes_;  // Of each part.
  size_t size_ = 0;
  size_t name_size_ = 0;  // Of a record that has no part yet.
  bool is_second_look_ = false;
};

}  // namespace manymatch::readers
