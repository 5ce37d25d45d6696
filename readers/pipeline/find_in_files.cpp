#include "pipeline/find_in_files.hpp"

#include <utility>

#include "manymatch/stitcher.hpp"
#include "manymatch/system.hpp"
#include "pipeline/field_census.hpp"
#include "pipeline/match_quota.hpp"
#include "pipeline/opener.hpp"
#include "pipeline/pipeline.hpp"
#include "records/bases.hpp"

namespace manymatch::readers {
namespace {

// Patterns that nest can have any number of matches in one chunk. Past this the chunk waits for its
// turn, and is scanned again while its matches are given out.
constexpr size_t most_bytes_held = size_t{4} << 20;

// What the searches of all inputs share.
struct Query final : FrontEnd {
  Query(const ScanPlan& plan, const FileQuery& options, const ColumnSink& sink, Notices& notices,
        std::stop_token stop)
      : plan(plan), options(options), sink(sink), notices(notices), stop(std::move(stop)) {
    census.missing.resize(options.fields.size());
  }

  OpenedInput open(const Origin& origin, std::unique_ptr<ByteSource> member) override;
  void fail(const Origin& origin, const Failure& failure, bool /*is_damage*/) override {
    faults += (faults.empty() ? "" : "; ") + failure.located_in(origin.name);
  }
  bool has_enough() const override { return !faults.empty(); }

  // Empties the columns, and returns whether to go on.
  bool deliver(MatchColumns& columns) const {
    sink(std::exchange(columns, {}));
    return !stop.stop_requested();
  }

  const ScanPlan& plan;
  const FileQuery& options;
  const ColumnSink& sink;
  Notices& notices;
  const std::stop_token stop;
  FieldCensus census;
  std::string faults;
};

class ColumnSearch : public InputSearch {
 public:
  ColumnSearch(Query& query, const Origin& origin, std::unique_ptr<Input> input)
      : query_(query), plan_(query.plan), origin_(origin), input_(std::move(input)) {}

  void interrupt() const override { input_->interrupt(); }
  void finish(const std::optional<Failure>& failure) override {
    if (failure) query_.fail(origin_, *failure, false);
    if (const auto& damage = input_->damage()) query_.fail(origin_, Failure(*damage), true);
  }

 protected:
  Query& query_;
  const ScanPlan& plan_;
  const Origin& origin_;
  std::unique_ptr<Input> input_;
};

class TextColumnSearch final : public ColumnSearch {
 public:
  using ColumnSearch::ColumnSearch;

  void claim(Chunk& chunk) override { reader_.claim(chunk); }

  ScannedChunk scan(Chunk& chunk, Scanners& scanners) override {
    reader_.fill(chunk);
    const Text shard = Text(chunk.text).within(chunk.own_begin, chunk.own_end);
    const uint64_t offset = chunk.offset;
    std::vector<Match> found;
    const bool is_complete =
        scanners.for_text(chunk.text.size(), offset == 0).find_shard(shard, [&](auto matches) {
          found.insert(found.end(), matches.begin(), matches.end());
          return found.size() * sizeof(Match) < most_bytes_held;
        });
    if (is_complete) {
      return {found.size() * sizeof(Match), false,
              [this, offset, found = std::move(found)] { report(found, offset); }};
    }
    return {0, true, [this, shard, offset] {
              Scanners(plan_).for_text(0, offset == 0).find_shard(shard, [&](auto matches) {
                return report(matches, offset);
              });
            }};
  }

 private:
  bool report(std::span<const Match> matches, uint64_t offset) {
    MatchColumns columns;
    for (const Match& match : matches) {
      Match placed{offset + match.start, offset + match.end, match.pattern};
      if (stitcher_.stitch({&placed, 1}).empty() || !quota_.admits(placed)) continue;
      columns.add(plan_, origin_.name, {}, placed);
      if (columns.bytes() > most_bytes_held && !query_.deliver(columns)) return false;
    }
    return query_.deliver(columns);
  }

