// Takes the texts that are to be searched out of records.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "input/chunk.hpp"
#include "manymatch/records.hpp"

namespace manymatch::cli {

// Strings laid end to end.
struct StringBatch {
  std::string bytes;
  std::vector<int64_t> offsets{0};

  void end_item() { offsets.push_back(static_cast<int64_t>(bytes.size())); }
  size_t size() const { return offsets.size() - 1; }
  Records items() const { return {bytes.data(), offsets}; }
};

// The texts of one chunk's records.
struct FieldTexts {
  static constexpr size_t no_key = SIZE_MAX;

  StringBatch texts;
  std::vector<uint64_t> missing;  // For each --field, the records that lack it.

  // Many texts may share one long name, so names are kept in parts, and spelt only for a match.
  bool keeps_places = false;
  std::vector<size_t> places;  // Of each text: its column, or the innermost of its JSON keys.
  StringBatch keys;
  std::vector<size_t> outer_keys;  // Of each key, the one that it lies within.

  // Ends the text that has been appended to `texts.bytes`.
  void end_text(size_t place = 0) {
    texts.end_item();
    if (keeps_places) places.push_back(place);
  }
};

// Any number of threads may use it at once.
class Fields {
 public:
  virtual ~Fields() = default;

  // If the record proves to be malformed, it adds nothing and returns why.
  virtual std::string_view extract(const Record& record, FieldTexts& into) const = 0;
  // The name of the field that one of the record's texts came from.
  virtual std::string name(const Record& /*record*/, const FieldTexts& /*from*/,
                           size_t /*text*/) const {
    return {};
  }
};

}  // namespace manymatch::cli
