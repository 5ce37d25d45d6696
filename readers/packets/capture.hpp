// Reads pcap and pcapng files as records. docs/packets.md has the rules.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include "input/record_reader.hpp"
#include "manymatch/index.hpp"

namespace manymatch::readers {

struct CaptureOptions {
  bool reassemble = false;
  // Told of what could not be searched: once for each cause, when the capture ends.
  std::function<void(std::string_view cause, uint64_t count)> notice{};
  // The most that is held of earlier packets, in bytes. Without reassembly, about half of it is.
  size_t memory_limit = size_t{256} << 20;
};

// A record is a payload that is not empty, named by its packet's number. All that precedes damage
// is returned first, and the next call throws. `index` describes what will be sought.
std::unique_ptr<RecordReader> make_capture_reader(ByteSource& source, size_t chunk_size,
                                                  const IndexInfo& index, CaptureOptions options);

}  // namespace manymatch::readers
