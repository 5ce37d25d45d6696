#include "kmers/minimizer_table.hpp"

#include "kmers/minimizers.hpp"

namespace manymatch {
namespace {

constexpr size_t usual_minimizers_per_bucket = 4;
// It bounds the work on one k-mer of a text, and is enough for a gene in a few dozen strains.
constexpr uint32_t most_minimizers_per_bucket = 48;

bool is_crowded_bucket(std::span<const uint64_t> bits, size_t bucket) {
  return (bits[bucket / 64] >> bucket % 64 & 1) != 0;
}

// In a run of a unit of up to four bases, a text has a new minimizer at every unit. Each would be
// compared at all of its places.
bool is_run_of_short_unit(std::string_view gram) {
  const auto repeats_after = [&](uint32_t unit) {
    return kmers::common_prefix(gram.data(), &gram[unit], gram.size() - unit) == gram.size() - unit;
  };
  return gram.size() >= 8 && (repeats_after(3) || repeats_after(4));
}

// Calls use(group, hash of its minimizer, bucket) for each group of the text's k-mers.
void for_each_kmer_group(const KmerList& list, uint32_t gram_length, std::string_view text,
                         std::span<const uint32_t> buckets, const auto& use) {
  const KmerGroups groups(text, list.length, gram_length);
  kmers::for_each_hashed(
      groups.size(), buckets,
      [&](size_t group) {
        return kmers::hash_of({&text[groups[group].minimizer], gram_length});
      },
      [&](size_t group, uint64_t hash, size_t bucket) { use(groups[group], hash, bucket); });
}

// The starts of the group's k-mers that the list has, with their minimizer at this place.
Range proven_starts(const KmerList& list, std::string_view text, KmerGroup group, uint32_t place) {
  const char* const here = &text[group.minimizer];
  const char* const there = &list.forward[place];
  const uint32_t after = kmers::common_prefix(
      here, there,
      std::min<size_t>(group.end - 1 + list.length - group.minimizer, list.forward.size() - place));
  if (group.minimizer + after < group.begin + list.length) return {};
  // What agrees may run into another entry, or over an N.
  const KmerList::Run& run = list.run_at(place);
  const uint32_t in_run = run.start + run.count - 1 + list.length - place;
  const uint32_t before =
      kmers::common_suffix(here, there, std::min(group.minimizer - group.begin, place - run.start));
  if (before + std::min(after, in_run) < list.length) return {};
  return {group.minimizer - before, group.minimizer + std::min(after, in_run) - list.length + 1};
}

// A counting sort, which finds the minimizers twice rather than keep them in between.
class MinimizerTableBuilder {
 public:
  MinimizerTableBuilder(const KmerList& list, uint32_t gram_length)
      : list_(list),
        gram_length_(gram_length),
        starts_(expected_minimizers() / usual_minimizers_per_bucket + 2),
        ends_(starts_.subspan(1)),
        crowded_(ceil_div(ends_.size(), 64)) {}

  MinimizerTable build() {
    for_each_minimizer([&](uint32_t place, uint64_t, size_t bucket) {
      const bool crowds = is_run_of_short_unit(list_.window(place, gram_length_));
      ends_[bucket] = 1 + (crowds ? most_minimizers_per_bucket : ends_[bucket]);
    });
    const Buffer<kmers::TaggedPlace> minimizers(lay_out_buckets());
    for_each_minimizer([&](uint32_t place, uint64_t hash, size_t bucket) {
      minimizers[ends_[bucket]++] = {place, hash};
    });
    return {gram_length_, starts_, minimizers, crowded_, build_repeat_table(list_, repeats_)};
  }

 private:
  size_t expected_minimizers() const {
    const size_t twice_group_size = list_.length - gram_length_ + 2;
    size_t count = 0;
    for (const KmerList::Run& run : list_.runs) {
      if (run.length == list_.length) count += 1 + size_t{run.count - 1} * 2 / twice_group_size;
    }
    return count;
  }

  // Calls use(place, hash, bucket) once for each, but notes the k-mers of a crowded one instead.
  void for_each_minimizer(const auto& use) {
    uint64_t last_place = UINT64_MAX;  // A group may go on in the next piece.
    list_.for_each_piece([&](uint32_t origin, std::string_view bases) {
      const auto visit = [&](KmerGroup group, uint64_t hash, size_t bucket) {
        const uint32_t place = origin + group.minimizer;
        if (has_crowds_ && is_crowded_bucket(crowded_, bucket)) {
          add_repeats({origin + group.begin, origin + group.end});
        } else if (std::exchange(last_place, place) != place) {
          use(place, hash, bucket);
        }
      };
      for_each_kmer_group(list_, gram_length_, bases, ends_, visit);
    });
  }

  void add_repeats(Range places) {
    const bool follows = !repeats_.empty() && repeats_.back().end == places.begin;
    follows ? void(repeats_.back().end = places.end) : repeats_.push_back(places);
  }

  // Turns each bucket's count into its start, which filling it then moves to its end.
  size_t lay_out_buckets() {
    uint32_t total = 0;
    for (size_t bucket = 0; bucket < ends_.size(); ++bucket) {
      const uint32_t count = std::exchange(ends_[bucket], total);
      if (count <= most_minimizers_per_bucket) {
        total += count;
      } else {
        crowded_[bucket / 64] |= uint64_t{1} << bucket % 64;
        has_crowds_ = true;
      }
    }
    return total;
  }

  const KmerList& list_;
  uint32_t gram_length_;
  Buffer<uint32_t> starts_;
  std::span<uint32_t> ends_;
  Buffer<uint64_t> crowded_;
  bool has_crowds_ = false;
  std::vector<Range> repeats_;
};

}  // namespace

size_t MinimizerTable::find(const KmerList& list, std::string_view text, bool all_copies,
                            std::vector<KmerHit>& hits) const {
  size_t compared = 0;
  const auto look_up_whole = [&](KmerGroup group) {
    for (uint32_t start = group.begin; start < group.end; ++start, ++compared) {
      const std::optional<uint32_t> place = repeats.find(list, text.substr(start, list.length));
      if (place) hits.push_back({start, *place, true});
    }
  };
  const auto look_up = [&](KmerGroup group, uint64_t hash, size_t bucket) {
    const uint32_t begin = bucket_starts[bucket];
    const uint32_t end = bucket_starts[bucket + 1];
    if (begin == end && is_crowded_bucket(crowded_buckets, bucket)) return look_up_whole(group);
    for (const kmers::TaggedPlace minimizer : minimizers.subspan(begin, end - begin)) {
      if (!minimizer.may_have(hash)) continue;
      ++compared;
      const Range proven = proven_starts(list, text, group, minimizer.place());
      for (uint32_t start = proven.begin; start < proven.end; ++start) {
        hits.push_back({start, minimizer.place() - (group.minimizer - start), false});
      }
      if (!all_copies && proven.size() == group.end - group.begin) return;
    }
  };
  for_each_kmer_group(list, gram_length, text, bucket_starts.subspan(1), look_up);
  return compared;
}

MinimizerTable build_minimizer_table(const KmerList& list, uint32_t gram_length) {
  return MinimizerTableBuilder(list, gram_length).build();
}

}  // namespace manymatch
