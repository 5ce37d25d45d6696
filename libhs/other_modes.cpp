// The calls of streaming and vectored mode, so that a program which names them can be loaded. No
// database of those modes compiles, and they answer as Hyperscan does to one of block mode. Each
// reads at most its first argument, so the others are left out.
#include "database.hpp"

namespace manymatch::hs {
namespace {

Status refuse_mode(const Database* database) {
  return is_valid(database) ? Status::wrong_mode : Status::invalid;
}

}  // namespace

HS_FUNCTION Status hs_scan_vector(const Database* database) { return refuse_mode(database); }
HS_FUNCTION Status hs_stream_size(const Database* database) { return refuse_mode(database); }
HS_FUNCTION Status hs_open_stream(const Database* database) { return refuse_mode(database); }
HS_FUNCTION Status hs_expand_stream(const Database* database) { return refuse_mode(database); }

// These take a stream, and there can be none.
HS_FUNCTION Status hs_scan_stream() { return Status::invalid; }
HS_FUNCTION Status hs_close_stream() { return Status::invalid; }
HS_FUNCTION Status hs_reset_stream() { return Status::invalid; }
HS_FUNCTION Status hs_copy_stream() { return Status::invalid; }
HS_FUNCTION Status hs_compress_stream() { return Status::invalid; }
HS_FUNCTION Status hs_reset_and_copy_stream() { return Status::invalid; }
HS_FUNCTION Status hs_reset_and_expand_stream() { return Status::invalid; }

// No stream is ever allocated.
HS_FUNCTION Status hs_set_stream_allocator() { return Status::success; }

}  // namespace manymatch::hs
