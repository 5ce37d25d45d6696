// The C calls for packets and other short texts.
#include "c_api/sinks.hpp"
#include "c_api/structs.hpp"

struct manymatch_scratch {
  manymatch::Scratch scratch;
  std::vector<uint32_t> batch_patterns{};
};

namespace manymatch::c_api {
namespace {

// A Flow's string points into itself, so it could not be zeroed or moved as C does a struct.
bool has_own_memory(const manymatch_flow& flow) { return flow.tail_size > sizeof flow.tail.bytes; }

Flow flow_from(const manymatch_flow& flow) {
  return {flow.offset, {has_own_memory(flow) ? flow.tail.memory : flow.tail.bytes, flow.tail_size}};
}

void store_flow(const Flow& flow, manymatch_flow* to) {
  manymatch_flow stored{flow.offset(), flow.tail().size(), {}};
  if (has_own_memory(stored)) stored.tail.memory = new char[stored.tail_size];
  flow.tail().copy(has_own_memory(stored) ? stored.tail.memory : stored.tail.bytes,
                   stored.tail_size);
  manymatch_flow_reset(to);
  *to = stored;
}

}  // namespace

MANYMATCH_BEGIN_C_CALLS

manymatch_status manymatch_scratch_open(uint32_t max_isa, manymatch_scratch** scratch) {
  return guarded([&] {
    required(scratch, "scratch");
    *scratch = new manymatch_scratch{Scratch(isa_from(max_isa))};
  });
}

manymatch_status manymatch_scratch_reserve(manymatch_scratch* scratch,
                                           const manymatch_index* index) {
  return guarded([&] { required(scratch, "scratch")->scratch.reserve(unwrap(index)); });
}

size_t manymatch_scratch_bytes(const manymatch_scratch* scratch) {
  if (scratch == nullptr) return 0;
  return scratch->scratch.bytes() + scratch->batch_patterns.capacity() * sizeof(uint32_t);
}

void manymatch_scratch_free(manymatch_scratch* scratch) { delete scratch; }

manymatch_status manymatch_which(const manymatch_index* index, manymatch_bytes text,
                                 manymatch_scratch* scratch, const uint32_t** patterns,
                                 size_t* count) {
  return guarded([&] {
    required(patterns, "patterns");
    required(count, "count");
    const std::span<const uint32_t> found =
        unwrap(index).which(view(text, "text"), required(scratch, "scratch")->scratch);
    *patterns = found.data();
    *count = found.size();
  });
}

manymatch_status manymatch_which_batch(const manymatch_index* index,
                                       const manymatch_records* records, manymatch_scratch* scratch,
                                       const uint32_t** patterns, int64_t* offsets) {
  return guarded([&] {
    required(patterns, "patterns");
    std::vector<std::string_view> separate;
    Index::PatternsByRecord found = unwrap(index).which_batch(
        records_from(records, separate), required(scratch, "scratch")->scratch);
    copy_out(found.offsets, offsets, "offsets");
    scratch->batch_patterns = std::move(found.patterns);
    *patterns = scratch->batch_patterns.data();
  });
}

manymatch_status manymatch_feed(const manymatch_index* index, manymatch_flow* flow,
                                manymatch_bytes piece, manymatch_scratch* scratch,
                                manymatch_sink sink, void* context) {
  return guarded([&] {
    Flow fed = flow_from(*required(flow, "flow"));
    const bool is_whole =
        unwrap(index).feed(fed, view(piece, "piece"), required(scratch, "scratch")->scratch,
                           forward_to<Match>(sink, context));
    store_flow(fed, flow);
    report_stop(is_whole);
  });
}

manymatch_status manymatch_flow_copy(const manymatch_flow* from, manymatch_flow* to) {
  return guarded([&] { store_flow(flow_from(*required(from, "from")), required(to, "to")); });
}

void manymatch_flow_reset(manymatch_flow* flow) {
  if (flow == nullptr) return;
  if (has_own_memory(*flow)) delete[] flow->tail.memory;
  *flow = {};
}

MANYMATCH_END_C_CALLS

}  // namespace manymatch::c_api
