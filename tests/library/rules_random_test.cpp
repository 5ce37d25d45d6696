// Each matching rule, and rules combined, on seeded random sets and in every way of scanning.
#include "support/characters.hpp"
#include "support/comparison.hpp"
#include "support/naive_mismatches.hpp"

namespace manymatch::test {
namespace {

std::vector<LetterCase> random_cases(Generator& random, size_t entries) {
  std::vector<LetterCase> cases(random.one_in(3) ? entries : 0);
  for (LetterCase& each : cases) each = static_cast<LetterCase>(random.number(0, 2));
  return cases;
}

Comparison set_under(Generator& random, const Patterns& entries, CaseFolding folding,
                     const Rules& rules, const std::vector<LetterCase>& cases = {}) {
  return Comparison(entries, folding, {{}, random.pick(every_engine())}, rules, cases,
                    random.placements(random.one_in(6) ? entries.size() : 0));
}

void expect_same_patterns(const Index& index, const NaiveRules& naive) {
  ASSERT_EQ(index.size(), naive.patterns().size());
  for (size_t pattern = 0; pattern < index.size(); ++pattern) {
    ASSERT_EQ(index.pattern(pattern), naive.patterns()[pattern].shown);
    ASSERT_EQ(index.entry(pattern), naive.patterns()[pattern].entry);
  }
}

void expect_sound_when_saved(const Comparison& set, std::string_view text) {
  const MatchList expected = set.naive().find_all(text);
  for (const bool rebuild : {false, true}) {
    const Index index = Index::deserialize(set.indexes().front().serialize(), {.rebuild = rebuild});
    ASSERT_EQ(index.find_all(text), expected);
    if (set.naive().rules() != nullptr) expect_same_patterns(index, *set.naive().rules());
    for (const Match& match : expected) {
      ASSERT_LE(match.end - match.start, index.info().longest_match);
      for (const char byte : text.substr(match.start, match.end - match.start)) {
        ASSERT_TRUE(index.can_match_byte(byte)) << int{byte};
      }
    }
  }
}

// Returns the number of matches, so that a test can tell that it had some to find.
size_t expect_agreement(Generator& random, const Comparison& set, std::string_view text) {
  size_t matches = 0;
  for (int scan = 0; scan < 3; ++scan) {
    ScanOptions options = random.semantics();
    if (scan == 0) options.boundary = Boundary::none;
    options.within_lines = random.one_in(3);
    options.max_per_pattern = random.one_in(4) ? random.number(0, 3) : no_limit;
    options.threads = random.one_in(4) ? 3 : 1;
    options.block_size = random.one_in(2) ? 0 : random.number(8, 300);
    const size_t longest_piece = random.one_in(2) ? 30 : 300;
    EXPECT_TRUE(set.agrees(text, options));
    EXPECT_TRUE(scan == 0   ? set.agrees_batched(random.cut(text, longest_piece), options)
                : scan == 1 ? set.agrees_streamed(random.cut(text, longest_piece), options)
                            : set.agrees_on_tally_and_replace(text, options));
    Scanner scanner(set.indexes().front(), options);
    MatchList lazily;
    for (const Match& match : scanner.matches(text)) lazily.push_back(match);
    EXPECT_EQ(lazily, scanner.find_all(text));
    matches += lazily.size();
  }
  EXPECT_TRUE(set.agrees_on_which(random.cut(text, 300)));
  Flow flow;
  Scratch scratch;
  const auto feed = [&] { set.indexes().front().feed(flow, "", scratch, {}); };
  if (!refuses(feed, ErrorCode::invalid_argument, "must see past a match")) {
    EXPECT_TRUE(set.agrees_as_flow(random.cut(text, random.one_in(2) ? 10 : 300)));
  }
  expect_sound_when_saved(set, text);
  return matches;
}

// round(random) returns expect_agreement()'s result.
void run_rounds(size_t rounds, const std::function<size_t(Generator&)>& round) {
  Generator random;
  size_t matches = 0;
  for (size_t done = 0; done < rounds && !::testing::Test::HasFailure(); ++done) {
    matches += round(random);
  }
  EXPECT_GT(matches, 5 * rounds);
}

Patterns with_wide_forms(Patterns patterns) {
  for (const std::string& pattern : Patterns(patterns)) patterns.push_back(to_utf16le(pattern));
  return patterns;
}

Alphabet normalizing_traps() {
  Alphabet alphabet = alphabet_of("aAeEfi1<  \t\n.,-'$\xC3\xA9");
  for (const char32_t code : std::u32string_view(
           U"\u00E9\u00C9\u0301\u0323\u0338\u0345\u093E"  // Letters and marks, which may reorder.
           U"\uFB01\uFF21\u2474\uFDFA\u2026\u00B4\u212B"  // Compatibility forms, some with spaces.
           U"\u0130\u1FB3\u0416\u0436\U00010400"          // Case.
           U"\u00A0\u3000\u0085\u2014\u00BF"              // White space and punctuation.
           U"\u2019\u201C\u2011\u00AD\u200D\uFE0F"        // Typography, and what is invisible.
           U"\u0141\u00DF\u0331\u0941\u05B4\u0E35"        // Strokes, full folding, vowels.
           U"\u4E2D\u0E14_"  // Words without spaces, and punctuation in words.
           U"\uD558\uD55C\u1112\u1161\u11AB\u11A7\u3131\u314F\uFF76\uFF9E\u30AC")) {
    alphabet.push_back(to_utf8(static_cast<int32_t>(code)));
  }
  return alphabet;
}

Normalization random_steps(Generator& random) {
  const size_t bits = random.one_in(5) ? 16 : random.number(1, 31);
  return {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, (bits & 8) != 0, (bits & 16) != 0};
}

// Adds a letter to the entries that would be refused because they normalise to nothing.
Patterns that_survive(const Rules& rules, Patterns entries) {
  for (std::string& entry : entries) {
    const auto compile = [&] { Index({entry}, with_rules(rules)); };
    if (refuses(compile, ErrorCode::invalid_argument, "normalises to nothing")) entry += "b";
  }
  return entries;
}

// The entries, and some spelling of each pattern.
Patterns with_spellings(Generator& random, const Comparison& set, Patterns entries) {
  for (const NaiveRules::Pattern& pattern : set.naive().rules()->patterns()) {
    entries.push_back(random.pick(pattern.spellings));
  }
  return entries;
}

TEST(RandomRules, ScanRulesAndLetterCase) {
  run_rounds(20, [](Generator& random) {
    const Alphabet alphabet = random.one_in(2) ? unicode_traps() : alphabet_of("aAb \n");
    const Patterns entries = random.patterns(alphabet, {random.number(1, 30), 1, 6});
    const std::string text = random.vary_case(random.text(entries, alphabet, 5000, 3), alphabet);
    return expect_agreement(random,
                            set_under(random, entries, random.pick(every_folding), {},
                                      random_cases(random, entries.size())),
                            std::string_view(text).substr(0, random.one_in(5) ? 5000 : 500));
  });
}

TEST(RandomRules, WideForms) {
  run_rounds(30, [](Generator& random) {
    Alphabet alphabet = random.one_in(2) ? unicode_traps() : alphabet_of("aAb \r\n");
    // In UTF-16 these differ as an ASCII letter's cases do.
    alphabet.insert(alphabet.end(), {"\u0441", "\u0461", "\u4E2D"});
    const Patterns entries = random.patterns(alphabet, {random.number(1, 10), 1, 7});
    std::string text = random.one_in(2) ? "\xFF\xFE" + to_utf16le(entries.front() + "\r\n") : "";
    while (text.size() < 600) {
      const std::string part = random.vary_case(random.text(entries, alphabet, 51, 2), alphabet);
      text += random.one_in(3) ? part : to_utf16le(part);
    }
    const Rules rules{.ngrams = random.one_in(4) ? 2U : 0U, .wide = true};
    return expect_agreement(random,
                            set_under(random, entries, random.pick(every_folding), rules,
                                      random_cases(random, entries.size())),
                            text);
  });
}

TEST(RandomRules, NgramsOfScriptsWithoutSpaces) {
  run_rounds(12, [](Generator& random) {
    Alphabet alphabet = alphabet_of("ab ,\xE4");
    alphabet.insert(alphabet.end(), {"\u4E2D", "\u30AC", "\u0E14", "\u0E35", "\u0301", "\uD55C"});
    const Patterns entries = random.patterns(alphabet, {random.number(1, 8), 1, 8});
    const Rules rules{.ngrams = static_cast<unsigned>(random.number(1, 3))};
    const Comparison set = set_under(random, entries, random.pick(every_folding), rules);
    const std::string text = random.text(entries, alphabet, 400, 3);
    EXPECT_TRUE(set.agrees(text, {.boundary = Boundary::word}));
    return expect_agreement(random, set, text);
  });
}

std::string hex_with_wildcards(Generator& random, std::string_view bytes, bool has_none = false) {
  const size_t whole = random.number(0, bytes.size() - 1);
  const size_t rarity = random.pick(std::array<size_t, 3>{2, 6, 1000});
  std::string hex;
  for (size_t at = 0; at < bytes.size(); ++at) {
    for (const int digit : {uint8_t(bytes[at]) / 16, uint8_t(bytes[at]) % 16}) {
      hex += at != whole && !has_none && random.one_in(rarity) ? '?' : "0123456789aBcDeF"[digit];
    }
    if (random.one_in(3)) hex += ' ';
  }
  return hex;
}

TEST(RandomRules, Signatures) {
  run_rounds(30, [](Generator& random) {
    const Alphabet alphabet = random.pick(
        std::array{alphabet_of({"\0aA", 3}), alphabet_of({"\0aAqQ1 \n\xE1", 9}), all_bytes()});
    const Patterns meant =
        random.patterns(alphabet, {random.number(1, 25), 1, random.number(2, 20)});
    Patterns entries;
    for (const std::string& bytes : meant) entries.push_back(hex_with_wildcards(random, bytes));
    const Rules rules{.hex = true, .wide = random.one_in(3)};
    return expect_agreement(random,
                            set_under(random, entries, random.pick(every_folding), rules,
                                      random_cases(random, entries.size())),
                            random.text(with_wide_forms(meant), alphabet, 600, 4));
  });
}

TEST(RandomRules, NormalizingAndNgrams) {
  run_rounds(60, [](Generator& random) {
    Alphabet alphabet = alphabet_of("aAb  \t\n.,-$");
    const Alphabet traps = normalizing_traps();
    for (size_t added = random.pick(std::array{0, 2, 12, 60}); added > 0; --added) {
      alphabet.push_back(random.pick(traps));
    }
    const Rules rules{random_steps(random),
                      random.one_in(3) ? static_cast<unsigned>(random.number(1, 3)) : 0};
    const Patterns entries = that_survive(
        rules, random.patterns(alphabet, {random.number(1, 20), 1, 5 + 4 * rules.ngrams}));
    std::string text = random.text(entries, alphabet, 400, 3);
    text += random.string(alphabet_of(random.one_in(2) ? " .\n" : "ab  ."), random.number(0, 200));
    text += random.vary_case(random.text(entries, alphabet, 200, 3), alphabet);
    return expect_agreement(random,
                            set_under(random, entries, random.pick(every_folding), rules,
                                      random_cases(random, entries.size())),
                            text);
  });
}

TEST(RandomRules, CanonicalAndEscapedSpellings) {
  run_rounds(40, [](Generator& random) {
    Alphabet alphabet = alphabet_of("ae \"\\'/<\n\x01\xE9");
    alphabet.insert(alphabet.end(), {"\u00E9", "\u00C9", "\u0301", "\u0323", "\u212B", "\u2019",
                                     "\uD55C", "\U00010400"});
    const size_t chosen = random.number(1, 3);
    Rules rules{
        .ngrams = random.one_in(5) ? 2U : 0U, .canonical = chosen != 1, .escapes = chosen != 2};
    if (random.one_in(3)) rules.normalize = random_steps(random);
    rules.wide = !rules.normalize.any() && random.one_in(4);
    const Patterns entries =
        that_survive(rules, random.patterns(alphabet, {random.number(1, 8), 1, 4}));
    const Comparison set = set_under(random, entries, random.pick(every_folding), rules,
                                     random_cases(random, entries.size()));
    const Patterns meant = with_spellings(random, set, entries);
    return expect_agreement(
        random, set, random.text(rules.wide ? with_wide_forms(meant) : meant, alphabet, 300, 3));
  });
}

TEST(RandomRules, KmersAndStrands) {
  run_rounds(30, [](Generator& random) {
    const Alphabet alphabet = alphabet_of(random.pick(
        std::array{"ACGT", "AT", "AAAAAAAT", "ACGU", "ACGTACGTACGTacgtACGTACGTACGTURYN"}));
    Rules rules{.kmers = random.pick(std::array{0U, 0U, 1U, 3U, 8U, 9U, 12U, 21U, 31U}),
                .wide = random.one_in(8)};
    rules.both_strands = rules.kmers == 0 || random.one_in(2);
    const Patterns entries = random.patterns(alphabet, {random.number(1, 4), 2, rules.kmers + 14});
    const Comparison set = set_under(random, entries, random.pick(every_folding), rules);
    const Patterns meant = with_spellings(random, set, entries);
    const std::string text = random.text(rules.wide ? with_wide_forms(meant) : meant,
                                         alphabet_of("ACGTU \n"), random.one_in(8) ? 2500 : 300, 3);
    return expect_agreement(random, set, random.vary_case(text, alphabet_of("AaTtUu")));
  });
}

// The set's patterns, with a base for each code and with up to one mismatch too many.
Patterns nearly_meant(Generator& random, const Comparison& set, const Alphabet& noise) {
  const Index& index = set.indexes().front();
  const Rules rules = index.info().rules;
  Patterns meant;
  while (meant.size() < 20) {
    std::string& text = meant.emplace_back(index.pattern(random.number(0, index.size() - 1)));
    for (char& letter : text) {
      const std::string code{letter};
      while (rules.iupac && naive_distance(code, {&letter, 1}, CaseFolding::ascii, rules) > 0) {
        letter = random.pick(std::string_view("ACGTUacgtu"));
      }
    }
    for (size_t changes = random.number(0, rules.mismatches + 1); changes > 0; --changes) {
      text[random.number(0, text.size() - 1)] = random.pick(noise).front();
    }
  }
  return meant;
}

size_t expect_inexact_agreement(Generator& random, const Rules& rules, const Alphabet& alphabet,
                                const Alphabet& noise) {
  const size_t shortest = rules.mismatches + random.pick(std::array{1U, 4U, 7U, 17U, 40U});
  Patterns entries = random.patterns(
      alphabet, {random.number(1, 12), shortest, shortest + random.pick(std::array{0U, 3U, 30U})});
  const bool is_ascii = alphabet.size() < 128;
  // The generator's near copies may have any byte.
  for (std::string& entry : entries) {
    for (char& byte : entry) {
      if (std::ranges::count(alphabet, std::string{byte}) == 0) byte = alphabet[0][0];
    }
  }
  const CaseFolding folding = every_folding[random.number(0, is_ascii ? 2 : 1)];
  const std::vector<LetterCase> cases = random_cases(random, rules.iupac ? 0 : entries.size());
  const Comparison set(entries, folding, {{.short_texts = entries.size() % 4 == 0}}, rules, cases,
                       random.placements(random.one_in(3) ? entries.size() : 0));
  const std::string text = random.text(nearly_meant(random, set, noise), noise, 400, 4);
  for (const auto& [start, end, pattern] : set.naive().find_all(text)) {
    const NaiveRules::Pattern& naive = set.naive().rules()->patterns()[pattern];
    const std::string matched = text.substr(start, end - start);
    EXPECT_EQ(set.indexes().front().distance(pattern, matched),
              naive_distance(naive.shown, matched, naive.folding, rules));
  }
  return expect_agreement(random, set, text);
}

TEST(RandomRules, MismatchesInAnyBytes) {
  run_rounds(18, [](Generator& random) {
    const Alphabet alphabet =
        random.pick(std::array{all_bytes(), alphabet_of("ab"), alphabet_of("abtuABTU@` \r\n")});
    return expect_inexact_agreement(random, {.mismatches = unsigned(random.number(1, 3))}, alphabet,
                                    alphabet);
  });
}

TEST(RandomRules, MismatchesAndCodesInBases) {
  run_rounds(36, [](Generator& random) {
    Rules rules{.both_strands = random.one_in(2), .mismatches = unsigned(random.number(0, 3))};
    rules.iupac = rules.mismatches == 0 || random.one_in(2);
    const Alphabet alphabet = alphabet_of(random.pick(std::array{
        "ACGT", "AAAAAAAT", "ACGTACGTACGTacguRYN", "ACGTURYSWKMBDHVNryswkmbdhvn", "ANNN"}));
    return expect_inexact_agreement(random, rules, alphabet, alphabet_of("ACGTACGTUacgtNRE\n"));
  });
}

// These two need no naive matcher: they would hold even if it shared a fault with the library.

TEST(RandomRules, AStepLosesNoMatch) {
  Generator random;
  Alphabet alphabet = normalizing_traps();
  std::erase(alphabet, "\u0345");  // It is an accent, which folds to a letter.
  size_t kept = 0;
  for (int round = 0; round < 150; ++round) {
    const CaseFolding folding = random.pick(every_folding);
    const Rules rules{random_steps(random)};
    const Patterns entries = that_survive(rules, random.patterns(alphabet, {12, 1, 4}));
    const Index plain(entries, {folding});
    const Index stepped(entries, with_rules(rules, {folding}));
    for (size_t entry = 0; entry < entries.size(); ++entry) {
      // Next to control characters, a match splits no character.
      const std::string text = random.pick(std::array{"", "x\n", "x\t"}) +
                               random.vary_case(entries[entry], alphabet) +
                               random.pick(std::array{"", "\r\nx", "\tx"});
      for (const Boundary boundary : {Boundary::none, Boundary::word, Boundary::line}) {
        const ScanOptions options{.boundary = boundary,
                                  .words = {.extra_left = "-", .extra_right = "."}};
        if (plain.tally(text, options)[entry] == 0) continue;
        ASSERT_GT(stepped.tally(text, options)[entry], 0)
            << name(rules.normalize) << ": " << ::testing::PrintToString(text);
        ++kept;
      }
    }
  }
  EXPECT_GT(kept, 3000);
}

TEST(RandomRules, EveryEntryIsMatchedInATextThatHoldsIt) {
  Generator random;
  size_t combinations = 0;
  for (unsigned bits = 0; bits < 256; ++bits) {
    const auto has = [bits](int bit) { return (bits >> bit & 1) != 0; };
    const Rules rules{has(0) ? random_steps(random) : Normalization(),
                      has(1) ? 2U : 0U,
                      has(2) ? 4U : 0U,
                      has(3),
                      has(4),
                      has(5),
                      false,
                      has(6),
                      has(7)};
    if (find_conflict(rules)) continue;
    ++combinations;
    const bool has_bases = rules.kmers != 0 || rules.both_strands;
    Alphabet alphabet = has_bases ? alphabet_of("ACGTUacgtuR") : normalizing_traps();
    // It stands for four words, and an n-gram that has only some of them would split it.
    if (rules.ngrams != 0) std::erase(alphabet, "\uFDFA");
    Patterns meant(40);
    for (std::string& each : meant) each = random.string(alphabet, random.number(1, 8));
    meant = that_survive({rules.normalize}, meant);
    Patterns entries = meant;
    for (std::string& entry : entries) {
      if (rules.hex) entry = hex_with_wildcards(random, entry, has_bases);
    }
    const Index index(entries, with_rules(rules, {random.pick(every_folding)}));
    const Boundary boundary = rules.ngrams + rules.kmers != 0
                                  ? Boundary::none
                                  : random.pick(std::array{Boundary::word, Boundary::line});
    for (size_t entry = 0; entry < meant.size(); ++entry) {
      const MatchList found = index.find_all("x\n" + meant[entry] + "\nx", {.boundary = boundary});
      ASSERT_TRUE(std::ranges::any_of(
          found, [&](const Match& match) { return index.entry(match.pattern) == entry; }))
          << bits << ", " << name(rules.normalize) << ": "
          << ::testing::PrintToString(entries[entry]);
    }
  }
  EXPECT_GT(combinations, 30);
}

}  // namespace
}  // namespace manymatch::test
