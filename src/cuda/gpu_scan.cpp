// The calls of scan/gpu.hpp. Each searches the pieces, resolves their hits on the device, and
// brings to the host only what was asked for.
#include "cuda/launch_plan.hpp"
#include "cuda/match_collector.hpp"
#include "cuda/match_delivery.hpp"
#include "cuda/served_rules.hpp"
#include "scan/gpu.hpp"

namespace manymatch::cuda {
namespace {

bool is_on_device(const Source& source) { return source.gpu_stream() && source.range().size() > 0; }

// The GPU that a scan runs on is current while this lives.
class GpuScan {
 public:
  explicit GpuScan(Scan& scan)
      : scan_(validated(scan)),
        device_(is_on_device(scan.source) ? device_holding(scan.source.gpu_bytes())
                                          : current_device()),
        choice_(device_),
        set_(scan.setup.set.device_cache.get<DeviceSet>(
            device_, std::get<Layer>(scan.setup.set.finders.front()), device_)) {
    if (!is_on_device(scan.source)) return;
    require_within_reach(scan.source.gpu_bytes());
    choice_.wait_for(*scan.source.gpu_stream());
  }

  bool find(uint64_t free_from, Deliver deliver) {
    Lease<Workbench> bench = set_.lease_workbench();
    MatchDelivery delivery(scan_.setup.options.gpu, *bench, deliver);
    const bool is_whole = resolve(*bench, free_from, [&](DeviceResolver& resolver) {
      return delivery.deliver_all(resolver);
    });
    bench.give_back();
    return is_whole;
  }

  void collect(DeviceMatches& matches) {
    matches.device = device_;
    Lease<Workbench> bench = set_.lease_workbench();
    MatchCollector collector(matches, scan_.blocks.range());
    resolve(*bench, 0, [&](DeviceResolver& resolver) {
      collector.append_all(resolver);
      return true;
    });
    bench.give_back();
  }

  void count(uint64_t& total) {
    if (scan_.yield == Yield::all && !scan_.checks_hits()) {
      search_pieces(scan_, set_, Finding::count, [&](const SearchedPiece& piece) {
        total += piece.found;
        return true;
      });
      return;
    }
    Lease<Workbench> bench = set_.lease_workbench();
    resolve(*bench, 0, [&](DeviceResolver& resolver) {
      total += resolver.count_matches().matches;
      return true;
    });
    bench.give_back();
  }

  void tally(Tallied tallied, std::span<uint64_t> counts) {
    Lease<Workbench> bench = set_.lease_workbench();
    cudaStream_t stream = bench->stream.get();
    Count* on_device = nullptr;
    const auto fetch = [&] {
      if (on_device == nullptr) return;
      enqueue_fetch(reinterpret_cast<Count*>(counts.data()), on_device, counts.size(), stream,
                    "fetch the tally");
      check(cudaStreamSynchronize(stream), "fetch the tally");
    };
    try {
      resolve(*bench, 0, [&](DeviceResolver& resolver) {
        if (on_device == nullptr) {
          enqueue_zeros(on_device = bench->tallies.at_least(counts.size()), counts.size(), stream);
        }
        tallied == Tallied::patterns ? resolver.tally_patterns(on_device)
                                     : resolver.tally_records(on_device);
        return true;
      });
    } catch (const Stopped&) {
      fetch();
      throw;
    }
    fetch();
    bench.give_back();
  }

 private:
  static Scan& validated(Scan& scan) {
    refuse_unserved_rules(scan.setup);
    validate(scan.setup.options.gpu);
    return scan;
  }

  // Calls use() with each piece that has hits open, until it returns false.
  bool resolve(Workbench& bench, uint64_t free_from, FunctionRef<bool(DeviceResolver&)> use) {
    DeviceResolver resolver(scan_, set_, bench, free_from);
    return search_pieces(scan_, set_, Finding::marks, [&](const SearchedPiece& piece) {
      // However this ends, another scan may have the piece's slot next.
      try {
        resolver.open(piece);
        const bool goes_on = use(resolver);
        resolver.wait();
        return goes_on;
      } catch (...) {
        bench.drain();
        throw;
      }
    });
  }

  Scan& scan_;
  int device_;
  DeviceChoice choice_;
  DeviceSet& set_;
};

}  // namespace

void with_device(int device, const std::function<void()>& work) {
  const DeviceChoice choice(device);
  work();
}

}  // namespace manymatch::cuda

namespace manymatch {

bool find_on_gpu(Scan& scan, uint64_t free_from, Deliver deliver) {
  return cuda::GpuScan(scan).find(free_from, deliver);
}

void collect_on_gpu(Scan& scan, cuda::DeviceMatches& matches) {
  cuda::GpuScan(scan).collect(matches);
}

void count_on_gpu(Scan& scan, uint64_t& total) { cuda::GpuScan(scan).count(total); }

void tally_on_gpu(Scan& scan, Tallied tallied, std::span<uint64_t> counts) {
  cuda::GpuScan(scan).tally(tallied, counts);
}

}  // namespace manymatch
