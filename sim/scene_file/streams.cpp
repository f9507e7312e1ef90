#include "sim/scene_file/streams.hpp"

#include "sim/geometry/body.hpp"
#include "sim/scene/material_laws.hpp"
#include "sim/scene/survey.hpp"
#include "sim/shapes/boxes.hpp"

namespace spume {
namespace {

constexpr double entrance_length = 40;  // depths
constexpr double turbulent_reynolds_number = 5000;

bool is_turbulent(double speed, double depth, const Scene& scene) {
    return speed * depth > turbulent_reynolds_number * viscosity_range(scene).high;
}

// Whether the solid goes on straight from an edge of the inlet, for all of the entrance length.
bool guides(const Solid& solid, const Inlet& inlet, const Scene& scene) {
    const Gate& gate = inlet.gate;
    const double depth = std::min(gate.size.x, gate.size[scene.dimensions - 2]);
    if (!is_turbulent(inlet.top_speed, depth, scene)) return false;
    const geometry::Body body(solid.shape, scene.dimensions);
    const Box reach = geometry::grown(bounds(solid.shape, scene.dimensions), 2 * scene.spacing);
    const auto is_in_solid = [&](const Vec3& point) {
        return geometry::contains(reach, point) && body.is_within(0, point) != solid.container;
    };
    const glm::dmat3 axes = gate.axes();
    for (int edge = 0; edge < 2 * (scene.dimensions - 1); ++edge) {
        const Vec3 aside = (edge % 2 - 0.5) * (gate.size[edge / 2] + 2 * scene.spacing) * axes[edge / 2];
        const auto is_beside = [&](double share) {
            const Vec3 middle = gate.center + share * entrance_length * depth * axes[2];
            return is_in_solid(middle + aside) && !is_in_solid(middle);
        };
        if (std::ranges::all_of(std::array{0.25, 0.5, 0.75, 1.0}, is_beside)) return true;
    }
    return false;
}

}  // namespace

void find_long_streams(Scene& scene) {
    const bool is_endless =
        !scene.varying_gravity && is_turbulent(terminal_speed(scene), stream_width(scene), scene);
    for (Solid& solid : scene.solids) {
        const auto is_guided = [&](const Inlet& inlet) { return guides(solid, inlet, scene); };
        solid.bears_stream = solid.wall == WallKind::no_slip && !solid.floating && !solid.is_rough() &&
                             (is_endless || std::ranges::any_of(scene.inlets, is_guided));
    }
}

}  // namespace spume
