#include <array>

#include "manymatch/system.hpp"

namespace manymatch {

std::string_view version() noexcept { return MANYMATCH_VERSION; }

std::string_view name(Engine engine) noexcept {
  constexpr std::array names{"auto", "filter", "dfa", "wu-manber"};
  return names[static_cast<size_t>(engine)];
}

std::string_view name(Isa isa) noexcept {
  constexpr std::array names{"scalar", "neon", "avx2", "avx512"};
  return names[static_cast<size_t>(isa)];
}

}  // namespace manymatch
