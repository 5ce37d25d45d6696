// Builds seed finders: chooses the codes, groups the patterns by length, chooses each group's
// window and the columns that its seeds may use, and stores each pattern under its keys.
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "seeds/distance.hpp"
#include "seeds/seed_finder.hpp"
#include "seeds/seed_plan.hpp"
#include "support/stop.hpp"

namespace manymatch {
namespace {

// Bytes that any rule takes for equal must share a code.
uint8_t least_of_its_kind(uint8_t byte) {
  return ascii_upper(byte) == 'U' ? 'T' : ascii_upper(byte);
}

WindowCodes choose_window_codes(const Table<char>& bytes, bool is_iupac) {
  std::array<uint64_t, 256> counts{};
  for (const uint8_t byte : bytes) ++counts[least_of_its_kind(byte)];
  const uint64_t bases = counts['A'] + counts['C'] + counts['G'] + counts['T'];
  WindowCodes codes{{}, is_iupac || bases >= bytes.size() - bytes.size() / 10 ? 2U : 4U};

  // The commonest bytes get a code each, and the last code is for those that no pattern has.
  std::array<uint8_t, 256> by_count{};
  std::iota(by_count.begin(), by_count.end(), 0);
  std::ranges::stable_sort(by_count, std::greater(), [&](uint8_t byte) { return counts[byte]; });
  for (size_t byte = 0; byte < codes.of_byte.size(); ++byte) {
    const uint8_t kind = least_of_its_kind(byte);
    const auto rank = std::ranges::find(by_count, kind) - by_count.begin();
    codes.of_byte[byte] = codes.bits == 2 ? base_code(byte) : counts[kind] == 0 ? 15 : rank % 15;
  }
  return codes;
}

class SeedBuilder {
 public:
  SeedBuilder(const SetSource& source, const PackedStrings& patterns)
      : source_(source),
        patterns_(patterns),
        codes_(choose_window_codes(patterns.bytes, source.rules.iupac)),
        widest_(64 / codes_.bits) {}

  // A group's window is as wide as its shortest pattern. So shorter patterns join a group only
  // where the weaker seeds cost less than another pass over the text.
  std::vector<SeedFinder> build() && {
    std::map<uint32_t, Group, std::greater<>> by_width;
    for (uint32_t pattern = 0; pattern < patterns_.size(); ++pattern) {
      by_width[std::min<size_t>(patterns_[pattern].size(), widest_)].push_back(pattern);
    }
    Group group;
    uint32_t group_width = 0;
    for (const auto& [width, shorter] : by_width) {
      const double apart = plan_for(group.size(), group_width).cost +
                           plan_for(shorter.size(), width).cost + cost_of_a_pass;
      if (plan_for(group.size() + shorter.size(), width).cost > apart) {
        add_group(std::exchange(group, {}));
      }
      group.insert(group.end(), shorter.begin(), shorter.end());
      group_width = width;
    }
    add_group(std::move(group));
    return std::move(finders_);
  }

 private:
  using Group = std::vector<uint32_t>;    // Patterns.
  using Columns = std::vector<uint32_t>;  // Offsets in a pattern.

  static constexpr double cost_of_a_pass = 1;  // Packing a window, in nanoseconds.
  // A pattern whose IUPAC codes would multiply its keys by more is given other columns.
  static constexpr double most_variants = 64;
  static constexpr int most_regroupings = 3;

  // What the patterns have at one offset.
  struct ColumnSurvey {
    double variants;     // The mean number of codes that a pattern's byte stands for.
    double information;  // In bits. It is 0 if all have one byte, and less for IUPAC's codes.
  };

  SeedPlan plan_for(size_t patterns, size_t columns, double variants = 1) const {
    return plan_seeds({static_cast<double>(patterns), variants, static_cast<uint32_t>(columns),
                       codes_.bits, source_.rules.mismatches});
  }

  // A bit for each code that a pattern's byte stands for.
  uint32_t codes_at(uint32_t pattern, uint32_t column) const {
    const uint8_t byte = patterns_[pattern][column];
    return source_.rules.iupac ? iupac_bases[byte] : 1U << codes_.of_byte[byte];
  }

