#include "input/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "bytes.hpp"
#include "failure.hpp"
#include "input/archive_checks.hpp"

namespace manymatch::cli {
namespace {

constexpr size_t archive_piece_size = size_t{128} << 10;
// This mark may open any zip. After it, libarchive passes over a broken first signature too.
constexpr std::string_view zip_opening = "PK00";

// libarchive gives names in the thread's locale, and none that the locale cannot spell.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const auto utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = uselocale(utf8);
  }
  ~Utf8Locale() { uselocale(previous_); }

 private:
  locale_t previous_;
};

}  // namespace

class Archive::MemberBytes final : public ByteSource {
 public:
  explicit MemberBytes(Archive& archive) : archive_(archive) {}

  size_t read(std::span<char> into) override {
    while (hole_ == 0 && block_.empty()) {
      if (failure_) throw Failure(*failure_);
      if (has_ended_) return 0;
      fetch();
    }
    const size_t zeros = std::min<uint64_t>(hole_, into.size());
    std::ranges::fill(into.first(zeros), '\0');
    hole_ -= zeros;
    const size_t copied = block_.copy(into.data() + zeros, into.size() - zeros);
    block_.remove_prefix(copied);
    return zeros + copied;
  }

 private:
  // A wrong checksum comes with the last block, which archive_read_data() would drop.
  void fetch() {
    const void* data = nullptr;
    size_t size = 0;
    la_int64_t offset = fetched_;
    const int status = archive_read_data_block(archive_.reader_.get(), &data, &size, &offset);
    has_ended_ = status == ARCHIVE_EOF;
    if (status < ARCHIVE_OK) failure_ = archive_.explain(status);
    if (!data || has_ended_) size = 0;
    block_ = {static_cast<const char*>(data), size};
    hole_ = failure_ ? 0 : std::max<int64_t>(offset - fetched_, 0);
    fetched_ += static_cast<int64_t>(hole_ + size);
  }

  Archive& archive_;
  uint64_t hole_ = 0;  // The zeros of a sparse file that come before the block.
  std::string_view block_;
  int64_t fetched_ = 0;
  bool has_ended_ = false;
  std::optional<std::string> failure_;
};

Archive::Archive(std::unique_ptr<Input> input, Packaging packaging)
    : input_(std::move(input)),
      packaging_(packaging),
      seekable_(input_->plain_file()),
      reader_(nullptr, archive_read_free) {}

std::optional<Archive::Member> Archive::next() {
  const Utf8Locale locale;
  while (true) {
    try {
      if (!reader_) open();
      if (std::optional<Member> member = read_member()) return member;
      check_end();
    } catch (const Failure& failure) {
      if (!damage_) damage_ = failure.what();
    }
    if (!damage_) return std::nullopt;
    if (packaging_ != Packaging::zip || !seekable_) throw Failure(*damage_);
    // Without its directory, a zip's intact members can still be found from its start.
    entries_to_skip_ = std::exchange(entries_read_, 0);
    seekable_ = nullptr;
    position_ = 0;
    is_broken_ = false;
    reader_.reset();
  }
}

std::optional<Archive::Member> Archive::read_member() {
  while (!is_broken_) {
    archive_entry* entry = nullptr;
    const int status = read_header(entry);
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (status == ARCHIVE_RETRY) {  // A tar's bad header: a later one may be good.
      damage_ = explain(status);
      continue;
    }
    // A warning is about a name or an attribute.
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) throw Failure(explain(status));
    if (entries_read_++ < entries_to_skip_) continue;
    const bool is_bare_link = archive_entry_hardlink(entry) && archive_entry_size(entry) == 0;
    if (archive_entry_filetype(entry) != AE_IFREG || is_bare_link) continue;
    const char* const name = archive_entry_pathname(entry);
    return Member{name ? name : "?", std::make_unique<MemberBytes>(*this)};
  }
  throw Failure("the rest of the archive cannot be read");
}

// In a zip that is read in order, libarchive passes over whatever lies between two signatures.
int Archive::read_header(archive_entry*& entry) {
  archive* const reader = reader_.get();
  if (packaging_ != Packaging::zip || seekable_ || entries_read_ == 0) {
    return archive_read_next_header(reader, &entry);
  }
  if (archive_read_data_skip(reader) == ARCHIVE_FATAL) return ARCHIVE_FATAL;
  const uint64_t member_end = archive_filter_bytes(reader, 0) - zip_opening.size();
  const int status = archive_read_next_header(reader, &entry);
  if (status != ARCHIVE_FATAL && has_zip_gap(tail_, position_ - member_end)) {
    damage_ = "corrupt zip: it has bytes that belong to no member";
  }
  return status;
}

