// Tells from an input's first bytes that a search of those bytes would miss its contents.
#pragma once

#include <string_view>

#include "input/input.hpp"

namespace manymatch::cli {

enum class Packaging { none, zip, tar, seven_zip, parquet, unsupported };

inline bool is_archive(Packaging packaging) {
  return packaging == Packaging::zip || packaging == Packaging::tar ||
         packaging == Packaging::seven_zip;
}

Packaging packaging_of(std::string_view head);
// The same, but it waits for a pipe as long as that could still turn out to be an archive. Binary
// data of no known kind that is named as an archive is taken for a damaged one.
Packaging await_packaging(Input& input, std::string_view name);

}  // namespace manymatch::cli
