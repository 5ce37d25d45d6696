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
#include "input/text_encoding.hpp"
#include "utf8.hpp"

namespace manymatch::readers {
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

// A packer that reads a pipe or a terminal stores that type with the bytes.
bool has_contents(archive_entry* entry) {
  const auto type = archive_entry_filetype(entry);
  return type == AE_IFREG || (type != AE_IFDIR && type != AE_IFLNK &&
                              (archive_entry_size(entry) > 0 || !archive_entry_size_is_set(entry)));
}

}  // namespace

// It leaves the input unread. A stub that is not in a plain file lies within the head.
class Archive::StubBytes final : public ByteSource {
 public:
  StubBytes(Input& input, uint64_t size) : input_(input), size_(size) {}

  size_t read(std::span<char> into) override {
    into = into.first(std::min<uint64_t>(into.size(), size_ - offset_));
    if (input_.plain_file()) {
      input_.file()->read_at(offset_, into);
    } else {
      input_.head().copy(into.data(), into.size(), offset_);
    }
    offset_ += into.size();
    return into.size();
  }

 private:
  Input& input_;
  uint64_t size_;
  uint64_t offset_ = 0;
};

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

Archive::Archive(std::unique_ptr<Input> input, Packaging packaging, uint64_t stub_size,
                 Notices& notices)
    : input_(std::move(input)),
      packaging_(packaging),
      stub_size_(stub_size),
      owes_stub_(stub_size > 0),
      notices_(notices),
      seekable_(input_->plain_file()),
      reader_(nullptr, archive_read_free) {}

std::optional<Archive::Member> Archive::next() {
  if (std::exchange(owes_stub_, false)) {
    return Member{"", std::make_unique<StubBytes>(*input_, stub_size_)};
  }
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
    restart_in_order(entries_read_);
  }
}

void Archive::restart_in_order(uint64_t entries_to_skip) {
  entries_to_skip_ = entries_to_skip;
  entries_read_ = 0;
  seekable_ = nullptr;
  position_ = 0;
  is_broken_ = false;
  reader_.reset();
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
    if (archive_entry_hardlink(entry) && archive_entry_size(entry) == 0) {
      notices_.add(
          "[hard link in a tar was|hard links in tars were] not searched; the contents are "
          "searched under their first name only");
    } else if (has_contents(entry) && archive_entry_filetype(entry) != AE_IFREG &&
               packaging_ == Packaging::zip && seekable_) {
      // libarchive withholds its bytes. The type is in the directory, which it then does not see.
      restart_in_order(entries_read_ - 1);
      open();
    } else if (has_contents(entry)) {
      std::string name = name_of(entry);
      // These are a static library's tables of symbols and of long names.
      if (packaging_ == Packaging::ar && name.starts_with('/')) continue;
      return Member{std::move(name), std::make_unique<MemberBytes>(*this)};
    }
  }
  throw Failure("the rest of the archive cannot be read");
}

// A zip's names are in CP437 unless they are flagged as UTF-8, but many packers omit the flag.
std::string Archive::name_of(archive_entry* entry) const {
  const char* const stored = archive_entry_pathname(entry);
  const std::string name = stored && *stored ? stored : "?";
  const bool is_cp437 = packaging_ == Packaging::zip && valid_utf8_size(name) < name.size();
  return is_cp437 ? to_utf8(name, "CP437") : name;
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
    std::span piece(piece_.reserve(archive_piece_size), archive_piece_size);
    for (uint64_t left = stub_size_, size = 1; left > 0 && size > 0; left -= size) {
      size = input_->read(piece.first(std::min<uint64_t>(left, piece.size())));
    }
  } else if (packaging_ == Packaging::ar) {
    archive_read_support_format_ar(reader);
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
  if (packaging_ == Packaging::zip) {
    check_zip_end(tail_, position_ - (seekable_ ? stub_size_ : 0), stub_size_, entries_read_);
  } else if (packaging_ == Packaging::tar) {
    check_tar_end(tail_);
  } else if (position_ > uint64_t(archive_filter_bytes(reader_.get(), 0))) {
    throw Failure("truncated archive: it ends within a header");
  }
}

std::string Archive::explain(int status) {
  const char* const reason = archive_error_string(reader_.get());
  is_broken_ = is_broken_ || status == ARCHIVE_FATAL;
  return std::string(without_trailing(reason ? reason : "truncated or corrupt archive", "\n"));
}

}  // namespace manymatch::readers
