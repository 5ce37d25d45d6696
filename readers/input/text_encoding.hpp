// Turns text of other encodings into UTF-8, through iconv. An encoding is named by a byte-order
// mark or by the user, and is never guessed.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "input/codecs.hpp"
#include "input/head_reader.hpp"

namespace manymatch::readers {

// Throws Failure for a name that iconv does not know. A lone surrogate in UTF-16, which Windows
// allows, becomes U+FFFD; other bytes that are not in the encoding are a fault.
std::unique_ptr<Codec> make_text_codec(const std::string& encoding);

// Leaves out a last character that is cut. Throws Failure.
std::string to_utf8(std::string_view text, const std::string& encoding);

// The encoding that the source's byte-order mark names, or null.
const char* marked_encoding(HeadReader& source);

}  // namespace manymatch::readers
