#include "indicators/defanging.hpp"

#include <array>
#include <span>

#include "indicators/characters.hpp"

namespace manymatch {
namespace {

struct Disguise {
  std::string_view defanged;
  std::string_view meant;
};

// clang-format off
constexpr std::array<Disguise, 11> disguises{{
    {"\\.", "."}, {"[.]", "."}, {"(.)", "."}, {"{.}", "."}, {"[dot]", "."}, {"(dot)", "."},
    {"[:]", ":"}, {"[://]", "://"}, {"[/]", "/"}, {"[@]", "@"}, {"[at]", "@"}}};
// clang-format on

void undo(std::span<const Disguise> known, std::string_view text, std::string& clean) {
  const auto opens_disguise = [](char byte) {
    return byte == '[' || byte == '(' || byte == '{' || byte == '\\';
  };
  clean.clear();
  for (size_t at = 0;
       (at = std::ranges::find_if(text, opens_disguise) - text.begin()) < text.size();) {
    clean += text.substr(0, at);
    text.remove_prefix(at);
    const auto found = std::ranges::find_if(
        known, [&](const Disguise& each) { return starts_in_any_case(text, each.defanged); });
    const bool is_disguise = found != known.end();
    clean += is_disguise ? found->meant : text.substr(0, 1);
    text.remove_prefix(is_disguise ? found->defanged.size() : 1);
  }
  clean += text;
  for (size_t at = 0; at < clean.size(); ++at) {
    if (ascii_lower(clean[at]) != 'h') continue;
    const std::string_view rest = std::string_view(clean).substr(at);
    if (starts_in_any_case(rest, "hxxp:") || starts_in_any_case(rest, "hxxps:")) {
      clean.replace(at + 1, 2, clean[at] == 'H' && clean[at + 3] == 'P' ? "TT" : "tt");
    }
  }
}

}  // namespace

void refang(std::string_view text, std::string& clean) {
  undo(std::span(disguises).subspan(1), text, clean);
}

void refang_with_backslashes(std::string_view text, std::string& clean) {
  undo(disguises, text, clean);
}

}  // namespace manymatch
