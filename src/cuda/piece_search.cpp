#include "cuda/piece_search.hpp"

#include <deque>

#include "cuda/launch_plan.hpp"

namespace manymatch::cuda {
namespace {

constexpr size_t pieces_in_flight = 3;
// Marks take four bytes for each byte of text, which is what keeps this small.
constexpr uint64_t usual_piece_bytes = 32 << 20;
// For counting text on the device: by estimate, launching it takes a few percent of its time.
constexpr uint64_t unbuffered_piece_bytes = 256 << 20;
// One core copies more slowly than the bus, so each takes this much of a piece.
constexpr size_t copy_share_bytes = 1 << 20;

// One piece on its way through the GPU.
struct Flight {
  Lease<Slot> slot;
  SearchedPiece searched;
  Piece piece{};
  bool uses_filter = false;
  bool has_dfa_behind = false;  // Queued after the filter, in case that is flooded.

  cudaStream_t stream() const { return slot->stream.get(); }
};

class PieceSearch {
 public:
  PieceSearch(Scan& scan, DeviceSet& set, Finding finding)
      : scan_(scan), set_(set), finding_(finding) {}

  bool run(FunctionRef<bool(const SearchedPiece&)> use) {
    const Range range = scan_.blocks.range();
    const uint64_t size = piece_bytes();
    for (uint64_t next = range.begin; next < range.end || !flights_.empty();) {
      for (; next < range.end && flights_.size() < pieces_in_flight; next += size) {
        start({next, std::min(next + size, range.end)});
      }
      Flight& flight = flights_.front();
      finish(flight);
      if (flight.searched.found > 0 && !use(flight.searched)) return false;
      if (finding_ == Finding::marks) flight.slot->may_have_marks = false;
      flight.slot.give_back();
      scan_.settle(flight.searched.owned.end);
      flights_.pop_front();
      throw_if_stopped();
    }
    return true;
  }

 private:
  uint64_t piece_bytes() const {
    if (scan_.setup.options.block_size != 0) return scan_.blocks.block_size();
    const bool needs_buffers = finding_ == Finding::marks || !scan_.source.gpu_stream();
    return needs_buffers ? usual_piece_bytes : unbuffered_piece_bytes;
  }

  void start(Range owned) {
    Lease<Slot> slot = set_.lease_slot();
    const Range seen = text_deciding(owned, scan_.setup, scan_.source);
    const uint8_t* const text =
        scan_.source.gpu_stream() ? resident_text(seen) : upload_text(*slot, seen);
    const SearchedPiece searched{*slot, owned, seen, text, 0};
    Flight& flight = flights_.emplace_back(Flight{std::move(slot), searched});

    const auto first = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(text) % vector_bytes);
    const auto position_of = [&](uint64_t offset) {
      return static_cast<uint32_t>(first + offset - seen.begin);
    };
    flight.piece = {text - first, first, position_of(seen.end), position_of(owned.begin),
                    position_of(owned.end)};
    flight.uses_filter = set_.starts_with_filter() && !floods_.expects_flood();
    flight.has_dfa_behind =
        flight.uses_filter && scan_.setup.options.gpu.floods_on_device && set_.has_automata();
    if (finding_ == Finding::marks) empty_marks(*flight.slot, searched.mark_words());
    enqueue(flight);
  }

  const uint8_t* resident_text(Range seen) const {
    return reinterpret_cast<const uint8_t*>(scan_.source.gpu_bytes()) + seen.begin;
  }

  const uint8_t* upload_text(Slot& slot, Range seen) const {
    uint8_t* const pinned = slot.host_text.at_least(seen.size());
    // The caller is asked whether to go on after each piece, and not before the first.
    const std::function<bool()> never_stops;
    const StopScope scope(never_stops);
    parallel_for(seen.size(), copy_share_bytes, scan_.team.size, [&](size_t begin, size_t end) {
      scan_.source.copy({seen.begin + begin, seen.begin + end}, pinned + begin);
    });
    uint8_t* const text = slot.text.at_least(seen.size());
    enqueue_upload(text, pinned, seen.size(), slot.stream.get(), "upload the text");
    return text;
  }

