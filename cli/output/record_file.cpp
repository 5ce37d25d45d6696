#include "output/record_file.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "failure.hpp"
#include "output/output.hpp"

namespace manymatch::cli {
namespace {

constexpr std::array<std::pair<std::string_view, int (*)(archive*)>, 5> compressors{{
    {".gz", archive_write_add_filter_gzip},
    {".zst", archive_write_add_filter_zstd},
    {".xz", archive_write_add_filter_xz},
    {".bz2", archive_write_add_filter_bzip2},
    {".lz4", archive_write_add_filter_lz4},
}};

// /dev/stdout may stand for a regular file, which the shell has opened and others write to.
bool is_written_directly(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return false;
  return !S_ISREG(status.st_mode) || path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/");
}

}  // namespace

RecordFile::RecordFile(std::string path)
    : path_(std::move(path)),
      pending_(is_written_directly(path_) ? nullptr : std::make_unique<PendingFile>(path_)),
      writer_(nullptr, archive_write_free),
      queue_({[this] { open_descriptor(); }, [this](std::string_view bytes) { compress(bytes); },
              [this] { close(); }}) {}

void RecordFile::open_descriptor() {
  descriptor_ =
      pending_ ? pending_->descriptor() : open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  check_write(descriptor_ >= 0, path_);
}

// libarchive's raw format is the bytes of one member, and nothing else.
void RecordFile::open_compressor(bool is_empty) {
  writer_.reset(archive_write_new());
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> member(archive_entry_new(),
                                                                        archive_entry_free);
  archive* const writer = writer_.get();
  if (!writer || !member) throw std::bad_alloc();
  for (const auto& [suffix, add_filter] : compressors) {
    // libarchive 3.6 crashes on closing an empty lz4 stream. An empty file is one too.
    if (is_empty && suffix == ".lz4") continue;
    if (path_.ends_with(suffix)) check(add_filter(writer) == ARCHIVE_OK);
  }
  archive_write_set_format_raw(writer);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_entry_set_filetype(member.get(), AE_IFREG);
  check(archive_write_open_fd(writer, descriptor_) == ARCHIVE_OK);
  check(archive_write_header(writer, member.get()) == ARCHIVE_OK);
}

void RecordFile::compress(std::string_view bytes) {
  if (!writer_ && !bytes.empty()) open_compressor(false);
  // One call takes no more than an int can count.
  for (constexpr size_t most = size_t{1} << 30; !bytes.empty();) {
    const la_ssize_t written =
        archive_write_data(writer_.get(), bytes.data(), std::min(bytes.size(), most));
    check(written > 0);
    bytes.remove_prefix(written);
  }
}

void RecordFile::close() {
  if (!writer_) open_compressor(true);
  check(archive_write_close(writer_.get()) == ARCHIVE_OK);
  if (!pending_) ::close(descriptor_);
}

void RecordFile::check(bool has_worked) const {
  if (!has_worked) throw WriteError(path_ + ": " + errno_text(archive_errno(writer_.get())));
}

RecordFiles::RecordFiles(const Settings& settings) {
  for (const std::string& path : settings.output_paths)
    all_.push_back(&selected.emplace_back(path));
  for (const std::string& path : settings.rejected_paths)
    all_.push_back(&rejected.emplace_back(path));
}

bool RecordFiles::would_replace(const struct stat& input) const {
  return std::ranges::any_of(all_, [&](const RecordFile* file) {
    return file->pending_ && file->pending_->is_or_replaces(input);
  });
}

void RecordFiles::end_all() {
  for (RecordFile* const file : all_) file->queue_.end();
}

void RecordFiles::close(bool keeps_them) {
  end_all();
  for (RecordFile* const file : all_) file->queue_.join();
  for (RecordFile* const file : all_) {
    if (keeps_them && file->pending_) file->pending_->take_name();
  }
}

}  // namespace manymatch::cli
