// --replace in records. A chunk is copied as it stands, but for the values that have a match.
#include <array>
#include <cctype>
#include <utility>

#include "pipeline/match_quota.hpp"
#include "search/record_search.hpp"
#include "search/replacing.hpp"

namespace manymatch::cli {
namespace {

// Replaces the matches of a batch's texts, as they are found.
class BatchRewriter {
 public:
  BatchRewriter(const Run& run, const RecordBatch& batch, const Fields& fields)
      : run_(run),
        batch_(batch),
        masks_last_(fields.ends_with_fixed_length()),
        texts_(batch.texts().size()) {}

  void add(const RecordMatch& found) {
    if (found.record != text_) start_text(found.record);
    const Match match{found.start, found.end, found.pattern};
    if (!quota_.admits(match)) return;
    ++matches_;
    std::optional<std::string>& text = texts_[text_];
    if (!text) text.emplace(is_masked_ ? batch_.texts()[text_] : "");
    is_masked_ ? mask(match, *text) : rewriter_.add({&match, 1}, {batch_.texts()[text_]}, *text);
  }

  NewTexts finish() {
    end_text();
    return texts_;
  }
  uint64_t matches() const { return matches_; }

 private:
  void start_text(size_t text) {
    end_text();
    text_ = text;
    const size_t record = batch_.record_of(text);
    if (std::exchange(record_, record) != record) quota_.renew();
    is_masked_ = masks_last_ && text + 1 == batch_.texts_of(record, record + 1).second;
    masked_to_ = 0;
  }

  void end_text() {
    if (text_ == SIZE_MAX || is_masked_) return;
    const std::string_view old = batch_.texts()[text_];
    if (auto& text = texts_[text_]) rewriter_.finish(old.size(), {old}, *text);
  }

  void mask(const Match& match, std::string& bases) {
    const std::string_view letter = replacement_for(run_, match.pattern);
    if (letter.size() != 1 || !std::isalpha(static_cast<uint8_t>(letter[0]))) {
      throw Failure("each base has a quality, so its replacement must be one letter, such as N");
    }
    for (masked_to_ = std::max(masked_to_, match.start); masked_to_ < match.end; ++masked_to_) {
      bases[masked_to_] = letter[0];
    }
  }

  const Run& run_;
  const RecordBatch& batch_;
  bool masks_last_;
  std::vector<std::optional<std::string>> texts_;
  Rewriter rewriter_ = make_rewriter(run_);
  MatchQuota quota_{run_};
  uint64_t matches_ = 0;
  size_t record_ = 0;
  size_t text_ = SIZE_MAX;
  bool is_masked_ = false;
  uint64_t masked_to_ = 0;
};

class RecordReplacing final : public RecordSearch {
 public:
  using RecordSearch::RecordSearch;

  void finish(const std::optional<Failure>& failure) override {
    if (failure || !format_.table || !format_.table->lacks_header()) {
      if (!failure) print(0, preamble_);
      return RecordSearch::finish(failure);
    }
    RecordSearch::finish(Failure("no row names the column, so nothing in it could be replaced"));
  }

 private:
  struct Rewritten {
    std::array<std::string, 2> sides{};  // The second is for the second file of mates.
    uint64_t matches = 0;
    bool has_records = false;
    std::optional<Losses::Malformed> stop{};  // Why the output ends with this chunk.
  };

  ScannedChunk scan_batch(RecordBatch batch, Losses losses, Scanner& scanner) override {
    BatchRewriter rewriter(run_, batch, *format_.fields);
    scanner.find_batch(batch.texts(), [&](std::span<const RecordMatch> matches) {
      for (const RecordMatch& match : matches) rewriter.add(match);
      return true;
    });
    Rewritten rewritten{.matches = rewriter.matches(), .has_records = !batch.records().empty()};
    rewrite(batch, rewriter.finish(), losses, rewritten);
    return {rewritten.sides[0].size() + rewritten.sides[1].size(), false,
            [this, rewritten = std::move(rewritten), census = std::move(losses.census)] {
              run_.census.add(census);
              report(rewritten);
            }};
  }

  void rewrite(const RecordBatch& batch, NewTexts texts, Losses& losses, Rewritten& out) const {
    const std::span<const Record> records = batch.records();
    const std::string_view all = batch.chunk_text();
    const std::optional<Doubt> doubt = first_doubt(run_, all, 0, all.size());
    const auto end_of = [&](const Record& record) -> size_t {
      return record.whole.data() + record.whole.size() - all.data();
    };
    size_t copied = 0;
    for (size_t begin = 0, end = 0; begin < records.size(); begin = end) {
      end = batch.end_of_unit(begin);
      if (doubt && doubt->offset < end_of(records[end - 1])) break;
      if (note_malformed(batch, begin, end, 0, losses)) {
        out.stop = losses.malformed[0];
        return;
      }
      for (size_t index = begin; index < end; ++index) {
        const Record& record = records[index];
        std::string& side = out.sides[settings_.output_paths.size() == 2 ? index % 2 : 0];
        Splicer splicer(all.substr(copied, end_of(record) - copied), side);
        const auto [first, last] = batch.texts_of(index, index + 1);
        const NewTexts own = texts.subspan(first, last - first);
        if (std::ranges::any_of(own, [](const auto& text) { return text.has_value(); }))
          format_.fields->rewrite(record, own, splicer);
        splicer.finish();
        if (settings_.paired && !side.ends_with('\n')) side += '\n';
        copied = end_of(record);
      }
    }
    if (doubt) {
      out.stop = {&origin_, Failure(doubt->reason), 0};
    } else {
      out.sides[0] += all.substr(copied);
    }
  }

  void report(const Rewritten& rewritten) {
    found_ += rewritten.matches;
    has_records_ = has_records_ || rewritten.has_records;
    if (format_.table && !has_records_) {
      preamble_ += rewritten.sides[0];
    } else {
      print(0, std::exchange(preamble_, {}));
      for (const size_t side : {0, 1}) print(side, rewritten.sides[side]);
    }
    if (!rewritten.stop) return;
    const auto& [origin, failure, selected_before] = *rewritten.stop;
    throw origin == &origin_ ? failure
                             : Failure("its mates in " + failure.located_in(origin->name));
  }

  // One input's last record must not run into the next one's first.
  void print(size_t side, std::string_view bytes) {
    if (bytes.empty()) return;
    if (!std::exchange(has_printed_, true) && run_.owes_line_end) run_.print_units(0, "\n");
    run_.print_units(side, bytes);
    run_.owes_line_end = !bytes.ends_with('\n') && !bytes.ends_with('\r');
  }

  std::string preamble_;  // A table's rows are held until one proves to be its header.
  bool has_records_ = false;
  bool has_printed_ = false;
};

}  // namespace

std::unique_ptr<Search> open_record_replacing(Run& run, const Origin& origin,
                                              std::unique_ptr<Input> input,
                                              std::optional<MateInput> mates) {
  return std::make_unique<RecordReplacing>(run, origin, std::move(input), std::move(mates));
}

}  // namespace manymatch::cli
