#pragma once

#include <cstring>
#include <map>
#include <span>
#include <type_traits>
#include <vector>

#include "sim/arguments.h"
#include "sim/backend.hpp"

namespace spume {

// The host works in doubles. These types hold reals alone, and are narrowed on their way to an fp32 device.
template <class T>
inline constexpr bool holds_reals =
    std::is_same_v<T, real> || std::is_same_v<T, real4> || std::is_same_v<T, Barrier> ||
    std::is_same_v<T, Clock> || std::is_same_v<T, Constants>;

template <class T>
constexpr std::size_t device_size(Precision precision) {
    return holds_reals<T> && precision == Precision::fp32 ? sizeof(T) / 2 : sizeof(T);
}

void narrow_reals(const void* doubles, std::size_t count, void* floats);
void widen_reals(const void* floats, std::size_t count, void* doubles);

template <class T>
std::vector<std::byte> to_device_bytes(std::span<const T> values, Precision precision) {
    std::vector<std::byte> bytes(values.size() * device_size<T>(precision));
    if (holds_reals<T> && precision == Precision::fp32) {
        narrow_reals(values.data(), bytes.size() / sizeof(float), bytes.data());
    } else if (!bytes.empty()) {
        std::memcpy(bytes.data(), static_cast<const void*>(values.data()), bytes.size());
    }
    return bytes;
}

template <class T>
std::vector<T> from_device_bytes(const std::byte* bytes, std::size_t count, Precision precision) {
    std::vector<T> values(count);
    if (holds_reals<T> && precision == Precision::fp32) {
        widen_reals(bytes, count * sizeof(T) / sizeof(double), values.data());
    } else if (count > 0) {
        std::memcpy(static_cast<void*>(values.data()), bytes, count * sizeof(T));
    }
    return values;
}

// Typed arrays on a backend, released when this is destroyed.
class DeviceMemory {
  public:
    explicit DeviceMemory(Backend& backend) : backend_(backend), precision_(backend.info().precision) {}
    DeviceMemory(const DeviceMemory&) = delete;
    DeviceMemory& operator=(const DeviceMemory&) = delete;
    ~DeviceMemory();

    // Replaces whatever `array` held with `count` zeroed elements.
    template <class T>
    void allocate(Array<T>& array, std::size_t count, Placement placement = Placement::device) {
        release(array);
        array.at.first = static_cast<T*>(allocate_bytes(count * device_size<T>(precision_), placement));
    }

    template <class T>
    void release(Array<T>& array) {
        if (array.at.first != nullptr) release_bytes(array.at.first);
        array.at.first = nullptr;
    }

    template <class T>
    void upload(Array<T> array, const std::vector<T>& values) {
        if (!values.empty()) backend_.upload(array.at.first, to_device_bytes<T>(values, precision_));
    }

    template <class T>
    std::vector<T> download(Array<T> array, std::size_t count) const {
        std::vector<std::byte> bytes(count * device_size<T>(precision_));
        if (count > 0) backend_.download(array.at.first, bytes);
        return from_device_bytes<T>(bytes.data(), count, precision_);
    }

    template <class T>
    const std::byte* mapped(Array<T> array) const {
        return backend_.mapped(array.at.first);
    }

    void bind(const Arguments& arguments);

    Precision precision() const { return precision_; }
    // The most that was held on the device at one time.
    std::size_t peak_bytes() const { return peak_bytes_; }

  private:
    Address allocate_bytes(std::size_t bytes, Placement placement);
    void release_bytes(Address buffer);

    Backend& backend_;
    Precision precision_;
    std::map<Address, std::size_t> device_bytes_;  // 0 for a buffer in the host's memory
    std::size_t held_bytes_ = 0;
    std::size_t peak_bytes_ = 0;
};

}  // namespace spume
