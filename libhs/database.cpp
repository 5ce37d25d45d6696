// Measures, describes, serialises and frees databases.
#include "database.hpp"

#include <algorithm>
#include <cstring>
#include <mutex>
#include <unordered_map>

#include "index/compiled_set.hpp"
#include "memory.hpp"

namespace manymatch::hs {
namespace {

// A serialised database is a saved index, whose metadata is this and then the reports.
constexpr std::string_view metadata_heading = "libhs 1\n";

std::vector<uint32_t> firsts_with_ids(const std::vector<Report>& reports) {
  std::unordered_map<uint32_t, uint32_t> by_id;
  std::vector<uint32_t> firsts;
  firsts.reserve(reports.size());
  for (const Report& report : reports) {
    firsts.push_back(by_id.try_emplace(report.id, firsts.size()).first->second);
  }
  return by_id.size() == reports.size() ? std::vector<uint32_t>() : firsts;
}

std::string serialize(const PatternSet& set) {
  std::string metadata(metadata_heading);
  metadata.append(reinterpret_cast<const char*>(set.reports.data()),
                  set.reports.size() * sizeof(Report));
  return set.index.serialize(metadata);
}

PatternSet deserialize(const char* bytes, size_t length) {
  if (bytes == nullptr) throw Failure{Status::invalid};
  Index index = Index::deserialize({bytes, length}, {.threads = 1});
  const std::string_view metadata = index.metadata();
  std::vector<Report> reports(index.size());
  const size_t report_bytes = reports.size() * sizeof(Report);
  if (reports.empty() || !metadata.starts_with(metadata_heading) ||
      metadata.size() != metadata_heading.size() + report_bytes) {
    throw Failure{Status::invalid};
  }
  std::memcpy(reports.data(), metadata.data() + metadata_heading.size(), report_bytes);
  return {std::move(index), std::move(reports)};
}

size_t bytes_of(const PatternSet& set) {
  return sizeof(Database) + sizeof set + set.index.info().index_bytes +
         set.reports.size() * sizeof(Report) + set.first_with_id.size() * sizeof(uint32_t);
}

Status describe(char** info) {
  *info = misc_allocator.copy("Version: 5.4.0 Features:  Mode: BLOCK");
  return Status::success;
}

}  // namespace

PatternSet::PatternSet(Index compiled, std::vector<Report> given_reports)
    : index(std::move(compiled)),
      literals(index.compiled().literal_set()),
      reports(std::move(given_reports)),
      first_with_id(firsts_with_ids(reports)),
      longest(index.info().longest_match),
      is_all_single_match(std::ranges::all_of(
          reports, [](const Report& report) { return (report.flags & flag::single_match) != 0; })) {
}

Database* make_database(PatternSet set) {
  auto owned = std::make_unique<const PatternSet>(std::move(set));
  Database* const database = database_allocator.place(Database{.set = nullptr});
  database->set = owned.release();
  return database;
}

HS_FUNCTION Status hs_free_database(Database* database) {
  if (database == nullptr) return Status::success;
  if (!is_valid(database)) return Status::invalid;
  delete database->set;
  database_allocator.destroy(database);
  return Status::success;
}

HS_FUNCTION Status hs_database_size(const Database* database, size_t* size) {
  if (!is_valid(database) || size == nullptr) return Status::invalid;
  return guarded([&] {
    *size = bytes_of(*database->set);
    return Status::success;
  });
}

HS_FUNCTION Status hs_database_info(const Database* database, char** info) {
  if (!is_valid(database) || info == nullptr) return Status::invalid;
  return guarded([&] { return describe(info); });
}

HS_FUNCTION Status hs_serialize_database(const Database* database, char** bytes, size_t* length) {
  if (!is_valid(database) || bytes == nullptr || length == nullptr) return Status::invalid;
  return guarded([&] {
    const std::string saved = serialize(*database->set);
    *bytes = misc_allocator.copy(saved);
    *length = saved.size();
    return Status::success;
  });
}

HS_FUNCTION Status hs_deserialize_database(const char* bytes, size_t length, Database** database) {
  if (database == nullptr) return Status::invalid;
  *database = nullptr;
  return guarded([&] {
    *database = make_database(deserialize(bytes, length));
    return Status::success;
  });
}

// The program frees this memory without telling us. So the tables stay until it ends, and serve
// every database that is made from the same bytes.
HS_FUNCTION Status hs_deserialize_database_at(const char* bytes, size_t length, void* memory) {
  if (bytes == nullptr || memory == nullptr) return Status::invalid;
  if (!is_aligned(memory)) return Status::misaligned;
  return guarded([&] {
    static std::mutex mutex;
    static auto& kept = *new std::unordered_map<std::string, PatternSet>;
    const std::lock_guard lock(mutex);
    std::string key(bytes, length);
    auto place = kept.find(key);
    if (place == kept.end()) place = kept.emplace(std::move(key), deserialize(bytes, length)).first;
    new (memory) Database{.set = &place->second};
    return Status::success;
  });
}

HS_FUNCTION Status hs_serialized_database_size(const char* bytes, size_t length, size_t* size) {
  if (size == nullptr) return Status::invalid;
  return guarded([&] {
    *size = bytes_of(deserialize(bytes, length));
    return Status::success;
  });
}

HS_FUNCTION Status hs_serialized_database_info(const char* bytes, size_t length, char** info) {
  if (info == nullptr) return Status::invalid;
  *info = nullptr;
  return guarded([&] {
    deserialize(bytes, length);
    return describe(info);
  });
}

HS_FUNCTION const char* hs_version() { return "5.4.0 manymatch-" MANYMATCH_VERSION; }

HS_FUNCTION Status hs_valid_platform() { return Status::success; }

// Every database runs on every processor, so there is nothing to record.
HS_FUNCTION Status hs_populate_platform(Platform* platform) {
  if (platform == nullptr) return Status::invalid;
  *platform = {};
  return Status::success;
}

}  // namespace manymatch::hs
