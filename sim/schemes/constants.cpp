#include "sim/schemes/constants.hpp"

#include <algorithm>
#include <limits>

#include "sim/neighbours/search.hpp"
#include "sim/physics/projection.h"
#include "sim/scene/defaults.hpp"
#include "sim/schemes/schedule.h"

namespace spume {
namespace {

// h c, in m²/s. The real sound speed would make a syrup of water, so the implicit scheme takes the flow's.
double numerical_diffusivity(const Scene& scene) {
    return scene.smoothing_length() * (scene.is_implicit() ? 0.5 : 1) * flow_sound_speed(scene);
}

double density_diffusivity(const Scene& scene) {
    return scene.is_implicit() ? 0 : scene.solver.density_diffusion * numerical_diffusivity(scene);
}

// The mass of a layer of fluid on the lightest floating body, over that body's.
double lightness(const Scene& scene) {
    double mobility = 0;
    for (const Solid& solid : scene.solids)
        mobility = std::max(mobility, solid.floating ? solid.floating->mobility : 0);
    return mobility * scene.material().density * scene.spacing;
}

// The limits that do not depend on the flow (Morris, Fox and Zhu 1997). A zero divisor gives no limit.
StepLimit fixed_step_limit(const Scene& scene) {
    const double h = scene.smoothing_length();
    // Artificial viscosity acts like this much of the real kind (Monaghan 2005).
    const double artificial =
        scene.solver.artificial_viscosity * numerical_diffusivity(scene) / (2 * (scene.dimensions + 2));
    // In a corner, no_slip_gain multiplies the drag by more the further the kernel reaches into the walls.
    const bool no_slip = std::ranges::count(scene.solids, WallKind::no_slip, &Solid::wall) > 0;
    const double wall_gain =
        no_slip ? 0.6 + 0.2 * scene.dimensions * scene.solver.smoothing_ratio + lightness(scene) : 1;
    return std::min<StepLimit>(
        {{scene.time.max_step.value_or(std::numeric_limits<float>::max()), "time.max_step"},
         {(scene.is_implicit() ? 0.05 : 0.25) * std::sqrt(h / glm::length(scene.gravity)), "gravity"},
         {0.125 * h * h / (wall_gain * scene.material().kinematic_viscosity + artificial), "viscosity"},
         {0.2 * h * h / density_diffusivity(scene), "density diffusion"}},
        [](const StepLimit& a, const StepLimit& b) { return a.seconds < b.seconds; });
}

// The sum of term(closeness, squared distance) over a particle and its neighbours in a full lattice.
template <class Term>
double lattice_sum(const Scene& scene, Term term) {
    const int reach = scene.wall_layers();
    const int depth = scene.dimensions == 3 ? reach : 0;
    double sum = 0;
    for (int z = -depth; z <= depth; ++z) {
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const double r = scene.spacing * glm::length(Vec3(x, y, z));
                sum += term(std::max(1 - r / scene.support_radius(), 0.0), r * r);
            }
        }
    }
    return sum;
}

}  // namespace

Constants constants_for(const Scene& scene, const Vec3& origin) {
    const double h = scene.smoothing_length();
    const double support = scene.support_radius();
    const double c = scene.solver.sound_speed;
    real4 horizontal(1);
    horizontal[scene.up_axis()] = 0;
    const double filling = lattice_sum(scene, [](double t, double) { return wendland_quintic(t); });
    const double fullness = lattice_sum(scene, [](double t, double r2) { return wendland_cubic(t) * r2; });
    const double coupling =
        lattice_sum(scene, [](double t, double r2) { return r2 > 0 ? coupling_shape(t) : 0; });
    const double spread = lattice_sum(scene, [](double t, double r2) { return coupling_shape(t) * r2; });
    // Gravity along a periodic axis can drive a flow to any speed.
    const double diverged_speed = 2 * (scene.held_gravity() == scene.gravity ? flow_sound_speed(scene) : c);
    return {
        .grid = grid_for(scene, origin),
        .domain_low = {scene.domain.min - origin, 0},
        .domain_high = {scene.domain.max - origin, 0},
        .period = {scene.period(), 0},
        .gravity = {scene.gravity, 0},
        .hydrostatic_slope = {scene.held_gravity() / (c * c), 0},
        .horizontal = horizontal,
        .spacing = scene.spacing,
        .smoothing_length = h,
        .inverse_support = 1 / support,
        .gradient_scale = scene.particle_volume() * wendland_gradient_scale(scene.dimensions, support),
        .sound_speed = c,
        // A light body bounces on the fluid faster than sound crosses a particle.
        .cfl = (scene.is_implicit() ? 0.4 : 1 / std::sqrt(1 + lightness(scene))) * scene.time.cfl,
        .max_step = fixed_step_limit(scene).seconds,
        .density_diffusion = 2 * density_diffusivity(scene),
        .artificial_viscosity = scene.solver.artificial_viscosity * numerical_diffusivity(scene),
        .laminar_viscosity = 2 * scene.material().kinematic_viscosity,
        .dimensions = static_cast<double>(scene.dimensions),
        .signal_speed = scene.is_implicit() ? 1e-3 * flow_sound_speed(scene) : c,
        .filling_scale = 1 / filling,
        .coupling_scale = 1 / coupling,
        .fullness_scale = 1 / fullness,
        .laplacian_scale = 2 * scene.dimensions * coupling / spread,
        .tolerance = scene.solver.tolerance,
        // The lists have no margin. A pair that they miss meanwhile lies in the far tail of the kernel.
        // Beside a solve, a rebuild costs little.
        .rebuild_travel = scene.is_implicit() ? 0 : 0.3 * h,
        .diverged_speed = diverged_speed,
        // Thousands of the hardest blows add up within 31 bits.
        .blow_units = (1U << 19U) / diverged_speed,
    };
}

StepLimit first_step_limit(const Scene& scene) {
    const StepLimit fixed = fixed_step_limit(scene);
    const double step = longest_step(constants_for(scene, Vec3(0)), initial_speed(scene));
    return step < fixed.seconds
               ? StepLimit{step, scene.is_implicit() ? "the flow's speed" : "the sound speed"}
               : fixed;
}

}  // namespace spume
