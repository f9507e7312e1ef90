#include "sim/schemes/steps.hpp"

#include "sim/sparse/aggregates.h"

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

}  // namespace

std::vector<Launch> assembly_passes(const Sizes& sizes) {
    const uint chunks = (sizes.rows >> sizes.slice_shift) / sizes.chunk_slices + 1;
    std::vector<Launch> assembly{{"begin_solve", 1}};
    add(assembly, aiming_passes(sizes));
    add(assembly, {{"yield_rows", when(sizes.first_floating_body < sizes.bodies, fluid_items(sizes))},
                   {"weigh_rows", fluid_items(sizes)},
                   {"sum_slices", chunks},
                   {"place_slices", chunks},
                   {"fill_rows", fluid_items(sizes)}});
    return without_idle(assembly);
}

std::vector<Launch> round_passes(const Constants& constants, const Sizes& sizes) {
    const auto count = [](int3 counts) { return static_cast<uint>(counts.x * counts.y * counts.z); };
    std::vector<Launch> round{{"update_vectors", sizes.first_wall}};
    if (sizes.multigrid != 0) {
        round.push_back({"sum_slabs", count(slabs_in(constants.grid))});
        round.push_back({"sum_wards", count(wards_in(constants.grid))});
        round.push_back({"correct_blocks", count(blocks_in(constants.grid))});
        round.push_back({"correct_rows", sizes.first_wall});
    }
    round.push_back({"multiply", sizes.first_wall});
    round.push_back({"sum_products", sizes.sum_folds * sizes.sum_folds});
    round.push_back({"fold_products", sizes.sum_folds});
    round.push_back({"steer_solve", 1});
    return round;
}

std::vector<Launch> force_passes(const Sizes& sizes) {
    const uint wet_walls = sizes.wall_slots * group_size;
    const char* still_walls = sizes.periodic != 0 ? "wall_pressure_periodic" : "wall_pressure";
    return without_idle(
        {{sizes.first_driven_body < sizes.first_floating_body ? "wall_pressure_moving" : still_walls,
          wet_walls},
         {sizes.periodic != 0 ? "kick_periodic" : "kick", fluid_items(sizes)},
         {"meet_solids", when(sizes.plain_barriers != sizes.barriers, sizes.first_wall)},
         {"wall_loads", when(sizes.bodies > 0, wet_walls)},
         {"sum_loads", sizes.bodies * sizes.load_shares},
         {"kick_bodies", sizes.bodies}});
}

std::vector<Launch> motion_passes(const Constants& constants, const Sizes& sizes) {
    const bool is_implicit = sizes.implicit != 0;
    const char* plain_drift = constants.laminar_viscosity > 0 ? "drift" : "drift_inviscid";
    std::vector<Launch> step{{"find_pressure", when(is_implicit, sizes.first_wall)},
                             {"begin_step", 1},
                             {"apply_pressure", when(is_implicit, sizes.first_wall)},
                             {"stir", when(sizes.stirring != 0, sizes.first_wall)}};
    if (!is_implicit) add(step, aiming_passes(sizes));
    add(step, force_passes(sizes));
    add(step, {{"find_contacts", sizes.end_wall - sizes.first_floating_wall},
               {"resolve_contacts", when(sizes.first_floating_body < sizes.bodies, 1)},
               {"move_walls", sizes.end_wall - sizes.first_moving_wall},
               {"shift", when(sizes.shifting != 0, fluid_items(sizes))},
               {sizes.periodic != 0 ? "drift_periodic" : plain_drift, fluid_items(sizes)},
               {"move_bodies", sizes.bodies - sizes.first_driven_body},
               {"absorb", when(sizes.absorbers > 0, sizes.first_wall)}});
    return without_idle(step);
}

}  // namespace spume
