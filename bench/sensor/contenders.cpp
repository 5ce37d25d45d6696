#include "sensor/contenders.hpp"

#include <cstdlib>
#include <iostream>
#include <optional>

#include "manymatch/short_texts.hpp"
#include "peer/hs_library.hpp"

namespace manymatch::bench {
namespace {

Index compile_index(const RuleSet& set) {
  PatternList list;
  for (const auto& [bytes, ignores_case, placement] : set.patterns) {
    list.add(bytes, {}, ignores_case ? LetterCase::ignore_ascii : LetterCase::as_set, placement);
  }
  return Index(std::move(list), {.threads = 1, .short_texts = true});
}

// The answers so far. They go by record or flow, since a peer gives no start of a match.
struct Answers {
  void add(uint32_t pattern, uint64_t end = 0) { digest.add(Match{text, end, pattern}); }

  Digest digest;
  uint64_t text = 0;
};

class OurPackets final : public PacketMatcher {
 public:
  OurPackets(std::span<const RuleSet> sets, Isa isa) : scratch_(isa) {
    indexes_.reserve(sets.size());
    for (const RuleSet& set : sets) scratch_.reserve(indexes_.emplace_back(compile_index(set)));
  }

  Digest which(Texts records, size_t set) override {
    const Index& index = indexes_[set];
    Answers answers;
    for (const std::string_view record : records) {
      for (const uint32_t pattern : index.which(record, scratch_)) answers.add(pattern);
      ++answers.text;
    }
    return answers.digest;
  }

  size_t scratch_bytes() const override { return scratch_.bytes(); }

 private:
  std::vector<Index> indexes_;
  Scratch scratch_;
};

class OurFlows final : public FlowMatcher {
 public:
  OurFlows(const RuleSet& set, Isa isa) : index_(compile_index(set)), scratch_(isa) {
    scratch_.reserve(index_);
  }

  void open(size_t flows) override { flows_.resize(flows); }

  Digest feed(std::span<const uint32_t> flows, Texts pieces) override {
    Answers answers;
    const MatchSink sink = [&](std::span<const Match> matches) {
      for (const Match& match : matches) answers.add(match.pattern, match.end);
      return true;
    };
    for (; answers.text < flows.size(); ++answers.text) {
      index_.feed(flows_[flows[answers.text]], pieces[answers.text], scratch_, sink);
    }
    return answers.digest;
  }

 private:
  Index index_;
  Scratch scratch_;
  std::vector<Flow> flows_;
};

class Manymatch final : public Contender {
 public:
  explicit Manymatch(Isa isa) : isa_(isa) {}

  std::unique_ptr<PacketMatcher> compile(std::span<const RuleSet> sets) const override {
    return std::make_unique<OurPackets>(sets, isa_);
  }
  std::unique_ptr<FlowMatcher> compile_for_flows(const RuleSet& set) const override {
    return std::make_unique<OurFlows>(set, isa_);
  }

 private:
  Isa isa_;
};

using Database = std::shared_ptr<hs_database_t>;

// As Suricata does it. A flow has every match delivered, as Index::feed() does.
Database compile_database(const HsLibrary& hs, const RuleSet& set, unsigned mode) {
  Patterns expressions;
  std::vector<unsigned> flags;
  std::vector<unsigned> ids;
  std::vector<hs_expr_ext_t> limits(set.patterns.size());
  std::vector<const hs_expr_ext_t*> limits_if_any;
  for (const auto& [bytes, ignores_case, placement] : set.patterns) {
    hs_expr_ext_t& limit = limits[ids.size()];
    if (placement.min_start > 0) {
      limit.flags |= HS_EXT_FLAG_MIN_OFFSET;
      limit.min_offset = placement.min_start + bytes.size();
    }
    if (placement.max_end != Placement().max_end) {
      limit.flags |= HS_EXT_FLAG_MAX_OFFSET;
      limit.max_offset = placement.max_end;
    }
    limits_if_any.push_back(limit.flags == 0 ? nullptr : &limit);
    expressions.push_back(as_expression(bytes));
    flags.push_back((mode == HS_MODE_BLOCK ? HS_FLAG_SINGLEMATCH : 0) |
                    (ignores_case ? HS_FLAG_CASELESS : 0));
    ids.push_back(ids.size());
  }
  hs_database_t* database = nullptr;
  hs_compile_error_t* error = nullptr;
  if (hs.compile_ext_multi(PatternArrays(expressions).starts.data(), flags.data(), ids.data(),
                           limits_if_any.data(), ids.size(), mode, &hs.platform, &database,
                           &error) != HS_SUCCESS) {
    hs.refuse(set.name, error);
  }
  return {database, hs.free_database};
}

class HsPackets final : public PacketMatcher {
 public:
  HsPackets(const HsLibrary& hs, std::vector<Database> databases)
      : hs_(hs), databases_(std::move(databases)) {
    hs_scratch_t* scratch = nullptr;
    for (const Database& database : databases_) {
      check_status(hs.alloc_scratch(database.get(), &scratch), "allocate scratch space");
    }
    scratch_.reset(scratch, hs.free_scratch);
  }

