// The libraries that manymatch is measured against. Each is loaded at run time, since Hyperscan and
// Vectorscan have the same symbols.
#pragma once

#include <dlfcn.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "support/digest.hpp"
#include "support/program.hpp"

namespace manymatch::bench {

inline constexpr Option peers_option{"peers", "the folder that build-peers.sh wrote",
                                     "build/peers"};
// Large sets take minutes to compile.
inline constexpr Option cache_option{"cache", "the folder that keeps Hyperscan's databases",
                                     "build/hyperscan"};

class Peer {
 public:
  virtual ~Peer() = default;

  // Has every match delivered, on one thread, in whatever order the peer finds them.
  virtual Digest deliver(std::string_view text) = 0;

  double build_seconds = 0;
  std::string version;
  std::string method;  // What it searches with, where it has a choice.
};

// Patterns as a C interface takes them.
struct PatternArrays {
  explicit PatternArrays(const Patterns& patterns) {
    for (const std::string& pattern : patterns) {
      starts.push_back(pattern.data());
      lengths.push_back(pattern.size());
    }
  }

  std::vector<const char*> starts;
  std::vector<size_t> lengths;
};

// It stays loaded until the program ends.
class SharedLibrary {
 public:
  explicit SharedLibrary(const std::string& path) : handle_(dlopen(path.c_str(), RTLD_NOW)) {
    if (handle_ == nullptr) throw std::runtime_error(dlerror());
  }

  bool has(const std::string& symbol) const { return dlsym(handle_, symbol.c_str()) != nullptr; }

  template <class Function>
  Function* function(const std::string& symbol) const {
    void* const found = dlsym(handle_, symbol.c_str());
    if (found == nullptr) throw std::runtime_error(dlerror());
    return reinterpret_cast<Function*>(found);
  }

 private:
  void* handle_;
};

// Null if build-peers.sh has not made its library, or the peer cannot run under these settings.
std::unique_ptr<Peer> make_vectorscan(const Workload& workload, const Settings& settings);
// `kind` is `all` or `first`.
std::unique_ptr<Peer> make_aho_corasick(const Workload& workload, const Settings& settings,
                                        Kind kind);

}  // namespace manymatch::bench
