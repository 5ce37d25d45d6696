// What Matcher.find_in_files reads from: a search on threads of its own, which waits while its
// matches are not taken.
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "arrays.hpp"
#include "file_keywords.hpp"
#include "gil.hpp"
#include "matcher.hpp"
#include "pipeline/find_in_files.hpp"

namespace manymatch::python {
namespace {

using namespace std::chrono_literals;
using readers::MatchColumns;

constexpr size_t full_batch_bytes = size_t{4} << 20;

// The one batch that the search fills while Python uses the one before.
struct Handover {
  void put(const MatchColumns& columns) {
    std::unique_lock lock(mutex);
    changed.wait(lock, stop.get_token(), [&] { return !is_full(); });
    if (!stop.stop_requested()) batch.append(columns);
    if (is_full()) changed.notify_all();
  }

  // A slow input does not hold its matches back for long. It is empty only at the end.
  MatchColumns take() {
    for (;; ReleasedGil::answer_signals()) {
      std::unique_lock lock(mutex);
      changed.wait_for(lock, 100ms, [&] { return has_ended || is_full(); });
      if (batch.size() == 0 && !has_ended) continue;
      changed.notify_all();
      return std::exchange(batch, {});
    }
  }

  void end(std::exception_ptr thrown) {
    const std::lock_guard lock(mutex);
    failure = std::move(thrown);
    has_ended = true;
    changed.notify_all();
  }

  bool is_full() const { return batch.bytes() >= full_batch_bytes; }

  std::mutex mutex;
  std::condition_variable_any changed;
  std::stop_source stop;
  MatchColumns batch;
  bool has_ended = false;
  std::exception_ptr failure;
  readers::Notices notices;
};

nb::object to_strings(readers::StringBatch strings) {
  return nb::make_tuple(to_numpy<uint8_t>(std::move(strings.bytes)),
                        to_numpy<int64_t>(std::move(strings.offsets)));
}

// Only the generator in find_in_files uses it, and Python lets one thread at a time run that.
class FileSearch {
 public:
  FileSearch(Index index, ScanOptions options, readers::FileQuery query)
      : index_(std::move(index)), options_(std::move(options)), query_(std::move(query)) {}

  // The thread is not joined, since opening a named pipe can block for ever.
  void start() {
    std::thread([index = index_, options = options_, query = query_, shared = shared_] {
      try {
        readers::find_in_files(
            index, options, query, [&](const MatchColumns& columns) { shared->put(columns); },
            shared->notices, shared->stop.get_token());
        shared->end(nullptr);
      } catch (...) {
        shared->end(std::current_exception());
      }
    }).detach();
  }

  // The columns by name, or None at the end.
  nb::object next_batch() {
    MatchColumns batch = without_gil([&] { return shared_->take(); });
    if (batch.size() == 0) {
      warn_of(shared_->notices);
      if (shared_->failure) std::rethrow_exception(shared_->failure);
      return nb::none();
    }
    nb::dict columns;
    columns["file"] = to_strings(std::move(batch.files));
    columns["record_name"] = to_strings(std::move(batch.record_names));
    columns["record_number"] = to_numpy<int64_t>(std::move(batch.record_numbers));
    columns["field"] = to_strings(std::move(batch.fields));
    columns["start"] = to_numpy<int64_t>(std::move(batch.starts));
    columns["end"] = to_numpy<int64_t>(std::move(batch.ends));
    columns["index"] = to_numpy<int64_t>(std::move(batch.indexes));
    columns["pattern"] = to_strings(std::move(batch.patterns));
    columns["label"] = to_strings(std::move(batch.labels));
    columns["strand"] = to_strings(std::move(batch.strands));
    return columns;
  }

  void close() {
    without_gil([&] {
      shared_->stop.request_stop();
      std::unique_lock lock(shared_->mutex);
      shared_->changed.wait_for(lock, 2s, [&] { return shared_->has_ended; });
    });
  }

 private:
  Index index_;
  ScanOptions options_;
  readers::FileQuery query_;
  std::shared_ptr<Handover> shared_ = std::make_shared<Handover>();
};

readers::FileQuery query_from(const nb::dict& keywords) {
  readers::FileQuery query;
  for (const nb::handle path : keywords["paths"]) {
    query.files.emplace_back(bytes_of(path, {"a path"}).view);
  }
  query.directories = readers::Directories::recurse;
  query.archives = is_true(keywords["archives"]);
  query.decompress = is_true(keywords["decompress"]);
  query.input_encoding = encoding_from("input_encoding", keywords["input_encoding"]);
  query.is_format_named = !keywords["format"].is_none();
  query.format = format_from(keywords["format"]);
  query.fields = nb::cast<std::vector<std::string>>(keywords["fields"]);
  query.cell_separator = separator_from(keywords["separator"]);
  query.has_header = is_true(keywords["header"]);
  query.reassemble = is_true(keywords["reassemble"]);
  return query;
}

FileSearch search_files(const MatcherBase& self, Scanner& scanner, const nb::dict& keywords) {
  const readers::FileQuery query = query_from(keywords);
  const Rules rules = self.index.info().rules;
  const bool detects_sequences = !query.is_format_named && rules.are_for_bases();
  if (const char* const fault =
          readers::fault_in_fields(query, query.holds_sequences() || detects_sequences)) {
    throw std::invalid_argument(fault);
  }
  if (!query.holds_tables() && (query.cell_separator || !query.has_header)) {
    throw std::invalid_argument("separator and header need the format csv or tsv");
  }
  if (query.format == readers::Format::pcap ? query.input_encoding.has_value() : query.reassemble) {
    throw std::invalid_argument("only the format pcap takes reassemble, and it has no encoding");
  }
  return {self.index, scanner.options(), query};
}

}  // namespace

void bind_file_search(nb::module_& module, nb::class_<MatcherBase>& matchers) {
  nb::class_<FileSearch>(module, "FileSearch")
      .def("start", &FileSearch::start)
      .def("next_batch", &FileSearch::next_batch)
      .def("close", &FileSearch::close);
  def_scan(matchers, "_search_files", "", search_files, nb::arg("query"));
}

}  // namespace manymatch::python
