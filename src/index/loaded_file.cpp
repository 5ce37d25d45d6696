#include "index/loaded_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "index/saved_format.hpp"
#include "manymatch/error.hpp"
#include "support/threads.hpp"

namespace manymatch {

// Without O_NONBLOCK, opening a named pipe would wait for a writer.
LoadedFile::LoadedFile(const std::filesystem::path& path)
    : path_(path),
      descriptor_(path, O_RDONLY | O_NONBLOCK),
      size_(current_size()),
      opening_(current_opening()) {}

size_t LoadedFile::current_size() const {
  struct stat status {};
  if (fstat(descriptor_.number, &status) != 0) fail_on_file(path_);
  if (!S_ISREG(status.st_mode)) fail_on_file(path_, "not a regular file");
  return status.st_size;
}

std::string LoadedFile::current_opening() const {
  std::string opening(sizeof(saved::Header), '\0');
  opening.resize(read_at(descriptor_, 0, opening, path_));
  return opening;
}

// If the file shrinks meanwhile, the rest stays zero and fails the checksum.
Table<char> LoadedFile::copy(unsigned threads) const {
  // Whole huge pages, since clearing a page takes as long as filling it.
  constexpr size_t bytes_per_read = size_t{2} << 20;
  const Buffer<char> bytes(size_);
  parallel_for(size_, bytes_per_read, threads, [&](size_t begin, size_t end) {
    read_at(descriptor_, begin, bytes.subspan(begin, end - begin), path_);
  });
  return bytes;
}

Table<char> LoadedFile::map() const {
  void* const mapping = mmap(nullptr, size_, PROT_READ, MAP_SHARED, descriptor_.number, 0);
  if (mapping == MAP_FAILED) fail_on_file(path_);
  return {{static_cast<const char*>(mapping), size_},
          std::shared_ptr<void>(mapping, [size = size_](void* memory) { munmap(memory, size); })};
}

void LoadedFile::check_unchanged() const {
  if (current_size() == size_ && current_opening() == opening_) return;
  throw Error(ErrorCode::bad_index,
              path_.string() +
                  ": the index was overwritten while it was mapped; load it again, and replace "
                  "such a file by renaming another over it");
}

}  // namespace manymatch
