// The compile calls, which turn expressions, flags and limits into a PatternList.
#include <algorithm>
#include <array>
#include <bit>
#include <unordered_map>

#include "database.hpp"
#include "expression.hpp"
#include "memory.hpp"

namespace manymatch::hs {
namespace {

// The arguments of any compile call. Null arrays stand for zeros.
struct Request {
  const char* const* expressions;
  const unsigned* flags;
  const unsigned* ids;
  const Limits* const* limits;
  const size_t* lengths;  // If there are any, the expressions are raw bytes.
  unsigned count;
  unsigned mode;
};

// By bit. Those that this library takes have no name.
constexpr std::array<std::string_view, 11> refused_flags{"",
                                                         "",
                                                         "",
                                                         "",
                                                         "HS_FLAG_ALLOWEMPTY",
                                                         "HS_FLAG_UTF8",
                                                         "HS_FLAG_UCP",
                                                         "HS_FLAG_PREFILTER",
                                                         "",
                                                         "HS_FLAG_COMBINATION",
                                                         "HS_FLAG_QUIET"};
constexpr std::array<std::string_view, 5> refused_limits{
    "", "", "HS_EXT_FLAG_MIN_LENGTH", "HS_EXT_FLAG_EDIT_DISTANCE", "HS_EXT_FLAG_HAMMING_DISTANCE"};

void refuse_named_bits(uint64_t bits, std::span<const std::string_view> names) {
  for (; bits != 0; bits &= bits - 1) {
    const size_t bit = std::countr_zero(bits);
    const std::string name(bit < names.size() ? names[bit] : "an unknown flag");
    if (!name.empty()) throw Refusal("has " + name + ", which this libhs does not take");
  }
}

Placement placement_of(const Limits* limits, size_t length) {
  Placement placement;
  if (limits == nullptr) return placement;
  refuse_named_bits(limits->flags, refused_limits);
  if ((limits->flags & Limits::has_min_offset) != 0) {
    placement.min_start = std::max<uint64_t>(limits->min_offset, length) - length;
  }
  if ((limits->flags & Limits::has_max_offset) != 0) placement.max_end = limits->max_offset;
  if (placement.max_end < length) throw Refusal("is longer than its max_offset");
  if (placement.max_end < placement.min_start + length) {
    throw Refusal("has a min_offset above its max_offset");
  }
  return placement;
}

// Expressions that have been checked.
class Draft {
 public:
  explicit Draft(const Request& request) {
    for (size_t index = 0; index < request.count; ++index) {
      try {
        add(request, index);
      } catch (const Refusal& refusal) {
        throw EntryError(ErrorCode::invalid_argument, index, refusal.what());
      }
    }
  }

  size_t length(size_t index) const { return list_[index].size(); }

  PatternSet compile() && {
    return {Index(std::move(list_), {.threads = 1, .short_texts = true}), std::move(reports_)};
  }

 private:
  void add(const Request& request, size_t index) {
    const char* const expression = request.expressions[index];
    if (expression == nullptr) throw Refusal("is null");
    const Report report{request.ids != nullptr ? request.ids[index] : 0,
                        request.flags != nullptr ? request.flags[index] : 0};
    check(report);
    const std::string literal = request.lengths != nullptr
                                    ? std::string(expression, request.lengths[index])
                                    : parse_literal(expression);
    const Limits* const limits = request.limits != nullptr ? request.limits[index] : nullptr;
    const bool is_caseless = (report.flags & flag::caseless) != 0;
    list_.add(literal, {}, is_caseless ? LetterCase::ignore_ascii : LetterCase::as_set,
              placement_of(limits, literal.size()));
    reports_.push_back(report);
  }

  void check(const Report& report) {
    refuse_named_bits(report.flags, refused_flags);
    const bool is_single = (report.flags & flag::single_match) != 0;
    if (is_single && (report.flags & flag::leftmost_start) != 0) {
      throw Refusal("has both HS_FLAG_SINGLEMATCH and HS_FLAG_SOM_LEFTMOST");
    }
    if (is_single_by_id_.try_emplace(report.id, is_single).first->second != is_single) {
      throw Refusal("differs in HS_FLAG_SINGLEMATCH from an earlier one with its id");
    }
  }

