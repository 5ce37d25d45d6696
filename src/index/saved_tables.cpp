#include "index/saved_tables.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "index/compiled_set.hpp"
#include "index/saved_format.hpp"

namespace manymatch {
namespace {

// Layers may share their tables, so a small file could hold many that each take long to check.
constexpr size_t most_checked_layers = 32;
// Several times what any searcher is given. With more, a flood could go on unguarded.
constexpr double most_work_per_byte = 1000;

// Tables that fail their check are built again, so a check that asks too much costs only time.
SavedLayer checked_layer(Layer& layer, unsigned threads) try {
  layer.keys.check(threads);
  const double work = layer.guard.work_per_byte();
  const bool is_usable = layer.expected_cost >= 0 && work >= 0 && work <= most_work_per_byte &&
                         layer.searcher->check_tables(layer.keys, threads);
  if (!is_usable) return {std::move(layer.keys), {}};
  return {std::move(layer.keys), {std::move(layer.searcher), work, layer.expected_cost}};
} catch (const Error& error) {
  if (error.code() != ErrorCode::bad_index) throw;
  return {};
}

// Sees the tables of a file that are still needed.
class NeededTables final : public FieldWriter {
 public:
  explicit NeededTables(const Table<char>& file) : file_(file.data(), file.size()) {}

  void release_the_rest() {
    const auto page = static_cast<uintptr_t>(getpagesize());
    ends_[file_.data() + file_.size()] = nullptr;
    const char* unneeded = file_.data();
    for (const auto& [start, end] : ends_) {
      const size_t skipped = -reinterpret_cast<uintptr_t>(unneeded) % page;
      if (start - unneeded > static_cast<ptrdiff_t>(skipped)) {
        const size_t whole_pages = (start - unneeded - skipped) / page;
        madvise(const_cast<char*>(unneeded + skipped), whole_pages * page, MADV_DONTNEED);
      }
      unneeded = end;
    }
  }

 private:
  void add_value(std::string_view) override {}
  void add_table(std::string_view bytes, size_t) override {
    const auto offset =
        reinterpret_cast<uintptr_t>(bytes.data()) - reinterpret_cast<uintptr_t>(file_.data());
    if (!bytes.empty() && offset < file_.size()) ends_[bytes.data()] = bytes.data() + bytes.size();
  }

  std::string_view file_;
  std::map<const char*, const char*> ends_;  // By start. Tables are the same, or do not overlap.
};

template <class T>
bool have_same_items(const Table<T>& left, const Table<T>& right) {
  return left.size() == right.size() &&
         (left.data() == right.data() || std::ranges::equal(left, right));
}

}  // namespace

bool SavedLayer::has_spellings(const PackedStrings& spellings, bool ignores_ascii_case) const {
  return keys.size() > 0 && keys.ignores_ascii_case == ignores_ascii_case &&
         have_same_items(keys.spellings.ends, spellings.ends) &&
         have_same_items(keys.spellings.bytes, spellings.bytes);
}

std::vector<SavedLayer> take_checked_layers(CompiledSet& stored, const Table<char>& file,
                                            unsigned threads) {
  std::vector<SavedLayer> layers;
  NeededTables needed(file);
  SetSource::visit(std::as_const(stored.source), saved::format_version, needed);
  for (Finder& finder : stored.finders) {
    Layer* const stored_layer = std::get_if<Layer>(&finder);
    if (stored_layer == nullptr || layers.size() == most_checked_layers) break;
    const SavedLayer& layer = layers.emplace_back(checked_layer(*stored_layer, threads));
    visit_fields(layer.keys, needed);
    if (layer.chosen.searcher != nullptr) layer.chosen.searcher->write_tables(needed);
  }
  needed.release_the_rest();
  return layers;
}

}  // namespace manymatch
