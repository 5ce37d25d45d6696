// Writes an index to a file or to memory.
#include <fcntl.h>

#include <deque>
#include <map>
#include <string>

#include "index/compiled_set.hpp"
#include "index/saved_format.hpp"
#include "manymatch/saving.hpp"
#include "support/fields.hpp"
#include "support/file.hpp"

namespace manymatch {
namespace {

// A saved index as a list of pieces. Tables are viewed where they are, not copied.
class SavedImage final : public FieldWriter {
 public:
  SavedImage(const CompiledSet& set, std::string_view metadata) {
    SetSource source = set.source;
    source.metadata = {metadata, nullptr};
    append({reinterpret_cast<const char*>(&header_), sizeof header_});
    SetSource::visit(source, saved::format_version, *this);
    visit_fields(set, *this);
    header_ = {saved::signature,
               saved::format_version,
               saved::tables_revision,
               size_,
               saved::body_checksum(pieces().subspan(1), 1),
               0};
    header_.header_checksum = saved::header_checksum(header_);
  }
  SavedImage(const SavedImage&) = delete;

  std::span<const std::string_view> pieces() const { return pieces_; }
  size_t size() const { return size_; }

 private:
  void add_value(std::string_view bytes) override { append(values_.emplace_back(bytes)); }

  void add_table(std::string_view bytes, size_t items) override {
    if (bytes.empty()) return value(TableLocation{0, 0});
    const size_t next_line = ceil_div(size_ + sizeof(TableLocation), cache_line) * cache_line;
    const auto [known, is_new] = offsets_.try_emplace({bytes.data(), bytes.size()}, next_line);
    value(TableLocation{known->second, items});
    if (!is_new) return;
    append(values_.emplace_back(next_line - size_, '\0'));
    append(bytes);
  }

  void append(std::string_view piece) {
    pieces_.push_back(piece);
    size_ += piece.size();
  }

  saved::Header header_{};
  std::vector<std::string_view> pieces_;
  size_t size_ = 0;
  std::deque<std::string> values_;
  std::map<std::pair<const char*, size_t>, uint64_t> offsets_;
};

// Saving must lose nothing that cannot be compiled again. An empty set is usually a failed
// download.
void require_replaceable(const std::filesystem::path& path, const Index& index,
                         std::span<const std::filesystem::path> lists) {
  std::error_code absent;
  if (!is_regular_file(path, absent)) return;
  for (const std::filesystem::path& list : lists) {
    if (equivalent(path, list, absent)) fail_on_file(path, "not replaced: it is one of the lists");
  }
  std::array<char, saved::signature.size()> found{};
  if (read_at(Descriptor(path, O_RDONLY), 0, found, path) == 0) return;
  if (found != saved::signature) fail_on_file(path, "not replaced: it is not a manymatch index");
  if (index.size() == 0) fail_on_file(path, "not replaced: the new set has no patterns");
}

}  // namespace

void save_index(const Index& index, const std::filesystem::path& path, std::string_view metadata,
                std::span<const std::filesystem::path> lists) {
  index.check_unchanged();
  require_replaceable(path, index, lists);
  write_file(path, SavedImage(index.compiled(), metadata).pieces(), lists);
}

void Index::save(const std::filesystem::path& path, std::string_view metadata) const {
  save_index(*this, path, metadata, {});
}

std::string Index::serialize(std::string_view metadata) const {
  check_unchanged();
  const SavedImage image(*compiled_, metadata);
  std::string bytes;
  bytes.reserve(image.size());
  for (const std::string_view piece : image.pieces()) bytes += piece;
  return bytes;
}

}  // namespace manymatch
