// Links as the device sees them. A link is a few rows, each of which holds one coordinate between two ends,
// and a line is a row for each segment, with a node between each two. An end's number is 0 for the ground,
// then 1 + the index of a body, and then come the nodes. Masses are counted in fluid particles.
#ifndef SPUME_PARTICLES_LINK_H
#define SPUME_PARTICLES_LINK_H

#include "sim/shapes/rotation.h"

BEGIN_PORTABLE

// What a row measures, from its point on the other end to that on its own.
const int offset_row = 0;  // along its direction
const int distance_row = 1;
const int angle_row = 2;  // about its direction, between two marks that the ends carry

// What it does about that.
const int rigid_row = 0;
const int spring_row = 1;
const int slack_row = 2;  // a spring that never pushes
const int stop_row = 3;

// Its vectors are in the frames of the ends, as drawn.
struct LinkRow {
    real3 arm;  // or the mark
    real end;
    real3 other_arm;
    real other;
    real3 direction;  // fixed in the other
    real measure;
    real role;
    real stiffness;
    real damping;
    real rest;
    real low;  // the stops
    real high;
    real least_pivot;  // below it, locked axes or earlier rows already hold this coordinate
    real unused;
};

// How a row's coordinate follows the velocities of its ends: the other's linear one counts as -push.
struct Jacobian {
    real3 push;
    real value;
    real4 turn;
    real4 other_turn;
};

// A row that only pushes is turned, by its `side`, so that its impulse is never negative. It is to meet
// rate + softness × impulse = aim.
struct RowState {
    Jacobian jacobian;
    real3 pushed;  // on its own end, summed over the leg; an angle's is a moment
    real work;     // that its damper has taken, likewise
    real side;
    real aim;
    real softness;
    real impulse;
    real force;  // of the last step
    real rate;
    real drift;  // the part of its value that the solves have missed
    real unused;
};

// A row in the solve.
DECLARE_SCALAR_PACK(Unknown, residual, change, rest, is_active);

struct LineNode {
    real4 place;
    real4 remainder;
    real4 velocity;
    real4 last_velocity;
    Tensor inverse_mass;
    // The fluid around it. The density is relative, and 0 in the air.
    real3 flow;
    real density;
    real3 flow_rate;
    real tautness;  // see morison.h
    // The solid that it may meet in this step.
    real3 bed_normal;
    real parting_speed;
    real3 bed_velocity;
    real last_tautness;

    real mass;
    real volume;  // in particles
    real radius;  // that it keeps from the bed. An anchor keeps none, so it is small.
    real friction;
    // ½ C_d A over a particle's volume, and the added mass over the displaced one.
    real drag_across;
    real drag_along;
    real added_across;
    real added_along;
};

DECLARE_RECORDS(LinkRow);
DECLARE_RECORDS(RowState);
DECLARE_RECORDS(LineNode);

END_PORTABLE

#endif
