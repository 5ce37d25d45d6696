#include "records/lines.hpp"

#include "bytes.hpp"
#include "input/cutter.hpp"

namespace manymatch::readers {
namespace {

class LineRecordReader final : public RecordReader {
 public:
  LineRecordReader(ByteSource& source, size_t chunk_size, LineRules rules)
      : cutter_(source, chunk_size), rules_(rules) {}

  void next(Chunk& chunk) override {
    cutter_.next(chunk, [&](std::span<char> text, size_t seen, bool /*at_end*/) {
      return whole_lines(text, seen, rules_.terminator);
    });
    chunk.records.clear();
    for (std::string_view rest = chunk.text; !rest.empty();) {
      Record& record = chunk.records.emplace_back();
      record.number = record.line = ++lines_;
      record.whole = rest;
      record.body = take_line(rest, rules_.terminator);
      record.whole.remove_suffix(rest.size());
      if (lines_ == 1 && rules_.ignore_byte_order_mark)
        record.body = without_byte_order_mark(record.body);
      if (rules_.ignore_carriage_return && record.body.ends_with('\r'))
        record.body.remove_suffix(1);
      record.offset = chunk.offset + (record.body.data() - chunk.text.data());
    }
  }

 private:
  Cutter cutter_;
  LineRules rules_;
  uint64_t lines_ = 0;
};

}  // namespace

std::unique_ptr<RecordReader> make_line_record_reader(ByteSource& source, size_t chunk_size,
                                                      LineRules rules) {
  return std::make_unique<LineRecordReader>(source, chunk_size, rules);
}

}  // namespace manymatch::readers
