// How many there are of everything, and where each kind stands in its arrays.
#ifndef SPUME_PARTICLES_SIZES_H
#define SPUME_PARTICLES_SIZES_H

#include "sim/particles/features.h"
#include "sim/particles/neighbours/group.h"
#include "sim/particles/progress.h"

BEGIN_PORTABLE

struct ALIGNED Sizes {
    // For the fluid: this rank's particles, its halo, places to spare, and one for each emitter.
    uint places;
    uint walls;  // elements
    uint features;

    uint cells;
    uint rank;
    uint ranks;
    uint wall_groups;
    // Groups stand in slots: the wetted walls', then the fluid's that are beside a wall or split off, and
    // then the rest, by rows. Only the first two kinds list wall elements, and so need the long capacity.
    // Each kind comes in whole bundles, so that a warp has only one.
    uint wall_slots;
    uint side_slots;
    uint row_slots;
    uint list_capacity;
    uint long_list_capacity;
    uint page_shift;  // a page holds the lists of 2^page_shift slots

    // The sparse matrix.
    uint rows;
    uint row_capacity;  // entries, on average over a page
    uint slice_shift;
    uint matrix_page_shift;
    uint chunk_slices;
    uint sum_folds;  // a dot product is summed in this many folds, each of as many shares

    // Bodies that stand still come first, then driven ones, then floating ones. Their walls follow the
    // others.
    uint first_driven_body;
    uint first_floating_body;
    uint bodies;
    uint load_shares;
    uint load_folds;
    uint first_body_wall;
    uint first_moving_wall;
    uint first_floating_wall;
    uint link_rows;
    uint link_islands;
    uint line_nodes;

    uint index_cells;  // of the solids' index
    uint index_words;
    uint barriers;
    uint barriers_in_kick;  // those that the kick meets: all, or none if `collide` runs
    uint absorbers;
    uint materials;       // that are used
    uint first_material;  // the only one, unless the scene is heterogeneous
    uint outlets;         // the first of the apertures
    uint first_pump;      // the last of them are of inlets that may draw
    uint pumps;
    uint emitters;       // their fresh particles stand in the last places
    uint pistons;        // the first of those emitters, which are the inlets'; the rest are of outlets
    uint emitter_walls;  // elements of each piston
    uint first_emitter_id;
    uint parts;  // of the fluid

#ifdef __cplusplus
    FN bool has(uint feature) const { return (features & feature) != 0U; }
#endif
};

const uint drop_words = 16U;  // of sums for each particle, which may be the root of a drop

// The halo is sorted into a second table of cells, behind the first.
FN uint cell_tables(Sizes counts) {
    return min(counts.ranks, 2U);
}

FN uint sorted_cells(Sizes counts) {
    return cell_tables(counts) * counts.cells;
}

FN uint floating_bodies(Sizes counts) {
    return counts.bodies - counts.first_floating_body;
}

// That hold a bit for each of those.
FN uint floating_words(Sizes counts) {
    return (floating_bodies(counts) + 31U) / 32U;
}

FN uint long_slots(Sizes counts) {
    return counts.wall_slots + counts.side_slots;
}

FN uint all_slots(Sizes counts) {
    return long_slots(counts) + counts.row_slots;
}

FN bool lists_fit(Sizes counts, Tally needed) {
    return needed.side_groups <= counts.side_slots && needed.wet_groups <= counts.wall_slots &&
           needed.longest_list + list_chunk <= counts.list_capacity &&
           needed.longest_long_list + list_chunk <= counts.long_list_capacity &&
           needed.particles + needed.halo + counts.emitters <= counts.places;
}

// A pair pass has an item for each place in each group. The fluid's follow the wetted walls'.
FN uint fluid_items(Sizes counts) {
    return (counts.side_slots + counts.row_slots) * group_size;
}

FN uint walls_items(Sizes counts) {
    return counts.wall_slots * group_size;
}

END_PORTABLE

#endif
