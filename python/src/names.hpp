// The names by which Python chooses among the library's options.
#pragma once

#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "manymatch/options.hpp"

namespace manymatch::python {

template <class Value>
Value named(const char* option, std::string_view given,
            std::initializer_list<std::pair<std::string_view, Value>> choices) {
  for (const auto& [name, value] : choices) {
    if (name == given) return value;
  }
  std::string message = std::string(option) + " must be one of ";
  for (const auto& choice : choices) message.append("'").append(choice.first).append("', ");
  throw std::invalid_argument(message.append("not '").append(given).append("'"));
}

inline Kind kind_named(std::string_view name) {
  return named<Kind>("kind", name,
                     {{"all", Kind::all}, {"longest", Kind::longest}, {"first", Kind::first}});
}

inline Device device_named(std::string_view name) {
  return named<Device>("device", name, {{"cpu", Device::cpu}, {"cuda", Device::cuda}});
}

inline Engine engine_named(std::string_view name) {
  return named<Engine>("engine", name,
                       {{"auto", Engine::automatic},
                        {"filter", Engine::filter},
                        {"dfa", Engine::dfa},
                        {"wu-manber", Engine::wu_manber}});
}

inline unsigned in_range(const char* option, int64_t value, unsigned least, unsigned most) {
  if (value < least || value > most) {
    throw std::invalid_argument(std::string(option) + " must be from " + std::to_string(least) +
                                " to " + std::to_string(most) + ", not " + std::to_string(value));
  }
  return static_cast<unsigned>(value);
}

inline unsigned thread_count(int64_t value) { return in_range("threads", value, 0, max_threads); }

}  // namespace manymatch::python
