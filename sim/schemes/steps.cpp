#include "sim/schemes/steps.hpp"

#include "sim/linalg/multigrid/levels.h"

namespace spume {

namespace {

// A scene leaves out what it has nothing for.
std::vector<Launch> without_idle(std::vector<Launch> launches) {
    std::erase_if(launches, [](const Launch& launch) { return launch.items == 0; });
    return launches;
}

uint when(bool condition, uint items) {
    return condition ? items : 0;
}

void add(std::vector<Launch>& launches, const std::vector<Launch>& more) {
    launches.insert(launches.end(), more.begin(), more.end());
}

std::vector<Launch> aiming_passes(const Sizes& sizes) {
    return {{"aim_bodies", sizes.bodies - sizes.first_driven_body},
            {"aim_walls", sizes.end_wall - sizes.first_moving_wall}};
}

std::vector<Launch> preparing_passes(const Constants& constants, const Sizes& sizes) {
    std::vector<Launch> launches =
        sizes.shearing != 0 ? strain_passes(constants, sizes) : std::vector<Launch>{};
    add(launches, {{"set_properties", when(sizes.rich != 0, sizes.first_wall)},
                   {"find_normals", when(sizes.tension != 0, fluid_items(sizes))},
                   {"smooth_normals", when(sizes.tension != 0, fluid_items(sizes))},
                   {"find_curvature", when(sizes.tension != 0, fluid_items(sizes))},
                   {"spread_curvature", when(sizes.tension != 0, fluid_items(sizes))}});
    return launches;
}

std::vector<Launch> first_solve_passes(const Constants& constants, const Sizes& sizes) {
    std::vector<Launch> launches = preparing_passes(constants, sizes);
    add(launches, {{"begin_solve", 1}});
    add(launches, aiming_passes(sizes));
    return launches;
}

std::vector<Launch> matrix_passes(const Sizes& sizes) {
    const uint chunks = (sizes.rows >> sizes.slice_shift) / sizes.chunk_slices + 1;
    return {{"sum_slices", chunks},
            {"place_slices", chunks},
            {sizes.rich != 0 ? "fill_rows_rich" : "fill_rows", fluid_items(sizes)}};
}

std::vector<Launch> multigrid_passes(const Grid& grid, const Sizes& sizes, const Fields& fields) {
    Level level = finest_level(grid);
    const uint finest_nodes = count_of(level.nodes);
    std::vector<Launch> launches{{"sum_slabs", count_of(slabs_in(grid))}, {"sum_corners", finest_nodes}};
    for (uint* number = fields.level_numbers.at.first; !is_coarsest(level); ++number) {
        level = coarser(level);
        launches.push_back({"sum_level", count_of(level.nodes), number});
    }
    add(launches, {{"correct_nodes", finest_nodes}, {"correct_rows", sizes.first_wall}});
    return launches;
}

std::vector<Launch> kick_passes(const Sizes& sizes) {
    const auto variant = [&](const char* plain, const char* periodic, const char* rich) {
        if (sizes.rich != 0) return rich;
        return sizes.periodic != 0 ? periodic : plain;
    };
    const bool walls_accelerate = sizes.rich == 0 && sizes.first_driven_body < sizes.first_floating_body;
    return {{walls_accelerate ? "wall_pressure_moving"
                              : variant("wall_pressure", "wall_pressure_periodic", "wall_pressure_rich"),
             sizes.wall_slots * group_size},
            {variant("kick", "kick_periodic", "kick_rich"), fluid_items(sizes)},
            {"meet_solids", when(sizes.plain_barriers != sizes.barriers, sizes.first_wall)}};
}

const char* drift_pass(const Constants& constants, const Sizes& sizes) {
    if (sizes.rich != 0) return "drift_rich";
    if (sizes.periodic != 0) return "drift_periodic";
    return constants.laminar_viscosity > 0 ? "drift" : "drift_inviscid";
}

}  // namespace

std::vector<Launch> strain_passes(const Constants& constants, const Sizes& sizes) {
    return without_idle({{"survey_walls", sizes.first_wall},
                         {"strain_out_of_plane", when(constants.dimensions > 2, fluid_items(sizes))},
                         {"strain", fluid_items(sizes)}});
}

std::vector<Launch> viscous_assembly_passes(const Constants& constants, const Sizes& sizes) {
    std::vector<Launch> assembly = first_solve_passes(constants, sizes);
    add(assembly, kick_passes(sizes));
    add(assembly, {{"weigh_rows_rich", fluid_items(sizes)}, {"weigh_drags", fluid_items(sizes)}});
    add(assembly, matrix_passes(sizes));
    return without_idle(assembly);
}

std::vector<Launch> pressure_assembly_passes(const Constants& constants, const Sizes& sizes) {
    std::vector<Launch> assembly = sizes.viscous_solve != 0 ? std::vector<Launch>{{"begin_pressure", 1}}
                                                            : first_solve_passes(constants, sizes);
    add(assembly, {{"yield_rows", when(sizes.first_floating_body < sizes.bodies, fluid_items(sizes))},
                   {sizes.rich != 0 ? "weigh_rows_rich" : "weigh_rows", fluid_items(sizes)}});
    add(assembly, matrix_passes(sizes));
    return without_idle(assembly);
}

std::vector<Launch> round_passes(const Constants& constants, const Sizes& sizes, const Fields& fields) {
    std::vector<Launch> round{{"turn_component", when(sizes.viscous_solve != 0, sizes.first_wall)},
                              {"update_vectors", sizes.first_wall}};
    if (sizes.multigrid != 0) add(round, multigrid_passes(constants.grid, sizes, fields));
    round.push_back({"multiply", sizes.first_wall});
    round.push_back({"sum_products", sizes.sum_folds * sizes.sum_folds});
    round.push_back({"fold_products", sizes.sum_folds});
    round.push_back({"steer_solve", 1});
    return without_idle(round);
}

std::vector<Launch> force_passes(const Sizes& sizes) {
    std::vector<Launch> forces = kick_passes(sizes);
    add(forces, {{"wall_loads", when(sizes.bodies > 0, sizes.wall_slots * group_size)},
                 {"sum_loads", sizes.bodies * sizes.load_shares},
                 {"kick_bodies", sizes.bodies}});
    return without_idle(forces);
}

std::vector<Launch> motion_passes(const Constants& constants, const Sizes& sizes) {
    const bool is_implicit = sizes.implicit != 0;
    const bool has_solve = sizes.rows != 0;
    std::vector<Launch> step = has_solve ? std::vector<Launch>{} : preparing_passes(constants, sizes);
    add(step, {{"find_pressure", when(is_implicit, sizes.first_wall)},
               {"begin_step", 1},
               {"apply_pressure", when(is_implicit, sizes.first_wall)},
               {"stir", when(sizes.stirring != 0, sizes.first_wall)}});
    if (!has_solve) add(step, aiming_passes(sizes));
    add(step, force_passes(sizes));
    add(step, {{"find_contacts", sizes.end_wall - sizes.first_floating_wall},
               {"resolve_contacts", when(sizes.first_floating_body < sizes.bodies, 1)},
               {"move_walls", sizes.end_wall - sizes.first_moving_wall},
               {"convey", sizes.emitters},
               {"conduct", when(sizes.thermal != 0, fluid_items(sizes))},
               {"settle_heat", when(sizes.thermal != 0, sizes.first_wall)},
               {"shift", when(sizes.shifting != 0, fluid_items(sizes))},
               {drift_pass(constants, sizes), fluid_items(sizes)},
               {"move_bodies", sizes.bodies - sizes.first_driven_body},
               {"absorb", when(sizes.absorbers > 0, sizes.first_wall)}});
    return without_idle(step);
}

}  // namespace spume
