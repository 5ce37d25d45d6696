#include "records/pairs.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "bytes.hpp"
#include "failure.hpp"

namespace manymatch::readers {
namespace {

// Without the digit that tells mates apart, as in "r7/1" and "r7/2".
std::string_view name_of_pair(std::string_view name) {
  const bool is_marked =
      name.size() >= 2 && holds("12", name.back()) && holds("/._", name[name.size() - 2]);
  return name.substr(0, name.size() - (is_marked ? 2 : 0));
}

// The readers' own buffers are reused while the chunk is scanned.
void copy_records_into_buffer(Chunk& chunk) {
  size_t size = 0;
  for (const Record& record : chunk.records) size += record.whole.size();
  char* to = chunk.buffer.reserve(size);
  chunk.text = {to, size};
  for (Record& record : chunk.records) {
    const std::string_view whole = record.whole;
    for (std::string_view* const part : {&record.name, &record.body, &record.whole}) {
      if (!part->empty()) *part = {to + (part->data() - whole.data()), part->size()};
    }
    to += whole.copy(to, whole.size());
  }
}

struct MateQueue {
  std::unique_ptr<RecordReader> reader;
  std::array<Chunk, 2> chunks{};  // The one before may hold a record that awaits its mate.
  std::span<const Record> waiting{};

  // False at the end.
  bool refill() {
    if (!waiting.empty() || chunks[0].is_last) return !waiting.empty();
    std::swap(chunks[0], chunks[1]);
    do {
      reader->next(chunks[0]);
      waiting = chunks[0].records;
    } while (waiting.empty() && !chunks[0].is_last);
    return !waiting.empty();
  }

  const Record& take() { return std::exchange(waiting, waiting.subspan(1)).front(); }
};

class PairReader final : public RecordReader {
 public:
  PairReader(std::unique_ptr<RecordReader> first, std::unique_ptr<RecordReader> second)
      : first_{std::move(first)}, second_{std::move(second)} {}

  void next(Chunk& chunk) override {
    if (fault_) throw Failure(*fault_);
    chunk.records.clear();
    MateQueue& mates = second_.reader ? second_ : first_;
    chunk.is_last = !first_.refill();
    if (chunk.is_last && mates.refill()) throw_uneven("fewer");
    const size_t least_waiting = second_.reader ? 1 : 2;
    for (bool has_more = !chunk.is_last; has_more;) {
      const Record& first = first_.take();
      if (!mates.refill()) throw_uneven("more");
      if (!add_pair(first, mates.take(), chunk)) break;
      has_more = first_.waiting.size() >= least_waiting && !mates.waiting.empty();
    }
    copy_records_into_buffer(chunk);
  }

 private:
  [[noreturn]] void throw_uneven(const std::string& fewer_or_more) const {
    if (!second_.reader) throw Failure("--paired: its last record has no mate");
    throw Failure("--paired: it has " + fewer_or_more + " records than the file of its mates");
  }

  bool add_pair(const Record& first, const Record& second, Chunk& chunk) {
    const bool have_names = first.fault.empty() && second.fault.empty();
    if (have_names && name_of_pair(first.name) != name_of_pair(second.name)) {
      fault_ = "--paired: record " + std::to_string(first.number) + " is '" +
               std::string(first.name) + "', but its mate is '" + std::string(second.name) + "'";
      return false;
    }
    chunk.records.insert(chunk.records.end(), {first, second});
    return true;
  }

  MateQueue first_;
  MateQueue second_;
  std::optional<std::string> fault_;  // It follows the pairs that have been given.
};

}  // namespace

std::unique_ptr<RecordReader> make_pair_reader(std::unique_ptr<RecordReader> first,
                                               std::unique_ptr<RecordReader> second) {
  return std::make_unique<PairReader>(std::move(first), std::move(second));
}

}  // namespace manymatch::readers
