// The first byte chooses a compressed file, an archive or UTF-16 text, which is whole. The second
// says where to cut it, and each further pair alters a byte. What is read must not depend on the
// size of the reads, and a mere cut must give a part of the contents, and an error if it is not
// all.
#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <cstdlib>

#include "failure.hpp"
#include "input/archive.hpp"

namespace manymatch::readers {
namespace {

constexpr std::string_view contents = "one line, and one more line\nand one more\n";

std::string packed(int (*set_format)(archive*), int (*add_filter)(archive*)) {
  std::string bytes(size_t{1} << 16, '\0');
  size_t size = 0;
  archive* const writer = archive_write_new();
  archive_entry* const member = archive_entry_new();
  set_format(writer);
  add_filter(writer);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &size);
  archive_entry_set_pathname(member, "member");
  archive_entry_set_filetype(member, AE_IFREG);
  archive_entry_set_size(member, contents.size());
  archive_write_header(writer, member);
  archive_write_data(writer, contents.data(), contents.size());
  archive_entry_free(member);
  archive_write_free(writer);
  return bytes.substr(0, size);
}

std::vector<std::string> make_samples() {
  std::vector<std::string> samples{"\xFF\xFE"};
  for (const char character : contents) samples[0] += {character, '\0'};
  for (const auto filter :
       {archive_write_add_filter_gzip, archive_write_add_filter_zstd, archive_write_add_filter_xz,
        archive_write_add_filter_bzip2, archive_write_add_filter_lz4}) {
    samples.push_back(packed(archive_write_set_format_raw, filter));
  }
  for (const auto format : {archive_write_set_format_zip, archive_write_set_format_ustar,
                            archive_write_set_format_7zip}) {
    samples.push_back(packed(format, archive_write_add_filter_none));
  }
  samples.push_back(packed(archive_write_set_format_ustar, archive_write_add_filter_gzip));
  return samples;
}

struct Reading {
  std::string text;
  bool is_damaged = false;

  bool operator==(const Reading&) const = default;
};

void read_into(Reading& reading, std::unique_ptr<ByteSource> stored, size_t read_size) {
  // An altered size can make a sparse member of any length.
  constexpr size_t most_read = size_t{1} << 16;
  auto input = std::make_unique<Input>(std::move(stored), "");
  if (const Packaging packaging = await_packaging(*input, ""); is_archive(packaging)) {
    Notices notices;
    Archive archive(std::move(input), packaging, 0, notices);
    try {
      while (auto member = archive.next()) read_into(reading, std::move(member->bytes), read_size);
    } catch (const Failure&) {
      reading.is_damaged = true;
    }
    reading.is_damaged |= archive.input().damage().has_value();
    return;
  }
  std::string piece(read_size, '\0');
  for (size_t size = 0; reading.text.size() < most_read && (size = input->read(piece)) > 0;) {
    reading.text.append(piece, 0, size);
  }
  reading.text.resize(std::min(reading.text.size(), most_read));
  reading.is_damaged |= input->damage().has_value();
}

}  // namespace
}  // namespace manymatch::readers

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace manymatch::readers;
  static const std::vector<std::string> samples = make_samples();
  if (size < 2) return 0;
  const size_t sample = data[0] % samples.size();
  std::string bytes = samples[sample];
  for (size_t at = 2; at + 1 < size; at += 2) {
    bytes[data[at] % bytes.size()] = static_cast<char>(data[at + 1]);
  }
  bytes.resize(bytes.size() - std::min<size_t>(data[1] % 2 == 0 ? 0 : data[1] / 2, bytes.size()));

  std::array<Reading, 2> readings;
  read_into(readings[0], std::make_unique<MemorySource>(bytes), 1);
  read_into(readings[1], std::make_unique<MemorySource>(bytes), 4096);
  if (readings[0] != readings[1]) std::abort();
  // With less than its magic, a file is plain, as is a compressed tar of which less than that can
  // be read. UTF-16 cannot show a cut between characters.
  if (size < 4 && readings[0].text != bytes) {
    static const std::string tar =
        packed(archive_write_set_format_ustar, archive_write_add_filter_none);
    constexpr size_t tar_magic_end = 263;
    const bool is_tar_header = sample + 1 == samples.size() &&
                               readings[0].text.size() < tar_magic_end &&
                               tar.starts_with(readings[0].text);
    if (!is_tar_header && !contents.starts_with(readings[0].text)) std::abort();
    if (sample > 0 && readings[0].text != contents && !readings[0].is_damaged) std::abort();
  }
  return 0;
}
