// The arrays that do not have an entry for each particle, by what they serve.
#ifndef SPUME_PARTICLES_ARRAYS_H
#define SPUME_PARTICLES_ARRAYS_H

#include "sim/geometry/emitter.h"
#include "sim/particles/contact.h"
#include "sim/particles/link.h"
#include "sim/particles/neighbours/solid_index.h"
#include "sim/particles/progress.h"
#include "sim/particles/rigid.h"
#include "sim/scene/rheology.h"
#include "sim/shapes/aperture.h"
#include "sim/shapes/barrier.h"

BEGIN_PORTABLE

// Where the run stands. The last three are in the host's memory.
struct ALIGNED Control {
    ClockArray clock;
    TallyArray tally;
    RealArray leg_length;
    ClockArray reported_clock;
    TallyArray reported_tally;
};

struct ALIGNED Search {
    // The levels of the scan that turns counts into starts.
    UintArray cell_count;
    UintArray tile_count;
    UintArray block_count;
    UintArray region_count;
    // Each cell's first particle.
    UintArray fluid_start;
    UintArray wall_start;

    UintArray wall_groups;  // of the bodies, wet or dry
    UintArray groups;       // by slot
    // The lengths of a list's two sections.
    UintArray list_length;
    UintArray wall_list_length;
    ListPageArray list_pages;
    Real4Array subdomains;  // the low and the high corner of each rank's
};

struct ALIGNED Solver {
    MatrixPageArray matrix_pages;
    UintArray slice_width;
    UintArray chunk_width;
    UintArray slice_start;

    Real4Array product_shares;
    Real4Array product_folds;
    SolveArray solve;
    UintArray drop_sums;  // see drop_words.h
    // See sim/sph/sealed/.
    UintArray part_sums;
    RealArray part_means;

    Real4Array slab_sums;
    Real4Array node_sums;
    RealArray node_corrections;
};

struct ALIGNED Shapes {
    BarrierArray barriers;
    Real4Array vertices;
    TreeNodeArray mesh_nodes;
    CornerArray mesh_corners;
    // See solid_index.h.
    Real4Array bounds;
    UintArray index_bits;
};

struct ALIGNED BodyArrays {
    RigidArray states;
    RigidPlanArray plans;
    RigidRangeArray ranges;
    // The paths through the leg, in the host's memory.
    RealArray path_intervals;
    KnotArray knots;

    // These three count from the first element of a body.
    BodyWallArray walls;
    WallLoadArray wall_loads;
    WettingArray wettings;
    Real4Array wall_stresses;  // as each element is drawn, times the time since they were cleared
    // Loads are summed over shares of the elements, and those over folds.
    UintArray share_starts;
    UintArray fold_starts;
    Real4Array load_shares;
    Real4Array load_folds;
    UintArray impulses;

    // These count from the first floating body, or its first element.
    TouchArray touches;
    ContactArray contacts;
    UintArray contact_keys;
    UintArray touched_by;  // for each, a bit for each body that has a contact with it

    RigidArray listed_states;  // as they stood at the last rebuild
};

struct ALIGNED LinkArrays {
    LinkRowArray rows;
    RowStateArray states;
    LineNodeArray nodes;
    // For each end, twice the index of each of its rows, and 1 more where it is that row's other end.
    UintArray end_starts;
    UintArray end_rows;

    // Rows that share no free end are solved apart, as islands. The matrix is a skyline: each row is stored
    // from its first entry to the diagonal.
    UintArray island_starts;
    UintArray row_starts;
    RealArray matrix;
    RealArray factors;
    UnknownArray unknowns;
};

struct ALIGNED Openings {
    ApertureArray apertures;
    EmitterArray emitters;
    UintArray emitter_walls;        // the elements of their pistons
    Real4Array emitter_velocities;  // two each: the velocity at the leg's end, and the acceleration
};

// An endless rod that stirs the fluid.
struct REAL4_ALIGNED Rod {
    real4 point;
    real4 direction;  // of length 1
    real4 velocity;
    real radius;
};

struct REAL4_ALIGNED AbsorbingZone {
    real4 low;
    real4 high;
    real4 ramp;     // a plane: times (x, 1), it rises from 0 to 1 across the zone
    real strength;  // 1/s
};

DECLARE_RECORDS(Rod);
DECLARE_RECORDS(AbsorbingZone);

struct ALIGNED Tables {
    MaterialLawArray material_laws;
    AbsorbingZoneArray absorbers;
    RodArray rod;
};

END_PORTABLE

#endif
