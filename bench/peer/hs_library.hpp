// A shared library with Hyperscan's interface, and the functions that the benchmarks call in it.
#pragma once

#include <hs.h>

#include <filesystem>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "manymatch/system.hpp"
#include "peer/peer.hpp"

namespace manymatch::bench {

inline void check_status(hs_error_t status, const char* action) {
  if (status == HS_SUCCESS) return;
  throw std::runtime_error(std::string("libhs cannot ") + action + ": error " +
                           std::to_string(status));
}

inline std::string as_expression(std::string_view literal) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string escaped;
  for (const uint8_t byte : literal) escaped += {'\\', 'x', digits[byte >> 4], digits[byte & 15]};
  return escaped;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a member's name.
#define HS_FUNCTION(name, prefix) \
  decltype(&hs_##name) name =     \
      library.function<decltype(hs_##name)>(prefix + std::string("hs_" #name))
// NOLINTEND(bugprone-macro-parentheses)

struct HsLibrary {
  // `isa` caps both what a database is compiled for and the code that scans with it.
  HsLibrary(const std::string& path, Isa isa) : library(path), scan_prefix(prefix_for(isa)) {
    check_status(populate_platform(&platform), "identify this processor");
    if (isa != Isa::avx512) platform.cpu_features &= isa == Isa::avx2 ? HS_CPU_FEATURES_AVX2 : 0;
  }

  // hs_scan runs the widest code that the processor has, whatever the database was compiled for.
  // A library that holds code for several instruction sets also exports each under a prefix.
  std::string prefix_for(Isa isa) const {
    const std::string prefix = isa == Isa::avx2 ? "avx2_" : "corei7_";
    return isa != Isa::avx512 && library.has(prefix + "hs_scan") ? prefix : "";
  }

  // For the names of cached databases.
  size_t build_key() const {
    return std::hash<std::string>{}(version() + std::to_string(platform.cpu_features) + ' ' +
                                    std::to_string(platform.tune));
  }

  // The file holds a line of the caller's, then the serialized database.
  void save(const hs_database_t* database, const std::string& line,
            const std::filesystem::path& path) const {
    char* bytes = nullptr;
    size_t size = 0;
    check_status(serialize_database(database, &bytes, &size), "serialize a database");
    std::filesystem::create_directories(path.parent_path());
    const std::string unfinished = path.string() + ".part";
    std::ofstream file(unfinished, std::ios::binary);
    file << line << '\n' << std::string_view(bytes, size) << std::flush;
    std::free(bytes);
    if (!file) throw std::runtime_error("cannot write " + unfinished);
    std::filesystem::rename(unfinished, path);
  }

  std::shared_ptr<hs_database_t> load(std::string_view saved) const {
    saved.remove_prefix(saved.find('\n') + 1);
    hs_database_t* database = nullptr;
    check_status(deserialize_database(saved.data(), saved.size(), &database), "load a database");
    return {database, free_database};
  }

  std::shared_ptr<hs_scratch_t> scratch_for(const hs_database_t* database) const {
    hs_scratch_t* scratch = nullptr;
    check_status(alloc_scratch(database, &scratch), "allocate scratch space");
    return {scratch, free_scratch};
  }

  [[noreturn]] void refuse(const std::string& name, hs_compile_error_t* error) const {
    const std::string reason = error->message;
    free_compile_error(error);
    throw std::runtime_error("libhs refuses " + name + ": " + reason);
  }

  SharedLibrary library;
  std::string scan_prefix;
  HS_FUNCTION(scan, scan_prefix);
  HS_FUNCTION(open_stream, scan_prefix);
  HS_FUNCTION(scan_stream, scan_prefix);
  HS_FUNCTION(close_stream, scan_prefix);
  HS_FUNCTION(version, "");
  HS_FUNCTION(populate_platform, "");
  HS_FUNCTION(compile_lit_multi, "");
  HS_FUNCTION(compile_ext_multi, "");
  HS_FUNCTION(free_compile_error, "");
  HS_FUNCTION(serialize_database, "");
  HS_FUNCTION(deserialize_database, "");
  HS_FUNCTION(free_database, "");
  HS_FUNCTION(alloc_scratch, "");
  HS_FUNCTION(scratch_size, "");
  HS_FUNCTION(free_scratch, "");
  hs_platform_info_t platform{};
};

#undef HS_FUNCTION

// conda-forge's build has code for one instruction set, so Debian's serves for the narrower ones.
inline std::filesystem::path vectorscan_path(const Settings& settings) {
  const bool is_widest = settings.isa() == Isa::avx512;
  return settings.path("peers") / (is_widest ? "vectorscan.so" : "vectorscan-debian.so");
}

}  // namespace manymatch::bench
