// Walks a struct of tables, depth first, in the order that its fields() gives. That is all that
// saving, loading and measuring it need.
#pragma once

#include <cstring>
#include <set>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>

#include "manymatch/error.hpp"
#include "support/table.hpp"

namespace manymatch {

// Calls visitor.table() on each Table, visitor.length() on each vector before its items,
// visitor.alternative() on each variant before what it holds, and visitor.value() on everything
// else, unless there is a visit_whole() for it.
template <class Field, class Visitor>
void visit_fields(Field& field, Visitor& visitor) {
  using Plain = std::remove_const_t<Field>;
  if constexpr (requires { visit_whole(field, visitor); }) {
    visit_whole(field, visitor);
  } else if constexpr (requires { Plain::fields(field); }) {
    std::apply([&](auto&... members) { (visit_fields(members, visitor), ...); },
               Plain::fields(field));
  } else if constexpr (requires { field.valueless_by_exception(); }) {
    visitor.alternative(field);
    std::visit([&](auto& chosen) { visit_fields(chosen, visitor); }, field);
  } else if constexpr (requires { field.size_bytes(); }) {
    visitor.table(field);
  } else if constexpr (requires { field.capacity(); }) {
    visitor.length(field);
    for (auto& item : field) visit_fields(item, visitor);
  } else {
    static_assert(std::is_trivially_copyable_v<Plain>);
    visitor.value(field);
  }
}

// Sees fields as bytes.
class FieldWriter {
 public:
  void value(const auto& plain) {
    add_value({reinterpret_cast<const char*>(&plain), sizeof plain});
  }
  void length(const auto& items) { value(uint64_t{items.size()}); }
  void alternative(const auto& variant) { value(static_cast<uint32_t>(variant.index())); }
  void table(const auto& items) {
    add_table({reinterpret_cast<const char*>(items.data()), items.size_bytes()}, items.size());
  }

 protected:
  ~FieldWriter() = default;

  virtual void add_value(std::string_view bytes) = 0;
  virtual void add_table(std::string_view bytes, size_t items) = 0;
};

// Stands for a table in a file. Its items follow, on the next cache line, unless an earlier table
// has the same ones.
struct TableLocation {
  uint64_t offset;
  uint64_t count;
};

[[noreturn, gnu::cold]] inline void refuse_index(std::string_view reason) {
  throw Error(ErrorCode::bad_index, std::string(reason));
}

// Tables that come from an untrusted file are tested with this. A table's check(), if it has one,
// takes linear time, and requires all that scans rely on to stay in bounds and to end.
inline void require_of_index(bool holds, std::string_view reason = "the index is malformed") {
  if (!holds) refuse_index(reason);
}

// How many items of a table a thread checks at a time.
inline constexpr size_t items_per_check = 64 << 10;

// Fills fields from a file. Tables view the file and keep it alive.
class FieldReader {
 public:
  FieldReader(const Table<char>& file, size_t position)
      : file_(std::make_shared<Table<char>>(file)), position_(position) {}

  void value(auto& plain) {
    require_of_index(sizeof plain <= file_->size() - position_);
    std::memcpy(&plain, file_->data() + position_, sizeof plain);
    position_ += sizeof plain;
  }

  // A bool with any other value would be undefined behaviour.
  void value(bool& flag) {
    uint8_t byte = 0;
    value(byte);
    require_of_index(byte <= 1);
    flag = byte == 1;
  }

  void length(auto& items) {
    // Vectors hold a few large structs, such as layers, and they are allocated before they are
    // read.
    constexpr uint64_t most_items = 4096;
    uint64_t count = 0;
    value(count);
    require_of_index(count <= most_items);
    items.resize(count);
  }

  template <class... Kinds>
  void alternative(std::variant<Kinds...>& variant) {
    uint32_t wanted = 0;
    value(wanted);
    require_of_index(wanted < sizeof...(Kinds));
    uint32_t index = 0;
    ((index++ == wanted ? void(variant.template emplace<Kinds>()) : void()), ...);
  }

  template <class T>
  void table(Table<T>& items) {
    TableLocation location{};
    value(location);
    require_of_index(location.offset % cache_line == 0 && location.offset <= file_->size() &&
                     location.count <= (file_->size() - location.offset) / sizeof(T));
    items = {{reinterpret_cast<const T*>(file_->data() + location.offset), location.count}, file_};
    if (items.empty()) return;
    // Tables that overlapped would each be written in full by the next save.
    const bool is_new = seen_.emplace(location.offset, items.size_bytes()).second;
    require_of_index(!is_new || location.offset >= position_);
    if (is_new) position_ = location.offset + items.size_bytes();
  }

 private:
  std::shared_ptr<const Table<char>> file_;
  size_t position_;
  std::set<std::pair<uint64_t, uint64_t>> seen_;  // The offset and size of each table so far.
};

}  // namespace manymatch
