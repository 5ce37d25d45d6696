// Reports disguise indicators so that no one follows them by mistake: hxxp://bad[.]example.
#pragma once

#include <string>
#include <string_view>

namespace manymatch {

// Both replace `clean`. A backslash before a dot is also found in paths and regular expressions, so
// only the second undoes that too.
void refang(std::string_view text, std::string& clean);
void refang_with_backslashes(std::string_view text, std::string& clean);

}  // namespace manymatch
