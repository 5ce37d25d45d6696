// Saves an index with regard to the files that its patterns came from.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "manymatch/export.h"
#include "manymatch/index.hpp"

namespace manymatch {

// As Index::save(). An index holds its patterns in the clear, so the file is also no more readable
// than any of these lists, and it never replaces one of them.
MANYMATCH_API void save_index(const Index& index, const std::filesystem::path& path,
                              std::string_view metadata,
                              std::span<const std::filesystem::path> lists);

}  // namespace manymatch
