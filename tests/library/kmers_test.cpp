// The tables of k-mers, on lists with the repeats and the lengths that they treat apart.
#include <map>
#include <set>

#include "index/compiled_set.hpp"
#include "kmers/bases.hpp"
#include "scan/workspace.hpp"
#include "support/comparison.hpp"

namespace manymatch::test {
namespace {

std::string other_strand_of(std::string_view bases) {
  std::string mate(bases.size(), '\0');
  write_other_strand(bases, mate.data());
  return mate;
}

// Its stretches are new bases, runs of a short unit, or earlier stretches on either strand.
std::string genome_with_repeats(Generator& random, const Alphabet& alphabet, size_t size) {
  std::string genome = random.string(alphabet, 40);
  while (genome.size() < size) {
    const std::string earlier = genome.substr(random.number(0, genome.size() - 1), 60);
    const std::string unit = random.string(alphabet, random.number(1, 2));
    if (random.one_in(4)) genome += random.one_in(2) ? earlier : other_strand_of(earlier);
    for (size_t copies = random.one_in(4) ? random.number(10, 90) : 0; copies > 0; --copies) {
      genome += unit;
    }
    genome += random.string(alphabet, random.number(1, 50));
  }
  return genome;
}

// Parts of either strand, with some bases changed, and some that are of no genome.
std::string reads_of(Generator& random, const std::string& genome, size_t longest, size_t size) {
  std::string text;
  while (text.size() < size) {
    std::string read =
        genome.substr(random.number(0, genome.size() - 1), random.number(1, longest));
    if (random.one_in(3)) read[random.number(0, read.size() - 1)] = random.pick("ACGTUN");
    if (random.one_in(2)) read = other_strand_of(read);
    if (random.one_in(6)) read = spelt_as_rna(read);
    text += random.one_in(6) ? random.string(alphabet_of("ACGT"), read.size()) : read;
  }
  return text;
}

KmerFinder& kmer_finder_of(const Index& index) {
  return std::get<KmerFinder>(const_cast<CompiledSet&>(index.compiled()).finders.back());
}

struct KmerCase {
  explicit KmerCase(Generator& random)
      : rules{.kmers = random.pick(std::array{5U, 9U, 12U, 21U, 31U, 45U}),
              .both_strands = !random.one_in(3)},
        genome(genome_with_repeats(random, alphabet_of(random.pick(alphabets)), 400)),
        text(reads_of(random, genome, 90, 400)),
        set({genome.substr(0, 250), genome.substr(250), genome.substr(100, random.number(4, 60))},
            CaseFolding::none, {{}}, rules) {}

