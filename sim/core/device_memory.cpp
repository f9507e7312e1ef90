#include "sim/core/device_memory.hpp"

#include <algorithm>

namespace spume {

// GLSL rounds a struct up to 16 bytes.
static_assert(device_size<Constants>(Precision::fp32) % 16 == 0 && sizeof(Sizes) % 16 == 0 &&
              sizeof(Tally) % 16 == 0);

DeviceMemory::~DeviceMemory() {
    for (const auto& [buffer, bytes] : device_bytes_) backend_.release(buffer);
}

void DeviceMemory::bind(const Arguments& arguments) {
    const std::size_t sizes_start = device_size<Constants>(precision_);
    const std::size_t fields_start = sizes_start + sizeof(Sizes);
    std::vector<std::byte> bytes(fields_start + sizeof(Fields));
    to_device_bytes(arguments.constants, precision_, bytes.data());
    to_device_bytes(arguments.sizes, precision_, &bytes[sizes_start]);
    to_device_bytes(arguments.fields, precision_, &bytes[fields_start]);
    backend_.bind(bytes);
}

Address DeviceMemory::allocate_bytes(std::size_t bytes, Placement placement) {
    bytes = std::max<std::size_t>(bytes, 64);  // an empty array still needs an address
    Address buffer = backend_.allocate(bytes, placement);
    held_bytes_ += device_bytes_[buffer] = placement == Placement::device ? bytes : 0;
    peak_bytes_ = std::max(peak_bytes_, held_bytes_);
    return buffer;
}

void DeviceMemory::release_bytes(Address buffer) {
    held_bytes_ -= device_bytes_.extract(buffer).mapped();
    backend_.release(buffer);
}

}  // namespace spume
