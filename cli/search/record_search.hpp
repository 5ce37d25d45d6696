// What the searches of records share: an input that --format cuts into records, or two such inputs
// that are mates. The texts of a chunk's records are packed and scanned as one batch.
#pragma once

#include "pipeline/record_batch.hpp"
#include "search/search.hpp"

namespace manymatch::cli {

class RecordSearch : public Search {
 public:
  RecordSearch(Run& run, const Origin& origin, std::unique_ptr<Input> input,
               std::optional<MateInput> mates);

  void claim(Chunk& chunk) override { format_.reader->next(chunk); }
  ScannedChunk scan(Chunk& chunk, Scanners& scanners) final;

  bool must_be_read_whole() const override;
  void interrupt() const override;
  void finish(const std::optional<Failure>& failure) override;

 protected:
  // What one chunk's records could not be searched for.
  struct Losses {
    struct Malformed {
      const Origin* origin;
      Failure failure;
      size_t selected_before;  // In the chunk.
    };

    std::vector<Malformed> malformed;
    FieldCensus census;
  };

  virtual ScannedChunk scan_batch(RecordBatch batch, Losses losses, Scanner& scanner) = 0;

  const Origin& origin_of(size_t record) const {
    return mates_ && record % 2 == 1 ? mates_->origin : origin_;
  }

  // Returns whether any of these records is malformed.
  bool note_malformed(const RecordBatch& batch, size_t begin, size_t end, size_t selected_before,
                      Losses& losses) const;
  // What follows the last record that was wanted is no error.
  void report_losses(const Losses& losses, uint64_t wanted = unlimited);

  const Settings& settings_;
  std::optional<MateInput> mates_;
  RecordFormat format_;

 private:
  RecordFormat open_records(Input& input) const;
};

// One for each kind of report.
std::unique_ptr<Search> open_record_selection(Run& run, const Origin& origin,
                                              std::unique_ptr<Input> input,
                                              std::optional<MateInput> mates);
std::unique_ptr<Search> open_record_matches(Run& run, const Origin& origin,
                                            std::unique_ptr<Input> input,
                                            std::optional<MateInput> mates);
std::unique_ptr<Search> open_record_replacing(Run& run, const Origin& origin,
                                              std::unique_ptr<Input> input,
                                              std::optional<MateInput> mates);

}  // namespace manymatch::cli
