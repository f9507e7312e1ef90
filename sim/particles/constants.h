// The numbers of a scene that passes share. sim/schemes/constants.cpp works them out.
#ifndef SPUME_PARTICLES_CONSTANTS_H
#define SPUME_PARTICLES_CONSTANTS_H

#include "sim/particles/neighbours/grid.h"

BEGIN_PORTABLE

// SI units. Positions are relative to the centre of the domain.
struct REAL4_ALIGNED Constants {
    Grid grid;
    Grid solid_grid;  // of the solids' index
    real4 domain_low;
    real4 domain_high;
    real4 period;
    real4 gravity;
    real4 hydrostatic_slope;  // g / c²: the gradient of compression in still water
    real4 horizontal;         // 1 on the horizontal axes, 0 on the vertical one
    real4 frame_velocity;     // that all of the scene shares at the start
    real4 atmosphere;    // a point where the gas behind the outlets has no pressure, and its density or 0
    real4 squeezed_low;  // of the box around sealed fluid whose volume may change
    real4 squeezed_high;

    real spacing;
    real smoothing_length;
    real inverse_support;
    real gradient_scale;  // V0 F / wendland_cubic

    real sound_speed;
    real cfl;                // the share of h that the fastest signal may travel in a step
    real max_step;           // the least of the limits that do not depend on the flow
    real density_diffusion;  // 2 delta h c

    real artificial_viscosity;  // m²/s
    real viscosity;             // kinematic; 0 in a heterogeneous scene
    real flow_speed;            // the fastest that the scene leads one to expect
    real kernel_scale;          // W / wendland_quintic
    real particle_volume;
    real dimensions;
    real signal_speed;  // of a signal in fluid at rest, as far as the step must follow it

    // These three make 1 of a sum over a full lattice.
    real shepard_scale;     // of wendland_quintic, for the Shepard sum
    real coupling_scale;    // of coupling_shape
    real divergence_scale;  // of position_divergence_term
    real laplacian_scale;   // 1/m²: the Laplacian is this times Σ a_ij (q_j - q_i)

    real tolerance;
    real rebuild_travel;  // m
    real body_travel;     // m: the furthest that a body gets from one rebuild to the next
    real diverged_speed;
    real impulse_units;  // counts in 1 m/s, for the impulses that bodies sum as integers

    real density;              // of the densest fluid, which all others are relative to
    real fastest_sound_speed;  // in the lightest
    real mixing_length;        // Smagorinsky's
    real most_suction;         // the compression below 0 of the outlet that sucks most

    real surface_compression;  // the most that fluid by the air has: the weight of one support
    real wall_gain;            // for the viscous limit on the step

    real usual_leg;    // s
    real least_pace;   // m/s, at which the travel to a rebuild counts up, so that inlets release in time
    real widest_eddy;  // m; a bound on the hydraulic radius
    real halo_width;   // m

    // The most that any solid has.
    real most_manning;
    real most_sand;  // m
};

DECLARE_RECORDS(Constants);

END_PORTABLE

#endif