  ByteReader reader_{*input_, plan_.chunk_size(), plan_.overlap()};
  Stitcher stitcher_{plan_.scan.kind};
  MatchQuota quota_{plan_};
};

class RecordColumnSearch final : public ColumnSearch {
 public:
  RecordColumnSearch(Query& query, const Origin& origin, std::unique_ptr<Input> input,
                     Format format)
      : ColumnSearch(query, origin, std::move(input)),
        format_(open_format(format, query.options, *input_, plan_.chunk_size(), plan_.info,
                            plan_.scan, query.notices)) {}

  void claim(Chunk& chunk) override { format_.reader->next(chunk); }

  ScannedChunk scan(Chunk& chunk, Scanners& scanners) override {
    RecordBatch batch(chunk, format_,
                      {.fields = query_.options.fields.size(), .names_fields = true});
    const auto malformed = std::ranges::find_if(
        batch.records(), [](const Record& record) { return !record.fault.empty(); });
    const size_t sound = malformed - batch.records().begin();
    const auto conclude = [this, census = batch.census(),
                           fault = sound < batch.records().size()
                                       ? std::optional(format_.failure_of(*malformed))
                                       : std::nullopt](const MatchColumns& last) {
      query_.sink(last);
      query_.census.add(census);
      if (fault) throw Failure(*fault);
    };
    MatchColumns columns;
    if (collect(batch, sound, scanners, columns, [] { return false; })) {
      return {columns.bytes(), false,
              [conclude, columns = std::move(columns)] { conclude(columns); }};
    }
    return {batch.bytes(), true, [this, sound, conclude, batch = std::move(batch)] {
              Scanners own(plan_);
              MatchColumns rest;
              collect(batch, sound, own, rest, [&] { return query_.deliver(rest); });
              conclude(rest);
            }};
  }

  void finish(const std::optional<Failure>& failure) override {
    query_.census.end_input(format_, query_.notices);
    ColumnSearch::finish(failure);
  }

 private:
  // Takes the matches of the first `records`. `make_room` returns whether to go on.
  bool collect(const RecordBatch& batch, size_t records, Scanners& scanners, MatchColumns& columns,
               const auto& make_room) const {
    return batch.find(scanners.for_records(batch.bytes()), MatchQuota(plan_),
                      [&](size_t record, const MatchPlace& place, const Match& match) {
                        if (record < records) columns.add(plan_, origin_.name, place, match);
                        return columns.bytes() <= most_bytes_held || make_room();
                      });
  }

  RecordFormat format_;
};

OpenedInput Query::open(const Origin& origin, std::unique_ptr<ByteSource> member) {
  const Rules& rules = plan.info.rules;
  if (origin.type == Origin::Type::unreadable) throw Failure(origin.problem);
  const Opener opener{.options = options,
                      .format = options.format,
                      .seeks_bytes = rules.hex || rules.wide,
                      .seeks_only_ascii = plan.info.is_ascii,
                      .verbatim = false,
                      .notices = notices};
  auto [input, archive] =
      opener.open(origin, member ? std::move(member) : std::make_unique<File>(origin.path));
  if (!input) return {.archive = std::move(archive)};
  const Format format = detect_format(*input, options, rules, false);
  if (format == Format::text) {
    return {std::make_unique<TextColumnSearch>(*this, origin, std::move(input))};
  }
  return {std::make_unique<RecordColumnSearch>(*this, origin, std::move(input), format)};
}

}  // namespace

void find_in_files(const Index& index, ScanOptions options, const FileQuery& query,
                   const ColumnSink& sink, Notices& notices, const std::stop_token& stop) {
  if (query.files.empty()) return;
  if (options.threads == 0) options.threads = available_cores();
  options.lines.ignore_carriage_return = options.lines.ignore_byte_order_mark = true;
  const Sharing sharing{.library_threads =
                            options.device != Device::cpu || index.info().partitions.size() > 1};
  const ScanPlan plan(query.seeks_bases() ? ignoring_case_of_bases(index, {}) : index, options,
                      options, query.format, sharing);
  Query state(plan, query, sink, notices, stop);
  search_inputs(query, plan, state, stop);
  if (!state.faults.empty()) throw Failure(state.faults);
  const std::vector<std::string> unknown_fields = state.census.conclude(query.fields, notices);
  if (!unknown_fields.empty()) throw Failure(unknown_fields.front());
}

}  // namespace manymatch::readers