  PatternList list_;
  std::vector<Report> reports_;
  std::unordered_map<uint32_t, bool> is_single_by_id_;
};

void require(bool holds, const char* otherwise) {
  if (!holds) throw Error(ErrorCode::invalid_argument, otherwise);
}

// For when there is no memory for another. It is never freed.
CompileError memory_error{"out of memory, or the allocator's is not aligned", -1};

CompileError* make_error(std::string_view message, int expression) {
  try {
    // The message follows it, in the same allocation.
    char* const memory = misc_allocator.copy(std::string(sizeof(CompileError), '\0') += message);
    return new (memory) CompileError{memory + sizeof(CompileError), expression};
  } catch (...) {
    return &memory_error;
  }
}

// Gives *result what make() returns, or *error the reason why it throws.
template <class Result, class Make>
Status make_or_explain(Result** result, CompileError** error, const Make& make) {
  if (result != nullptr) *result = nullptr;
  if (error == nullptr) return Status::compiler_error;
  try {
    require(result != nullptr, "the pointer for the result is null");
    *result = make();
    *error = nullptr;
    return Status::success;
  } catch (const EntryError& fault) {
    *error = make_error(fault.what(), static_cast<int>(fault.entry()));
  } catch (const Error& fault) {
    *error = make_error(fault.what(), -1);
  } catch (...) {
    *error = &memory_error;
  }
  return Status::compiler_error;
}

Status compile(const Request& request, Database** database, CompileError** error) {
  return make_or_explain(database, error, [&] {
    require(request.expressions != nullptr && request.count > 0, "there are no expressions");
    require((request.mode & 2) == 0, "this libhs has no HS_MODE_STREAM, only HS_MODE_BLOCK");
    require((request.mode & 4) == 0, "this libhs has no HS_MODE_VECTORED, only HS_MODE_BLOCK");
    require(request.mode == block_mode, "the mode must be HS_MODE_BLOCK alone");
    return make_database(Draft(request).compile());
  });
}

// A null expression is the call's fault, and no pattern's.
const char* const* list_of_one(const char* const& expression) {
  return expression != nullptr ? &expression : nullptr;
}

}  // namespace

HS_FUNCTION Status hs_compile(const char* expression, unsigned flags, unsigned mode,
                              const Platform* /*platform*/, Database** database,
                              CompileError** error) {
  return compile({list_of_one(expression), &flags, nullptr, nullptr, nullptr, 1, mode}, database,
                 error);
}

HS_FUNCTION Status hs_compile_multi(const char* const* expressions, const unsigned* flags,
                                    const unsigned* ids, unsigned count, unsigned mode,
                                    const Platform* /*platform*/, Database** database,
                                    CompileError** error) {
  return compile({expressions, flags, ids, nullptr, nullptr, count, mode}, database, error);
}

HS_FUNCTION Status hs_compile_ext_multi(const char* const* expressions, const unsigned* flags,
                                        const unsigned* ids, const Limits* const* limits,
                                        unsigned count, unsigned mode, const Platform* /*platform*/,
                                        Database** database, CompileError** error) {
  return compile({expressions, flags, ids, limits, nullptr, count, mode}, database, error);
}

HS_FUNCTION Status hs_compile_lit(const char* literal, unsigned flags, size_t length, unsigned mode,
                                  const Platform* /*platform*/, Database** database,
                                  CompileError** error) {
  return compile({list_of_one(literal), &flags, nullptr, nullptr, &length, 1, mode}, database,
                 error);
}

HS_FUNCTION Status hs_compile_lit_multi(const char* const* literals, const unsigned* flags,
                                        const unsigned* ids, const size_t* lengths, unsigned count,
                                        unsigned mode, const Platform* /*platform*/,
                                        Database** database, CompileError** error) {
  return compile(
      {lengths != nullptr ? literals : nullptr, flags, ids, nullptr, lengths, count, mode},
      database, error);
}

HS_FUNCTION Status hs_expression_ext_info(const char* expression, unsigned flags,
                                          const Limits* limits, ExpressionInfo** info,
                                          CompileError** error) {
  return make_or_explain(info, error, [&] {
    const Draft draft({&expression, &flags, nullptr, &limits, nullptr, 1, block_mode});
    const auto width = static_cast<unsigned>(draft.length(0));
    return misc_allocator.place(ExpressionInfo{width, width, 0, 0, 0});
  });
}

HS_FUNCTION Status hs_expression_info(const char* expression, unsigned flags, ExpressionInfo** info,
                                      CompileError** error) {
  return hs_expression_ext_info(expression, flags, nullptr, info, error);
}

HS_FUNCTION Status hs_free_compile_error(CompileError* error) {
  if (error != nullptr && error != &memory_error) misc_allocator.destroy(error);
  return Status::success;
}

}  // namespace manymatch::hs
