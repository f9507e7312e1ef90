// Makes room for the fluid that inlets pour, and for the ground that a flood reaches.
#include <fmt/format.h>

#include "sim/core/error.hpp"
#include "sim/core/units.hpp"
#include "sim/particles/device_state.hpp"
#include "sim/particles/loans.hpp"

namespace spume {
namespace {

Capacity with_fluid(Capacity capacity, double particles) {
    capacity.fluid = particles;
    return capacity;
}

// With a tenth to spare.
double bytes_to_grow(const Capacity& capacity, double particles, Precision precision) {
    return 1.1 * (footprint_of(with_fluid(capacity, particles), precision).bytes -
                  footprint_of(capacity, precision).bytes);
}

Error no_room(uint particles, double bytes, const Backend& backend, const Capacity& capacity) {
    return {
        ExitCode::unavailable,
        fmt::format("the fluid has come to {} particles, and {} has no room for more: they need {}, "
                    "{} is free, and the limit is {:.3g} particles; {}use a coarser spacing or more ranks",
                    format_count(particles), backend.info().name, format_bytes(bytes),
                    format_bytes(static_cast<double>(backend.free_bytes())), most_particles,
                    capacity.emitters > 0 ? "add an outlet, stop the inflow sooner, or " : "")};
}

}  // namespace

bool DeviceState::has_memory_for(double particles) const {
    const Backend& backend = memory_.backend();
    const double largest = footprint_of(with_fluid(capacity_, particles), memory_.precision()).largest_array;
    return particles <= most_particles && largest < static_cast<double>(backend.info().largest_buffer) &&
           bytes_to_grow(capacity_, particles, memory_.precision()) <
               static_cast<double>(backend.free_bytes());
}

// Half as much again, or as little as a tenth when memory is short. Without inlets, it is only a halo that
// grows.
double DeviceState::larger_fluid(uint particles) const {
    double larger = 0;
    for (const double factor : {capacity_.emitters > 0 ? 1.5 : 1.15, 1.1}) {
        larger = std::ceil(factor * particles) + 8 * capacity_.emitters;
        if (has_memory_for(larger)) return larger;
    }
    throw no_room(particles, bytes_to_grow(capacity_, larger, memory_.precision()), memory_.backend(),
                  capacity_);
}

void DeviceState::reserve_fluid(uint particles) {
    if (!has_memory_for(particles))
        throw no_room(particles, bytes_to_grow(capacity_, particles, memory_.precision()), memory_.backend(),
                      capacity_);
    grow_fluid(particles);
    allocate_lists();
    bind();
}

void DeviceState::make_room_for(uint particles) {
    if (particles + sizes().emitters > sizes().places)
        reserve_fluid(static_cast<uint>(larger_fluid(particles)));
}

void DeviceState::resize_walls(std::size_t elements) {
    Capacity larger = capacity_;
    larger.walls = static_cast<double>(elements);
    const double bytes =
        footprint_of(larger, memory_.precision()).bytes - footprint_of(capacity_, memory_.precision()).bytes;
    const Backend& backend = memory_.backend();
    if (larger.walls > most_particles || bytes > static_cast<double>(backend.free_bytes())) {
        throw Error(
            ExitCode::unavailable,
            fmt::format("the fluid has spread over {} elements of ground, and {} has no room for them; "
                        "give a smaller `domain`, or use a coarser spacing",
                        format_count(elements), backend.info().name));
    }
    capacity_ = larger;
    for_each_field(
        [&](const FieldInfo& field, auto& array) {
            if (field.set == FieldInfo::walls) memory_.release(array);
        },
        arguments_.fields);
    allocate_fields();
}

void DeviceState::grow_fluid(double particles) {
    Sizes& sizes = arguments_.sizes;
    const auto added = static_cast<uint>(particles - capacity_.fluid);
    for_each_owner(
        [&]<class T>(const FieldInfo& field, Array<T>& array) {
            if (!capacity_.has(field.exists) || field.set == FieldInfo::walls) return;
            if (field.role != FieldInfo::carried) return memory_.release(array);
            std::vector<T> values = memory_.download(array, memory_.length_of(array));
            // The last places have the emitters' fresh particles, or else may have live ones.
            const std::vector<T> last(values.begin() + (sizes.places - sizes.emitters),
                                      values.begin() + sizes.places);
            values.insert(values.begin() + sizes.places, added, T{});
            std::ranges::copy(last, values.begin() + (sizes.places + added - sizes.emitters));
            memory_.assign(array, values);
        },
        arguments_.fields, arguments_.sorted);
    capacity_.fluid = particles;
    allocate_fields();

    sizes.places += added;
}

}  // namespace spume
