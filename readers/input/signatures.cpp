#include "input/signatures.hpp"

#include <array>
#include <charconv>

#include "bytes.hpp"
#include "input/archive_checks.hpp"

namespace manymatch::readers {
namespace {

constexpr size_t tar_header_size = 512;

constexpr std::array<std::pair<std::string_view, Packaging>, 12> signatures{{
    {"PK\x03\x04", Packaging::zip},
    {"PK\x05\x06", Packaging::zip},  // An empty one.
    {"PK\x07\x08", Packaging::zip},  // The first volume of several.
    {"7z\xBC\xAF\x27\x1C", Packaging::seven_zip},
    {"!<arch>\n", Packaging::ar},  // A static library, or a Debian package.
    {"PAR1\x15", Packaging::parquet},
    {"Rar!\x1A\x07", Packaging::unsupported},
    {{"MSCF\0\0\0\0", 8}, Packaging::unsupported},
    {"\xED\xAB\xEE\xDB", Packaging::unsupported},  // rpm
    {"LZIP\x01", Packaging::unsupported},
    {"\x1F\x9D\x90", Packaging::unsupported},      // compress
    {"\x02\x21\x4C\x18", Packaging::unsupported},  // lz4's legacy frames
}};

// The oldest tars have no magic, but every header holds the sum of its bytes, in octal.
bool opens_as_tar(std::string_view head) {
  constexpr size_t sum_offset = 148;
  constexpr size_t sum_size = 8;
  constexpr size_t magic_offset = 257;
  if (head.size() < magic_offset || !holds(head.substr(0, magic_offset), '\0')) return false;
  const std::string_view magic = head.substr(magic_offset, 8);
  if (magic == std::string_view("ustar  \0", 8) || magic.starts_with({"ustar\0", 6})) return true;
  if (head.size() < tar_header_size) return false;

  std::string_view field = head.substr(sum_offset, sum_size);
  unsigned sum = sum_size * ' ';
  for (const uint8_t byte : head.substr(0, tar_header_size)) sum += byte;
  for (const uint8_t byte : field) sum -= byte;
  while (field.starts_with(' ')) field.remove_prefix(1);
  unsigned stated = 0;
  std::from_chars(field.data(), field.data() + field.size(), stated, 8);
  return stated == sum;
}

// Three bytes of a member's signature, and the high bytes of its version and its method.
bool opens_as_damaged_zip(std::string_view head) {
  if (head.size() < 10 || head[5] != '\0' || head[9] != '\0') return false;
  return (head[0] == 'P') + (head[1] == 'K') + (head[2] == 3) + (head[3] == 4) == 3;
}

}  // namespace

Packaging packaging_of(std::string_view head) {
  for (const auto& [signature, packaging] : signatures) {
    if (head.starts_with(signature)) return packaging;
  }
  return opens_as_tar(head) ? Packaging::tar : Packaging::none;
}

Packaging await_packaging(Input& input, std::string_view name) {
  const std::string_view head = input.head([](std::string_view arrived) {
    return arrived.size() < tar_header_size && (holds(arrived, '\0') || !holds(arrived, '\n'));
  });
  const Packaging packaging = packaging_of(head);
  if (packaging != Packaging::none || !holds(head, '\0')) return packaging;
  if (name.ends_with(".zip") || opens_as_damaged_zip(head)) return Packaging::zip;
  if (name.ends_with(".7z")) return Packaging::seven_zip;
  return name.ends_with(".tar") ? Packaging::tar : Packaging::none;
}

uint64_t zip_stub_size(Input& input) {
  const std::string_view head = input.head();
  if (packaging_of(head) != Packaging::none) return 0;
  if (const File* const file = input.plain_file()) {
    // libarchive looks this far back for a zip's last record.
    std::string tail(head.size() < head_size ? 0 : size_t{16} << 10, '\0');
    if (file->size() < std::max(head.size(), tail.size())) return 0;
    file->read_at(file->size() - tail.size(), tail);
    return find_zip_start(*file, tail.empty() ? head : tail);
  }
  const size_t script_end = head.starts_with("#!") ? head.find("\nPK\x03\x04") : npos;
  return script_end == npos ? 0 : script_end + 1;
}

}  // namespace manymatch::readers
