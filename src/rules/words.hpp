// The words that n-grams count.
#pragma once

#include <string_view>
#include <vector>

namespace manymatch {

// The runs of characters other than white space, and each character of a script without spaces.
void split_words(std::string_view text, std::vector<std::string_view>& words);

}  // namespace manymatch
