#include "input/input.hpp"

#include "bytes.hpp"
#include "failure.hpp"
#include "input/decoder.hpp"
#include "input/text_encoding.hpp"

namespace manymatch::readers {
namespace {

// Downloads are often compressed twice. A file can be made that decompresses to itself.
constexpr int most_compressions = 4;

bool is_text_in(std::string_view head, const std::string& encoding) try {
  return !holds(to_utf8(head, encoding), '\0');
} catch (const Failure&) {
  return false;
}

}  // namespace

Input::Input(std::unique_ptr<ByteSource> stored, std::string_view name, bool decompresses)
    : stored_(std::move(stored)),
      file_(dynamic_cast<File*>(stored_.get())),
      top_(std::make_unique<HeadReader>(*stored_)) {
  for (int depth = 0; decompresses; ++depth) {
    const Compression* const compression = detect_compression(*top_, name);
    if (!compression) break;
    if (depth == most_compressions) {
      damage_ = "it is compressed more often than the limit of 4 times";
      add_layer(std::make_unique<MemorySource>(""));
      break;
    }
    add_layer(std::make_unique<Decoder>(*top_, compression->name, compression->make_codec()));
    is_compressed_ = true;
    name = {};
  }
}

Conversion Input::convert_text(const TextEncoding& encoding) {
  const char* const marked = encoding.follows_mark ? marked_encoding(*top_) : nullptr;
  if (marked && head().starts_with(byte_order_mark)) return Conversion::none;
  const bool trusts_mark = marked != nullptr && is_text_in(head(), marked);
  if (!trusts_mark && !encoding.name) {
    return marked ? Conversion::binary_after_mark : Conversion::none;
  }
  const std::string name = trusts_mark ? marked : *encoding.name;
  add_layer(std::make_unique<Decoder>(*top_, name, make_text_codec(name)));
  return Conversion::converted;
}

void Input::add_layer(std::unique_ptr<ByteSource> layer) {
  layers_.push_back(std::move(top_));
  top_ = std::make_unique<HeadReader>(*layers_.emplace_back(std::move(layer)));
  is_decoded_ = true;
}

size_t Input::read(std::span<char> into) {
  if (!top_) return 0;
  try {
    if (const size_t size = top_->read(into)) return size;
  } catch (const Failure& failure) {
    damage_ = failure.what();
  }
  end();
  return 0;
}

// Many searched inputs can be waiting for their turn to print; they need no memory or descriptor.
void Input::end() {
  top_.reset();
  layers_.clear();
  if (file_) file_->close();
}

}  // namespace manymatch::readers
