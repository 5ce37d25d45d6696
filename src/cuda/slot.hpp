// The buffers and streams for one piece of text in flight. Pinned memory takes milliseconds to
// allocate, so slots are kept for later scans.
#pragma once

#include <vector>

#include "cuda/kernels/jobs.hpp"
#include "cuda/runtime.hpp"

namespace manymatch::cuda {

struct Slot {
  // A stream that forks from the piece's own, and joins it again.
  struct Branch {
    OwnedStream stream = make_stream();
    OwnedEvent joined = make_event();
  };

  OwnedStream stream = make_stream();
  OwnedEvent forked = make_event();
  OwnedEvent finished = make_event();
  std::vector<Branch> branches;

  PinnedScratch<uint8_t> host_text;
  DeviceScratch<uint8_t> text;
  PinnedScratch<Totals> host_totals;
  DeviceScratch<Totals> totals;
  PinnedScratch<Hit> host_hits;
  DeviceScratch<Hit> hits;
};

}  // namespace manymatch::cuda
