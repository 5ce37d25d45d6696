// A saved index that has been altered must be refused, or else still give the right result. One
// that has been forged, checksums and all, must be refused or else be safe to scan.
#include <algorithm>
#include <optional>
#include <vector>

#include "fuzz_case.hpp"
#include "index/compiled_set.hpp"
#include "support/forgery.hpp"
#include "support/resealing.hpp"

using namespace manymatch;
using namespace manymatch::test;

namespace {

void alter(std::string& saved, FuzzedDataProvider& input) {
  // Half of the changes go to the opening bytes, which describe all the others.
  const size_t last = input.ConsumeBool() ? std::min<size_t>(saved.size(), 512) : saved.size();
  const size_t position = input.ConsumeIntegralInRange<size_t>(0, last);
  const size_t removed = input.ConsumeIntegralInRange(0, 8);
  switch (input.ConsumeIntegralInRange(0, 3)) {
    case 0:
      saved.resize(position);
      break;
    case 1:
      saved.replace(position, removed, input.ConsumeRandomLengthString());
      break;
    default:
      saved.replace(position, removed, input.ConsumeBytesAsString(removed));
  }
}

std::optional<Index> load_unless_refused(std::string_view saved, const LoadOptions& options) {
  const std::vector<char> exact(saved.begin(), saved.end());
  try {
    return Index::deserialize({exact.data(), exact.size()}, options);
  } catch (const Error& error) {
    require(error.code() == ErrorCode::bad_index, "a refusal is bad_index");
    return std::nullopt;
  }
}

void check_default_load(const std::string& forged, const std::string& text) {
  const std::optional<Index> index = load_unless_refused(forged, {.threads = 1});
  const char* const broken = index ? broken_promise(*index, text) : nullptr;
  require(broken == nullptr, broken);
}

// Whatever a forgery now says, its rebuilt index must do just that.
void check_rebuild(const std::string& forged, const std::string& text) {
  const std::optional<Index> index = load_unless_refused(forged, {.rebuild = true, .threads = 1});
  if (!index) return;
  const std::vector<Match> found = index->find_all(text);
  const IndexInfo info = index->info();
  if (info.rules != Rules{} || !index->compiled().source.letter_cases.empty()) return;
  Patterns patterns;
  for (size_t pattern = 0; pattern < index->size(); ++pattern) {
    patterns.emplace_back(index->pattern(pattern));
    require(index->label(pattern).size() < forged.size(), "a label lies in the file");
  }
  require(found == NaiveMatcher(patterns, info.case_folding).find_all(text), "a forgery's matches");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  FuzzedDataProvider input(data, size);
  Generator random(input.ConsumeIntegral<uint16_t>());
  const CompileOptions options = consume_compile_options(input);
  const int changes = input.ConsumeIntegralInRange(0, 4);
  const auto [patterns, text] = consume_case(input, random);

  const std::string intact = Index(to_list(patterns), options).serialize("metadata");
  std::string saved = intact;
  for (int change = 0; change < changes; ++change) alter(saved, input);

  const std::vector<Match> expected = NaiveMatcher(patterns, options.case_folding).find_all(text);
  for (const bool rebuild : {false, true}) {
    const std::optional<Index> index = load_unless_refused(saved, {.rebuild = rebuild});
    require(index || saved != intact, "an intact index loads");
    if (!index) continue;
    require(index->size() == patterns.size(), "the number of patterns");
    for (size_t pattern = 0; pattern < patterns.size(); ++pattern) {
      require(index->pattern(pattern) == patterns[pattern], "the patterns");
    }
    require(index->metadata() == "metadata", "the metadata");
    require(index->find_all(text) == expected, "the matches");
  }
  check_default_load(resealed(saved), text);
  check_rebuild(resealed(saved), text);
  return 0;
}
