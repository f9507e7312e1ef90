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
    // Of a floating body. An impulse in this step gives it these shares of the usual speed and spin.
    real mass_share;
    real inertia_share;
    real twisting;   // (ω dt)² of the swing that its links' pull gives it
    real is_struck;  // 1 if a contact or a stop has pushed it in this step
    real parts;      // that its mass is split into, for its contacts
    real seep_head;  // see seepage.h
    real seep_share;
    real seep_density;
};

// What does not change of a body.
struct REAL4_ALIGNED RigidPlan {
    Grid grid;  // that its walls are sorted by
    real4 drawn_centre;
    real4 middle;      // of its walls, from the centre
    real4 half_sides;  // of the box around them, and a spacing more
    Tensor inertia;
    real4 free_axes;    // 1 along each that it may move, else 0
    real4 free_turns;   // the same about each
    real4 axis;         // of a driven body's rotation
    real inverse_mass;  // 0 unless it floats
    real radius;        // from the centre to its furthest element
    real friction;
    real restitution;
    real round_radius;  // of a sphere or a cylinder, else 0
    // 1 + the index of a path, or 0: its motion's, and its force's, which its torque's follows.
    real path;
    real drive;
    real is_tied;   // 1 if links keep it from getting away
    real mobility;  // that of mass_properties.hpp, times the fluid's density
};

// An element of a body, as drawn.
struct BodyWall {
    real3 arm;  // from the centre
    real body;
    real3 slide;          // the velocity of the surface along itself
    real contact_radius;  // of the ball just behind it, which meets other solids
    real3 normal;
    real contact_play;   // how far that ball can slide along a thin part
    real spares_ground;  // 1 if it meets no fixed solid
    real unused_0, unused_1, unused_2;
};

// The fluid's force on an element, and how fast it falls as the element's velocity rises.
DECLARE_VECTOR_PACK(WallLoad, force, drag);

// Of the fluid on an element: its compression, the share that it wets, and its density. The cover is the
// share that another solid covers, or, beside such a gap, how near it is, as a negative number.
DECLARE_SCALAR_PACK(Wetting, compression, share, cover, density);

// A point on a driven body's path.
DECLARE_VECTOR_PACK(Knot, centre, angle);

struct RigidRange {
    uint first_wall;
    uint first_cell;  // in wall_start
    uint first_fold;  // of its loads
    uint end_fold;
};

// Tally::unstable is this much more than the index of a body that has diverged.
const uint first_unstable_body = 0xffff0000U;
const uint unstable_elsewhere = first_unstable_body - 1U;  // a particle of another rank has

// A load is summed as a force, a torque, and the sums of seepage.h.
const uint load_sums = 3U;

// The impulses of particles that collide with a body, as integers, whose sum does not depend on the order:
// momentum, a count, and angular momentum over the body's radius.
const uint impulse_words = 8U;

DECLARE_RECORDS(Rigid);
DECLARE_RECORDS(RigidPlan);
DECLARE_ARRAY(RigidRangeArray, RigidRange, 16);
DECLARE_RECORDS(BodyWall);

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
