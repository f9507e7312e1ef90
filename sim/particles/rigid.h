// A body is a solid that moves, or whose load is measured. Its walls and barriers are kept as they were
// drawn, and whatever meets them is turned into that frame. Masses are counted in fluid particles.
#ifndef SPUME_PARTICLES_RIGID_H
#define SPUME_PARTICLES_RIGID_H

#include "sim/particles/neighbours/grid.h"
#include "sim/shapes/rotation.h"

BEGIN_PORTABLE

struct REAL4_ALIGNED Rigid {
    real4 centre;       // of mass
    real4 remainder;    // what rounding has kept from it
    real4 orientation;  // a quaternion
    // Over the step at hand. For a floating body they are predictions until it has had its kick.
    real4 velocity;
    real4 spin;
    real4 last_velocity;
    real4 last_spin;
    real4 acceleration;
    real4 spin_rate;
    real4 angular_momentum;
    Tensor inverse_inertia;  // as it is turned now
    // The fluid's, in the last step and summed over the leg.
    real4 force;
    real4 torque;
    real4 impulse;
    real4 angular_impulse;
    real last_step;  // s
};

// What does not change of a body.
struct REAL4_ALIGNED RigidPlan {
    Grid grid;  // that its walls are sorted by
    real4 drawn_centre;
    real4 middle;  // of its walls, from the centre
    Tensor inertia;
    real4 free_axes;    // 1 along each that it may move, else 0
    real4 free_turns;   // the same about each
    real4 axis;         // of a driven body's rotation
    real inverse_mass;  // 0 unless it floats
    real radius;        // from the centre to its furthest element
    real friction;
    real mobility;  // that of mass_properties.hpp, times the fluid's density
};

// An element of a body, as drawn.
struct BodyWall {
    real3 arm;  // from the centre
    real body;
    real3 slide;          // the velocity of the surface along itself
    real contact_radius;  // of the ball just behind it, which meets other solids
    real4 normal;
};

// The fluid's force on an element, and how fast it falls as the element's velocity rises.
DECLARE_VECTOR_PACK(WallLoad, force, drag);

// A point on a driven body's path.
DECLARE_VECTOR_PACK(Knot, centre, angle);

struct RigidRange {
    uint first_wall;
    uint first_cell;  // in wall_start
    uint first_fold;  // of its loads
    uint end_fold;
};

// Where an element of a floating body meets another solid.
struct Contact {
    real3 normal;        // out of the other
    real parting_speed;  // the least at which the two must part
    real3 arm;
    real other;  // 1 + its index as a body, or 0
    real3 other_arm;
    real impulse;    // so far, along the normal
    real4 friction;  // the same, across it
};

// A body keeps its deepest contact for each octant and each axis of the normal. The next slot is set if any
// is.
const uint contact_slots = 24U;
const uint contact_stride = 32U;
const uint contact_index_bits = 23U;

// The impulses of particles that collide with a body, as integers, whose sum does not depend on the order:
// momentum, a count, and angular momentum over the body's radius.
const uint impulse_words = 8U;

DECLARE_RECORDS(Rigid);
DECLARE_RECORDS(RigidPlan);
DECLARE_ARRAY(RigidRangeArray, RigidRange, 16);
DECLARE_RECORDS(BodyWall);
DECLARE_RECORDS(Contact);

FN real top_speed_of(Rigid body, RigidPlan plan, real4 frame_velocity) {
    return length(real3(body.velocity - frame_velocity)) + length(real3(body.spin)) * plan.radius;
}

// A body's frame of reference, in the image whose middle is in the domain.
struct BodyFrame {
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

FN BodyFrame frame_of(RigidArray bodies, RigidPlanArray plans, uint body, real4 period) {
    BodyFrame frame;
    frame.orientation = bodies.at[body].orientation;
    frame.middle = turned(frame.orientation, real3(plans.at[body].middle));
    frame.centre = real3(bodies.at[body].centre);
    frame.centre -= whole_periods(frame.centre + frame.middle, period);
    frame.velocity = real3(bodies.at[body].velocity);
    frame.spin = real3(bodies.at[body].spin);
    frame.drawn_centre = real3(plans.at[body].drawn_centre);
    return frame;
}

// From the centre to the nearest image of a point.
FN real3 arm_to(BodyFrame frame, real3 point, real4 period) {
    real3 arm = point - frame.centre;
    return arm - whole_periods(arm - frame.middle, period);
}

FN real3 as_drawn(BodyFrame frame, real3 arm) {
    return frame.drawn_centre + turned_back(frame.orientation, arm);
}

FN real3 velocity_at(BodyFrame frame, real3 arm) {
    return frame.velocity + cross(frame.spin, arm);
}

END_PORTABLE

#endif