  Digest which(Texts records, size_t set) override {
    const auto on_match = [](unsigned id, unsigned long long, unsigned long long, unsigned,
                             void* answers) {
      static_cast<Answers*>(answers)->add(id);
      return 0;
    };
    const hs_database_t* const database = databases_[set].get();
    Answers answers;
    for (const std::string_view record : records) {
      check_status(
          hs_.scan(database, record.data(), record.size(), 0, scratch_.get(), on_match, &answers),
          "scan");
      ++answers.text;
    }
    return answers.digest;
  }

  size_t scratch_bytes() const override {
    size_t bytes = 0;
    check_status(hs_.scratch_size(scratch_.get(), &bytes), "measure scratch space");
    return bytes;
  }

 private:
  const HsLibrary& hs_;
  std::vector<Database> databases_;
  std::shared_ptr<hs_scratch_t> scratch_;
};

class HsFlows final : public FlowMatcher {
 public:
  HsFlows(const HsLibrary& hs, Database database)
      : hs_(hs), database_(std::move(database)), scratch_(hs.scratch_for(database_.get())) {}
  ~HsFlows() override {
    for (hs_stream_t* const stream : streams_) hs_.close_stream(stream, nullptr, nullptr, nullptr);
  }

  void open(size_t flows) override {
    streams_.resize(flows);
    for (hs_stream_t*& stream : streams_) {
      check_status(hs_.open_stream(database_.get(), 0, &stream), "open a stream");
    }
  }

  Digest feed(std::span<const uint32_t> flows, Texts pieces) override {
    const auto on_match = [](unsigned id, unsigned long long, unsigned long long end, unsigned,
                             void* answers) {
      static_cast<Answers*>(answers)->add(id, end);
      return 0;
    };
    Answers answers;
    for (; answers.text < flows.size(); ++answers.text) {
      const std::string_view piece = pieces[answers.text];
      check_status(hs_.scan_stream(streams_[flows[answers.text]], piece.data(), piece.size(), 0,
                                   scratch_.get(), on_match, &answers),
                   "scan a stream");
    }
    return answers.digest;
  }

 private:
  const HsLibrary& hs_;
  Database database_;
  std::shared_ptr<hs_scratch_t> scratch_;
  std::vector<hs_stream_t*> streams_;
};

class HsContender final : public Contender {
 public:
  HsContender(const std::string& path, Isa isa, std::optional<std::filesystem::path> cache)
      : hs_(path, isa), cache_(std::move(cache)) {
    std::cout << path << ": " << hs_.version() << '\n';
  }

  std::unique_ptr<PacketMatcher> compile(std::span<const RuleSet> sets) const override {
    std::vector<Database> databases;
    databases.reserve(sets.size());
    for (const RuleSet& set : sets) {
      databases.push_back(sets.size() == 1 ? cached(set, HS_MODE_BLOCK)
                                           : compile_database(hs_, set, HS_MODE_BLOCK));
    }
    return std::make_unique<HsPackets>(hs_, std::move(databases));
  }

  std::unique_ptr<FlowMatcher> compile_for_flows(const RuleSet& set) const override {
    return std::make_unique<HsFlows>(hs_, cached(set, HS_MODE_STREAM));
  }

 private:
  Database cached(const RuleSet& set, unsigned mode) const {
    if (!cache_) return compile_database(hs_, set, mode);
    size_t key = hs_.build_key() + mode;
    for (const auto& [bytes, ignores_case, placement] : set.patterns) {
      for (const size_t part : {std::hash<std::string>{}(bytes), size_t{ignores_case},
                                placement.min_start, placement.max_end}) {
        key = key * 1'000'003 + part;
      }
    }
    const std::filesystem::path path = *cache_ / (set.name + "-" + std::to_string(key));
    if (!std::filesystem::exists(path)) hs_.save(compile_database(hs_, set, mode).get(), "", path);
    return hs_.load(read_file(path));
  }

  HsLibrary hs_;
  std::optional<std::filesystem::path> cache_;
};

}  // namespace

std::vector<std::unique_ptr<Contender>> make_contenders(const Settings& settings) {
  const Isa isa = settings.isa();
  // Our libhs can be capped in no other way.
  setenv("MANYMATCH_ISA", std::string(name(isa)).c_str(), 1);
  std::vector<std::unique_ptr<Contender>> all(contender_count);
  all[ours] = std::make_unique<Manymatch>(isa);
  // It comes first, because any library that is already loaded would answer to this name.
  all[hyperscan] = std::make_unique<HsContender>("libhs.so.5", isa, settings.path("cache"));
  all[vectorscan] =
      std::make_unique<HsContender>(vectorscan_path(settings), isa, settings.path("cache"));
  all[our_libhs] = std::make_unique<HsContender>(settings.path("libhs"), isa, std::nullopt);
  return all;
}

}  // namespace manymatch::bench