void Archive::open() {
  reader_.reset(archive_read_new());
  archive* const reader = reader_.get();
  if (!reader) throw std::bad_alloc();
  if (packaging_ == Packaging::tar) {
    archive_read_support_format_tar(reader);
    archive_read_set_format_option(reader, "tar", "read_concatenated_archives", "1");
  } else if (packaging_ == Packaging::zip && seekable_) {
    archive_read_support_format_zip(reader);
  } else if (packaging_ == Packaging::zip) {
    archive_read_support_format_zip_streamable(reader);
    prefix_ = zip_opening;
  } else {
    check_seven_zip_header(input_->head(
        [](std::string_view arrived) { return arrived.size() < seven_zip_header_size; }));
    archive_read_support_format_7zip(reader);
    if (!seekable_) spool();
  }

  archive_read_set_callback_data(reader, this);
  archive_read_set_read_callback(reader, [](archive* from, void* self, const void** data) {
    try {
      const std::string_view piece = static_cast<Archive*>(self)->read_piece();
      *data = piece.data();
      return static_cast<la_ssize_t>(piece.size());
    } catch (const std::exception& error) {
      archive_set_error(from, EIO, "%s", error.what());
      return la_ssize_t{ARCHIVE_FATAL};
    }
  });
  if (seekable_) {
    archive_read_set_seek_callback(reader, [](archive*, void* self, la_int64_t offset, int whence) {
      return static_cast<Archive*>(self)->seek(offset, whence);
    });
  }
  if (const int status = archive_read_open1(reader); status != ARCHIVE_OK) {
    throw Failure(explain(status));
  }
}

// A 7z keeps its table of contents at its end.
void Archive::spool() {
  const char* const folder = std::getenv("TMPDIR");
  std::string path = std::string(folder && *folder ? folder : "/tmp") + "/manymatch-XXXXXX";
  const auto refuse = [&] { throw Failure("cannot copy the 7z to " + path + ": " + errno_text()); };
  const std::unique_ptr<FILE, int (*)(FILE*)> copy(fdopen(mkstemp(path.data()), "w"), fclose);
  if (!copy) refuse();
  spooled_ = std::make_unique<File>(path);
  unlink(path.c_str());
  for (std::string_view piece; !(piece = read_piece()).empty();) {
    if (std::fwrite(piece.data(), 1, piece.size(), copy.get()) < piece.size()) refuse();
  }
  if (std::fflush(copy.get()) != 0) refuse();
  spooled_->measure();
  seekable_ = spooled_.get();
  position_ = 0;
}

std::string_view Archive::read_piece() {
  if (!prefix_.empty()) return std::exchange(prefix_, {});
  std::span piece(piece_.reserve(archive_piece_size), archive_piece_size);
  if (seekable_) {
    piece = piece.first(std::min<uint64_t>(piece.size(), seekable_->size() - position_));
    seekable_->read_at(position_, piece);
  } else {
    piece = piece.first(input_->read(piece));
  }
  position_ += piece.size();
  if (tail_.size() > 2 * archive_tail_size) tail_.erase(0, tail_.size() - archive_tail_size);
  const bool keeps_all = packaging_ == Packaging::zip || piece.size() < tar_block_size;
  const std::span kept = keeps_all ? piece : piece.last(tar_block_size);
  tail_.append(kept.data(), kept.size());
  return {piece.data(), piece.size()};
}

int64_t Archive::seek(int64_t offset, int whence) {
  const auto size = static_cast<int64_t>(seekable_->size());
  const auto from = whence == SEEK_SET ? 0 : whence == SEEK_END ? size : int64_t(position_);
  if (offset < -from || offset > size - from) return ARCHIVE_FATAL;
  position_ = from + offset;
  return from + offset;
}

// libarchive stops before a codec's checksum, and takes a cut between two members for the end.
void Archive::check_end() {
  if (packaging_ == Packaging::seven_zip) return;
  if (seekable_) {
    tail_.clear();
    position_ = seekable_->size() - std::min<uint64_t>(seekable_->size(), archive_tail_size);
  }
  while (!read_piece().empty()) continue;
  packaging_ == Packaging::zip ? check_zip_end(tail_, position_, entries_read_)
                               : check_tar_end(tail_);
}

std::string Archive::explain(int status) {
  const char* const reason = archive_error_string(reader_.get());
  is_broken_ = is_broken_ || status == ARCHIVE_FATAL;
  return std::string(without_trailing(reason ? reason : "truncated or corrupt archive", "\n"));
}

}  // namespace manymatch::cli
