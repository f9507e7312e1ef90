#include "sim/core/device_memory.hpp"

#include <algorithm>

namespace spume {

DeviceMemory::~DeviceMemory() {
    for (const auto& [buffer, bytes] : device_bytes_) backend_.release(buffer);
}

Address DeviceMemory::allocate_bytes(std::size_t bytes, Placement placement) {
    bytes = std::max<std::size_t>(bytes, 64);  // an empty array still needs an address
    Address buffer = backend_.allocate(bytes, placement);
    held_bytes_ += device_bytes_[buffer] = placement == Placement::device ? bytes : 0;
    peak_bytes_ = std::max(peak_bytes_, held_bytes_);
    return buffer;
}

void DeviceMemory::release_bytes(Address buffer) {
    if (pinned_.contains(buffer)) return;
    held_bytes_ -= device_bytes_.extract(buffer).mapped();
    backend_.release(buffer);
}

}  // namespace spume
