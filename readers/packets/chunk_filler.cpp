#include "packets/chunk_filler.hpp"

#include <optional>
#include <string>
#include <utility>

#include "bytes.hpp"

namespace manymatch::readers {

void ChunkFiller::add(const Packet& packet) {
  start_record(packet.number, packet.is_second_look);
  if (!packet.is_second_look) add_values(packet.values);
  if (const Seam& seam = packet.seam; !seam.before.empty()) {
    Record& part = add_part(seam.before);
    extend_part(seam.after);
    part.offset = 0 - seam.before.size();
    part.repeated = seam.before.size() + seam.resent;
    part.own_end = seam.before.size() - seam.searched;
    part.is_aside = true;
  }
  if (packet.payload.empty()) return;
  Record& part = add_part(packet.payload);
  if (packet.is_second_look) part.own_end = 0;
}

void ChunkFiller::add(const Assembly& assembly) {
  start_record(assembly.number, assembly.own_end.has_value());
  add_values(assembly.values);
  std::optional<int64_t> end;
  for (const auto& [position, bytes] : assembly.bytes.runs()) {
    if (position == end) {
      extend_part(bytes);
    } else {
      Record& part = add_part(bytes);
      part.offset = static_cast<uint64_t>(position - assembly.origin);
      part.repeated = end ? 0 : assembly.repeated;
      part.own_end = assembly.own_end.value_or(SIZE_MAX);
    }
    end = position + std::ssize(bytes);
  }
}

void ChunkFiller::add_values(std::string_view values) {
  while (!values.empty()) add_part(take_line(values)).is_aside = true;
}

void ChunkFiller::start_record(uint64_t number, bool is_second_look) {
  name_size_ = append(std::to_string(number));
  is_second_look_ = is_second_look;
}

Record& ChunkFiller::add_part(std::string_view bytes) {
  Record& part = chunk_.records.emplace_back();
  part.is_continuation = name_size_ == 0;
  part.is_second_look = is_second_look_;
  sizes_.push_back({std::exchange(name_size_, 0), append(bytes)});
  return part;
}

size_t ChunkFiller::append(std::string_view bytes) {
  size_ += bytes.copy(chunk_.buffer.reserve(size_ + bytes.size()) + size_, bytes.size());
  return bytes.size();
}

void ChunkFiller::finish() {
  chunk_.text = {chunk_.buffer.data(), size_};
  std::string_view rest = chunk_.text;
  std::string_view name;
  for (size_t index = 0; index < sizes_.size(); ++index) {
    const Sizes sizes = sizes_[index];
    if (sizes.name > 0) name = rest.substr(0, sizes.name);
    Record& part = chunk_.records[index];
    part.name = part.whole = name;
    part.body = rest.substr(sizes.name, sizes.body);
    rest.remove_prefix(sizes.name + sizes.body);
  }
}

}  // namespace manymatch::readers