  double count_variants(uint32_t pattern, std::span<const uint32_t> columns) const {
    double variants = 1;
    if (!source_.rules.iupac) return variants;
    for (const uint32_t column : columns) variants *= std::popcount(codes_at(pattern, column));
    return variants;
  }

  ColumnSurvey survey_column(const Group& group, uint32_t column) const {
    constexpr size_t most_sampled = 512;
    const size_t sampled = std::min(group.size(), most_sampled);
    std::array<double, 16> shares{};
    for (size_t sample = 0; sample < sampled; ++sample) {
      uint32_t codes = codes_at(group[sample * group.size() / sampled], column);
      for (; codes != 0; codes &= codes - 1) shares[std::countr_zero(codes)] += 1.0 / sampled;
    }
    return {std::accumulate(shares.begin(), shares.end(), 0.0),
            -std::log2(std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0))};
  }

  // Puts the window where the patterns differ most, and returns the columns that are fit for seeds.
  Columns place_window(const Group& group, SeedFinder& finder) const {
    std::vector<ColumnSurvey> surveys;
    for (uint32_t column = 0; column < finder.shortest; ++column) {
      surveys.push_back(survey_column(group, column));
    }
    const uint32_t width = std::min(finder.shortest, widest_);
    double gain = 0;  // Over the best window so far.
    for (uint32_t begin = 1; begin + width <= finder.shortest; ++begin) {
      gain += surveys[begin + width - 1].information - surveys[begin - 1].information;
      if (gain <= 0) continue;
      finder.window_begin = begin;
      gain = 0;
    }
    finder.window_end = finder.window_begin + width;
    Columns columns;
    for (uint32_t column = finder.window_begin; column < finder.window_end; ++column) {
      if (surveys[column].variants < 1.99) columns.push_back(column);
    }
    return columns;
  }

  void add_group(Group group, int regroupings = 0) {
    if (group.empty()) return;
    SeedFinder finder{};
    finder.codes = codes_;
    finder.mismatches = source_.rules.mismatches;
    finder.shortest = UINT32_MAX;
    finder.placement = {UINT64_MAX, 0};
    for (const uint32_t pattern : group) make_room_for(pattern, finder);
    Columns columns = place_window(group, finder);

    const auto is_tame = [&](uint32_t pattern) {
      return count_variants(pattern, columns) <= most_variants;
    };
    const auto wild = std::stable_partition(group.begin(), group.end(), is_tame);
    if (wild != group.begin() && regroupings < most_regroupings) {
      add_group({wild, group.end()}, regroupings + 1);
      group.erase(wild, group.end());
    }
    // Those that stay are tamed by leaving out the columns where they have codes.
    for (const uint32_t pattern : group) {
      while (!is_tame(pattern)) {
        columns.erase(std::ranges::max_element(columns, {}, [&](uint32_t column) {
          return std::popcount(codes_at(pattern, column));
        }));
      }
    }
    store_patterns(group, columns, finder);
    finders_.push_back(std::move(finder));
  }

  void make_room_for(uint32_t pattern, SeedFinder& finder) const {
    const auto length = static_cast<uint32_t>(patterns_[pattern].size());
    finder.shortest = std::min(finder.shortest, length);
    finder.longest = std::max(finder.longest, length);
    const auto [min_start, max_end] =
        source_.placement_of(source_.rules.both_strands ? pattern / 2 : pattern);
    finder.placement = {std::min(finder.placement.min_start, min_start),
                        std::max(finder.placement.max_end, max_end)};
  }

  uint32_t shift_of(uint32_t column, const SeedFinder& finder) const {
    return (finder.window_end - 1 - column) * codes_.bits;
  }

  PackedPattern pack(uint32_t pattern, const SeedFinder& finder) const {
    uint64_t window = 0;
    uint64_t compared = 0;
    for (uint32_t column = finder.window_begin; column < finder.window_end; ++column) {
      const uint32_t codes = codes_at(pattern, column);
      window = window << codes_.bits | std::countr_zero(codes);
      compared = compared << codes_.bits | uint64_t{std::has_single_bit(codes)};
    }
    return {window, codes_.columns_set(compared), pattern};
  }