  static void empty_marks(Slot& slot, size_t words) {
    const size_t positions = words * HitMarks::word_bits;
    const bool are_empty = !std::exchange(slot.may_have_marks, true) &&
                           words <= slot.occupied.capacity() &&
                           positions <= slot.longest.capacity();
    if (are_empty) return;
    slot.longest.at_least(positions);
    slot.occupied.at_least(words);
    enqueue_zeros(slot.longest.get(), slot.longest.capacity(), slot.stream.get());
    enqueue_zeros(slot.occupied.get(), slot.occupied.capacity(), slot.stream.get());
  }

  void enqueue(const Flight& flight) {
    Slot& slot = *flight.slot;
    const bool marks = finding_ == Finding::marks;
    // A DFA behind the filter counts apart from it, since a flooded filter has counted in part.
    const size_t searches = flight.has_dfa_behind ? 2 : 1;
    const Output output{slot.totals.at_least(2), marks ? slot.marks() : HitMarks{}};
    Totals* const host_totals = slot.host_totals.at_least(2);
    enqueue_zeros(output.totals, searches, flight.stream());
    flight.uses_filter ? enqueue_filter(flight, output) : enqueue_automata(flight, output);
    if (flight.has_dfa_behind) {
      enqueue_automata(flight, {output.totals + 1, output.marks}, output.totals);
    }
    enqueue_fetch(host_totals, output.totals, searches, flight.stream(), "fetch the count");
    if (!marks) return;

    const uint32_t words = flight.searched.mark_words();
    Count* const ends = slot.mark_ends.at_least(room_to_add_up(words));
    check(launch_each(CountMarks{output.marks, ends}, words, flight.stream()), "count the hits");
    check(add_up(ends, words, flight.stream()), "count the hits");
    enqueue_fetch(&host_totals->found, ends + words - 1, 1, flight.stream(), "fetch the count");
  }

  const std::vector<DeviceGroup>& filter_groups() {
    return scan_.setup.options.gpu.own_plan ? set_.filter_planned_for_gpu() : set_.filter();
  }

  void enqueue_filter(const Flight& flight, const Output& output) {
    for (const DeviceGroup& group : filter_groups()) {
      const auto [job, grid] = plan_launch(set_.layer(), set_.keys(), group, flight.piece,
                                           set_.limits(), scan_.setup.options.gpu);
      check(launch(job, flight.piece, output, grid, flight.stream()), "launch the filter");
    }
  }

  // Each automaton has a stream of its own.
  void enqueue_automata(const Flight& flight, const Output& output,
                        const Totals* filter_totals = nullptr) {
    Slot& slot = *flight.slot;
    const std::vector<DeviceAutomaton>& automata = set_.automata();
    while (slot.branches.size() < automata.size()) slot.branches.emplace_back();
    check(cudaEventRecord(slot.forked.get(), flight.stream()), "order a scan");
    for (size_t part = 0; part < automata.size(); ++part) {
      const auto& [stream, joined] = slot.branches[part];
      auto [job, grid] = plan_launch(automata[part], flight.piece, scan_.setup.options.gpu);
      job.filter_totals = filter_totals;
      check(cudaStreamWaitEvent(stream.get(), slot.forked.get(), 0), "order a scan");
      check(launch(job, flight.piece, output, grid, stream.get()), "launch the DFA");
      check(cudaEventRecord(joined.get(), stream.get()), "order a scan");
      check(cudaStreamWaitEvent(flight.stream(), joined.get(), 0), "order a scan");
    }
  }

  // What a filter marked before it gave up is true, and does no harm marked twice.
  void finish(Flight& flight) {
    check(cudaStreamSynchronize(flight.stream()), "scan");
    const Totals totals = *flight.slot->host_totals.get();
    flight.searched.found = totals.found;
    if (flight.uses_filter) floods_.record(totals.is_flooded != 0);
    if (totals.is_flooded == 0) return;
    if (flight.has_dfa_behind) {
      if (finding_ == Finding::count)
        flight.searched.found = flight.slot->host_totals.get()[1].found;
      return;
    }
    flight.uses_filter = false;
    enqueue(flight);
    finish(flight);
  }

  Scan& scan_;
  DeviceSet& set_;
  Finding finding_;
  std::deque<Flight> flights_;
  FloodHistory floods_;
};

}  // namespace

bool search_pieces(Scan& scan, DeviceSet& set, Finding finding,
                   FunctionRef<bool(const SearchedPiece&)> use) {
  return PieceSearch(scan, set, finding).run(use);
}

}  // namespace manymatch::cuda
