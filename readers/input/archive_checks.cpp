#include "input/archive_checks.hpp"

#include <lzma.h>

#include "bytes.hpp"
#include "failure.hpp"

namespace manymatch::readers {
namespace {

constexpr const char* lacks_end_mark = "truncated archive: it lacks the mark of its end";

uint64_t little_endian_at(std::string_view bytes, size_t offset, size_t size) {
  uint64_t value = 0;
  while (size-- > 0) value = value << 8 | static_cast<uint8_t>(bytes[offset + size]);
  return value;
}

// A zip closes with its directory, and then a record that describes it.
struct ZipDirectory {
  uint64_t entries;
  uint64_t size;
  uint64_t stated_offset;
  size_t end_in_tail;
};

// The offsets are those of PKWARE's APPNOTE, sections 4.3.14 to 4.3.16.
ZipDirectory find_zip_directory(std::string_view tail) {
  constexpr size_t record_size = 22;
  constexpr size_t zip64_records_size = 56 + 20;
  const size_t record = tail.rfind("PK\x05\x06", tail.size() - record_size);
  if (tail.size() < record_size || record == npos) throw Failure(lacks_end_mark);
  const uint64_t comment_size = little_endian_at(tail, record + 20, 2);
  if (record + record_size + comment_size > tail.size()) throw Failure(lacks_end_mark);

  const size_t wide = record - zip64_records_size;
  if (record >= zip64_records_size && tail.substr(wide).starts_with("PK\x06\x06")) {
    return {little_endian_at(tail, wide + 32, 8), little_endian_at(tail, wide + 40, 8),
            little_endian_at(tail, wide + 48, 8), wide};
  }
  return {little_endian_at(tail, record + 10, 2), little_endian_at(tail, record + 12, 4),
          little_endian_at(tail, record + 16, 4), record};
}

}  // namespace

bool has_zip_gap(std::string_view tail, uint64_t distance) {
  // libarchive may have left the member's data descriptor unread, in one of its four sizes.
  for (const size_t descriptor_size : {0, 12, 16, 20, 24}) {
    if (distance > tail.size() || distance < descriptor_size) break;
    const std::string_view next = tail.substr(tail.size() - distance + descriptor_size, 4);
    if (next == "PK\x03\x04" || next == "PK\x01\x02") return false;
  }
  // An Android package keeps its signature between its last member and its directory.
  return tail.rfind("APK Sig Block 42PK\x01\x02") == npos;
}

// Stated offsets count from the start of the file, or from that of the zip.
uint64_t find_zip_start(const File& file, std::string_view tail) try {
  if (!memmem(tail.data(), tail.size(), "PK\x05\x06", 4)) return 0;
  const ZipDirectory directory = find_zip_directory(tail);
  const auto read = [&](uint64_t offset, size_t size) {
    std::string bytes(size, '\0');
    if (offset < file.size()) file.read_at(offset, bytes);
    return bytes;
  };
  const uint64_t offset = file.size() - tail.size() + directory.end_in_tail - directory.size;
  const std::string first_entry = read(offset, 46);
  const uint64_t start = little_endian_at(first_entry, 42, 4) + offset - directory.stated_offset;
  return first_entry.starts_with("PK\x01\x02") && read(start, 4) == "PK\x03\x04" ? start : 0;
} catch (const Failure&) {
  return 0;
}

void check_zip_end(std::string_view tail, uint64_t size, uint64_t stub_size,
                   uint64_t entries_read) {
  const ZipDirectory directory = find_zip_directory(tail);
  if (directory.entries > 0 && tail.rfind("PK\x01\x02", directory.end_in_tail) == npos) {
    throw Failure("corrupt zip: its directory is missing");
  }
  if (entries_read < directory.entries) {
    throw Failure("corrupt zip: it lists " + std::to_string(directory.entries) + " entries, and " +
                  std::to_string(entries_read) + " were found");
  }
  // Old programs let an offset wrap around.
  const uint32_t shift =
      directory.stated_offset + directory.size - (size - tail.size() + directory.end_in_tail);
  if (shift != 0 && shift != uint32_t(stub_size)) {
    throw Failure("corrupt zip, or several joined: its directory is not where it says");
  }
}

void check_tar_end(std::string_view tail) {
  if (!tail.ends_with(std::string(tar_block_size, '\0'))) throw Failure(lacks_end_mark);
}

// 7z fills in its header last, so one that was killed leaves zeros there.
void check_seven_zip_header(std::string_view header) {
  constexpr size_t checked_from = 12;
  if (header.size() < seven_zip_header_size ||
      little_endian_at(header, 8, 4) !=
          lzma_crc32(reinterpret_cast<const uint8_t*>(header.data()) + checked_from,
                     seven_zip_header_size - checked_from, 0)) {
    throw Failure("corrupt or unfinished 7z: its header has the wrong checksum");
  }
}

}  // namespace manymatch::readers
