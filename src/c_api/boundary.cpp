// Statuses, the last error, and checked arguments.
#include "c_api/boundary.hpp"

#include <cstdio>
#include <new>

namespace manymatch::c_api {
namespace {

// Of fixed size, so that reporting a lack of memory needs none.
thread_local char last_message[1024];
thread_local size_t last_entry = SIZE_MAX;

manymatch_status fail_with(manymatch_status status, const char* message,
                           size_t entry = SIZE_MAX) noexcept {
  last_entry = entry;
  std::snprintf(last_message, sizeof last_message, "%s", message);
  return status;
}

manymatch_status status_of(ErrorCode code) noexcept {
  switch (code) {
    case ErrorCode::invalid_argument:
      return MANYMATCH_INVALID_ARGUMENT;
    case ErrorCode::limit_exceeded:
      return MANYMATCH_LIMIT_EXCEEDED;
    case ErrorCode::io:
      return MANYMATCH_IO_ERROR;
    case ErrorCode::bad_index:
      return MANYMATCH_BAD_INDEX;
    case ErrorCode::device:
      return MANYMATCH_DEVICE_ERROR;
    case ErrorCode::stopped:
      return MANYMATCH_STOPPED;
  }
  return MANYMATCH_OTHER_ERROR;
}

template <class Offset>
Records packed_records(const manymatch_records& given, const Offset* first) {
  const std::span offsets(first, given.count + 1);
  if (offsets.front() < 0 || !std::ranges::is_sorted(offsets)) {
    refuse("the records' offsets must not be negative or decrease");
  }
  if (offsets.back() > 0) required(given.data, "the records' data");
  return {given.data, offsets};
}

}  // namespace

manymatch_status current_failure() noexcept {
  try {
    throw;
  } catch (const EntryError& error) {
    return fail_with(status_of(error.code()), error.what(), error.entry());
  } catch (const Error& error) {
    return fail_with(status_of(error.code()), error.what());
  } catch (const std::bad_alloc&) {
    return fail_with(MANYMATCH_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return fail_with(MANYMATCH_OTHER_ERROR, error.what());
  } catch (...) {
    return fail_with(MANYMATCH_OTHER_ERROR, "a callback threw an exception");
  }
}

void refuse(const std::string& reason) { throw Error(ErrorCode::invalid_argument, reason); }

Records records_from(const manymatch_records* records, std::vector<std::string_view>& separate) {
  const manymatch_records& given = *required(records, "records");
  const int forms = int{given.separate != nullptr} + int{given.offsets32 != nullptr} +
                    int{given.offsets64 != nullptr};
  if (forms > 1) refuse("the records are given in more than one form");
  if (given.offsets32 != nullptr) return packed_records(given, given.offsets32);
  if (given.offsets64 != nullptr) return packed_records(given, given.offsets64);
  return Records(separate = views(given.separate, given.count, "records"));
}

std::vector<std::string_view> views(const manymatch_bytes* items, size_t count, const char* name) {
  std::vector<std::string_view> all;
  all.reserve(count);
  for (const manymatch_bytes& item : array(items, count, name)) {
    if (item.data == nullptr && item.size != 0) {
      refuse(std::string(name) + "[" + std::to_string(all.size()) + "] is null");
    }
    all.emplace_back(item.data, item.size);
  }
  return all;
}

}  // namespace manymatch::c_api

const char* manymatch_last_error(void) { return manymatch::c_api::last_message; }

size_t manymatch_last_error_entry(void) { return manymatch::c_api::last_entry; }

// version() views a string literal, so a NUL follows it.
const char* manymatch_version(void) { return manymatch::version().data(); }

uint32_t manymatch_available_cores(void) { return manymatch::available_cores(); }
