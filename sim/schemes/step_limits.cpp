#include "sim/schemes/step_limits.hpp"

#include <algorithm>
#include <limits>

#include "sim/particles/contact.h"
#include "sim/scene/material_laws.hpp"
#include "sim/scene/survey.hpp"
#include "sim/sph/schedule.h"

namespace spume {
namespace {

StepLimit least_of(std::initializer_list<StepLimit> limits) {
    return std::ranges::min(limits, {}, &StepLimit::seconds);
}

template <class Measure>
double largest_of_materials(const Scene& scene, Measure measure) {
    double largest = 0;
    for (const std::size_t used : scene.used_materials())
        largest = std::max(largest, measure(scene.materials[used]));
    return largest;
}

// The mass of a layer of fluid on the lightest floating body, over that body's.
double lightness(const Scene& scene) {
    double mobility = 0;
    for (const Solid& solid : scene.solids)
        mobility = std::max(mobility, solid.floating ? solid.floating->mobility : 0);
    return mobility * scene.densest().density * scene.spacing;
}

// In a corner, walls take more of a flux than the fluid in their place would, and more so with a wide kernel.
double corner_gain(const Scene& scene) {
    return 1 + 0.2 * scene.dimensions * scene.solver.smoothing_ratio;
}

// A snap lasts π √(m L / EA). Where rows are close enough to show its peak, the steps must follow it too.
double snap_step(const Scene& scene) {
    double step = HUGE_VAL;
    for (const Probe& probe : scene.probes) {
        if (probe.kind != ProbeKind::link || scene.links[probe.link].kind != LinkKind::line) continue;
        const Link& link = scene.links[probe.link];
        const double mass = scene.solids[link.body].floating.value_or(Floating{}).mass;
        const double snap = std::numbers::pi * std::sqrt(mass * link.length / link.line.axial_stiffness);
        if (scene.output.probes_every > 0 && 4 * scene.output.probes_every < snap)
            step = std::min(step, snap / 50);
    }
    return step;
}

// All but max_step.
Constants flow_limits(const Scene& scene) {
    const double densest = scene.densest().density;
    const double contrast =
        largest_of_materials(scene, [&](const Material& each) { return densest / each.density; });
    const bool no_slip = std::ranges::count(scene.solids, WallKind::no_slip, &Solid::wall) > 0;
    Constants limits{};
    limits.sound_speed = scene.solver.sound_speed;
    limits.smoothing_length = scene.smoothing_length();
    limits.fastest_sound_speed = scene.solver.sound_speed * std::sqrt(contrast);
    // A light body bounces on the fluid faster than sound crosses a particle.
    limits.cfl = (scene.is_implicit() ? 0.25 : 1 / std::sqrt(1 + lightness(scene))) * scene.time.cfl;
    const double stiffest = largest_of_materials(
        scene, [&](const Material& each) { return densest / (each.density * softness_of(each, scene)); });
    limits.signal_speed =
        scene.is_implicit() ? 1e-3 * flow_sound_speed(scene) : scene.solver.sound_speed * std::sqrt(stiffest);
    limits.wall_gain = no_slip ? corner_gain(scene) + lightness(scene) : 1;
    // Monaghan's α h c acts like that over 2 (d + 2) of the real kind, and is twice as strong as the
    // Laplacian at the particles' scale. Ten times the flow's speed stands in for c.
    limits.artificial_viscosity = scene.solver.artificial_viscosity * scene.smoothing_length() * 10 *
                                  admitted_speed(scene) / (scene.dimensions + 2);
    return limits;
}

}  // namespace

// A zero divisor gives no limit.
StepLimit fixed_step_limit(const Scene& scene) {
    const double h = scene.smoothing_length();
    const double tension =
        largest_of_materials(scene, [](const Material& each) { return each.surface_tension / each.density; });
    const double conduction = largest_of_materials(
        scene, [](const Material& each) { return each.conductivity / (each.density * each.specific_heat); });
    double inflow = 0;
    for (const Inlet& inlet : scene.inlets) inflow = std::max(inflow, inlet.varies ? inlet.top_speed : 0);
    return least_of(
        {{scene.time.max_step.value_or(std::numeric_limits<float>::max()), "time.max_step"},
         {(scene.is_implicit() ? 0.05 : 0.25) * std::sqrt(h / strongest_gravity(scene)), "gravity"},
         {0.2 * h * h / density_diffusivity(scene), "density diffusion"},
         // The step is sized before the device knows of a change in it.
         {0.3 * scene.time.cfl * h / inflow, "the inflow"},
         // The implicit pressure lags a solid's motion, which reads as a damping.
         {scene.is_implicit() ? shortest_shake(scene) / 50 : HUGE_VAL, "the motion"},
         // It likewise damps a liquid's bounce on a cushion of gas.
         {scene.is_implicit() ? 0.5 * h / cushion_speed(scene) : HUGE_VAL, "the gas"},
         {snap_step(scene), "a line's probe"},
         // Brackbill, Kothe and Zemach 1992.
         {0.25 * std::sqrt(h * h * h / (2 * std::numbers::pi * tension)), "surface tension"},
         {diffusive_step(h, scene.is_thermal() ? corner_gain(scene) * conduction : 0), "conduction"}});
}

double density_diffusivity(const Scene& scene) {
    return scene.is_implicit()
               ? 0
               : scene.solver.density_diffusion * scene.smoothing_length() * scene.solver.sound_speed;
}

bool solves_viscosity(const Scene& scene) {
    if (scene.solver.viscosity != ViscousScheme::automatic)
        return scene.solver.viscosity == ViscousScheme::implicit_viscosity;
    if (scene.solved_viscosity) return *scene.solved_viscosity;
    Constants limits = flow_limits(scene);
    limits.max_step = fixed_step_limit(scene).seconds;
    // A solve costs about this many steps without one.
    const double cost = scene.is_implicit() ? 3 : 10;
    return cost * viscous_step(limits, viscosity_range(scene).high) <
           longest_step(limits, flow_sound_speed(scene) / 10);
}

bool is_mixture(const Scene& scene) {
    return scene.used_materials().size() > 1 || scene.has_tension() || has_varying_viscosity(scene);
}

bool is_heterogeneous(const Scene& scene) {
    return is_mixture(scene) || scene.is_thermal() || scene.has_openings() || solves_viscosity(scene);
}

Constants step_limits_for(const Scene& scene) {
    Constants limits = flow_limits(scene);
    limits.max_step = fixed_step_limit(scene).seconds;
    // With a full step, the viscous solve takes 2% of a strained blob's spin; with half of it, a tenth of
    // that.
    if (scene.is_implicit() && solves_viscosity(scene)) limits.cfl /= 2;
    limits.viscosity = is_heterogeneous(scene) ? 0 : scene.densest().kinematic_viscosity;
    return limits;
}

StepLimit step_limit_at(const StepLimit& fixed, const Constants& constants, const Tally& tally) {
    const bool follows_sound = constants.signal_speed >= constants.sound_speed;
    const double viscosity = explicit_viscosity(constants, tally);
    const Clock clock{.speed = from_float_bits(tally.speed_bits)};
    const StepLimit least = least_of(
        {fixed,
         {longest_step(constants, clock.speed), follows_sound ? "the sound speed" : "the flow's speed"},
         {longest_step(constants, pressure_signal_speed(constants, tally)), "the pressure"},
         {viscous_step(constants, viscosity), viscosity > 0 ? "viscosity" : "artificial viscosity"}});
    return {longest_step_at(constants, clock, tally), least.cause};
}

Tally first_tally(const Scene& scene) {
    const bool finds_viscosity = is_heterogeneous(scene) && !solves_viscosity(scene);
    return {.speed_bits = float_bits(relative_speed(scene)),
            .viscosity_bits = finds_viscosity ? float_bits(viscosity_range(scene).high) : 0};
}

// Between floating bodies, each round passes on about the lightest one's share of a load. Until that adds up,
// a stack sinks by g dt² in each step.
int constraint_rounds(const Scene& scene) {
    double total = 0;
    double heaviest = 0;
    double lightest = HUGE_VAL;
    for (const Solid& solid : scene.solids) {
        if (!solid.floating) continue;
        total += solid.floating->mass;
        heaviest = std::max(heaviest, solid.floating->mass);
        lightest = std::min(lightest, solid.floating->mass);
    }
    if (total <= lightest && !scene.has_lines()) return scene.links.empty() ? 1 : 2;
    const double load = std::min(total, 20 * heaviest);  // a heap spreads out
    const double fall = strongest_gravity(scene) * std::pow(longest_step(step_limits_for(scene), 0), 2);
    // A bounce must converge within its one step.
    const bool bounces = std::ranges::any_of(
        scene.solids, [](const Solid& solid) { return solid.floating && solid.floating->restitution > 0; });
    return static_cast<int>(
        std::clamp(4 * load / lightest * fall / (contact_slop * scene.spacing), bounces ? 16.0 : 4.0, 32.0));
}

StepLimit first_step_limit(const Scene& scene) {
    return step_limit_at(fixed_step_limit(scene), step_limits_for(scene), first_tally(scene));
}

}  // namespace spume
