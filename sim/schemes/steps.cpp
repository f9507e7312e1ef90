#include "sim/schemes/steps.hpp"

#include "sim/bodies/links/links.hpp"
#include "sim/bodies/passes.hpp"
#include "sim/linalg/device_matrix.hpp"
#include "sim/particles/neighbours/search.hpp"
#include "sim/particles/passes.hpp"
#include "sim/schemes/passes.hpp"
#include "sim/schemes/step_limits.hpp"
#include "sim/sph/passes.hpp"
#include "sim/sph/sealed/part_words.h"

namespace spume {
namespace {

Stages place_walls(const Sizes& sizes) {
    return {pass::place_walls(), when(sizes.has(feature_overlaps), pass::bury_walls())};
}

Stages rebuild(const Sizes& sizes) {
    return {when(sizes.index_words > 0, {pass::bound_solids(), pass::index_solids()}),
            pass::emit(),
            place_walls(sizes),
            neighbour_search(),
            when(sizes.has(feature_thin_walls),
                 {pass::open_rims(), pass::dry_walls(), pass::hide_pairs(), pass::close_shadows()}),
            when(sizes.has(feature_parts),
                 {pass::plant_parts(), pass::join_parts(), pass::number_parts(), pass::label_parts()}),
            when(sizes.has(feature_moving_walls), pass::record_bodies())};
}

Stages level_parts(uint subject, const Sizes& sizes) {
    // The other subjects' memory may be on loan meanwhile.
    const auto narrowed = [&](Stage stage) {
        constexpr std::array<std::string_view, 3> subjects{"defect", "solution", "compression_gain"};
        for (auto* fields : {&stage.reads, &stage.writes}) {
            std::erase_if(*fields, [&](std::string_view field) {
                return field != subjects.at(subject) && std::ranges::count(subjects, field) > 0;
            });
        }
        return stage;
    };
    const double which = subject;
    return when(sizes.has(subject == gain_is_levelled ? feature_held_compression : feature_implicit_pressure),
                {narrowed(pass::sum_parts({which})), pass::average_parts({which}),
                 narrowed(pass::level_parts({which}))});
}

Stages material_properties(const Sizes& sizes) {
    return {
        when(sizes.has(feature_shear_dependence), pass::find_shear_rate()),
        when(sizes.has(feature_heterogeneous), pass::set_properties()),
    };
}

// The curvature of a surface depends on the walls that it meets.
Stages boundaries(const Sizes& sizes) {
    return {pass::predict_bodies(),
            when(sizes.index_words > 0 && sizes.has(feature_moving_walls), pass::bound_solids()),
            pass::place_pistons(), place_walls(sizes),
            when(sizes.has(feature_surface_tension), {pass::find_normals(), pass::smooth_normals(),
                                                      pass::find_curvature(), pass::smooth_curvature()})};
}

// What changes at the speed of the flow, and not of sound.
Stages slow_terms(const Sizes& sizes) {
    const bool has_blobs = sizes.has(feature_surface_tension) && sizes.has(feature_free_surface);
    const bool has_drops = sizes.has(feature_surface_tension) && sizes.materials > 1;
    return {when(sizes.has(feature_rough_walls), pass::find_radius()),
            pass::survey(),
            pass::viscous_forces(),
            when(sizes.has(feature_expansion), pass::buoy()),
            when(has_drops, {pass::pull_drops(), pass::join_drops({.is_by_material = 1}), pass::sum_drops(),
                             pass::balance_drops()}),
            when(has_blobs, {pass::plant_blobs(), pass::join_drops({.is_by_material = 0}), pass::sum_blobs(),
                             pass::balance_blobs()})};
}

Stages kick_fluid(const Sizes& sizes) {
    return {pass::kick(), when(sizes.barriers_in_kick != sizes.barriers, pass::collide())};
}

Stages kick_bodies(const Sizes& sizes) {
    return when(sizes.has(feature_bodies),
                {pass::wall_loads(), pass::sum_loads(), pass::fold_loads(), pass::kick_bodies()});
}

// The leapfrog step, which both schemes end with: a kick of the velocities, and a drift of the positions.
Stages leapfrog(const Scene& scene, const Sizes& sizes, bool is_slow) {
    const bool is_river = sizes.has(feature_rough_walls) && sizes.has(feature_free_surface);
    return {
        when(is_slow && is_river, pass::conserve_momentum()),
        kick_fluid(sizes),
        pass::find_contacts(),
        kick_bodies(sizes),
        when(floating_bodies(sizes) > 0,
             {constraint_stages(sizes, constraint_rounds(scene)), pass::place_walls()}),
        when(sizes.has(feature_thermal), {pass::conduct(), pass::apply_heat()}),
        when(is_slow && sizes.has(feature_shifting), pass::shift()),
        sizes.has(feature_implicit_pressure) ? pass::advect() : pass::drift(),
        level_parts(gain_is_levelled, sizes),
        pass::move_bodies(),
        pass::move_emitters(),
        when(is_slow, pass::move_surface()),
        // Forces on single particles act on the new velocity.
        when(!scene.absorbers.empty(), pass::absorb()),
    };
}

// Weakly compressible SPH: pressure follows from the compression, which the drift integrates.
Step explicit_step(const Scene& scene, const Sizes& sizes) {
    const bool properties_change = sizes.has(feature_mixture) || sizes.outlets + sizes.pumps > 0;
    const auto motion = [&](bool is_slow) -> Stages {
        return {
            when(is_slow || properties_change, material_properties(sizes)),
            pass::begin_step({.has_slow_terms = is_slow ? 1.0 : 0.0}),
            when(sizes.has(feature_stirring), pass::stir()),
            boundaries(sizes),
            when(is_slow, slow_terms(sizes)),
            leapfrog(scene, sizes, is_slow),
        };
    };
    return {.rebuild = rebuild(sizes), .motion = motion(true), .quick_motion = motion(false)};
}

// Before the leapfrog, it solves for the viscous velocity, or the pressure Poisson equation, or both.
Step implicit_step(const Scene& scene, const Constants& constants, const Sizes& sizes) {
    const bool viscosity = sizes.has(feature_implicit_viscosity);
    const bool pressure = sizes.has(feature_implicit_pressure);
    const bool is_stored = sizes.has(feature_stored_matrix);
    const Stages start{material_properties(sizes), pass::begin_solve(), boundaries(sizes), slow_terms(sizes),
                       kick_fluid(sizes)};
    const Stages storing = when(is_stored, {matrix_layout(), pass::assemble_rows()});
    Stage viscous_rows = pass::sum_rows();
    std::erase(viscous_rows.reads, "compliance");  // which only the pressure's rows have
    return {
        .rebuild = rebuild(sizes),
        .viscous_assembly = when(viscosity, {start, pass::viscous_source(), viscous_rows, storing}),
        .pressure_assembly =
            when(pressure, {viscosity ? pass::begin_pressure() : start, pass::poisson_source(),
                            pass::sum_rows(), storing, level_parts(source_is_levelled, sizes)}),
        .round = {when(viscosity, pass::next_component()),
                  conjugate_gradient_round(is_stored ? stored_product() : pass::multiply_pairs(), constants,
                                           sizes)},
        .motion =
            {
                when(pressure, {level_parts(solution_is_levelled, sizes), pass::peak_pressure()}),
                pass::begin_step({.has_slow_terms = 1}),
                when(pressure, pass::apply_pressure()),
                when(sizes.has(feature_stirring), pass::stir()),
                leapfrog(scene, sizes, true),
            },
    };
}

}  // namespace

Step step_for(const Scene& scene, const Constants& constants, const Sizes& sizes) {
    return sizes.has(feature_solve) ? implicit_step(scene, constants, sizes) : explicit_step(scene, sizes);
}

Stages first_load_stages(const Sizes& sizes) {
    return {slow_terms(sizes), kick_bodies(sizes)};
}

}  // namespace spume
