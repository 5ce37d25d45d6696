#include "rules/words.hpp"

#include "checks/boundary_rule.hpp"
#include "support/bytes.hpp"
#include "support/utf8.hpp"
#include "transforms/normal_form.hpp"

namespace manymatch {

void split_words(std::string_view text, std::vector<std::string_view>& words) {
  words.clear();
  size_t start = 0;
  int32_t before = Character::invalid;
  for (size_t at = 0; at < text.size();) {
    const auto [code_point, size] = character_at(bytes_of(text) + at, bytes_of(text) + text.size());
    if (is_white_space(code_point)) {
      if (at > start) words.push_back(text.substr(start, at - start));
      start = at + size;
    } else if (at > start && parts_unspaced_words(before, code_point)) {
      words.push_back(text.substr(start, at - start));
      start = at;
    }
    before = code_point;
    at += size;
  }
  if (start < text.size()) words.push_back(text.substr(start));
}

}  // namespace manymatch
