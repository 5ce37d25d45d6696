// The files of --output and --rejected, each compressed as its name's suffix says. Every call
// throws WriteError.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "options/settings.hpp"
#include "output/pending_file.hpp"
#include "output/write_queue.hpp"

struct archive;

namespace manymatch::cli {

class RecordFile {
 public:
  explicit RecordFile(std::string path);

  void write(std::string_view bytes) { queue_.write(bytes); }

 private:
  friend class RecordFiles;

  // The queue's steps.
  void open_descriptor();
  void compress(std::string_view bytes);
  void close();

  void open_compressor(bool is_empty);
  void check(bool has_worked) const;

  std::string path_;
  std::unique_ptr<PendingFile> pending_;  // Null for a pipe or a device, which is written directly.
  int descriptor_ = -1;
  std::unique_ptr<archive, int (*)(archive*)> writer_;
  WriteQueue queue_;
};

class RecordFiles {
 public:
  explicit RecordFiles(const Settings& settings);
  ~RecordFiles() { end_all(); }

  // Each has no file, one, or one for each mate.
  std::deque<RecordFile> selected;
  std::deque<RecordFile> rejected;

  bool would_replace(const struct stat& input) const;
  // Only if they are kept do regular files take their names.
  void close(bool keeps_them);

 private:
  void end_all();

  std::vector<RecordFile*> all_;
};

}  // namespace manymatch::cli
