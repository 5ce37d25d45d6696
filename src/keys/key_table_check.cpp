// Checks a key table from an untrusted file, without sorting anything. Each key is compared with
// its spelling and with the key before it, so threads can take ranges of keys.
#include <bit>
#include <mutex>

#include "keys/key_table.hpp"
#include "support/threads.hpp"

namespace manymatch {
namespace {

struct KeyTotals {
  uint32_t shortest = UINT32_MAX;
  uint32_t longest = 0;
  uint64_t bytes = 0;
  uint64_t patterns = 0;
  bool is_flat = true;

  void add(const KeyTotals& other) {
    *this = {std::min(shortest, other.shortest), std::max(longest, other.longest),
             bytes + other.bytes, patterns + other.patterns, is_flat && other.is_flat};
  }
};

class KeyChecker {
 public:
  explicit KeyChecker(const KeyTable& table) : table_(table), spellings_(table.spellings) {}

  KeyTotals check(uint32_t begin, uint32_t end) const {
    KeyTotals totals;
    std::string_view previous = begin == 0 ? std::string_view() : spelling_of(begin - 1);
    for (uint32_t number = begin; number < end; ++number) {
      prefetch(&spellings_.ends[pattern_near(number + 32)]);
      prefetch(&spellings_.bytes[spellings_.start(pattern_near(number + 16))]);
      const Key& key = table_[number];
      const std::string_view spelling = spelling_of(number);
      check_head(key, spelling);
      check_shorter(number, shared_in_order(previous, spelling));
      const uint32_t copies = count_copies(key, spelling);
      check_chain(number, copies);
      totals.add({key.length, key.length, key.length, copies, key.chain_size == 1});
      previous = spelling;
    }
    return totals;
  }

 private:
  // For prefetching, so any valid index will do.
  size_t pattern_near(uint32_t number) const {
    return std::min<size_t>(table_[std::min(number, table_.size() - 1)].pattern,
                            spellings_.size() - 1);
  }

  std::string_view spelling_of(uint32_t number) const {
    require_of_index(table_[number].pattern < spellings_.size());
    return spellings_[table_[number].pattern];
  }

  // Eight bytes of a spelling, with zeros past its end.
  uint64_t word_at(std::string_view spelling, size_t offset) const {
    offset = std::min(offset, spelling.size());
    const char* const at = spelling.data() + offset;
    const size_t readable = spellings_.bytes.data() + spellings_.bytes.size() - at;
    uint64_t word = 0;
    readable >= 8 ? std::memcpy(&word, at, 8) : std::memcpy(&word, at, readable);
    return word & first_bytes_mask(spelling.size() - offset);
  }

  void check_head(const Key& key, std::string_view spelling) const {
    const uint64_t rest =
        spelling.size() > Key::head_bytes ? spellings_.start(key.pattern) : word_at(spelling, 8);
    require_of_index(key.length == spelling.size() && key.head[0] == word_at(spelling, 0) &&
                     key.head[1] == rest);
  }

  // Requires that `previous` sorts first, and returns the length of the prefix that they share.
  size_t shared_in_order(std::string_view previous, std::string_view spelling) const {
    const size_t most = std::min(previous.size(), spelling.size());
    size_t shared = 0;
    for (int equal = 8; equal == 8 && shared < most; shared += equal) {
      equal = std::countr_zero(word_at(previous, shared) ^ word_at(spelling, shared)) / 8;
    }
    require_of_index(shared >= most ? most < spelling.size()
                                    : bytes_of(previous)[shared] < bytes_of(spelling)[shared]);
    return std::min(shared, most);
  }

  // A key's prefixes are those keys of the previous one's chain that lie within the shared bytes.
  void check_shorter(uint32_t number, size_t shared) const {
    uint32_t prefix = number == 0 ? no_key : number - 1;
    for (; prefix != no_key && table_[prefix].length > shared; prefix = table_[prefix].shorter) {
      require_of_index(table_[prefix].shorter == no_key || table_[prefix].shorter < prefix);
    }
    require_of_index(table_[number].shorter == prefix);
  }

  uint32_t count_copies(const Key& key, std::string_view spelling) const {
    uint32_t copies = 1;
    for (uint32_t pattern = key.pattern;
         table_.has_duplicates() && table_.next_duplicate[pattern] != no_pattern; ++copies) {
      const uint32_t next = table_.next_duplicate[pattern];
      require_of_index(next > pattern && next < spellings_.size() && spellings_[next] == spelling);
      pattern = next;
    }
    return copies;
  }

  void check_chain(uint32_t number, uint32_t copies) const {
    const Key& key = table_[number];
    uint32_t earliest = number;
    if (key.shorter != no_key) {
      const uint32_t rival = table_.earliest[key.shorter];
      require_of_index(rival < number);
      if (table_[rival].pattern < key.pattern) earliest = rival;
    }
    require_of_index(table_.copies(number) == copies && table_.earliest[number] == earliest);
  }

  const KeyTable& table_;
  const PackedStrings& spellings_;
};

}  // namespace

void KeyTable::check(unsigned threads) const {
  spellings.check(1, UINT32_MAX);
  require_of_index(spellings.size() < no_pattern && keys.size() <= spellings.size() &&
                   earliest.size() == keys.size() &&
                   (next_duplicate.empty() || next_duplicate.size() == spellings.size()));
  KeyTotals totals;
  std::mutex mutex;
  parallel_for(keys.size(), items_per_check, threads, [&](size_t begin, size_t end) {
    const KeyTotals part = KeyChecker(*this).check(begin, end);
    const std::scoped_lock lock(mutex);
    totals.add(part);
  });
  require_of_index(shortest == (keys.empty() ? 0 : totals.shortest) && longest == totals.longest &&
                   total_bytes == totals.bytes && spellings.size() == totals.patterns &&
                   is_flat == totals.is_flat);
}

}  // namespace manymatch
