// Reading and replacing whole files. Failures throw Error, with the path and the cause.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "support/table.hpp"

namespace manymatch {

Table<char> map_file(const std::filesystem::path& path);

// Whatever happens, the path holds either its old contents or all of the new.
void replace_file(const std::filesystem::path& path, std::span<const std::string_view> pieces);

}  // namespace manymatch
