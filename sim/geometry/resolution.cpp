#include "sim/geometry/resolution.hpp"

#include <fmt/format.h>

#include "sim/core/units.hpp"
#include "sim/geometry/layout.hpp"
#include "sim/scene/survey.hpp"
#include "sim/shapes/point_grid.hpp"

namespace spume {

namespace geometry {
namespace {

// In spacings. A stream needs some particles that neither the air nor a wall is near to.
constexpr double least_in_wave = 4;
constexpr double least_across = 5;
constexpr double widest_gap = 20;
// No fluid gets into less.
constexpr double narrowest_gap = 0.4;

// Keeps the feature that spans the fewest spacings.
struct Smallest {
    std::optional<Resolution> found;

    void offer(std::string feature, double spacings, double wanted) {
        if (!found || spacings < found->spacings) found = {std::move(feature), spacings, wanted};
    }
};

// Its sides, from the shortest.
std::array<double, 3> sides_of(const Box& box, int dimensions) {
    const Vec3 size = size_of(box);
    std::array sides{size.x, size.y, dimensions == 3 ? size.z : std::numeric_limits<double>::infinity()};
    std::ranges::sort(sides);
    return sides;
}

Proximity way_from_solids(const Vec3& point, double reach, const Layout& layout) {
    Proximity nearest(Vec3(0), reach);
    for (const Body* barrier : bodies_near(layout.barriers, grown({point, point}, reach))) {
        const Proximity way = barrier->direction_and_distance(point, reach);
        if (way.distance < nearest.distance) nearest = way;
    }
    return nearest;
}

// The width of the passage before an element: that of a ball which grows there until it meets a wall
// opposite.
std::optional<double> gap_before(const WallElement& wall, const Layout& layout) {
    const double reach = widest_gap / 2 * layout.spacing;
    double radius = reach;
    std::optional<double> gap;
    for (int round = 0; round < 12; ++round) {
        const Vec3 centre = wall.position + radius * wall.normal;
        const Proximity way = way_from_solids(centre, 1.01 * reach, layout);
        if (way.distance > 0.99 * radius) return gap;
        // The ball through the element and the nearest point (Ma, Bae and Choi 2012).
        const Vec3 chord = centre - way.distance * way.normal - wall.position;
        const double rise = glm::dot(chord, wall.normal);
        if (way.distance <= 0 || rise <= 0) {
            radius /= 2;
            gap.reset();
            continue;
        }
        radius = glm::dot(chord, chord) / (2 * rise);
        gap = rise > 0.97 * glm::length(chord) ? std::optional(2 * radius) : std::nullopt;
    }
    return std::nullopt;
}

void offer_gaps(const Scene& scene, const Geometry& built, Smallest& gaps) {
    constexpr std::size_t samples = 20'000;
    const Layout& layout = *built.layout;
    const Box wet = grown(fluid_bounds(scene), layout.spacing);
    PointGrid middles(layout.spacing);
    std::vector<double> widths;
    // An odd stride, so that the samples do not line up.
    for (std::size_t index = 0; index < built.walls.size(); index += built.walls.size() / samples | 1U) {
        const WallElement wall = layout.at_start(built.walls[index]);
        if (wall.is_of_inlet || !contains(wet, layout.origin + wall.position)) continue;
        const std::optional<double> gap = gap_before(wall, layout);
        if (!gap || *gap < narrowest_gap * layout.spacing) continue;
        const Vec3 middle = layout.origin + wall.position + *gap / 2 * wall.normal;
        if (!contains(wet, middle)) continue;
        middles.add(middle - layout.origin);
        widths.push_back(*gap);
    }
    // Only those that hold fluid count.
    std::vector<bool> is_wet(widths.size());
    for (const FluidParticle& particle : widths.empty() ? std::span<const FluidParticle>() : built.fluid) {
        middles.any_near(particle.position, [&](std::size_t gap) {
            is_wet[gap] = true;
            return false;
        });
    }
    for (std::size_t gap = 0; gap < widths.size(); ++gap) {
        if (!is_wet[gap]) continue;
        const std::string place = format_point(layout.origin + middles.points()[gap], layout.dimensions);
        gaps.offer(fmt::format("the gap at {} m", place), widths[gap] / layout.spacing, least_across);
    }
}

}  // namespace
}  // namespace geometry

std::vector<Resolution> resolution_of(const Scene& scene, const Geometry& geometry) {
    using geometry::least_across;
    std::array<geometry::Smallest, 5> all;
    auto& [fluids, waves, jets, solids, gaps] = all;
    // Solids may have cut off most of what is drawn.
    const Box extent = geometry::grown(geometry.fluid_extent(), scene.spacing);
    const Box filled{geometry.origin + extent.min, geometry.origin + extent.max};
    for (std::size_t index = 0; const Fluid& fluid : scene.fluids) {
        Box box = geometry::intersection(bounds(fluid.shape, scene.dimensions), filled);
        // It has no ends along a period.
        box.max += 1e9 * Vec3(scene.periodic);
        const double width = geometry::sides_of(box, scene.dimensions)[0];
        if (width > 0 && width < 1e9)
            fluids.offer(fmt::format("fluids.{}", index), width / scene.spacing, least_across);
        ++index;
    }
    for (std::size_t index = 0; const Inlet& inlet : scene.inlets) {
        const double width = std::min(inlet.gate.size.x, inlet.gate.size[scene.dimensions - 2]);
        jets.offer(fmt::format("the jet of inlets.{}", index++), width / scene.spacing, least_across);
    }
    for (const Solid& solid : scene.solids) {
        if (solid.motion && solid.motion->waves && solid.motion->waves->height > 0)
            waves.offer(fmt::format("the height of the waves of '{}'", solid.name),
                        solid.motion->waves->height / scene.spacing, geometry::least_in_wave);
        // A plate may be of any thinness.
        const double width = geometry::sides_of(bounds(solid.shape, scene.dimensions), scene.dimensions)[1];
        if (!solid.container && !solid.terrain)
            solids.offer(fmt::format("the breadth of the solid '{}'", solid.name), width / scene.spacing,
                         least_across);
    }
    geometry::offer_gaps(scene, geometry, gaps);

    std::vector<Resolution> found;
    for (const geometry::Smallest& smallest : all) {
        if (smallest.found) found.push_back(*smallest.found);
    }
    return found;
}

std::vector<std::string> warnings_of_resolution(const std::vector<Resolution>& resolution, double spacing) {
    // To two digits.
    const auto rounded_down = [](double value) {
        const double unit = std::pow(10, std::floor(std::log10(std::max(value, 1e-30))) - 1);
        return std::floor(value / unit + 1e-6) * unit;
    };
    std::vector<std::string> warnings;
    for (const Resolution& each : resolution) {
        if (!each.is_poor()) continue;
        warnings.push_back(fmt::format(
            "spacing: {} spans only {:.2g} spacings, so what depends on it will be rough; for {:g}, "
            "use a spacing of {:.2g} m",
            each.feature, rounded_down(each.spacings), each.wanted,
            rounded_down(spacing * each.spacings / each.wanted)));
    }
    return warnings;
}

}  // namespace spume
