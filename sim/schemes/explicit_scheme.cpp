#include "sim/schemes/explicit_scheme.hpp"

#include <algorithm>
#include <limits>

#include "sim/neighbours/search.hpp"
#include "sim/physics/kernel.h"
#include "sim/schemes/schedule.h"

namespace spume {

std::vector<Launch> explicit_step(const Constants& constants, const Sizes& sizes) {
    std::vector<Launch> step{{"begin_step", 1}};
    if (sizes.stirring != 0) step.push_back({"stir", sizes.first_wall});
    step.push_back({"wall_pressure", sizes.wall_slots * group_size});
    step.push_back({"kick", fluid_items(sizes)});
    step.push_back({constants.laminar_viscosity > 0 ? "drift" : "drift_inviscid", fluid_items(sizes)});
    return step;
}

namespace {

// The limits that do not depend on the flow (Morris, Fox and Zhu 1997). A zero divisor gives no limit.
StepLimit fixed_step_limit(const Scene& scene) {
    const double h = scene.smoothing_length();
    const double h_c = h * scene.solver.sound_speed;
    // Artificial viscosity acts like this much of the real kind (Monaghan 2005).
    const double artificial = scene.solver.artificial_viscosity * h_c / (2 * (scene.dimensions + 2));
    // In a corner, no_slip_gain multiplies the drag by more the further the kernel reaches into the walls.
    const bool no_slip = std::ranges::count(scene.solids, WallKind::no_slip, &Solid::wall) > 0;
    const double wall_gain = no_slip ? 0.6 + 0.2 * scene.dimensions * scene.solver.smoothing_ratio : 1;
    return std::min<StepLimit>(
        {{scene.time.max_step.value_or(std::numeric_limits<float>::max()), "time.max_step"},
         {0.25 * std::sqrt(h / glm::length(scene.gravity)), "gravity"},
         {0.125 * h * h / (wall_gain * scene.material().kinematic_viscosity + artificial), "viscosity"},
         {0.2 * h * h / (scene.solver.density_diffusion * h_c), "density diffusion"}},
        [](const StepLimit& a, const StepLimit& b) { return a.seconds < b.seconds; });
}

}  // namespace

Constants explicit_constants(const Scene& scene, const Vec3& origin) {
    const double h = scene.smoothing_length();
    const double support = scene.support_radius();
    const double c = scene.solver.sound_speed;
    real4 horizontal(1);
    horizontal[scene.up_axis()] = 0;
    return {
        .grid = grid_for(scene, origin),
        .domain_low = {scene.domain.min - origin, 0},
        .domain_high = {scene.domain.max - origin, 0},
        .gravity = {scene.gravity, 0},
        .hydrostatic_slope = {scene.gravity / (c * c), 0},
        .horizontal = horizontal,
        .spacing = scene.spacing,
        .smoothing_length = h,
        .inverse_support = 1 / support,
        .gradient_scale = scene.particle_volume() * wendland_gradient_scale(scene.dimensions, support),
        .sound_speed = c,
        .cfl = scene.time.cfl,
        .max_step = fixed_step_limit(scene).seconds,
        .density_diffusion = 2 * scene.solver.density_diffusion * h * c,
        .artificial_viscosity = scene.solver.artificial_viscosity * h * c,
        .laminar_viscosity = 2 * scene.material().kinematic_viscosity,
    };
}

StepLimit step_at_rest(const Scene& scene) {
    const StepLimit fixed = fixed_step_limit(scene);
    const double step = longest_step(explicit_constants(scene, Vec3(0)), 0);
    return step < fixed.seconds ? StepLimit{step, "the sound speed"} : fixed;
}

}  // namespace spume
