// Saved indexes are altered at random, and given the right checksums. A default load refuses each,
// or opens an index that is safe to scan.
#include <cstring>

#include "support/anchored_sets.hpp"
#include "support/forgery.hpp"
#include "support/resealing.hpp"

namespace manymatch::test {
namespace {

// Where each value and each table lies, so that small ones are altered as often as large ones.
class FieldPlaces final : public FieldWriter {
 public:
  FieldPlaces(const Index& index, std::string_view file) : file_(file) {
    SetSource::visit(index.compiled().source, saved::format_version, *this);
    visit_fields(index.compiled(), *this);
  }

  std::vector<std::pair<size_t, size_t>> places;  // Each is an offset and a size.

 private:
  void add_value(std::string_view bytes) override {
    places.emplace_back(position_, bytes.size());
    position_ += bytes.size();
  }

  void add_table(std::string_view bytes, size_t) override {
    const auto location = load<TableLocation>(&file_[position_]);
    value(location);
    if (bytes.empty()) return;
    places.insert(places.end(), 3, {location.offset, bytes.size()});
    position_ = std::max(position_, location.offset + bytes.size());
  }

  std::string_view file_;
  size_t position_ = sizeof(saved::Header);
};

void alter_field(std::span<char> field, Generator& random) {
  const size_t width = std::min(random.pick(std::array<size_t, 4>{1, 2, 4, 8}), field.size());
  const auto pick_place = [&] {
    return &field[random.number(0, field.size() / width - 1) * width];
  };
  char* const place = pick_place();
  uint64_t own = 0;
  uint64_t other = 0;
  std::memcpy(&own, place, width);
  std::memcpy(&other, pick_place(), width);
  const uint64_t flipped = own ^ uint64_t { 1 } << random.number(0, 8 * width - 1);
  const uint64_t value = random.pick(
      std::array<uint64_t, 8>{0, UINT64_MAX, own + 1, own - 1, 2 * own, other, other, flipped});
  std::memcpy(place, &value, width);
}

void expect_forgeries_harmless(const Index& genuine, const std::string& text, Generator& random) {
  const char* const wanted = std::getenv("MANYMATCH_FORGERIES");
  const size_t forgeries = wanted == nullptr ? 60 : std::stoul(wanted);
  const std::string file = genuine.serialize();
  ASSERT_EQ(Index::deserialize(file).find_all(text), genuine.find_all(text));
  for (const Finder& finder : genuine.compiled().finders) {
    const Layer* const layer = std::get_if<Layer>(&finder);
    if (layer == nullptr) continue;
    ASSERT_NO_THROW(layer->keys.check(1));
    ASSERT_NO_THROW(layer->searcher->check_tables(layer->keys, 1));
  }
  const FieldPlaces fields(genuine, file);
  size_t opened = 0;
  for (size_t round = 0; round < forgeries; ++round) {
    std::string forged = file;
    for (size_t changes = random.number(1, 2); changes > 0; --changes) {
      const auto [offset, size] = random.pick(fields.places);
      alter_field({&forged[offset], size}, random);
    }
    std::optional<Index> index;
    try {
      index = Index::deserialize(resealed(forged), {.threads = 1});
    } catch (const Error& error) {
      ASSERT_EQ(error.code(), ErrorCode::bad_index) << error.what();
      continue;
    }
    ++opened;
    ASSERT_STREQ(broken_promise(*index, text), nullptr) << "round " << round;
  }
  EXPECT_GT(opened, 0);
  EXPECT_LT(opened, forgeries);
}

TEST(ForgedIndex, OfAnySearcherIsRefusedOrSafe) {
  Generator random;
  const Alphabet letters = alphabet_of("etaoin ");
  for (const SetShape& shape : {SetShape{4, 2, 6}, {300, 1, 5}, {150, 6, 40}}) {
    const Patterns patterns = random.patterns(letters, shape);
    const std::string text = random.text(patterns, letters, 2500);
    for (const Engine engine : {Engine::automatic, Engine::filter, Engine::dfa}) {
      expect_forgeries_harmless(Index(patterns, {.engine = engine}), text, random);
    }
  }
}

TEST(ForgedIndex, WithAnchorsIsRefusedOrSafe) {
  Generator random;
  const Patterns patterns = addresses(random);
  expect_forgeries_harmless(Index(patterns), random.text(patterns, alphabet_of("01. "), 3000),
                            random);
}

TEST(ForgedIndex, OfAnyRuleIsRefusedOrSafe) {
  Generator random;
  const std::string text = "ПРИВЕТ, café  au lait: MZ\x01 10.8.1.2 bad.example ACGTTGCATGCAAC ab";
  const std::vector<Index> indexes{
      Index({"Привет", "\xD0", "k"}, {CaseFolding::unicode, Engine::filter}),
      Index({"cafe au lait"}, {.normalize = {true, true, true, true}, .ngrams = 2}),
      Index({"4d5a0?", "6162"}, {.hex = true, .wide = true}),
      Index({"bad.example", "10.8.0.0/20", "::1"}, {.indicators = true}),
      Index({"ACGTTGCATGCAAC", "ACG"}, {.kmers = 9, .both_strands = true})};
  for (const Index& index : indexes) expect_forgeries_harmless(index, text, random);
}

}  // namespace
}  // namespace manymatch::test
