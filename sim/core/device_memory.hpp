#pragma once

#include <cstring>
#include <map>
#include <set>
#include <span>
#include <type_traits>
#include <vector>

#include "sim/core/backend.hpp"
#include "sim/core/dialect/dialect.h"

namespace spume {

// The host works in doubles. These types hold reals alone, and are narrowed on their way to an fp32 device.
template <class T>
inline constexpr bool holds_reals =
    std::is_same_v<T, real> || std::is_same_v<T, real2> || std::is_same_v<T, real4> ||
    requires(const T* record) { holds_reals_alone(record); };

template <class T>
inline constexpr std::size_t reals_in = sizeof(T) / real_bytes(Precision::fp64);

template <class T>
constexpr std::size_t device_size(Precision precision) {
    return holds_reals<T> && precision == Precision::fp32 ? sizeof(T) / 2 : sizeof(T);
}

template <class From, class To>
void convert_reals(const void* from, std::size_t count, void* to) {
    for (std::size_t i = 0; i < count; ++i) {
        From value{};
        std::memcpy(&value, static_cast<const std::byte*>(from) + i * sizeof(From), sizeof(From));
        const auto converted = static_cast<To>(value);
        std::memcpy(static_cast<std::byte*>(to) + i * sizeof(To), &converted, sizeof(To));
    }
}

// Writes device_size<T>(precision) bytes.
template <class T>
void to_device_bytes(const T& value, Precision precision, std::byte* bytes) {
    if (holds_reals<T> && precision == Precision::fp32) {
        convert_reals<double, float>(&value, reals_in<T>, bytes);
    } else {
        std::memcpy(bytes, static_cast<const void*>(&value), sizeof(T));
    }
}

template <class T>
std::vector<std::byte> to_device_bytes(const std::vector<T>& values, Precision precision) {
    const std::size_t size = device_size<T>(precision);
    std::vector<std::byte> bytes(values.size() * size);
    for (std::size_t index = 0; index < values.size(); ++index)
        to_device_bytes(values[index], precision, &bytes[index * size]);
    return bytes;
}

template <class T>
std::vector<T> from_device_bytes(const std::byte* bytes, std::size_t count, Precision precision) {
    std::vector<T> values(count);
    if (holds_reals<T> && precision == Precision::fp32) {
        convert_reals<float, double>(bytes, count * reals_in<T>, values.data());
    } else if (count > 0) {
        std::memcpy(static_cast<void*>(values.data()), bytes, count * sizeof(T));
    }
    return values;
}

// Typed arrays on a backend, released when this is destroyed.
class DeviceMemory {
  public:
    explicit DeviceMemory(Backend& backend) : backend_(backend), precision_(backend.info().precision) {}
    DeviceMemory(DeviceMemory&&) = default;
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
        if (!values.empty()) backend_.upload(array.at.first, to_device_bytes(values, precision_));
    }

    template <class T>
    void assign(Array<T>& array, const std::vector<T>& values) {
        allocate(array, values.size());
        upload(array, values);
    }

    // Uploads value_at(0) to value_at(count - 1) by way of `staging`, which must have room for them.
    template <class T, class ValueAt>
    void upload_each(Array<T> array, std::size_t count, std::span<std::byte> staging, ValueAt value_at) {
        const std::size_t size = device_size<T>(precision_);
        for (std::size_t index = 0; index < count; ++index)
            to_device_bytes<T>(value_at(index), precision_, &staging[index * size]);
        if (count > 0) backend_.upload(array.at.first, staging.first(count * size));
    }

    // In the device's precision.
    template <class T>
    std::vector<std::byte> download_bytes(Array<T> array, std::size_t count) const {
        std::vector<std::byte> bytes(count * device_size<T>(precision_));
        if (count > 0) backend_.download(array.at.first, bytes);
        return bytes;
    }

    template <class T>
    std::vector<T> download(Array<T> array, std::size_t count) const {
        return from_device_bytes<T>(download_bytes(array, count).data(), count, precision_);
    }

    // Of an array on the device, and perhaps a little more; 0 if there is none.
    template <class T>
    std::size_t length_of(Array<T> array) const {
        return array.at.first == nullptr ? 0 : device_bytes_.at(array.at.first) / device_size<T>(precision_);
    }

    template <class T>
    const std::byte* mapped(Array<T> array) const {
        return backend_.mapped(array.at.first);
    }

    // For an array that others may still look at: release() leaves it, and it lives as long as this does.
    void pin(Address buffer) { pinned_.insert(buffer); }

    Backend& backend() const { return backend_; }

    Precision precision() const { return precision_; }
    // The most that was held on the device at one time.
    std::size_t peak_bytes() const { return peak_bytes_; }

  private:
    Address allocate_bytes(std::size_t bytes, Placement placement);
    void release_bytes(Address buffer);

    Backend& backend_;
    Precision precision_;
    std::map<Address, std::size_t> device_bytes_;  // 0 for a buffer in the host's memory
    std::set<Address> pinned_;
    std::size_t held_bytes_ = 0;
    std::size_t peak_bytes_ = 0;
};

}  // namespace spume
