#include "sim/geometry/passing_solids.hpp"

#include <fmt/format.h>

#include "sim/geometry/openings.hpp"
#include "sim/scene/trajectory.hpp"

namespace spume::geometry {
namespace {

bool covers(const PlacedSolid& placed, const Displacement& to_drawing, const Gate& gate,
            const Layout& layout) {
    // Under half a spacing, so that a wall that is flush with the gate's rim covers nothing.
    const double margin = 0.4 * layout.spacing;
    return std::ranges::any_of(placed.pieces, [&](const Body& piece) {
        return piece.is_within(glm::length(gate.size) / 2 + margin,
                               to_drawing(gate.center - layout.origin)) &&
               std::ranges::any_of(sites_on(gate, layout), [&](const Vec3& site) {
                   return piece.is_within(margin, to_drawing(site));
               });
    });
}

}  // namespace

std::optional<std::string> warning_at_pose(const PlacedSolid& placed, const Pose& pose, double time,
                                           const Scene& scene, const Layout& layout) {
    const Pose relative{pose.center - layout.origin, pose.orientation};
    const Displacement to_drawing = relative.from(placed.solid.center).inverse();
    const auto warning = [&](const std::string& where, std::string_view effect) {
        return fmt::format(
            "{}: '{}' passes over it at t = {:.3g} s, and {}; keep them apart, or give attached_to", where,
            placed.solid.name, time, effect);
    };
    for (const Inlet& inlet : scene.inlets) {
        if (!inlet.carrier && covers(placed, to_drawing, inlet.gate, layout))
            return warning(inlet.where, "a solid that moves does not shut an inlet or a pump");
    }
    for (const Outlet& outlet : scene.outlets) {
        if (!outlet.carrier && covers(placed, to_drawing, outlet.gate, layout))
            return warning(outlet.where,
                           "an outlet neither cuts through a solid that moves, nor is shut by it");
    }
    return std::nullopt;
}

std::optional<std::string> warning_along_path(const PlacedSolid& placed, const Scene& scene,
                                              const Layout& layout) {
    const Solid& solid = scene.solids[placed.index];
    if (!solid.motion || !scene.has_openings()) return std::nullopt;
    const Trajectory trajectory(solid, scene);
    // It moves by half a spacing between two looks.
    const auto looks =
        static_cast<int>(std::min(2 * solid.top_speed * scene.time.end / scene.spacing + 1, 1e5));
    for (int look = 0; look <= looks; ++look) {
        const double time = scene.time.end * look / looks;
        if (auto warning = warning_at_pose(placed, trajectory.pose_at(time), time, scene, layout))
            return warning;
    }
    return std::nullopt;
}

}  // namespace spume::geometry
