#include "sim/scene_file/defaults.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "sim/core/limits.hpp"
#include "sim/core/round_numbers.hpp"
#include "sim/scene/material_laws.hpp"
#include "sim/scene/survey.hpp"
#include "sim/shapes/boxes.hpp"

namespace spume {
namespace {

bool is_enclosed(const Box& source, const Scene& scene) {
    return std::ranges::any_of(scene.solids, [&](const Solid& solid) {
        return is_closed_container(solid) &&
               contains(geometry::grown(bounds(solid.shape, scene.dimensions), 1e-6 * scene.spacing), source);
    });
}

bool joins_an_open_container(const Solid& closed, const Scene& scene) {
    const Box box = bounds(closed.shape, scene.dimensions);
    return is_closed_container(closed) && std::ranges::any_of(scene.solids, [&](const Solid& other) {
               if (!other.container || is_closed_container(other)) return false;
               const Box open = bounds(other.shape, scene.dimensions);
               return geometry::overlap(geometry::grown(box, scene.spacing), open) && !contains(box, open);
           });
}

// The largest outlet pressure, plus the Poiseuille drop on the way there in a pipe as wide as the inlet.
double opening_pressure(const Scene& scene) {
    const bool walls_drag = std::ranges::count(scene.solids, WallKind::no_slip, &Solid::wall) > 0;
    double pressure = 0;
    for (const Outlet& outlet : scene.outlets) {
        double friction = 0;
        for (const Inlet& inlet : scene.inlets) {
            const double width = std::min(inlet.gate.size.x, inlet.gate.size[scene.dimensions - 2]);
            const double rate = 8 * inlet.top_speed / width;
            const double stress = rate * viscosity_at(scene.materials[inlet.material], rate);
            friction =
                std::max(friction, 4 * stress * glm::distance(inlet.gate.center, outlet.gate.center) / width);
        }
        pressure = std::max(
            pressure, std::max(outlet.pressures.high, -outlet.pressures.low) + (walls_drag ? friction : 0));
    }
    return pressure;
}

// Fluid rings where its depth, or without weight its length, is a quarter of a sound wave's. A solid that
// shakes it at a quarter of that frequency meets 3% too much inertia.
double sound_speed_for_shaking(const Scene& scene) {
    const double length =
        scene.held_gravity() == Vec3(0)
            ? largest_of(geometry::size_of(geometry::intersection(fluid_bounds(scene), scene.domain)))
            : fall_height(scene, scene.gravity);
    return 8 * length / shortest_shake(scene);
}

// Containers set the period if there are any, since an obstacle may reach past the ends of a channel. One
// that slides along it stays as long as it is drawn.
Box default_period(Scene scene) {
    if (std::ranges::any_of(scene.solids, &Solid::container))
        std::erase_if(scene.solids, [](const Solid& solid) { return !solid.container; });
    for (Solid& solid : scene.solids) {
        if (solid.container) solid.swept = no_box;
    }
    return contents_bounds(scene);
}

bool is_multiple(double value, double unit) {
    const double ratio = value / unit;
    return ratio > 0.5 && std::abs(ratio - std::round(ratio)) < 1e-9;
}

}  // namespace

Box default_domain(const Scene& scene) {
    const Box contents = contents_bounds(scene, scene.wall_thickness());
    const Vec3 size = contents.max - contents.min;

    Box domain = geometry::grown(contents, scene.support_radius());
    if (scene.solids.empty()) domain = geometry::grown(domain, largest_of(size));
    if (!std::ranges::all_of(sources_of_fluid(scene),
                             [&](const Box& source) { return is_enclosed(source, scene); }) ||
        std::ranges::any_of(scene.solids,
                            [&](const Solid& solid) { return joins_an_open_container(solid, scene); })) {
        const double gravity = glm::length(scene.gravity);
        const double speed = initial_speed(scene);
        const double rise = gravity > 0 ? speed * speed / (2 * gravity) : 0;
        // The bounds of a terrain already reach as high as the fluid can.
        if (!scene.has_terrain()) domain.max[scene.up_axis()] += size[scene.up_axis()] + rise;
    }
    const Box period = default_period(scene);
    domain = {glm::mix(domain.min, period.min, scene.periodic),
              glm::mix(domain.max, period.max, scene.periodic)};
    if (scene.dimensions == 2) domain.min.z = domain.max.z = 0;
    return {glm::max(domain.min, -scene_limits::coordinate), glm::min(domain.max, scene_limits::coordinate)};
}

double default_sound_speed(const Scene& scene) {
    constexpr double in_water = 1500;
    // A liquid that is not far stiffer than a gas would add to its cushion. All of it does so where the space
    // is squeezed, and otherwise only what strikes the gas.
    const auto may_be_piston = [](const Solid& solid) { return solid.moves() && !solid.container; };
    const bool may_squeeze =
        scene.outlets.empty() && (!scene.inlets.empty() || std::ranges::any_of(scene.solids, may_be_piston));
    const double over_gas = (may_squeeze ? 10 : std::sqrt(10.0)) * cushion_speed(scene);
    // A jump in speed compresses the fluid by its share of the sound speed (Joukowsky), here 5%.
    return std::max({least_sound_speed(scene), 20 * unsteadiness(scene).largest_jump, over_gas,
                     10 * std::sqrt(opening_pressure(scene) / scene.densest().density),
                     scene.is_implicit() ? in_water : std::min(sound_speed_for_shaking(scene), in_water)});
}

double default_probes_every(const Scene& scene) {
    const double speed = std::max(flow_sound_speed(scene), cushion_speed(scene));
    const double step = 0.9 * scene.smoothing_length() / speed;  // roughly
    const double swing = unsteadiness(scene).shortest_swing;
    // Rows must resolve the forcing, and any wave or eddy: the fastest flow crosses ten spacings in eighty
    // steps. Each row interrupts the solver, so they are ten steps apart unless the forcing is faster.
    const double wanted = std::min({round_number_near(scene.time.end / 500), swing / 10, 40 * step});
    double shortest = std::max(wanted, std::clamp(swing / 4, step, 10 * step));
    // A force is the mean since the last row, so it lags by half a row, and the lag reads as a damping.
    if (scene.has_probe(ProbeKind::force)) {
        const double sound_step = 0.9 * scene.smoothing_length() / scene.solver.sound_speed;
        shortest = std::min(shortest, std::max(swing / 100, sound_step));
    }
    shortest = std::max(shortest, scene.time.end / scene_limits::probe_rows);
    return shortest < scene.time.end ? std::min(round_number_from(shortest), scene.time.end) : scene.time.end;
}

double default_frames_every(const Scene& scene) {
    const double rows = scene.output.probes_every;
    const double nearest = round_number_near(scene.time.end / 50);
    if (rows == 0 || is_multiple(nearest, rows)) return nearest;
    if (rows > nearest) return rows;
    const double next = round_number_from(1.5 * nearest);
    return is_multiple(next, rows) ? next : rows * std::round(nearest / rows);
}

int default_spectrum_grid(const Scene& scene, const Box& box) {
    const Vec3 size = box.max - box.min;
    const double particles = std::round(largest_of(size) / scene.spacing);
    return static_cast<int>(std::clamp(particles, 4.0, scene.dimensions == 3 ? 256.0 : 2048.0));
}

}  // namespace spume
