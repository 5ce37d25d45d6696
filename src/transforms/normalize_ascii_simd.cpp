// Normalises ASCII a step of 64 bytes at a time: it classifies them, works out in a word of bits
// which to keep, and packs those eight at a time.
#include <array>

#include "support/bytes.hpp"
#include "support/highway_targets.hpp"
#include "transforms/normalized_text.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "transforms/normalize_ascii_simd.cpp"
#include <hwy/foreach_target.h>

#include "support/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR
namespace {

// For each set of eight lanes, those lanes in order.
constexpr auto packing_orders = [] {
  std::array<std::array<uint8_t, 8>, 256> orders{};
  for (size_t lanes = 0; lanes < orders.size(); ++lanes) {
    size_t packed = 0;
    for (uint8_t lane = 0; lane < 8; ++lane) {
      if ((lanes >> lane & 1) != 0) orders[lanes][packed++] = lane;
    }
  }
  return orders;
}();

HWY_INLINE uint8_t* pack_kept(const uint8_t* step, uint64_t kept, uint8_t* out) {
  // Prose seldom has two spaces in a row, so unless punctuation is dropped most steps lose nothing.
  if (kept == ~uint64_t{0}) {
    std::memcpy(out, step, step_bytes);
    return out + step_bytes;
  }
  const hn::CappedTag<uint8_t, 8> eight;
#pragma GCC unroll 8
  for (uint32_t first = 0; first < step_bytes; first += 8) {
    const uint8_t lanes = kept >> first;
    const auto order = hn::LoadU(eight, packing_orders[lanes].data());
    hn::StoreU(hn::TableLookupBytes(hn::LoadU(eight, step + first), order), eight, out);
    out += hwy::PopCount(lanes);
  }
  return out;
}

}  // namespace

void normalize_ascii_in_lanes(const Normalizer& normalizer, AsciiRun& run, PieceMap& map) {
  constexpr AsciiSet row_bits{1, 2, 4, 8, 16, 32, 64, 128};
  const Bytes rows = hn::LoadDup128(bytes, row_bits.data());
  const Bytes space_set = hn::LoadDup128(bytes, normalizer.spaces.data());
  const Bytes dropped_set = hn::LoadDup128(bytes, normalizer.dropped.data());
  const auto is_in = [&](Bytes set, Bytes values) HWY_ATTR {
    const Bytes row = look_up_nibbles(rows, shift_right_loosely<4>(values));
    return hn::Eq(look_up_nibbles(set, values) & row, row);
  };

  auto [text, at, stop, out, follows_space] = run;
  for (uint32_t taken = step_bytes; taken == step_bytes; at += taken) {
    const uint8_t* const step = text + at;
    prefetch(step + text_prefetch_distance);
    HWY_ALIGN std::array<uint8_t, step_bytes> spaced;
    const uint64_t spaces = step_bits([&](uint32_t lane) HWY_ATTR {
      const Bytes values = hn::LoadU(bytes, step + lane);
      const ByteMask is_space = is_in(space_set, values);
      hn::Store(hn::IfThenElse(is_space, hn::Set(bytes, ' '), values), bytes, &spaced[lane]);
      return is_space;
    });
    const uint64_t dropped = step_bits(
        [&](uint32_t lane) HWY_ATTR { return is_in(dropped_set, hn::LoadU(bytes, step + lane)); });
    const uint64_t ends_run = step_bits([&](uint32_t lane) HWY_ATTR {
      const Bytes either = hn::LoadU(bytes, step + lane) | hn::LoadU(bytes, step + lane + 1);
      return hn::TestBit(either, hn::Set(bytes, 0x80));
    });

    uint64_t in_run = ~uint64_t{0};
    if (ends_run != 0 || stop - at < step_bytes) [[unlikely]] {
      taken = std::min<uint32_t>(std::countr_zero(ends_run), stop - at);
      in_run = (uint64_t{1} << taken) - 1;
    }
    // The sum carries each bit that follows a space across what is dropped after it.
    const uint64_t after_space = (spaces << 1 | uint64_t{follows_space}) + dropped;
    const uint64_t kept = ~(dropped | (spaces & after_space)) & in_run;
    if (kept == 0) continue;
    follows_space = (spaces >> (63 - std::countl_zero(kept)) & 1) != 0;
    map.add_bytes(at, kept);
    out = pack_kept(spaced.data(), kept, out);
  }
  run.at = at;
  run.out = out;
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manymatch {
namespace {

void leave_ascii(const Normalizer&, AsciiRun&, PieceMap&) {}

}  // namespace

void normalize_ascii(const Normalizer& normalizer, AsciiRun& run, PieceMap& map, Target target) {
  static constexpr auto kernels = MANYMATCH_KERNELS(leave_ascii, normalize_ascii_in_lanes);
  kernel_for(target, kernels)(normalizer, run, map);
}

}  // namespace manymatch
#endif
