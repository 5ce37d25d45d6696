// Any engine, through any way in, must give the naive matcher's result.
#include <vector>

#include "fuzz_case.hpp"

using namespace manymatch;
using namespace manymatch::test;

namespace {

template <typename MatchType>
auto append_to(std::vector<MatchType>& matches) {
  return [&matches](std::span<const MatchType> batch) {
    matches.insert(matches.end(), batch.begin(), batch.end());
    return true;
  };
}

void check_whole(const Index& index, Text text, const ScanOptions& options,
                 const std::vector<Match>& expected) {
  require(index.find_all(text, options) == expected, "find_all");
  require(index.count(text, options) == expected.size(), "count");
  require(index.contains(text, options) != expected.empty(), "contains");
}

void check_stream(Stream stream, std::span<const std::string_view> pieces,
                  const std::vector<Match>& expected) {
  std::vector<Match> found;
  for (const std::string_view piece : pieces) stream.feed(piece, append_to(found));
  stream.finish(append_to(found));
  require(found == expected, "stream");
}

void check_batch(const Index& index, const Records& records, const ScanOptions& options,
                 const std::vector<RecordMatch>& expected) {
  std::vector<RecordMatch> found;
  index.find_batch(records, append_to(found), options);
  require(found == expected, "find_batch");
  std::vector<uint64_t> counts(records.size());
  for (const RecordMatch& match : expected) ++counts[match.record];
  require(index.count_batch(records, options) == counts, "count_batch");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  FuzzedDataProvider input(data, size);
  Generator random(input.ConsumeIntegral<uint16_t>());
  const CompileOptions compile_options = consume_compile_options(input);
  ScanOptions options = input.ConsumeBool() ? random.semantics() : ScanOptions{};
  options.threads = 1;
  options.block_size = input.ConsumeIntegral<uint8_t>();
  options.max_isa = input.PickValueInArray({Isa::avx512, Isa::avx2, Isa::scalar});
  const size_t longest_piece = input.ConsumeIntegralInRange(1, 200);
  const auto [patterns, spelled_text] = consume_case(input, random);
  // In memory of exactly its size, so that AddressSanitizer sees a read past either end.
  const std::vector<char> bytes(spelled_text.begin(), spelled_text.end());
  const std::string_view text(bytes.data(), bytes.size());

  const Index index(to_list(patterns), compile_options);
  const NaiveMatcher naive(patterns, compile_options.case_folding);
  const std::vector<Match> expected = naive.find_all(text, options);
  const std::vector<std::string_view> pieces = random.cut(text, longest_piece);
  check_whole(index, text, options, expected);
  check_whole(index, Text::scattered(pieces), options, expected);
  check_stream(Stream(index, options), pieces, expected);

  const std::vector<RecordMatch> in_records = naive.find_batch(Records(pieces), options);
  std::vector<int64_t> offsets{0};
  for (const std::string_view piece : pieces) offsets.push_back(offsets.back() + std::ssize(piece));
  check_batch(index, Records(pieces), options, in_records);
  check_batch(index, Records(text.data(), offsets), options, in_records);
  return 0;
}
