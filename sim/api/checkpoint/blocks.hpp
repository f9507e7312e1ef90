// Arrays in a checkpoint. Each member of their entries is a block of its own, under its own name, so that the
// file does not depend on how they are packed or padded.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>

#include "sim/core/device_memory.hpp"
#include "sim/files/archive.hpp"
#include "sim/particles/field_list.hpp"

namespace spume {

using Members = std::vector<Member>;

#define SPUME_STORED(Record, name, count)                   \
    Member {                                                \
        #name, offsetof(Record, name) / sizeof(real), count \
    }

// Makes the block PREFIX.NAME of each member, from entries of `stride` numbers of `number_bytes` each.
void put_members(Archive& archive, std::string_view prefix, std::span<const std::byte> entries,
                 std::size_t stride, std::size_t number_bytes, const Members& members);

// The reals of those blocks, in the archive's precision, as `count` entries of `stride` numbers.
std::vector<double> get_members(const Archive& archive, std::string_view prefix, std::size_t count,
                                std::size_t stride, const Members& members);

Precision precision_of(const Archive& archive);

// Entries as they lie on a device.
template <class T>
void put_entries(Archive& archive, std::string_view prefix, std::span<const std::byte> entries,
                 Precision precision, const Members& members) {
    const std::size_t number = holds_reals<T> ? real_bytes(precision) : sizeof(T);
    put_members(archive, prefix, entries, device_size<T>(precision) / number, number, members);
}

template <class T>
void put_entries(Archive& archive, std::string_view prefix, const DeviceMemory& memory, Array<T> array,
                 std::size_t count, const Members& members) {
    put_entries<T>(archive, prefix, memory.download_bytes(array, count), memory.precision(), members);
}

template <class T>
std::vector<T> get_entries(const Archive& archive, std::string_view prefix, std::size_t count,
                           const Members& members) {
    if constexpr (holds_reals<T>) {
        const std::vector<double> numbers = get_members(archive, prefix, count, reals_in<T>, members);
        return from_device_bytes<T>(std::as_bytes(std::span(numbers)).data(), count, Precision::fp64);
    } else {
        return archive.all<T>(std::string(prefix) + '.' + std::string(members.front().name), count);
    }
}

// Adds the blocks of format 2 to a checkpoint of format 1, which held structs as they lay in memory.
// Throws Error(ExitCode::bad_input).
Archive migrated_from_format_1(Archive archive);

// Whether the stored run's viscosity was implicit, if a checkpoint of either format tells.
std::optional<bool> solved_viscosity(const Archive& archive);

}  // namespace spume
