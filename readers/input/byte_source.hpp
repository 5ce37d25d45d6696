// Bytes that are read once, from start to end.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace manymatch::readers {

class ByteSource {
 public:
  virtual ~ByteSource() = default;

  // Waits for at least one byte, and returns 0 only at the end. Throws Failure.
  virtual size_t read(std::span<char> into) = 0;
  // False if read() would have to wait for another process.
  virtual bool is_ready() const { return true; }

  struct Arrival {
    size_t size;
    bool at_end;
  };

  // Waits for the first byte only, and then reads as many as have arrived and fit.
  Arrival read_available(std::span<char> into) {
    size_t size = 0;
    do {
      const size_t added = read(into.subspan(size));
      if (added == 0) return {size, true};
      size += added;
    } while (size < into.size() && is_ready());
    return {size, false};
  }

  std::string read_all() {
    std::string all;
    std::string piece(size_t{16} << 10, '\0');
    while (const size_t size = read(piece)) all.append(piece, 0, size);
    return all;
  }
};

class MemorySource final : public ByteSource {
 public:
  explicit MemorySource(std::string_view bytes) : rest_(bytes) {}

  size_t read(std::span<char> into) override {
    const size_t size = rest_.copy(into.data(), into.size());
    rest_.remove_prefix(size);
    return size;
  }

 private:
  std::string_view rest_;
};

}  // namespace manymatch::readers
