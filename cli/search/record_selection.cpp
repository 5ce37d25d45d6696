// The search of records behind the reports that select them.
#include <array>
#include <utility>

#include "search/empty_pattern.hpp"
#include "search/record_printer.hpp"
#include "search/record_search.hpp"

namespace manymatch::cli {
namespace {

// One chunk's units, as they are printed. A table's header is printed above the first of them
// that follows it, which may lie in a later chunk.
class PrintedUnits {
 public:
  size_t size() const { return sides_[0].size(); }
  size_t bytes() const { return sides_[0].bytes.size() + sides_[1].bytes.size(); }

  void set_header(std::string header) {
    header_ = std::move(header);
    if (size() == 0) continues_table_ = false;
  }
  // Where to append the unit. The second side is for the second file of mates.
  std::string& open_unit(size_t side) { return sides_[side].bytes += std::exchange(header_, {}); }
  void end_unit() {
    for (StringBatch& side : sides_) side.end_item();
  }

  // Calls `write(side, bytes)` for the first few. `owed_header` passes from chunk to chunk.
  void write_first(size_t count, std::string& owed_header, const auto& write) const {
    if (continues_table_ && count > 0) write(0, owed_header);
    if (!continues_table_ || count > 0) owed_header = header_;
    for (size_t side = 0; side < sides_.size(); ++side) {
      write(side, std::string_view(sides_[side].bytes).substr(0, sides_[side].offsets[count]));
    }
  }

 private:
  std::array<StringBatch, 2> sides_;
  std::string header_;           // That no unit has followed yet.
  bool continues_table_ = true;  // The first unit has no header above it in this chunk.
};

class RecordSelection final : public RecordSearch {
 public:
  using RecordSearch::RecordSearch;

 private:
  ScannedChunk scan_batch(RecordBatch batch, Losses losses, Scanner& scanner) override {
    const bool needs_matches = !run_.condition || settings_.shows_matches() ||
                               settings_.format == Format::pcap ||
                               std::ranges::any_of(batch.records(), &Record::is_header);
    const auto has_match =
        needs_matches ? find_texts_with_matches(batch, scanner) : std::vector<uint8_t>();
    const bool prints = settings_.report == Report::lines;
    const bool prints_rejected = !settings_.rejected_paths.empty();
    PrintedUnits selected;
    PrintedUnits rejected;
    uint64_t dropped = 0;
    for (size_t begin = 0, end = 0; begin < batch.records().size(); begin = end) {
      end = batch.end_of_unit(begin);
      if (note_malformed(batch, begin, end, selected.size(), losses)) continue;
      if (batch.records()[begin].is_second_look && settings_.invert) continue;
      const RecordPrinter::Selected unit{batch, begin, end, has_match, scanner};
      const bool is_hit = is_a_hit(unit);
      // A first row that matches may be data, and so is treated as that.
      if (const Record& first = batch.records()[begin]; first.is_header) {
        const std::string header = is_hit || !prints ? "" : printer_.header(origin_, first);
        selected.set_header(header);
        rejected.set_header(header);
        if (!is_hit) continue;
      }
      dropped += is_hit == settings_.invert && !batch.records()[begin].is_second_look;
      if (is_hit != settings_.invert) {
        if (prints) print(unit, settings_.output_paths.size(), selected);
        selected.end_unit();
      } else if (prints_rejected) {
        print(unit, settings_.rejected_paths.size(), rejected);
        rejected.end_unit();
      }
    }
    run_.summary.dropped += dropped;
    return {selected.bytes() + rejected.bytes(), false,
            [this, selected = std::move(selected), rejected = std::move(rejected),
             losses = std::move(losses)] { report(selected, rejected, losses); }};
  }

  // A flag for each text that has a match of its own.
  static std::vector<uint8_t> find_texts_with_matches(const RecordBatch& batch, Scanner& scanner) {
    std::vector<uint8_t> has_match = scanner.contains_batch(batch.texts());
    for (size_t record = 0; record < batch.records().size(); ++record) {
      const size_t text = batch.texts_of(record, record + 1).first;
      if (!batch.overlaps_others(record) || !has_match[text]) continue;
      has_match[text] = !scanner.find(batch.texts()[text], [&](std::span<const Match> matches) {
        return std::ranges::none_of(
            matches, [&](const Match& match) { return batch.placed(record, match).has_value(); });
      });
    }
    return has_match;
  }

  // Only a match can make a header, or a second look at a packet, count as a unit.
  bool is_a_hit(const RecordPrinter::Selected& unit) const {
    if (!run_.condition) return matches(unit);
    const Record& first = unit.batch.records()[unit.begin];
    return unit.batch.verdicts[unit.begin] &&
           (!(first.is_header || first.is_second_look) || matches(unit));
  }

  bool matches(const RecordPrinter::Selected& unit) const {
    const bool has_empty =
        run_.patterns.has_empty() && !unit.batch.records()[unit.begin].is_second_look;
    const auto [first, last] = unit.batch.texts_of(unit.begin, unit.end);
    for (size_t text = first; text < last; ++text) {
      if (unit.has_match[text]) return true;
      if (has_empty && holds_empty_match(unit.batch.texts()[text], false, settings_.scan))
        return true;
    }
    return false;
  }

  void print(const RecordPrinter::Selected& unit, size_t files, PrintedUnits& out) const {
    if (!settings_.paired) return printer_.append(out.open_unit(0), origin_, unit);
    for (const size_t record : {unit.begin, unit.begin + 1}) {
      printer_.append(out.open_unit(files == 2 ? record % 2 : 0), origin_of(record),
                      {unit.batch, record, record + 1, unit.has_match, unit.scanner});
    }
  }

  void report(const PrintedUnits& selected, const PrintedUnits& rejected, const Losses& losses) {
    const uint64_t still_wanted = settings_.most_selected() - found_;
    const uint64_t taken = std::min<uint64_t>(selected.size(), still_wanted);
    selected.write_first(taken, owed_header_, [&](size_t side, std::string_view bytes) {
      run_.print_units(side, bytes);
    });
    rejected.write_first(rejected.size(), header_owed_to_rejected_,
                         [&](size_t side, std::string_view bytes) {
                           if (!bytes.empty()) run_.files.rejected[side].write(bytes);
                         });
    found_ += taken;
    report_losses(losses, still_wanted);
  }

  RecordPrinter printer_{run_, format_};
  std::string owed_header_;
  std::string header_owed_to_rejected_;
};

}  // namespace

std::unique_ptr<Search> open_record_selection(Run& run, const Origin& origin,
                                              std::unique_ptr<Input> input,
                                              std::optional<MateInput> mates) {
  return std::make_unique<RecordSelection>(run, origin, std::move(input), std::move(mates));
}

}  // namespace manymatch::cli
