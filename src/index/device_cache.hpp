// Keeps a set's tables on each GPU between scans, without depending on CUDA's types.
#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace manymatch {

// What the GPU back end keeps of a set on each device, for as long as the set lives.
class DeviceCache {
 public:
  template <class Kept>
  Kept& get(int device, const auto&... arguments) const {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<void>& kept = by_device_[device];
    if (!kept) kept = std::make_shared<Kept>(arguments...);
    return *static_cast<Kept*>(kept.get());
  }

 private:
  mutable std::mutex mutex_;
  mutable std::map<int, std::shared_ptr<void>> by_device_;
};

}  // namespace manymatch
