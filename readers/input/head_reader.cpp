#include "input/head_reader.hpp"

#include "failure.hpp"

namespace manymatch::readers {

void HeadReader::extend() {
  const std::span head(head_.reserve(head_size), head_size);
  size_t added = 0;
  try {
    added = source_.read(head.subspan(unread_.size()));
  } catch (const Failure&) {
    failure_ = std::current_exception();
  }
  unread_ = {head.data(), unread_.size() + added};
  has_ended_ = added == 0;
}

size_t HeadReader::read(std::span<char> into) {
  if (const size_t size = unread_.copy(into.data(), into.size())) {
    unread_.remove_prefix(size);
    return size;
  }
  if (failure_) std::rethrow_exception(failure_);
  return has_ended_ ? 0 : source_.read(into);
}

}  // namespace manymatch::readers
