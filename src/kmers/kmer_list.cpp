#include "kmers/kmer_list.hpp"

#include <array>

#include "kmers/bases.hpp"
#include "support/stop.hpp"

namespace manymatch {
namespace {

// A place has 32 bits.
constexpr uint64_t most_listed_bases = UINT32_MAX;

ByteSet letters_of(std::span<const char> bases) {
  std::array<bool, 256> is_held{};
#pragma GCC unroll 8
  for (const uint8_t base : bases) is_held[base] = true;
  ByteSet letters;
  for (size_t letter = 0; letter < is_held.size(); ++letter) {
    if (is_held[letter]) letters.add(letter);
  }
  return letters;
}

bool are_nucleotides(const ByteSet& letters) {
  for (int letter = 0; letter < 256; ++letter) {
    if (letters.contains(letter) && complement(static_cast<char>(letter)) == 0) return false;
  }
  return true;
}

bool is_unknown_base(char base) { return base == 'N' || base == 'n'; }

}  // namespace

void KmerList::require_numbers() const {
  if (has_numbers()) return;
  throw Error(ErrorCode::limit_exceeded,
              "this needs a number for each of the " + std::to_string(size()) +
                  " k-mers, and the limit on patterns is " + std::to_string(max_patterns) +
                  "; so long a list can only select records, by a match, a number of matches or "
                  "their cover");
}

std::string_view KmerList::pattern(size_t index) const {
  if (index >= max_patterns) require_numbers();
  const uint32_t kmer = index / strands;
  const Run& run = std::ranges::upper_bound(runs, kmer, {}, &Run::first)[-1];
  const uint32_t place = run.start + (kmer - run.first);
  if (index % strands == 0) return window(place, run.length);
  std::call_once(reverse->is_written, [&] {
    reverse->bases = Buffer<char>(forward.size());
    write_other_strand({forward.data(), forward.size()}, reverse->bases.data());
  });
  return {&reverse->bases[forward.size() - place - run.length], run.length};
}

void KmerList::for_each_piece(FunctionRef<void(uint32_t, std::string_view)> visit) const {
  constexpr size_t bases_between_questions = 64 << 10;
  size_t unasked = 0;
  for (const Run& run : runs) {
    for (uint64_t done = 0; run.length == length && done < run.count; done += kmers_per_piece) {
      const uint32_t size = std::min<uint64_t>(kmers_per_piece, run.count - done) + length - 1;
      visit(run.start + done, window(run.start + done, size));
      if ((unasked += size) < bases_between_questions) continue;
      unasked = 0;
      throw_if_stopped();
    }
  }
}

KmerList list_kmers(const PackedStrings& entries, uint32_t length, bool both_strands,
                    std::vector<uint32_t>& entry_ends) {
  if (entries.bytes.size() > most_listed_bases) {
    throw EntryError(
        ErrorCode::limit_exceeded,
        std::ranges::upper_bound(entries.ends, most_listed_bases) - entries.ends.begin(),
        "is past the limit of " + std::to_string(most_listed_bases) + " bases in all");
  }
  KmerList list{length, both_strands ? 2U : 1U, entries.bytes, {}, letters_of(entries.bytes)};
  const bool lacks_other_strand = both_strands && !are_nucleotides(list.letters);
  const bool has_unknown = list.holds_any("Nn");
  std::vector<KmerList::Run> runs;
  uint32_t kmers = 0;
  const auto add_run = [&](const char* start, uint32_t bases) {
    const uint32_t each = std::min(bases, length);
    runs.push_back(
        {static_cast<uint32_t>(start - entries.bytes.data()), each, kmers, bases - each + 1});
    kmers += runs.back().count;
  };
  for (size_t entry = 0; entry < entries.size(); ++entry) {
    throw_if_stopped(entry);
    std::string_view rest = entries[entry];
    if (lacks_other_strand) require_nucleotides(rest, entry);
    if (rest.size() < length) add_run(rest.data(), rest.size());
    while (rest.size() >= length) {
      const size_t known =
          has_unknown ? std::ranges::find_if(rest, is_unknown_base) - rest.begin() : rest.size();
      if (known >= length) add_run(rest.data(), known);
      rest.remove_prefix(std::min(known + 1, rest.size()));
    }
    entry_ends.push_back(std::min(size_t{kmers} * list.strands, max_patterns));
  }
  list.runs = Table<KmerList::Run>(std::move(runs));
  return list;
}

}  // namespace manymatch
