// A matcher's scanners: one for each caller that scans at the same time. Only the GIL guards them,
// so no lock is held across a scan, and none can be inherited by a forked child.
#pragma once

#include <optional>
#include <vector>

#include "manymatch/scanner.hpp"

namespace manymatch::python {

// What one call changes in its matcher's options.
struct CallOptions {
  std::optional<unsigned> threads;
  std::optional<Kind> kind;
  std::optional<bool> whole_word;
  std::optional<Device> device;
  std::optional<uint64_t> max_per_pattern;

  ScanOptions applied_to(ScanOptions options) const;
  friend bool operator==(const CallOptions&, const CallOptions&) = default;
};

class ScannerPool {
 public:
  ScannerPool(Index index, ScanOptions options)
      : index_(std::move(index)), options_(std::move(options)) {}

  // Declared, so that nanobind does not take it for copyable.
  ScannerPool(ScannerPool&&) = default;

  const ScanOptions& options() const { return options_; }

  // Returns `scan(scanner)`. It may release the GIL, and may use the pool again.
  template <class Scan>
  auto lend(const CallOptions& changes, const Scan& scan) {
    Scanner scanner = take(changes);
    auto result = scan(scanner);
    idle_.push_back({changes, std::move(scanner)});
    return result;
  }

 private:
  struct IdleScanner {
    CallOptions changes;
    Scanner scanner;
  };

  Scanner take(const CallOptions& changes);

  Index index_;
  ScanOptions options_;
  std::vector<IdleScanner> idle_;
};

}  // namespace manymatch::python
