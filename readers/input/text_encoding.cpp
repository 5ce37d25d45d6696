#include "input/text_encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cctype>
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

// glibc's iconv takes utf8 and utf16le, but GNU libiconv needs the hyphen.
std::string standard_name(std::string name) {
  for (char& letter : name) letter = static_cast<char>(std::toupper(static_cast<uint8_t>(letter)));
  const bool lacks_hyphen =
      (name.starts_with("UTF") || name.starts_with("UCS")) && name.size() > 3 && name[3] != '-';
  return lacks_hyphen ? name.insert(3, "-") : name;
}

// Each run of whole characters counts as a member.
class TextCodec final : public Codec {
 public:
  explicit TextCodec(const std::string& encoding)
      : encoding_(encoding), name_(standard_name(encoding)) {
    if (name_ == "UTF-16" || name_ == "UCS-2") mark_size_ = 2;
    if (name_ == "UTF-32") mark_size_ = 4;
    converter_ = open(mark_size_ > 0 ? name_ + "LE" : name_);
  }
  ~TextCodec() override { iconv_close(converter_); }

  bool decode(std::span<char>& input, std::span<char>& output) override {
    constexpr std::string_view replacement_character = "\xEF\xBF\xBD";
    if (mark_size_ > 0 && input.size() >= mark_size_) read_mark(input);
    while (!convert(input, output)) {
      if (!name_.starts_with("UTF-16")) {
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
  iconv_t open(const std::string& name) const {
    iconv_t converter = iconv_open("UTF-8", name.c_str());
    if (reinterpret_cast<intptr_t>(converter) == -1) {
      throw Failure("the encoding '" + encoding_ + "' is unknown; `iconv -l` lists the names");
    }
    return converter;
  }

  // Text with no mark is little-endian. That is not left to iconv, because GNU libiconv would take
  // it as big-endian, and would obey marks in the middle of the text too.
  void read_mark(std::span<char>& input) {
    const size_t size = std::exchange(mark_size_, 0);
    const std::string_view first(input.data(), size);
    const bool is_big_endian = std::string_view("\0\0\xFE\xFF", 4).ends_with(first);
    if (is_big_endian) iconv_close(std::exchange(converter_, open(name_ + "BE")));
    if (is_big_endian || std::string_view("\xFF\xFE\0\0", 4).starts_with(first)) {
      input = input.subspan(size);
    }
  }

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
  std::string name_;
  size_t mark_size_ = 0;  // Of a byte-order mark that may yet open the text.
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
