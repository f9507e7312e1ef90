#include "sim/schemes/steps.hpp"

#include "sim/sparse/aggregates.h"

namespace spume {

std::vector<Launch> assembly_passes(const Sizes& sizes) {
    const uint chunks = (sizes.rows >> sizes.slice_shift) / sizes.chunk_slices + 1;
    return {
        {"begin_solve", 1},       {"weigh_rows", fluid_items(sizes)}, {"sum_slices", chunks},
        {"place_slices", chunks}, {"fill_rows", fluid_items(sizes)},
    };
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

std::vector<Launch> motion_passes(const Constants& constants, const Sizes& sizes) {
    std::vector<Launch> step{{"begin_step", 1}};
    if (sizes.implicit != 0)
        step = {{"find_pressure", sizes.first_wall}, {"begin_step", 1}, {"apply_pressure", sizes.first_wall}};
    if (sizes.stirring != 0) step.push_back({"stir", sizes.first_wall});
    step.push_back(
        {sizes.periodic != 0 ? "wall_pressure_periodic" : "wall_pressure", sizes.wall_slots * group_size});
    step.push_back({sizes.periodic != 0 ? "kick_periodic" : "kick", fluid_items(sizes)});
    if (sizes.shifting != 0) step.push_back({"shift", fluid_items(sizes)});
    const char* drift = constants.laminar_viscosity > 0 ? "drift" : "drift_inviscid";
    step.push_back({sizes.periodic != 0 ? "drift_periodic" : drift, fluid_items(sizes)});
    return step;
}

}  // namespace spume
