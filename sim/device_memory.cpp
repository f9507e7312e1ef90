#include "sim/device_memory.hpp"

#include <algorithm>

namespace spume {

namespace {

template <class From, class To>
void convert(const void* from, std::size_t count, void* to) {
    for (std::size_t i = 0; i < count; ++i) {
        From value{};
        std::memcpy(&value, static_cast<const std::byte*>(from) + i * sizeof(From), sizeof(From));
        const auto converted = static_cast<To>(value);
        std::memcpy(static_cast<std::byte*>(to) + i * sizeof(To), &converted, sizeof(To));
    }
}

}  // namespace

void narrow_reals(const void* doubles, std::size_t count, void* floats) {
    convert<double, float>(doubles, count, floats);
}

void widen_reals(const void* floats, std::size_t count, void* doubles) {
    convert<float, double>(floats, count, doubles);
}

DeviceMemory::~DeviceMemory() {
    for (const auto& [buffer, bytes] : device_bytes_) backend_.release(buffer);
}

void DeviceMemory::bind(const Arguments& arguments) {
    std::vector<std::byte> bytes = to_device_bytes(std::span(&arguments.constants, 1), precision_);
    for (const auto part : {std::span<const std::byte>(std::as_bytes(std::span(&arguments.sizes, 1))),
                            std::span<const std::byte>(std::as_bytes(std::span(&arguments.fields, 1)))}) {
        bytes.insert(bytes.end(), part.begin(), part.end());
    }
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
