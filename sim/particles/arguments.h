// All that a pass can see: `constants`, `sizes` and `fields`. Each struct holds one kind of member, in
// multiples of four with vectors first, which gives it one layout in C++, CUDA and GLSL.
#ifndef SPUME_PARTICLES_ARGUMENTS_H
#define SPUME_PARTICLES_ARGUMENTS_H

#include "sim/core/dialect/dialect.h"
#include "sim/core/periodic.h"
#include "sim/geometry/emitter.h"
#include "sim/particles/neighbours/grid.h"
#include "sim/particles/neighbours/group.h"
#include "sim/particles/progress.h"
#include "sim/particles/rigid.h"
#include "sim/scene/rheology.h"
#include "sim/shapes/aperture.h"
#include "sim/shapes/barrier.h"

BEGIN_PORTABLE

// SI units. Positions are relative to the centre of the domain.
struct Constants {
    Grid grid;
    real4 domain_low;
    real4 domain_high;
    real4 period;
    real4 gravity;
    real4 hydrostatic_slope;  // g / c²: the gradient of compression in still water
    real4 horizontal;         // 1 on the horizontal axes, 0 on the vertical one

    real spacing;
    real smoothing_length;
    real inverse_support;
    real gradient_scale;  // V0 F / wendland_cubic

    real sound_speed;
    real cfl;                // the share of h that the fastest signal may travel in a step
    real max_step;           // the least of the limits that do not depend on the flow
    real density_diffusion;  // 2 delta h c

    real artificial_viscosity;  // alpha h c
    real laminar_viscosity;     // 2 nu
    real dimensions;
    real signal_speed;  // of a signal in fluid at rest, as far as the step must follow it

    // These three make 1 of a sum over a full lattice.
    real filling_scale;    // of wendland_quintic
    real coupling_scale;   // of coupling_shape
    real fullness_scale;   // of fullness_term
    real laplacian_scale;  // 1/m²: the Laplacian is this times Σ a_ij (q_j - q_i)

    real tolerance;
    real rebuild_travel;  // m
    real diverged_speed;
    real blow_units;  // in 1 m/s

    real density;              // of the densest fluid, which all others are relative to
    real fastest_sound_speed;  // in the lightest
    real mixing_length;        // Smagorinsky's
    real most_suction;         // the compression below 0 of the outlet that sucks most

    // For the viscous limit on the step.
    real wall_gain;
    real numerical_viscosity;

    real usual_leg;  // s
    real unused_0;
};

struct Sizes {
    uint first_wall;  // fluid particles have the indices below it
    uint cells;
    uint barriers;
    uint gauge_threads;

    // Groups stand in slots: first those of the rows, then those split off, then the wetted walls'.
    uint row_slots;
    uint split_slots;
    uint wall_slots;
    uint list_capacity;

    uint page_shift;  // a page holds the lists of 2^page_shift slots
    uint function;    // for the pass `evaluate`
    uint wall_groups;
    uint watched_id;  // of the particle that a cloud describes in full

    // The implicit scheme's matrix.
    uint rows;
    uint row_capacity;  // entries, on average over a page
    uint slice_shift;
    uint matrix_page_shift;

    uint chunk_slices;
    uint sum_folds;  // each of as many shares

    // Bodies that stand still come first, then driven ones, then floating ones. Their walls follow the
    // others.
    uint first_driven_body;
    uint first_floating_body;
    uint bodies;
    uint load_shares;
    uint first_body_wall;
    uint first_moving_wall;
    uint first_floating_wall;
    uint end_wall;

    uint plain_barriers;  // those that the kick meets: all, or none if meet_solids runs
    uint absorbers;
    uint cloud_quantity;
    uint first_material;

    uint outlets;   // the first of the apertures
    uint emitters;  // their fresh particles stand in the last places before the walls
    uint emitter_walls;
    uint first_emitter_id;

    // Switches, for the passes and for the list of them.
    uint multigrid;
    uint implicit;
    uint stirring;
    uint periodic;
    uint shifting;
    uint free_surface;
    uint rich;  // more than one plain fluid between walls
    uint viscous_solve;
    uint shearing;
    uint thermal;
    uint tension;
    uint frames_have_properties;

    uint pressed;  // explicit, and its weight or its tension keeps the fluid under pressure
    uint unused_0;
};

// An endless rod that stirs the fluid.
struct Rod {
    real4 point;      // w: its radius
    real4 direction;  // of length 1
    real4 velocity;
};

DECLARE_ARRAY(RodArray, Rod, 16);

struct AbsorbingZone {
    real4 low;  // w: its strength, 1/s
    real4 high;
    real4 ramp;  // times (x, 1), it rises from 0 to 1 across the zone
};

DECLARE_ARRAY(AbsorbingZoneArray, AbsorbingZone, 16);

// Host memory that a copy of the fluid goes to.
struct SnapshotTarget {
    Real4Array position;
    Real4Array velocity;
    Real4Array properties;  // see materials/passes/properties.h
    UintArray id;
};

DECLARE_ARRAY(SnapshotTargetArray, SnapshotTarget, 8);

