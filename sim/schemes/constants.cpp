#include "sim/schemes/planning.hpp"

#include <algorithm>

#include "sim/geometry/lattice_sum.hpp"
#include "sim/particles/neighbours/search.hpp"
#include "sim/scene/equation_of_state.hpp"
#include "sim/scene/material_laws.hpp"
#include "sim/scene/survey.hpp"
#include "sim/schemes/gravity.hpp"
#include "sim/schemes/step_limits.hpp"
#include "sim/sph/implicit/poisson.h"

namespace spume {
namespace {

double most_suction(const Scene& scene) {
    double suction = 0;
    for (const Outlet& outlet : scene.outlets) suction = std::max(suction, -outlet.pressures.low);
    return suction / pressure_at(1, scene);
}

real4 atmosphere(const Scene& scene, const Vec3& origin) {
    const Box fluid = fluid_bounds(scene);
    return {glm::mix(fluid.min, fluid.max, (1.0 - glm::sign(scene.gravity)) / 2.0) - origin,
            density_of_air(scene) / scene.densest().density};
}

double most_of(std::optional<double> Solid::* roughness, const Scene& scene) {
    double most = 0;
    for (const Solid& solid : scene.solids) most = std::max(most, (solid.*roughness).value_or(0));
    return most;
}

// The lists have no margin. Few particles are near the top speed, so a pair that they miss meanwhile mostly
// lies in the far tail of the kernel.
double rebuild_travel(const Scene& scene) {
    if (scene.is_implicit()) return 0;  // beside a solve, a rebuild costs little
    return 0.6 * scene.smoothing_length();
}

double usual_leg(const Scene& scene) {
    double leg = scene.time.end;
    for (const double interval : {scene.output.probes_every, scene.output.frames_every}) {
        if (interval > 0) leg = std::min(leg, interval);
    }
    return leg;
}

// No stream is deeper than the domain is narrow.
double widest_eddy(const Scene& scene) {
    const Vec3 size = scene.domain.max - scene.domain.min;
    double narrowest = largest_of(size);
    for (int axis = 0; axis < scene.dimensions; ++axis) {
        if (!scene.periodic[axis]) narrowest = std::min(narrowest, size[axis]);
    }
    return narrowest;
}

}  // namespace

// Lists reach as far as the cutoff. Sensors, lines and emitters look through whole cells.
double halo_width(const Scene& scene) {
    const Grid grid = grid_for(scene, Vec3(0));
    const bool has_sensors = (scene.output.wall_loads && scene.output.frames_every > 0) ||
                             scene.has_probe(ProbeKind::max_pressure);
    return 1.001 *
           (grid.cutoff + (has_sensors || scene.has_lines() || scene.has_openings() ? grid.cell_size : 0));
}

Constants constants_for(const Scene& scene, const Vec3& origin) {
    const double h = scene.smoothing_length();
    const double support = scene.support_radius();
    const double c = scene.solver.sound_speed;
    real4 horizontal(1);
    horizontal[scene.up_axis()] = 0;
    const auto lattice_sum = [&](auto term) {
        return geometry::lattice_sum(scene.dimensions, scene.spacing, support, term);
    };
    const double shepard = lattice_sum([](double t, double) { return wendland_quintic(t); });
    const double divergence = lattice_sum([](double t, double r2) { return wendland_cubic(t) * r2; });
    const double coupling = lattice_sum([](double t, double r2) { return r2 > 0 ? coupling_shape(t) : 0; });
    const double spread = lattice_sum([](double t, double r2) { return coupling_shape(t) * r2; });
    // Gravity along a periodic axis can drive a flow to any speed.
    const double diverged_speed = 2 * (driving_gravity(scene) == 0 ? flow_sound_speed(scene) : c);
    const Constants limits = step_limits_for(scene);
    Constants constants{
        .grid = grid_for(scene, origin),
        .domain_low = {scene.domain.min - origin, 0},
        .domain_high = {scene.domain.max - origin, 0},
        .period = {scene.period(), 0},
        .horizontal = horizontal,
        .frame_velocity = {scene.frame_velocity, 0},
        .atmosphere = atmosphere(scene, origin),
        .spacing = scene.spacing,
        .smoothing_length = h,
        .inverse_support = 1 / support,
        .gradient_scale = scene.particle_volume() * wendland_gradient_scale(scene.dimensions, support),
        .sound_speed = c,
        .cfl = limits.cfl,
        .max_step = limits.max_step,
        .density_diffusion = 2 * density_diffusivity(scene),
        .artificial_viscosity = limits.artificial_viscosity,
        .viscosity = limits.viscosity,
        .flow_speed = admitted_speed(scene),
        .kernel_scale = wendland_scale(scene.dimensions, support),
        .particle_volume = scene.particle_volume(),
        .dimensions = static_cast<double>(scene.dimensions),
        .signal_speed = limits.signal_speed,
        .shepard_scale = 1 / shepard,
        .coupling_scale = 1 / coupling,
        .divergence_scale = 1 / divergence,
        .laplacian_scale = 2 * scene.dimensions * coupling / spread,
        .tolerance = scene.solver.tolerance,
        .rebuild_travel = rebuild_travel(scene),
        .diverged_speed = diverged_speed,
        // Thousands of the hardest impulses add up within 31 bits.
        .impulse_units = (1U << 19U) / diverged_speed,
        .density = scene.densest().density,
        .fastest_sound_speed = limits.fastest_sound_speed,
        .mixing_length = scene.solver.smagorinsky * scene.spacing,
        .most_suction = most_suction(scene),
        .wall_gain = limits.wall_gain,
        .usual_leg = usual_leg(scene),
        .widest_eddy = widest_eddy(scene),
        .halo_width = halo_width(scene),
        .most_manning = most_of(&Solid::manning, scene),
        .most_sand = most_of(&Solid::roughness, scene),
    };
    set_gravity(constants, scene.gravity, scene);
    return constants;
}

}  // namespace spume
