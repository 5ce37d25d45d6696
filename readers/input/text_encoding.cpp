#include "input/text_encoding.hpp"

#include <iconv.h>
#include <strings.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "bytes.hpp"
#include "failure.hpp"

namespace manymatch::readers {
namespace {

// The first mark opens as the third does.
constexpr std::array<std::pair<std::string_view, const char*>, 5> byte_order_marks{{
    {{"\xFF\xFE\0\0", 4}, "UTF-32"},
    {{"\0\0\xFE\xFF", 4}, "UTF-32"},
    {"\xFF\xFE", "UTF-16"},
    {"\xFE\xFF", "UTF-16"},
    {byte_order_mark, "UTF-8"},
}};

// Each run of whole characters counts as a member.
class TextCodec final : public Codec {
 public:
  explicit TextCodec(const std::string& encoding)
      : encoding_(encoding),
        is_utf16_(strncasecmp(encoding.c_str(), "UTF-16", 6) == 0 ||
                  strncasecmp(encoding.c_str(), "UTF16", 5) == 0),
        converter_(iconv_open("UTF-8", encoding.c_str())) {
    if (reinterpret_cast<intptr_t>(converter_) == -1) {
      throw Failure("the encoding '" + encoding + "' is unknown; `iconv -l` lists the names");
    }
  }
  ~TextCodec() override { iconv_close(converter_); }

  bool decode(std::span<char>& input, std::span<char>& output) override {
    constexpr std::string_view replacement_character = "\xEF\xBF\xBD";
    while (!convert(input, output)) {
      if (!is_utf16_) {
        throw Failure("line " + std::to_string(lines_ + 1) + " is not valid " + encoding_);
      }
      if (output.size() < replacement_character.size()) break;
      output = output.subspan(replacement_character.copy(output.data(), output.size()));
      input = input.subspan(2);
    }
    return input.empty();
  }

  // Some encodings hold a letter back in case an accent follows.
  void finish(std::span<char>& output) override {
    std::span<char> none;
    convert(none, output);
  }

  bool may_be_padded() const override { return false; }

 private:
  // Returns false if it stopped at bytes that are not in the encoding.
  bool convert(std::span<char>& input, std::span<char>& output) {
    char* from = input.data();
    char* to = output.data();
    size_t unread = input.size();
    size_t room = output.size();
    const bool is_valid =
        iconv(converter_, &from, &unread, &to, &room) != SIZE_MAX || errno != EILSEQ;
    lines_ += count_byte({output.data(), to}, '\n');
    input = input.last(unread);
    output = output.last(room);
    return is_valid;
  }

  std::string encoding_;
  bool is_utf16_;
  iconv_t converter_;
  uint64_t lines_ = 0;
};

}  // namespace

std::unique_ptr<Codec> make_text_codec(const std::string& encoding) {
  return std::make_unique<TextCodec>(encoding);
}

std::string to_utf8(std::string_view text, const std::string& encoding) {
  std::string encoded(text);
  std::string utf8(4 * text.size(), '\0');
  std::span<char> input(encoded);
  std::span<char> room(utf8);
  TextCodec(encoding).decode(input, room);
  utf8.resize(utf8.size() - room.size());
  return utf8;
}

const char* marked_encoding(HeadReader& source) {
  const std::string_view head = source.head([](std::string_view arrived) {
    return std::ranges::any_of(byte_order_marks, [&](const auto& named) {
      return arrived.size() < named.first.size() && named.first.starts_with(arrived);
    });
  });
  for (const auto& [mark, encoding] : byte_order_marks) {
    if (head.starts_with(mark)) return encoding;
  }
  return nullptr;
}

}  // namespace manymatch::readers
