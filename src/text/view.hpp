// The two ways to name a part of the text: by its offsets, and by its bytes in memory.
#pragma once

#include <cstdint>

namespace manymatch {

// Offsets into a Source.
struct Range {
  uint64_t begin;
  uint64_t end;

  uint64_t size() const { return end - begin; }
};

// Contiguous bytes of a Source.
struct View {
  // This many bytes on both sides can be read, so that kernels have no case for the edges. Their
  // values never change a result. A probe's last step may pass the end by 256 bytes, and the key
  // of a candidate there is read for 256 more; filter/probe.hpp asserts it.
  static constexpr uint32_t margin = 512;

  const uint8_t* text;
  uint32_t size;
  uint64_t origin;  // The offset of text[0].
  bool has_margins = true;

  uint64_t end() const { return origin + size; }
  const uint8_t* at(uint64_t offset) const { return text + (offset - origin); }
};

}  // namespace manymatch
