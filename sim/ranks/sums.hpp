// Sums and maxima over the ranks, of what they all have a copy of.
#pragma once

#include <algorithm>

#include "sim/core/device_memory.hpp"
#include "sim/core/ranks.hpp"

namespace spume {

// Number by number. Whole numbers wrap round, as on a device.
template <class T>
std::vector<T> summed(const Ranks& ranks, std::vector<T> values) {
    if constexpr (holds_reals<T>) {
        ranks.sum({reinterpret_cast<double*>(values.data()), reals_in<T> * values.size()});
    } else {
        std::vector<double> numbers(values.begin(), values.end());
        ranks.sum(numbers);
        std::ranges::transform(numbers, values.begin(),
                               [](double sum) { return static_cast<T>(static_cast<std::uint64_t>(sum)); });
    }
    return values;
}

inline std::vector<double> largest(const Ranks& ranks, std::vector<double> values) {
    ranks.max(values);
    return values;
}

template <class T>
void sum_on_device(const Ranks& ranks, DeviceMemory& memory, Array<T> array, std::size_t count) {
    if (ranks.are_many()) memory.upload(array, summed(ranks, memory.download(array, count)));
}

}  // namespace spume
