// The library's version, what it may use of this machine, and the names of its options' values.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "manymatch/export.h"
#include "manymatch/options.hpp"

namespace manymatch {

// "MAJOR.MINOR.PATCH".
MANYMATCH_API std::string_view version() noexcept;

// The cores that this process may use, under its affinity and its control group's CPU quota: what
// `threads = 0` stands for.
MANYMATCH_API unsigned available_cores() noexcept;

// The instruction set that a scan with this cap runs on. Throws Error if MANYMATCH_ISA is set to
// something that is not an instruction set's name.
MANYMATCH_API Isa active_isa(Isa max_isa = Isa::avx512);

// The names that the command line uses: "auto", "wu-manber", "avx2" and so on.
MANYMATCH_API std::string_view name(Engine engine) noexcept;
MANYMATCH_API std::string_view name(Isa isa) noexcept;

// Steps with commas between them, such as "nfkc,spaces". Parsing throws Error on any other name.
MANYMATCH_API std::string name(Normalization steps);
MANYMATCH_API Normalization parse_normalization(std::string_view list);

// Two members of Rules, by name.
struct RuleConflict {
  std::string_view rule;
  std::string_view other;
};

// The first two of these rules that cannot be combined. Compiling refuses such a pair.
MANYMATCH_API std::optional<RuleConflict> find_conflict(const Rules& rules) noexcept;

}  // namespace manymatch
