#include "packets/capture_file.hpp"

#include <algorithm>
#include <cstring>

#include "failure.hpp"

namespace manymatch::readers {

bool Lookahead::fill(size_t size) {
  constexpr size_t least_room = size_t{128} << 10;
  if (end_ - begin_ >= size) return true;
  const size_t room = std::max(size, least_room);
  char* const data = buffer_.reserve(room);
  std::memmove(data, data + begin_, end_ - begin_);
  end_ -= begin_;
  begin_ = 0;
  while (end_ < size) {
    const size_t added = source_->read({data + end_, room - end_});
    if (added == 0) return false;
    end_ += added;
  }
  return true;
}

std::string_view Lookahead::peek(size_t size) {
  if (!fill(size)) refuse_capture("the file is truncated");
  return buffered().substr(0, size);
}

std::string_view Lookahead::take(size_t size) {
  const std::string_view bytes = peek(size);
  begin_ += size;
  return bytes;
}

std::unique_ptr<CaptureFile> CaptureFile::open(ByteSource& source) {
  Lookahead input(source);
  for (const auto open_format : {open_pcap, open_pcapng}) {
    if (std::unique_ptr<CaptureFile> file = open_format(input)) return file;
  }
  refuse_capture("it is neither pcap nor pcapng");
}

void CaptureFile::refuse_as_corrupt(const std::string& reason) const {
  refuse_capture("corrupt after packet " + std::to_string(frames_) + ": " + reason);
}

void refuse_capture(const std::string& reason) {
  throw Failure("cannot read the capture: " + reason);
}

void refuse_link_type(size_t link_type) {
  refuse_capture("unsupported link type " + std::to_string(link_type));
}

}  // namespace manymatch::readers
