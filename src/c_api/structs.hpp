// The C structs and constants, to and from their C++ forms.
#pragma once

#include "c_api/boundary.hpp"

namespace manymatch::c_api {

// A caller built against an older header passes a shorter struct: the rest takes its defaults.
manymatch_compile_options completed(const manymatch_compile_options* given);

CompileOptions convert(const manymatch_compile_options& from);
ConditionOptions convert(const manymatch_condition_options* given);
LoadOptions convert(const manymatch_load_options* given);
ScanOptions convert(const manymatch_scan_options* given, const Index& index);
SavedOptions options_to_save(const manymatch_scan_options* given);

LetterCase letter_case_from(uint32_t constant);
Isa isa_from(uint32_t constant);
uint32_t constant_of(Isa isa);

// Writes no more than the caller's struct holds.
void write_info(const IndexInfo& info, manymatch_index_info* to);

}  // namespace manymatch::c_api
