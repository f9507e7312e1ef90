// What a scene makes use of. Features decide which fields exist, which stages run, and which variant of a
// pass. sim/schemes/planning.cpp finds them.
#ifndef SPUME_PARTICLES_FEATURES_H
#define SPUME_PARTICLES_FEATURES_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

const uint feature_never = 0U;
const uint feature_always = 1U << 0U;
const uint feature_periodic = 1U << 1U;  // along some axis
const uint feature_bodies = 1U << 2U;
const uint feature_heterogeneous = 1U << 3U;     // each particle has its own material, density and viscosity
const uint feature_thin_walls = 1U << 4U;        // that the kernel would reach through
const uint feature_shear_dependence = 1U << 5U;  // viscosity follows the shear rate
const uint feature_thermal = 1U << 6U;
const uint feature_surface_tension = 1U << 7U;
const uint feature_shifting = 1U << 8U;
const uint feature_stirring = 1U << 9U;
const uint feature_implicit_pressure = 1U << 10U;
const uint feature_implicit_viscosity = 1U << 11U;
const uint feature_ranks = 1U << 12U;  // the run has several
const uint feature_multigrid = 1U << 13U;
const uint feature_moving_walls = 1U << 14U;
const uint feature_compliant_walls = 1U << 15U;  // those of floating bodies, in the pressure solve
const uint feature_general_search =
    1U << 16U;  // neighbours are also sought round periods and in the frames of bodies
const uint feature_shear_rate = 1U << 17U;  // the step, a frame or a picture needs it
const uint feature_shear_rate_output = 1U << 18U;
const uint feature_viscosity_output = 1U << 19U;
const uint feature_vorticity = 1U << 20U;     // a picture needs it
const uint feature_mixture = 1U << 21U;       // heterogeneous, and the two particles of a pair may be unlike
const uint feature_free_surface = 1U << 22U;  // the fluid starts with one
const uint feature_gas = 1U << 23U;           // that is softer than the densest fluid
const uint feature_expansion = 1U << 24U;     // by heat
const uint feature_parts = 1U << 25U;         // several bodies of fluid, of which some may be sealed
const uint feature_held_compression = 1U << 26U;  // the explicit scheme holds a sealed part's mean
const uint feature_overlaps = 1U << 28U;          // a driven solid may pass through another
const uint feature_stored_matrix = 1U << 29U;     // else a solve works out each entry as it needs it
const uint feature_belts = 1U << 30U;             // a surface slides along itself
const uint feature_rough_walls = 1U << 31U;
const uint feature_solve = feature_implicit_pressure | feature_implicit_viscosity;  // either
const uint feature_forest = feature_parts | feature_surface_tension;                // either: see forest.h

END_PORTABLE

#endif
