// Tells from an input's first bytes that a search of those bytes would miss its contents.
#pragma once

#include <string_view>

#include "input/input.hpp"

namespace manymatch::readers {

enum class Packaging { none, zip, tar, seven_zip, ar, parquet, unsupported };

inline bool is_archive(Packaging packaging) {
  return packaging == Packaging::zip || packaging == Packaging::tar ||
         packaging == Packaging::seven_zip || packaging == Packaging::ar;
}

Packaging packaging_of(std::string_view head);
// The same, but it waits for a pipe as long as that could still turn out to be an archive. Binary
// data of no known kind that is named as an archive is taken for a damaged one.
Packaging await_packaging(Input& input, std::string_view name);

// The size of the program or script that comes before a zip, as in a .pyz or a self-extracting
// archive; 0 if the input is no such file. In a pipe, only a script in the head can be told.
uint64_t zip_stub_size(Input& input);

}  // namespace manymatch::readers
