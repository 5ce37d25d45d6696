#include "cuda/check_uploader.hpp"

namespace manymatch::cuda {
namespace {

static_assert(DeviceChecks::context_bytes == BoundaryRule::context_bytes);

// Shortcuts are worked out by one core, so a GPU walks longer chains than a CPU does.
constexpr uint32_t longest_device_walk = 4 * ChainShortcuts::longest_walk;
// Enough work to be worth a thread.
constexpr size_t edges_per_share = 32 << 10;

}  // namespace

const DeviceChecks& CheckUploader::checks_for(const SearchedPiece& piece) {
  if (!checks_) checks_ = upload_rule();
  if (scan_.source.has_records()) upload_record_edges(piece);
  if (!checks_->allows_all() && checks_->shortcuts == nullptr) upload_shortcuts_if_due(piece.found);
  return *checks_;
}

template <class T>
const T* CheckUploader::upload(const std::vector<T>& items, DeviceScratch<T>& room) {
  if (items.empty()) return nullptr;
  cudaStream_t stream = bench_.stream.get();
  enqueue_upload(room.at_least(items.size()), items.data(), items.size(), stream, "upload a rule");
  check(cudaStreamSynchronize(stream), "upload a rule");
  return room.get();
}

DeviceChecks CheckUploader::upload_rule() {
  const ScanOptions& options = scan_.setup.options;
  DeviceChecks checks{};
  checks.boundary = options.boundary;
  checks.lines = options.lines;
  if (scan_.setup.rule.has_barrier())
    checks.within_line = set_.within_line(options.lines.terminator);
  if (options.boundary == Boundary::word) {
    checks.left = upload(options.words.extra_left, bench_.extra_word_characters[0]);
    checks.right = upload(options.words.extra_right, bench_.extra_word_characters[1]);
    if (scan_.setup.rule.parts_unspaced()) checks.marks = set_.unicode_marks();
  }
  return checks;
}

DeviceWordCharacters CheckUploader::upload(std::string_view extra, DeviceScratch<int32_t>& room) {
  std::vector<int32_t> code_points;
  const uint8_t* const end = bytes_of(extra) + extra.size();
  for (const uint8_t* at = bytes_of(extra); at < end;) {
    const Character character = character_at(at, end);
    if (character.size > 1) code_points.push_back(character.code_point);
    at += character.size;
  }
  const bool is_ascii = scan_.setup.options.words.ascii;
  return {.ascii = WordCharacters(is_ascii, extra).ascii(),
          .unicode = is_ascii ? nullptr : set_.unicode_word_characters(),
          .extra = upload(code_points, room),
          .extra_count = static_cast<uint32_t>(code_points.size())};
}

void CheckUploader::upload_record_edges(const SearchedPiece& piece) {
  const Range seen = piece.seen;
  const auto position_of = [&](uint64_t offset) {
    return static_cast<uint32_t>(std::clamp(offset, seen.begin, seen.end) - seen.begin);
  };
  const uint64_t first_edge = records_.seek(piece.owned.begin).begin;
  first_record_ = records_.number();
  records_.seek(piece.owned.end - 1);
  const size_t count = records_.number() + 1 - first_record_;
  if (count >= INT32_MAX) {
    throw Error(ErrorCode::device, "the GPU cannot serve a batch with so many empty records");
  }

  uint32_t* const edges = bench_.host_record_edges.at_least(count + 1);
  edges[0] = position_of(first_edge);
  parallel_for(count, edges_per_share, scan_.team.size, [&](size_t begin, size_t end) {
    for (size_t record = begin; record < end; ++record) {
      edges[record + 1] = position_of(scan_.source.record(first_record_ + record).end);
    }
  });
  enqueue_upload(bench_.record_edges.at_least(count + 1), edges, count + 1, bench_.stream.get(),
                 "upload the records' edges");
  checks_->record_edges = bench_.record_edges.get();
  checks_->record_count = count;
}

// They are due once the hits could have taken as many steps as there are keys.
void CheckUploader::upload_shortcuts_if_due(uint64_t hits) {
  const KeyTable& keys = set_.layer().keys;
  if (keys.is_flat || set_.largest_chain() <= longest_device_walk) return;
  const EndCheck ends(scan_.setup.rule, set_.layer().transform);
  const uint32_t steps = std::min<uint64_t>(hits * set_.largest_chain(), UINT32_MAX);
  const ChainShortcuts::Entry* const entries = shortcuts_.entries_for(steps, keys, ends);
  if (entries == nullptr) return;
  std::vector<DeviceShortcut> shortcuts(keys.size());
  std::transform(entries, entries + keys.size(), shortcuts.begin(), [](const auto& entry) {
    return DeviceShortcut{entry.longest_inner, entry.earliest_inner, entry.jump};
  });
  checks_->shortcuts = upload(shortcuts, bench_.shortcuts);
  checks_->can_judge_keys = ends.can_judge_keys();
}

}  // namespace manymatch::cuda
