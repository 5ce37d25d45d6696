// Opens an input as what its first bytes show it to be, and gives notice of what it cannot open.
#pragma once

#include <memory>

#include "input/archive.hpp"
#include "input/walker.hpp"
#include "manymatch/index.hpp"
#include "records/format_options.hpp"

namespace manymatch::readers {

// Neither is set if the input is not wanted.
struct Contents {
  std::unique_ptr<Input> input{};
  std::unique_ptr<Archive> archive{};
};

// Any number of threads may use it at once. Its calls throw Failure.
struct Opener {
  const InputOptions& options;
  Format format;
  bool seeks_bytes;  // The patterns are not text, or are UTF-16 already.
  bool seeks_only_ascii;
  bool verbatim;
  Notices& notices;

  Contents open(const Origin& origin, std::unique_ptr<ByteSource> stored) const;
  // For an input that cannot be an archive.
  std::unique_ptr<Input> open_text(const Origin& origin, std::unique_ptr<ByteSource> stored) const;

 private:
  void convert_text(Input& input) const;
  void give_notice_of(Packaging packaging) const;
};

}  // namespace manymatch::readers
