// Makes room for the fluid that inlets pour. The walls stand behind the fluid, so they all move up.
#include <fmt/format.h>
#include <utility>

#include "sim/api/fit.hpp"
#include "sim/core/error.hpp"
#include "sim/core/platform/platform.hpp"
#include "sim/core/units.hpp"
#include "sim/particles/device_state.hpp"

namespace spume {

// Half as much again, or as little as a tenth when memory is short.
Room DeviceState::larger_room(uint particles) const {
    const Precision precision = backend_.info().precision;
    const auto free = static_cast<double>(backend_.free_bytes());
    double needed = 0;
    for (const double factor : {1.5, 1.1}) {
        Room larger = room_;
        larger.hold(std::ceil(factor * particles) + 8 * room_.emitters);
        needed = device_bytes_needed(larger, precision) - device_bytes_needed(room_, precision);
        const double all = larger.fluid + larger.walls;
        const double largest_array = all * static_cast<double>(device_size<real4>(precision));
        if (1.1 * needed < free && all <= most_particles &&
            largest_array < static_cast<double>(backend_.info().largest_buffer))
            return larger;
    }
    throw Error(
        ExitCode::unavailable,
        fmt::format(
            "the inlets have brought the fluid to {} particles, and {} has no room for more: they need {}, "
            "{} is free, and the limit is {:.3g} particles; add an outlet, stop the inflow sooner, or use a "
            "coarser spacing",
            format_count(particles), backend_.info().name, format_bytes(1.1 * needed), format_bytes(free),
            most_particles));
}

void DeviceState::move_into(const Room& larger) {
    Sizes& sizes = arguments_.sizes;
    Fields& fields = arguments_.fields;
    const Room before = std::exchange(room_, larger);
    const auto added = static_cast<uint>(room_.fluid - before.fluid);

    for_each_array_with_walls(fields, before, [&]<class T>(Array<T>& array, double count) {
        std::vector<T> values = memory_.download(array, static_cast<std::size_t>(count));
        values.insert(values.begin() + sizes.first_wall, added, T(0));
        place(array, values);
    });
    std::map<const void*, std::size_t> counts;
    for_each_other_array(
        fields, before, [&](auto& array, double count) { counts[&array] = static_cast<std::size_t>(count); });
    for_each_other_array(fields, room_, [&](auto& array, double count) {
        if (static_cast<std::size_t>(count) == counts.at(&array)) return;
        const auto values = memory_.download(array, counts.at(&array));
        memory_.allocate(array, static_cast<std::size_t>(count));
        memory_.upload(array, values);
    });

    const auto change_each = [&](auto array, double count, auto change) {
        auto values = memory_.download(array, static_cast<std::size_t>(count));
        std::ranges::for_each(values, change);
        memory_.upload(array, values);
    };
    change_each(fields.wall_start, room_.cells + 1 + room_.body_cells, [&](uint& start) { start += added; });
    change_each(fields.wall_groups, room_.wall_groups, [&](uint& group) { group += make_group(added, 0); });
    change_each(fields.body_ranges, sizes.bodies, [&](RigidRange& range) {
        range.first_wall += added;
        range.end_wall += added;
    });
    for (uint* index : {&sizes.first_wall, &sizes.first_body_wall, &sizes.first_moving_wall,
                        &sizes.first_floating_wall, &sizes.end_wall})
        *index += added;
    if (room_.rows > 0) size_solve();
}

}  // namespace spume
