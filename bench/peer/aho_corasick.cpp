// Loads the library that aho_corasick/lib.rs becomes.
#include "peer/peer.hpp"

namespace manymatch::bench {
namespace {

class AhoCorasick final : public Peer {
 public:
  AhoCorasick(const SharedLibrary& library, const Workload& workload, Kind kind)
      : deliver_(library.function<Deliver>("peer_deliver")),
        set_(nullptr, library.function<Free>("peer_free")) {
    constexpr size_t trial_bytes = 1 << 20;
    const PatternArrays patterns(workload.patterns);
    const std::string sample = sample_of(workload.text, 1 + workload.text.size() / trial_bytes);
    set_.reset(library.function<Compile>("peer_compile")(
        patterns.starts.data(), patterns.lengths.data(), patterns.starts.size(),
        workload.case_folding != CaseFolding::none, kind == Kind::first, sample.data(),
        sample.size()));
    if (set_ == nullptr) throw std::runtime_error("aho-corasick refuses " + workload.name);
    build_seconds = library.function<double(const void*)>("peer_build_seconds")(set_.get());
    version = library.function<const char*()>("peer_version")();
    method = library.function<const char*(const void*)>("peer_automaton")(set_.get());
  }

  Digest deliver(std::string_view text) override {
    return deliver_(set_.get(), text.data(), text.size());
  }

 private:
  using Compile = void*(const char* const*, const size_t*, size_t, bool, bool, const char*, size_t);
  using Deliver = Digest(const void*, const char*, size_t);
  using Free = void(void*);

  Deliver* deliver_;
  std::unique_ptr<void, Free*> set_;
};

}  // namespace

std::unique_ptr<Peer> make_aho_corasick(const Workload& workload, const Settings& settings,
                                        Kind kind) {
  const std::filesystem::path path = settings.path("peers") / "aho-corasick.so";
  if (!std::filesystem::exists(path)) return nullptr;
  return std::make_unique<AhoCorasick>(SharedLibrary(path), workload, kind);
}

}  // namespace manymatch::bench
