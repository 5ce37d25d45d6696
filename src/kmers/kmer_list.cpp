#include "kmers/kmer_list.hpp"

#include "kmers/bases.hpp"
#include "manymatch/options.hpp"
#include "support/stop.hpp"

namespace manymatch {
namespace {

Table<char> reverse_strand(const PackedStrings& entries) {
  const Buffer<char> reverse(entries.bytes.size());
  for (size_t entry = 0; entry < entries.size(); ++entry) {
    throw_if_stopped(entry);
    write_reverse_complement(entries[entry], entry, &reverse[reverse.size() - entries.ends[entry]]);
  }
  return reverse;
}

bool is_unknown_base(char base) { return base == 'N' || base == 'n'; }

}  // namespace

KmerList list_kmers(const PackedStrings& entries, uint32_t length, bool both_strands,
                    std::vector<uint32_t>& entry_ends) {
  const uint32_t strands = both_strands ? 2 : 1;
  const size_t most_bases = max_patterns / strands - 1;
  std::vector<KmerList::Run> runs;
  uint32_t kmers = 0;
  for (size_t entry = 0; entry < entries.size(); ++entry) {
    throw_if_stopped(entry);
    if (entries.ends[entry] > most_bases) {
      throw EntryError(ErrorCode::limit_exceeded, entry,
                       "is past the limit of " + std::to_string(most_bases) + " bases");
    }
    const auto add_run = [&](const char* start, uint32_t bases) {
      const uint32_t each = std::min(bases, length);
      runs.push_back(
          {static_cast<uint32_t>(start - entries.bytes.data()), each, kmers, bases - each + 1});
      kmers += runs.back().count;
    };
    std::string_view rest = entries[entry];
    if (rest.size() < length) add_run(rest.data(), rest.size());
    while (rest.size() >= length) {
      const size_t known = std::ranges::find_if(rest, is_unknown_base) - rest.begin();
      if (known >= length) add_run(rest.data(), known);
      rest.remove_prefix(std::min(known + 1, rest.size()));
    }
    entry_ends.push_back(kmers * strands);
  }
  return {entries.bytes, both_strands ? reverse_strand(entries) : Table<char>(),
          Table<KmerList::Run>(std::move(runs))};
}

}  // namespace manymatch
