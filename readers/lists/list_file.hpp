// Opens and decodes the file of a list.
#pragma once

#include "lists/list_parser.hpp"

namespace manymatch::readers {

// Throws Failure, which names the file. If `contents` are given, the path is only their name.
void read_list(const std::string& path, ListParser& parser,
               std::unique_ptr<ByteSource> contents = nullptr);

}  // namespace manymatch::readers