  static constexpr std::array alphabets{"ACGT", "ACGTacgt", "ACGU",
                                        "ACGTACGTACGTACGTACGTACGTACGTACGTACGTURYN"};
  Rules rules;
  std::string genome;
  std::string text;
  Comparison set;
};

TEST(Kmers, RepeatsAgreeWithTheNaiveMatcher) {
  Generator random;
  int with_repeats = 0;
  for (int round = 0; round < 8; ++round) {
    const KmerCase given(random);
    const ScanOptions options{.kind = round % 2 == 0 ? Kind::all : random.pick(every_kind),
                              .block_size = random.one_in(2) ? 0 : random.number(8, 300)};
    EXPECT_TRUE(given.set.agrees_on_tally_and_replace(given.text, options));
    EXPECT_TRUE(given.set.agrees_batched(random.cut(given.text, 120), options));
    with_repeats += !kmer_finder_of(given.set.indexes()[0]).table.minimizers.repeats.copies.empty();
  }
  EXPECT_GT(with_repeats, 0);
}

TEST(Kmers, ConditionsAgreeWithTheNaiveMatcher) {
  Generator random;
  for (int round = 0; round < 12; ++round) {
    const KmerCase given(random);
    const Pieces reads = random.cut(given.text, 120);
    const ConditionOptions wanted{.min_matches = random.pick(std::array{0U, 1U, 2U, 3U, 7U, 30U}),
                                  .min_cover = random.one_in(4) ? 0.5 : 0};
    std::vector<uint8_t> expected;
    for (const std::string_view read : reads) {
      std::set<uint64_t> starts;
      std::set<uint64_t> covered;
      for (const Match& match : given.set.naive().find_all(read)) {
        if (!starts.insert(match.start).second && covered.contains(match.end - 1)) continue;
        for (uint64_t at = match.start; at < match.end; ++at) covered.insert(at);
      }
      const bool is_covered = !read.empty() && 2 * covered.size() >= read.size();
      expected.push_back(starts.size() >= wanted.min_matches &&
                         (wanted.min_cover == 0 || is_covered));
    }
    const Index& index = given.set.indexes()[0];
    Scanner scanner(index,
                    {.threads = 2, .block_size = random.one_in(2) ? 0 : random.number(8, 99)});
    ASSERT_EQ(Condition(index, wanted).judge_batch(scanner, Records(reads)), expected);
    ASSERT_EQ(scanner.find_all(given.text), index.find_all(given.text));
  }
}

// A list of millions of bases gets longer grams, and a long one is built a piece at a time.
TEST(Kmers, EveryLengthOfKmerAndGramAgreesWithAMap) {
  Generator random;
  for (const auto& [length, gram_length] : {std::pair{31U, 16U},
                                            {31, 18},
                                            {31, 20},
                                            {21, 20},
                                            {20, 20},
                                            {7, 7},
                                            {max_kmer_length, 13}}) {
    std::string genome = genome_with_repeats(random, alphabet_of("ACGT"), 2 * kmers_per_piece + 99);
    genome[random.number(0, genome.size() - 1)] = 'R';
    const std::string text = other_strand_of(genome) + reads_of(random, genome, 3 * length, 3000);
    const Index index({genome}, {.kmers = length, .both_strands = true});
    KmerFinder& finder = kmer_finder_of(index);
    finder.table = {build_gram_filter(finder.list, gram_length),
                    build_minimizer_table(finder.list, gram_length)};
    std::map<std::string, uint64_t> counts;
    for (size_t start = 0; start + length <= text.size(); ++start) {
      const std::string kmer = text.substr(start, length);
      counts[spelt_as_dna(kmer)] += !mixes_t_and_u(kmer);
    }
    const std::vector<uint64_t> tally = index.tally(text);
    for (size_t pattern = 0; pattern < index.size(); ++pattern) {
      ASSERT_EQ(tally[pattern], counts[std::string(index.pattern(pattern))]) << length;
    }
  }
}

TEST(Kmers, TakeUnderFourBytesABase) {
  const std::string genome = Generator().string(alphabet_of("ACGT"), 120'000);
  const Index index({genome}, {.threads = 2, .kmers = 31, .both_strands = true});
  EXPECT_LT(index.info().index_bytes, 4 * genome.size());
  EXPECT_EQ(index.count(genome), index.size() / 2);
}

TEST(Kmers, AnEntryMayBeLongerThanAPattern) {
  const Index index({"ACGT", std::string(max_pattern_length, 'N') + "GATTACA"}, {.kmers = 6});
  EXPECT_EQ(Index::deserialize(index.serialize()).find_all("ATTACA"), (MatchList{{0, 6, 2}}));
  EXPECT_EQ(index.entry(2), 1U);
}

TEST(Kmers, SelectingStopsOnceARecordIsDecided) {
  const std::string genome = Generator().string(alphabet_of("ACGT"), 10'000);
  const std::string_view read = genome;
  const Index index({genome}, {.kmers = 31, .both_strands = true});
  const auto work_of_call = [&](const auto& call) {
    const WorkBudget* work = &index.compiled().lease_workspace()->work;
    const double before = work->spent();
    Scanner scanner(index, {.threads = 1});
    EXPECT_GT(call(scanner, Records({&read, 1}))[0], 0U);
    return work->spent() - before;
  };
  const Condition two_hits(index, {.min_matches = 2});
  const double counting = work_of_call([](Scanner& by, Records of) { return by.count_batch(of); });
  EXPECT_LT(work_of_call([](Scanner& by, Records of) { return by.contains_batch(of); }),
            counting / 5);
  EXPECT_LT(work_of_call([&](Scanner& by, Records of) { return two_hits.judge_batch(by, of); }),
            counting / 5);
}

TEST(Kmers, AListPastTheLimitOnPatternsOnlySelects) {
  const Index index({"GATTACAGG"}, {.kmers = 6, .both_strands = true});
  // As if a billion k-mers came first.
  KmerList& list = kmer_finder_of(index).list;
  list.runs = Table(std::vector<KmerList::Run>{{0, 6, max_patterns / 2, 4}});
  const_cast<CompiledSet&>(index.compiled()).catalog.kmers = list;
  ASSERT_EQ(index.size(), max_patterns + 8);

  const Pieces reads{"ccGATTACcc", "CCTGTAA", "GATTAG"};
  Scanner scanner(index);
  EXPECT_TRUE(scanner.contains(reads[0]));
  EXPECT_EQ(scanner.contains_batch(Records(reads)), (std::vector<uint8_t>{1, 1, 0}));
  EXPECT_EQ(Condition(index, {.min_matches = 2}).judge_batch(scanner, Records(reads)),
            (std::vector<uint8_t>{0, 1, 0}));
  for (const std::function<void()>& call : std::vector<std::function<void()>>{
           [&] { scanner.find_all(reads[2]); }, [&] { scanner.tally(""); },
           [&] { scanner.count_batch(Records(reads)); }, [&] { index.pattern(max_patterns); },
           [&] { index.entry(max_patterns); }, [&] { Scratch().reserve(index); },
           [&] { Condition(index, {.where = "1"}).judge_batch(scanner, Records(reads)); }}) {
    EXPECT_TRUE(refuses(call, ErrorCode::limit_exceeded, "the limit on patterns is 2147483648"));
  }
}

}  // namespace
}  // namespace manymatch::test
