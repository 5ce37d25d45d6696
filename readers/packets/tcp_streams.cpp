#include "packets/tcp_streams.hpp"

#include <algorithm>

#include "packets/header_fields.hpp"
#include "packets/indicator_values.hpp"

namespace manymatch::readers {

int64_t TcpStreams::TcpStream::position_of(const Payload& segment) const {
  return furthest + static_cast<int32_t>(segment.position - static_cast<uint32_t>(furthest));
}

// Whether the segment is of another connection, on the same ports.
bool TcpStreams::TcpStream::is_replaced_by(const Payload& segment) const {
  constexpr int64_t most_that_overtakes_syn = 1 << 20;
  const int64_t position = position_of(segment);
  if (!segment.opens) {
    return is_finished && !segment.bytes.empty() &&
           (position < origin || position + std::ssize(segment.bytes) > queued_end);
  }
  if (is_finished || is_reset) return true;
  if (origin) return position != origin;
  const int64_t first = bytes.empty() ? furthest : bytes.begin();
  return position > first || position < first - most_that_overtakes_syn;
}

bool TcpStreams::TcpStream::has_all_bytes() const {
  if (origin != queued_begin || !fin) return false;
  if (bytes.empty()) return queued_end >= *fin;
  return bytes.begin() <= queued_end && !bytes.has_gaps() && bytes.end() >= *fin;
}

size_t TcpStreams::TcpStream::memory_of_contents() const {
  constexpr size_t node = 64;
  return bytes.memory() + copies.memory() + values.size() + node * lone_bytes.size();
}

void TcpStreams::add(uint64_t number, Payload segment) {
  if (segment.is_bare_acknowledgement()) return;
  // Bytes that come too late for a stream go to the next of its series.
  for (FlowKey key(segment);; ++key.series) {
    const auto stream = stream_for(key, segment);
    const int64_t position = stream->position_of(segment);
    const bool is_late = !stream->is_finished && position < stream->queued_begin;
    const size_t late_bytes = is_late ? stream->queued_begin - position : 0;
    add_to(*stream, number, segment);
    if (stream->memory_of_contents() > limits_.one_stream && stream->place) queue_early(*stream);
    move_to_back(stream);

    segment.bytes = segment.bytes.substr(0, late_bytes);
    if (segment.bytes.empty()) break;
    if (stream->is_queued_early) count_as_split(*stream);
    segment.closes = false;
  }
  keep_within_limits();
}

TcpStreams::Handle TcpStreams::stream_for(const FlowKey& key, const Payload& segment) {
  if (const auto found = by_key_.find(key); found != by_key_.end()) {
    if (!found->second->is_replaced_by(segment)) return found->second;
    if (found->second->is_queued_early && !segment.opens) count_as_split(*found->second);
    remove(found->second);
  }
  const auto stream =
      idle_.streams.emplace(idle_.streams.end(), key, idle_, segment.position, limits_.copy_reach);
  if (gives_values_) stream->values = address_values(segment.route);
  stream->has_dns_values = gives_values_ && segment.is_dns();
  return by_key_[key] = stream;
}

void TcpStreams::add_to(TcpStream& stream, uint64_t number, const Payload& segment) {
  const int64_t position = stream.position_of(segment);
  compare_with_queued(stream, number, position, segment.bytes);
  if (stream.is_finished) return;
  if (segment.opens && !stream.origin) {
    stream.origin = stream.queued_begin = stream.queued_end = position;
  }
  if (segment.closes) stream.fin = position + std::ssize(segment.bytes);
  stream.is_reset = stream.is_reset || segment.resets;

  const int64_t first_new = std::max(position, stream.queued_end);
  add_bytes(stream, number, first_new, past(segment.bytes, first_new - position));
  if (stream.has_all_bytes()) {
    constexpr size_t likely_to_be_resent = size_t{16} << 10;
    queue_bytes(stream, likely_to_be_resent);
    stream.is_finished = true;
  }
}

void TcpStreams::add_bytes(TcpStream& stream, uint64_t number, int64_t position,
                           std::string_view bytes) {
  if (bytes.empty()) return;
  if (bytes.size() > 1) {
    replace_lone_bytes(stream, position, bytes);
  } else if (stream.bytes.copy_from(position, 1).empty()) {
    stream.lone_bytes.emplace(position, number);
  }
  if (!stream.bytes.add(position, bytes)) stream.copies.add(number, position, bytes);
  stream.furthest = std::max(stream.furthest, position);
  if (stream.is_queued_early) count_as_split(stream);
  // A segment that came in fragments has the number of the first, which others may have passed.
  if (!stream.place || number < stream.number) {
    stream.number = std::min(stream.number, number);
    stream.place.emplace(queue_, stream.number);
  }
}

void TcpStreams::replace_lone_bytes(TcpStream& stream, int64_t position, std::string_view bytes) {
  auto& lone_bytes = stream.lone_bytes;
  auto lone = lone_bytes.lower_bound(position);
  for (; lone != lone_bytes.end() && lone->first < position + std::ssize(bytes);
       lone = lone_bytes.erase(lone)) {
    const auto [place, number] = *lone;
    const std::string held = stream.bytes.copy_from(place, 1);
    const std::string_view fresh = bytes.substr(place - position, 1);
    if (held == fresh) continue;
    stream.copies.add(number, place, held);
    stream.bytes.overwrite(place, fresh);
  }
}

// A copy that differs is queued at once, and then stands for the next copy to continue.
void TcpStreams::compare_with_queued(TcpStream& stream, uint64_t number, int64_t position,
                                     std::string_view bytes) {
  const int64_t begin = std::max(position, stream.queued_begin);
  if (begin >= stream.queued_end || !stream.origin) return;
  bytes = past(bytes, begin - position).substr(0, stream.queued_end - begin);
  const std::string kept = stream.bytes.copy_from(begin, bytes.size());
  if (kept == bytes) return;
  if (kept.size() < bytes.size()) {
    if (bytes.size() > 1) ++omissions_[omission::late_copy];  // A keep-alive is no copy.
    return;
  }
  DifferingCopies copy(limits_.copy_reach);
  copy.add(number, begin, bytes);
  copy.queue(stream.bytes, *stream.origin, queue_);
  stream.bytes.overwrite(begin, bytes);
}

void TcpStreams::queue_bytes(TcpStream& stream, size_t seam) {
  if (!stream.place) return;
  stream.place.reset();
  SparseBytes bytes = std::exchange(stream.bytes, {});
  if (!stream.origin) stream.origin = bytes.begin();
  stream.copies.queue(bytes, *stream.origin, queue_);
  stream.copies.clear();
  stream.lone_bytes.clear();
  const int64_t stretch_begin = bytes.stretch_begin(bytes.end());
  if (stretch_begin > stream.queued_end) stream.queued_begin = stretch_begin;
  stream.queued_end = bytes.end();

  const int64_t kept = std::min(bytes.end() - stretch_begin, static_cast<int64_t>(seam));
  stream.bytes.add(bytes.end() - kept, bytes.copy_from(bytes.end() - kept));
  std::string values = std::exchange(stream.values, {});
  if (stream.has_dns_values) append_dns_stream_values(values, bytes.copy_from(bytes.begin()));
  queue_.push({.number = stream.number,
               .bytes = std::move(bytes),
               .origin = *stream.origin,
               .repeated = std::exchange(stream.repeated, kept),
               .values = std::move(values)});
}

void TcpStreams::queue_early(TcpStream& stream) {
  queue_bytes(stream, limits_.seam);
  stream.is_queued_early = true;
}

void TcpStreams::count_as_split(TcpStream& stream) {
  if (!std::exchange(stream.is_counted_as_split, true)) ++omissions_[omission::split_stream];
}

void TcpStreams::move_to_back(Handle stream) {
  constexpr size_t overhead = 176;  // Its nodes in the list, the map and the queue.
  const bool keeps_ending = stream->is_finished && !stream->bytes.empty();
  Pool& pool = stream->place ? active_ : keeps_ending ? finished_ : idle_;
  stream->pool->memory -= stream->memory;
  stream->memory = overhead + sizeof(TcpStream) + stream->memory_of_contents();
  pool.memory += stream->memory;
  pool.streams.splice(pool.streams.end(), std::exchange(stream->pool, &pool)->streams, stream);
}

void TcpStreams::remove(Handle stream) {
  queue_bytes(*stream, 0);
  by_key_.erase(stream->key);
  stream->pool->memory -= stream->memory;
  stream->pool->streams.erase(stream);
}

void TcpStreams::keep_within_limits() {
  while (active_.memory > limits_.active) {
    const auto stream = active_.streams.begin();
    queue_early(*stream);
    move_to_back(stream);
  }
  while (finished_.memory > limits_.finished) {
    finished_.streams.front().bytes = {};
    move_to_back(finished_.streams.begin());
  }
  while (idle_.memory > limits_.idle) {
    const auto stream = idle_.streams.begin();
    // Should it go on, nothing will show that it did.
    if (stream->is_queued_early && !stream->is_finished) count_as_split(*stream);
    remove(stream);
  }
}

void TcpStreams::end_all() {
  while (!active_.streams.empty()) remove(active_.streams.begin());
}

}  // namespace manymatch::readers