  // Calls take() with `key`, in every way of filling these columns that the pattern allows, or that
  // takes up to `mismatches`.
  void for_each_key(uint64_t key, uint32_t pattern, std::span<const uint32_t> columns,
                    uint32_t mismatches, const SeedFinder& finder, const auto& take) const {
    if (columns.empty() || (mismatches == 0 && !source_.rules.iupac)) return take(key);
    const uint32_t allowed = codes_at(pattern, columns.front());
    const uint32_t shift = shift_of(columns.front(), finder);
    const uint64_t last_code = (1U << codes_.bits) - 1;
    for (uint64_t code = 0; code <= last_code; ++code) {
      const uint32_t differs = ~allowed >> code & 1;
      if (differs > mismatches) continue;
      for_each_key((key & ~(last_code << shift)) | code << shift, pattern, columns.subspan(1),
                   mismatches - differs, finder, take);
    }
  }

  void store_patterns(const Group& group, const Columns& columns, SeedFinder& finder) const {
    double variants = 0;
    std::vector<PackedPattern> packed;
    for (const uint32_t pattern : group) {
      variants += count_variants(pattern, columns) / static_cast<double>(group.size());
      packed.push_back(pack(pattern, finder));
      throw_if_stopped(packed.size());
    }
    const SeedPlan plan = plan_for(group.size(), columns.size(), variants);
    std::vector<uint64_t> seeds;
    std::vector<StoredKey> keys;
    for (uint32_t chosen : plan.seeds) {
      Columns its_columns;
      uint64_t& seed = seeds.emplace_back(~uint64_t{0});
      for (; chosen != 0; chosen &= chosen - 1) {
        const uint32_t column = its_columns.emplace_back(columns[std::countr_zero(chosen)]);
        seed &= ~(uint64_t{(1U << codes_.bits) - 1} << shift_of(column, finder));
      }
      for (uint32_t member = 0; member < group.size(); ++member) {
        for_each_key(packed[member].window | seed, group[member], its_columns,
                     plan.stored_mismatches, finder, [&](uint64_t key) {
                       keys.push_back({SeedFinder::bit_of(key, 32), member});
                       throw_if_stopped(keys.size());
                     });
      }
    }
    finder.seeds = Table<uint64_t>(std::move(seeds));
    fill_buckets(keys, packed, finder);
  }

  struct StoredKey {
    uint32_t hash;
    uint32_t member;
  };

  // A counting sort, from the back.
  static void fill_buckets(std::span<const StoredKey> keys, std::span<const PackedPattern> packed,
                           SeedFinder& finder) {
    if (keys.size() > UINT32_MAX) {
      throw Error(ErrorCode::limit_exceeded, "the patterns have too many seeds for one index");
    }
    constexpr uint32_t per_bucket = SeedFinder::bits_per_bucket;
    // A small set's bitmap is sparser, since that costs nothing.
    const uint64_t bits =
        std::clamp<uint64_t>(std::bit_ceil(keys.size()) * per_bucket, 1 << 16, uint64_t{1} << 32);
    finder.hash_shift = 64 - std::countr_zero(bits);
    const auto bit_of = [&](StoredKey key) { return key.hash >> (finder.hash_shift - 32); };
    const Buffer<uint64_t> bitmap(bits / 64);
    const Buffer<uint32_t> starts(bits / per_bucket + 1);
    const Buffer<PackedPattern> bucketed(keys.size());
    for (size_t at = 0; at < keys.size(); ++at) {
      throw_if_stopped(at);
      const uint32_t bit = bit_of(keys[at]);
      bitmap[bit / 64] |= uint64_t{1} << bit % 64;
      ++starts[bit / per_bucket];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (size_t at = 0; at < keys.size(); ++at) {
      throw_if_stopped(at);
      bucketed[--starts[bit_of(keys[at]) / per_bucket]] = packed[keys[at].member];
    }
    finder.bitmap = bitmap;
    finder.bucket_starts = starts;
    finder.bucketed = bucketed;
  }

  const SetSource& source_;
  const PackedStrings& patterns_;
  const WindowCodes codes_;
  const uint32_t widest_;  // The most columns that a word holds.
  std::vector<SeedFinder> finders_;
};

}  // namespace

std::vector<SeedFinder> build_seed_finders(const SetSource& source, const PackedStrings& patterns) {
  check_seed_source(source);
  return SeedBuilder(source, patterns).build();
}

}  // namespace manymatch
