// Opens and decodes the file of a list.
#pragma once

#include "lists/list_parser.hpp"

namespace manymatch::readers {

// Throws Failure, which names the file.
void read_list(const std::string& path, ListParser& parser);

}  // namespace manymatch::readers
