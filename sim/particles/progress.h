// Where a run stands. It lives on the device, so that many steps go by without a word from the host.
#ifndef SPUME_PARTICLES_PROGRESS_H
#define SPUME_PARTICLES_PROGRESS_H

#include "sim/particles/solve.h"

BEGIN_PORTABLE

// A leg is the span from one output time to the next, or an equal part of it.
struct Clock {
    real step;       // s
    real remaining;  // s, of this leg
    real travel;  // m: how far the fastest particle can have moved in the scene's frame since the lists were
                  // built
    real speed;   // m/s: no particle was faster when this step began
    real since_slow_step;  // s, from its start to the end of this step
    real slow_span;        // s: the same, before this step
};

// Maxima are kept as the bits of floats, which atomic operations can raise.
struct Tally {
    uint particles;     // this rank's
    uint halo;          // copies of other ranks' particles, which follow those
    uint steps;         // in this leg
    uint stepping;      // whether the passes of this step are to run
    uint is_slow_step;  // whether it finds the slow terms afresh
    uint speed_bits;
    uint unstable;  // 1 + the index of a particle that has diverged; 0 while all is well
    uint rebuild_due;
    uint rebuilt;
    uint steps_since_rebuild;
    // What the last rebuild needed. Steps wait while it is more than there is room for.
    uint side_groups;
    uint wet_groups;
    uint longest_list;
    uint longest_long_list;
    uint rebuilds;  // in this leg

    // The solves.
    uint stage;
    uint iterations;
    uint failed_checks;
    uint residual_bits;
    uint row_capacity;  // what the matrix needed, if that was more than it had
    uint leg_rounds;
    uint leg_iterations;
    uint leg_residual_bits;      // the largest
    uint compression_bits;       // the largest that the last solve gave
    uint next_compression_bits;  // the same, while it is being found
    uint multiplying;            // whether the next round has a product
    uint system;                 // a component of the viscous velocity, or the pressure
    uint leg_viscous_rounds;
    uint leg_viscous_iterations;

    // The largest kinematic viscosity, if it varies and limits the step; and the same, while it is sought.
    uint viscosity_bits;
    uint next_viscosity_bits;

    // Particles since the start.
    uint entered;
    uint left;
    uint lost;

    uint relisting;  // whether this rebuild only repeats the last one before a checkpoint
    uint is_sorted;  // whether the cells are those of a rebuild that was accepted
    uint unused;
};

DECLARE_RECORDS(Clock);
DECLARE_ARRAY(TallyArray, Tally, 16);

FN void begin_system(INOUT(Tally) tally, uint system, uint stage) {
    tally.system = system;
    tally.stage = stage;
    tally.iterations = 0U;
    tally.failed_checks = 0U;
}

END_PORTABLE

#endif
