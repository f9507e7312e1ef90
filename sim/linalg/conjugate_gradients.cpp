#include "sim/linalg/device_matrix.hpp"

#include "sim/linalg/multigrid/levels.h"
#include "sim/linalg/passes.hpp"

namespace spume {
namespace {

Stages multigrid(const Grid& grid, const real4& period) {
    Level level = finest_level(grid, period);
    const uint finest_nodes = count_of(level.nodes);
    Stages restriction{pass::restrict_slabs(count_of(slabs_in(grid))), pass::restrict_corners(finest_nodes)};
    for (int finer = 0; !is_coarsest(level); ++finer) {
        level = coarser(level);
        restriction.push_back(pass::restrict_level(count_of(level.nodes), {static_cast<real>(finer)}));
    }
    const uint coarser_nodes = level.first + count_of(level.nodes) - finest_nodes;
    return {restriction, when(level.end != int3(0) && coarser_nodes > 0, pass::wrap_nodes(coarser_nodes)),
            pass::prolong_nodes(finest_nodes), pass::prolong_rows()};
}

}  // namespace

Stages matrix_layout() {
    return {pass::sum_slices(), pass::place_slices()};
}

Stage stored_product() {
    return pass::multiply();
}

Stages conjugate_gradient_round(const Stage& product, const Constants& constants, const Sizes& sizes) {
    return {
        pass::update_vectors(),
        sizes.has(feature_multigrid) ? multigrid(constants.grid, constants.period) : Stages(),
        product,
        pass::sum_products(),
        pass::fold_products(),
        pass::end_iteration(),
    };
}

}  // namespace spume