struct Fields {
    // The state between steps. Compression is e = rho / rho0 - 1.
    Real4Array position;   // w: compression. Fluid, then walls.
    Real4Array velocity;   // With the walls', unless the scene is plain and explicit, and they stand still.
    Real4Array remainder;  // what rounding has kept from the position
    UintArray id;

    // From the kick to the drift. Between steps, the sort borrows the fluid's part of the first two.
    Real4Array midpoint;  // the position half a step on; w: V / V0. Fluid, then walls.
    Real4Array kicked;    // the new velocity; w: see physics/viscosity.h. Fluid, then walls.
    RealArray diffusion;

    // For a rich scene. All but the table have the fluid, then the walls.
    MaterialLawArray material_laws;
    Real4Array matter;  // density, viscosity, material; w: 1 near an outlet
    Real4Array heat;    // temperature, conductivity, what rounding has kept from the first, and a standoff
    Real4Array
        surface;  // curvature, tension, the compression of missing neighbours; w: 1 if they bear its weight
    Real4Array normals;  // w: how far it can be trusted
    Real4Array bends;    // the normal, and then the curvature, before they are smoothed; the same weight
    // What the viscous solve finds, and its right-hand sides.
    Real4Array drag;  // an acceleration
    Real4Array slowed;
    Real4Array drag_defect;

    ApertureArray apertures;
    EmitterArray emitters;
    UintArray emitter_walls;        // counted from the first wall
    Real4Array emitter_velocities;  // for each, that at the end of the leg, and its rate

    BarrierArray barriers;
    Real4Array vertices;
    Real4Array mesh_nodes;
    Real4Array mesh_corners;
    AbsorbingZoneArray absorbers;

    RigidArray bodies;
    RigidPlanArray body_plans;
    RigidRangeArray body_ranges;
    Real4Array acceleration;  // of moving walls; w: their body's mobility. Fluid, then walls.
    // These three are for the bodies' walls alone.
    Real4Array wall_seats;   // from the centre, as drawn; w: the body
    Real4Array wall_slides;  // the surface's velocity, as drawn; w: the radius for contacts, or 0
    Real4Array wall_loads;
    Real4Array load_shares;
    UintArray blows;
    ContactArray contacts;
    UintArray contact_keys;
    // As they stood at the last rebuild. The walls are the moving ones.
    RigidArray listed_bodies;
    Real4Array listed_walls;

    ClockArray clock;
    TallyArray tally;
    RodArray rod;

    // The sort.
    UintArray cell;
    UintArray arrival;  // a particle's place in its cell, in the order of chance
    UintArray cell_members;
    Real4Array sorted_remainder;
    UintArray sorted_id;
    Real4Array sorted_matter;
    Real4Array sorted_heat;
    UintArray cell_count;
    UintArray tile_count;
    UintArray block_count;
    UintArray region_count;
    UintArray fluid_start;  // each cell's first particle
    UintArray wall_start;

    // The lists. The search loads one coordinate of several particles at once: fluid, then walls.
    RealArray search_x;
    RealArray search_y;
    RealArray search_z;
    UintArray wall_groups;
    UintArray groups;
    UintArray list_length;
    ListPageArray list_pages;

    // The implicit scheme's matrix, and its solve.
    MatrixPageArray matrix_pages;
    UintArray slice_width;
    UintArray chunk_width;
    UintArray slice_start;
    RealArray source;
    RealArray defect;
    RealArray row_sum;
    RealArray yielding;
    RealArray inverse_diagonal;
    RealArray solution;
    RealArray residual;
    RealArray operand;
    RealArray image;
    RealArray direction;
    RealArray direction_image;
    Real4Array product_shares;
    Real4Array product_folds;
    Real4Array slab_sums;
    Real4Array node_sums;
    RealArray node_rises;
    UintArray level_numbers;  // 0, 1, 2 and so on, as jobs
    SolveArray solve;

    // Probes and totals.
    Real4Array gauges;
    Real4Array gauge_parts;

    // In the host's memory.
    RealArray leg_length;
    Real4Array knots;
    ClockArray reported_clock;
    TallyArray reported_tally;
    Real4Array readings;
    SnapshotTargetArray snapshot;
    Single4Array cloud_dots;
    UintArray cloud_ids;
    Real4Array watched;  // a position, a velocity whose w is 1 if the particle was found, and properties
    RealArray operands;  // for the pass `evaluate`
};

FN bool lists_fit(Sizes room, Tally needed) {
    return needed.split_groups <= room.split_slots && needed.wet_groups <= room.wall_slots &&
           needed.longest_list + list_chunk <= room.list_capacity &&
           needed.particles + room.emitters <= room.first_wall;
}

// The items of a pair pass over the fluid. Those of the wetted walls follow them.
FN uint fluid_items(Sizes room) {
    return (room.row_slots + room.split_slots) * group_size;
}

#ifdef __cplusplus
struct Arguments {
    Constants constants;
    Sizes sizes;
    Fields fields;
};

struct Pass {
    const Constants& constants;
    const Sizes& sizes;
    const Fields& fields;
    void* job;  // the launch's own, for job_from
};
#endif

END_PORTABLE

#endif
