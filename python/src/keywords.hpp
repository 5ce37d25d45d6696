// The values of Python's keywords, as the library's options.
#pragma once

#include <nanobind/stl/string_view.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "bytes.hpp"
#include "manymatch/options.hpp"

namespace manymatch::python {

inline bool is_true(nb::handle given) { return static_cast<bool>(nb::bool_(given)); }

// The view lives as long as the given str.
inline std::string_view string_from(const char* option, nb::handle given) {
  std::string_view value;
  if (!nb::try_cast(given, value)) {
    nb::raise_type_error("%s must be a str, not %s", option, nb::inst_name(given).c_str());
  }
  return value;
}

template <class Value>
using Choice = std::pair<std::string_view, Value>;

template <class Value, size_t count>
Value named(const char* option, nb::handle object, const Choice<Value> (&choices)[count]) {
  const std::string_view given = string_from(option, object);
  for (const auto& [name, value] : choices) {
    if (name == given) return value;
  }
  std::string message = std::string(option) + " must be one of ";
  for (const auto& choice : choices) message.append("'").append(choice.first).append("', ");
  throw std::invalid_argument(message.append("not '").append(given).append("'"));
}

inline constexpr Choice<Kind> kind_choices[] = {
    {"all", Kind::all}, {"longest", Kind::longest}, {"first", Kind::first}};

inline Kind kind_named(nb::handle name) { return named("kind", name, kind_choices); }

inline Device device_named(nb::handle name) {
  return named<Device>("device", name, {{"cpu", Device::cpu}, {"cuda", Device::cuda}});
}

inline Engine engine_named(nb::handle name) {
  return named<Engine>("engine", name,
                       {{"auto", Engine::automatic},
                        {"filter", Engine::filter},
                        {"dfa", Engine::dfa},
                        {"wu-manber", Engine::wu_manber}});
}

inline unsigned in_range(const char* option, nb::handle given, unsigned least, unsigned most) {
  int64_t value = 0;
  if (!nb::try_cast(given, value)) {
    nb::raise_type_error("%s must be an int, not %s", option, nb::inst_name(given).c_str());
  }
  if (value < least || value > most) {
    throw std::invalid_argument(std::string(option) + " must be from " + std::to_string(least) +
                                " to " + std::to_string(most) + ", not " + std::to_string(value));
  }
  return static_cast<unsigned>(value);
}

inline unsigned thread_count(nb::handle given) {
  return in_range("threads", given, 0, max_threads);
}

inline uint64_t most_per_pattern(nb::handle given) {
  return given.is_none() ? no_limit : in_range("max_per_pattern", given, 1, UINT32_MAX);
}

}  // namespace manymatch::python
