// The numbers and layouts that a program built for Hyperscan 5 passes to libhs.so.5. They are
// restated here, so that this library builds without Hyperscan's headers.
#pragma once

#include <cstddef>
#include <cstdint>

#define HS_FUNCTION extern "C" [[gnu::visibility("default")]]

namespace manymatch::hs {

enum class Status : int {
  success = 0,
  invalid = -1,
  no_memory = -2,
  scan_terminated = -3,
  compiler_error = -4,
  wrong_mode = -7,
  misaligned = -8,
  bad_allocator = -9,
  scratch_in_use = -10,
  unknown_error = -13,
};

namespace flag {
inline constexpr unsigned caseless = 1;
inline constexpr unsigned dot_all = 2;
inline constexpr unsigned multiline = 4;
inline constexpr unsigned single_match = 8;
inline constexpr unsigned leftmost_start = 256;
}  // namespace flag

inline constexpr unsigned block_mode = 1;

// hs_expr_ext_t. Both offsets limit a match's end. Its other members follow, and are never read.
struct Limits {
  static constexpr uint64_t has_min_offset = 1;
  static constexpr uint64_t has_max_offset = 2;

  uint64_t flags;
  uint64_t min_offset;
  uint64_t max_offset;
};

struct CompileError {
  const char* message;
  int expression;  // Negative if the fault is in no one expression.
};

struct ExpressionInfo {
  unsigned min_width;
  unsigned max_width;
  char unordered_matches;
  char matches_at_end;
  char matches_only_at_end;
};

struct Platform {
  unsigned tune;
  uint64_t cpu_features;
  uint64_t reserved[2];
};

// Returns other than 0 to stop the scan.
using MatchHandler = int (*)(unsigned id, unsigned long long start, unsigned long long end,
                             unsigned flags, void* context);
using Allocate = void* (*)(size_t bytes);
using Free = void (*)(void* memory);

}  // namespace manymatch::hs
