// What the rest of the library needs to know of a finder (see finder.hpp).
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "manymatch/options.hpp"

namespace manymatch {

class Cursor;
struct ScanSetup;

struct FinderTraits {
  std::string_view name;
  size_t longest_match;    // The most bytes of text that one match can cover.
  bool reads_margins;      // Those of a View.
  size_t rare_excess = 0;  // How much of longest_match hardly any text makes use of.
  Engine engine = Engine::filter;
};

}  // namespace manymatch
