// Takes the texts that are to be searched out of records, and puts changed ones back.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "failure.hpp"
#include "input/chunk.hpp"
#include "manymatch/records.hpp"

namespace manymatch::readers {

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

// One for each of a record's texts, and set if that has changed.
using NewTexts = std::span<const std::optional<std::string>>;

// Copies a text, but for the parts that it is told to skip.
class Splicer {
 public:
  Splicer(std::string_view text, std::string& out) : rest_(text), out_(out) {}

  // Parts view the text, and come in order. What stands for one is appended to the result.
  std::string& skip(std::string_view part) {
    const size_t before = part.data() - rest_.data();
    out_ += rest_.substr(0, before);
    rest_.remove_prefix(before + part.size());
    return out_;
  }
  void finish() { out_ += rest_; }

 private:
  std::string_view rest_;
  std::string& out_;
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

  // Writes the new texts in the format's own way. Throws Failure if it has no way to.
  virtual void rewrite(const Record& /*record*/, NewTexts /*texts*/, Splicer& /*out*/) const {
    throw Failure("its records cannot be rewritten");
  }
  // Whether a record's last text has to keep its length, as a sequence with qualities does.
  virtual bool ends_with_fixed_length() const { return false; }
};

}  // namespace manymatch::readers
