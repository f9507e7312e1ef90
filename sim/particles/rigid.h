// A body is a solid that moves, or whose load is measured. Its walls and barriers are kept as they were
// drawn, and whatever meets them is turned into that frame. Masses are counted in fluid particles.
#ifndef SPUME_PARTICLES_RIGID_H
#define SPUME_PARTICLES_RIGID_H

#include "sim/particles/neighbours/grid.h"
#include "sim/shapes/rotation.h"

BEGIN_PORTABLE

struct Rigid {
    real4 centre;     // of mass
    real4 remainder;  // what rounding has kept from it
    real4 orientation;
    // Over the step at hand. For a floating body they are guesses until it has had its kick.
    real4 velocity;
    real4 spin;
    real4 last_velocity;  // w: the last step's length
    real4 last_spin;
    real4 acceleration;
    real4 spin_rate;
    real4 angular_momentum;
    Tensor inverse_inertia;
    // The fluid's, in the last step and summed over the leg.
    real4 force;
    real4 torque;
    real4 impulse;
    real4 angular_impulse;
};

struct RigidPlan {
    Grid grid;           // that its walls are sorted by
    real4 drawn_centre;  // w: 1 / mass; 0 unless it floats
    real4 middle;        // of its walls, from the centre; w: how far the furthest is from the centre
    Tensor inertia;
    real4 free_axes;   // w: the coefficient of friction
    real4 free_turns;  // w: the mobility of mass_properties.hpp, times the fluid's density
    real4 axis;        // of a driven body's rotation
};

struct RigidRange {
    uint first_wall;
    uint end_wall;
    uint first_cell;  // in wall_start
    uint unused_0;
};

// Where a wall particle of a floating body meets another solid.
struct Contact {
    real4 normal;     // out of the other; w: the least speed at which the two must part
    real4 arm;        // w: 1 + the other's index as a body, or 0
    real4 other_arm;  // w: the impulse so far
    real4 friction;   // likewise
};

// A body keeps its deepest contact for each octant and each axis of the normal. The next slot is set if any
// is.
const uint contact_slots = 24U;
const uint contact_stride = 32U;
const uint contact_index_bits = 23U;

// What the fluid lost at a body's barriers, in whole numbers, whose sum does not depend on the order:
// momentum, a count, and angular momentum over the body's radius.
const uint blow_words = 8U;

DECLARE_ARRAY(RigidArray, Rigid, 16);
DECLARE_ARRAY(RigidPlanArray, RigidPlan, 16);
DECLARE_ARRAY(RigidRangeArray, RigidRange, 16);
DECLARE_ARRAY(ContactArray, Contact, 16);

FN real top_speed_of(Rigid body, RigidPlan plan) {
    return length(real3(body.velocity)) + length(real3(body.spin)) * plan.middle.w;
}

// A body as it stands, in the image whose middle is in the domain.
struct Stance {
    real4 orientation;
    real3 centre;
    real3 middle;
    real3 velocity;
    real3 spin;
    real3 drawn_centre;
};

FN real3 whole_periods(real3 offset, real4 period) {
    return real3(period) * floor(offset / max(real3(period), real3(R(1.0e-20))) + R(0.5));
}

FN Stance stance_of(RigidArray bodies, RigidPlanArray plans, uint body, real4 period) {
    Stance stance;
    stance.orientation = bodies.at[body].orientation;
    stance.middle = turned(stance.orientation, real3(plans.at[body].middle));
    stance.centre = real3(bodies.at[body].centre);
    stance.centre -= whole_periods(stance.centre + stance.middle, period);
    stance.velocity = real3(bodies.at[body].velocity);
    stance.spin = real3(bodies.at[body].spin);
    stance.drawn_centre = real3(plans.at[body].drawn_centre);
    return stance;
}

// From the centre to the nearest image of a point.
FN real3 arm_to(Stance stance, real3 point, real4 period) {
    real3 arm = point - stance.centre;
    return arm - whole_periods(arm - stance.middle, period);
}

FN real3 as_drawn(Stance stance, real3 arm) {
    return stance.drawn_centre + turned_back(stance.orientation, arm);
}

FN real3 velocity_at(Stance stance, real3 arm) {
    return stance.velocity + cross(stance.spin, arm);
}

END_PORTABLE

#endif
