#include "sim/geometry/joined_spaces.hpp"

#include <algorithm>
#include <map>

#include "sim/core/even_spread.hpp"
#include "sim/geometry/surface.hpp"

namespace spume::geometry {
namespace {

struct Vessel {
    const PlacedSolid* placed;
    Box box;
    std::size_t space;                  // the first vessel of those that it joins
    std::optional<std::size_t> holder;  // a vessel of the space that it is a cup in
};

// On its surface, and throughout.
std::vector<Vec3> points_in(const Vessel& vessel, const Layout& layout) {
    constexpr int count = 2048;
    const std::vector<Vec3> vertices = surface_of(vessel.placed->solid, layout.dimensions).vertices;
    std::vector<Vec3> points;
    for (std::size_t index = 0; index < vertices.size(); index += vertices.size() / count + 1)
        points.push_back(vertices[index]);
    for (int trial = 0; trial < count; ++trial) {
        const Vec3 point = vessel.box.min + evenly_spread(trial) * size_of(vessel.box);
        if (vessel.placed->drawn.is_within(0, point)) points.push_back(point);
    }
    return points;
}

bool is_open_at(const Vessel& vessel, int axis, int side) {
    return is_open(vessel.placed->solid, axis, side) ||
           (axis == 2 && side == 1 && vessel.placed->drawn.is_open_vessel());
}

// A cup may reach out through an open face of its tank, if it is open there too or stands on the opposite
// one. A closed pipe that hangs into the tank joins it.
bool has_inside(const Vessel& tank, const Vessel& cup, Vec3 point, const Layout& layout) {
    const double margin = 0.25 * layout.spacing;
    for (int axis = 0; axis < layout.dimensions; ++axis) {
        const bool stands =
            axis == layout.dimensions - 1 && cup.box.min[axis] < tank.box.min[axis] + layout.spacing;
        if (is_open_at(tank, axis, 0) && is_open_at(cup, axis, 0))
            point[axis] = std::max(point[axis], tank.box.min[axis] + margin);
        if (is_open_at(tank, axis, 1) && (is_open_at(cup, axis, 1) || stands))
            point[axis] = std::min(point[axis], tank.box.max[axis] - margin);
    }
    return contains(grown(tank.box, margin), point) && tank.placed->drawn.is_within(margin, point);
}

// Decides what a vessel is to the wider ones before it.
void relate(std::span<Vessel> wider, Vessel& vessel, const Layout& layout) {
    std::map<std::size_t, std::vector<const Vessel*>> near;  // by their space
    for (const Vessel& other : wider) {
        if (overlap(grown(vessel.box, layout.just_under(layout.wall_layers)), other.box))
            near[other.space].push_back(&other);
    }
    if (near.empty()) return;
    const std::vector<Vec3> points = points_in(vessel, layout);
    for (const auto& entry : near) {
        const auto is_held = [&](const Vec3& point) {
            return std::ranges::any_of(
                entry.second, [&](const Vessel* one) { return has_inside(*one, vessel, point, layout); });
        };
        if (std::ranges::all_of(points, is_held)) vessel.holder = entry.first;
    }
    const auto space_around = [&](const Vessel& one) {
        return one.holder ? std::optional(wider[*one.holder].space) : std::nullopt;
    };
    for (const auto& [space, members] : near) {
        if (space_around(wider[space]) != space_around(vessel)) continue;
        const auto [kept, dropped] = std::minmax({space, vessel.space});
        for (Vessel& other : wider) other.space = other.space == dropped ? kept : other.space;
        vessel.space = kept;
    }
}

}  // namespace

void join_containers(Layout& layout) {
    std::vector<Vessel> vessels;
    for (const PlacedSolid& placed : layout.solids) {
        if (placed.solid.container && !placed.solid.moves())
            vessels.push_back({&placed, bounds(placed.solid.shape, layout.dimensions)});
    }
    // A tray is wider than the cup that stands in it, though it may hold less.
    std::ranges::stable_sort(vessels, std::greater(), [&](const Vessel& vessel) {
        const Vec3 size = size_of(vessel.box) / layout.spacing;
        return std::pair(rounded(size.x * (layout.dimensions == 3 ? size.y : 1)),
                         rounded(size[layout.dimensions - 1]));
    });
    for (std::size_t index = 0; index < vessels.size(); ++index) {
        vessels[index].space = index;
        relate(std::span(vessels).first(index), vessels[index], layout);
    }
    std::vector<JoinedSpace> spaces(vessels.size());
    for (const Vessel& vessel : vessels) spaces[vessel.space].members.push_back(vessel.placed->index);
    std::erase_if(spaces, [](const JoinedSpace& space) { return space.members.size() < 2; });
    for (const Vessel& vessel : vessels)
        layout.solids[vessel.placed->index].is_cup = vessel.holder.has_value();
    for (std::size_t space = 0; space < spaces.size(); ++space) {
        for (const std::size_t member : spaces[space].members) layout.solids[member].space = space;
    }
    layout.joined = std::move(spaces);
}

std::vector<std::string> names_of_joined(const Layout& layout) {
    std::vector<std::string> lists(layout.joined.size());
    for (const PlacedSolid& placed : layout.solids) {
        if (!placed.space) continue;
        std::string& list = lists[*placed.space];
        list += (list.empty() ? "" : ", ") + placed.solid.name;
    }
    return lists;
}

}  // namespace spume::geometry
