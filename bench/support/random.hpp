// Synthetic patterns and texts, the same on every run.
#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <string_view>

#include "support/workload.hpp"

namespace manymatch::bench {

class Random {
 public:
  size_t below(size_t limit) { return engine_() % limit; }

  // Each byte is drawn from `sample`, so bytes are as frequent as they are there.
  std::string bytes_like(std::string_view sample, size_t size) {
    std::string result(size, '\0');
    for (char& byte : result) byte = sample[below(sample.size())];
    return result;
  }

  std::string bytes(size_t size) {
    std::string result(size, '\0');
    for (char& byte : result) byte = static_cast<char>(engine_());
    return result;
  }

  // Overwrites the text's first `span` bytes, at random places, with `bytes` bytes of patterns.
  void plant(const Patterns& patterns, size_t bytes, std::string& text, size_t span) {
    for (size_t planted = 0; planted < bytes;) {
      const std::string& pattern = patterns[below(patterns.size())];
      planted += pattern.copy(&text[below(span - pattern.size())], pattern.size());
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace manymatch::bench
