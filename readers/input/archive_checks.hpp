// What libarchive does not tell: where a zip starts, and the damage that it takes for the end of an
// archive, or for an empty one.
#pragma once

#include <cstdint>
#include <string_view>

#include "input/file.hpp"

namespace manymatch::readers {

// Enough for a zip's closing records, its longest comment, and the end of its directory.
inline constexpr size_t archive_tail_size = size_t{96} << 10;
inline constexpr size_t tar_block_size = 512;
inline constexpr size_t seven_zip_header_size = 32;

// Whether something other than a header follows a member that ends `distance` before the tail does.
bool has_zip_gap(std::string_view tail, uint64_t distance);

// Where the first member lies, if the file ends as a zip does; else 0.
uint64_t find_zip_start(const File& file, std::string_view tail);

// These throw Failure. `tail` is the end of a zip of `size` bytes, which follows a stub.
// `entries_read` includes directories.
void check_zip_end(std::string_view tail, uint64_t size, uint64_t stub_size, uint64_t entries_read);
void check_tar_end(std::string_view tail);
void check_seven_zip_header(std::string_view header);

}  // namespace manymatch::readers
