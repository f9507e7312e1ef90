// The coordinate that a row holds, and how it follows its ends.
#ifndef SPUME_BODIES_LINKS_JACOBIAN_H
#define SPUME_BODIES_LINKS_JACOBIAN_H

#include "sim/particles/link.h"

BEGIN_PORTABLE

struct End {
    real4 orientation;
    real3 centre;
    real3 remainder;
    real3 velocity;
    real3 spin;
};

// With the ends moved on by `lead` seconds. An angle is within half a turn.
FN Jacobian jacobian_of(LinkRow row, End end, End other, real lead) {
    real4 others_turn = turned_on(other.orientation, lead * other.spin);
    real3 arm = turned(turned_on(end.orientation, lead * end.spin), row.arm);
    real3 other_arm = turned(others_turn, row.other_arm);
    real3 direction = turned(others_turn, row.direction);
    Jacobian jacobian;
    if (int(row.measure) == angle_row) {
        jacobian.push = real3(R(0.0));
        jacobian.value = atan(dot(cross(other_arm, arm), direction), dot(other_arm, arm));
        jacobian.turn = real4(direction, R(0.0));
        jacobian.other_turn = -jacobian.turn;
        return jacobian;
    }
    PRECISE real3 span = ((end.centre - other.centre) + (arm - other_arm)) +
                         (end.remainder - other.remainder + lead * (end.velocity - other.velocity));
    if (int(row.measure) == distance_row && length(span) > R(1.0e-15)) direction = span / length(span);
    jacobian.push = direction;
    jacobian.value = dot(span, direction);
    jacobian.turn = real4(cross(arm, direction), R(0.0));
    jacobian.other_turn = real4(cross(direction, other_arm + span), R(0.0));
    return jacobian;
}

FN real rate_of(Jacobian jacobian, End end, End other) {
    return dot(jacobian.push, end.velocity - other.velocity) + dot(real3(jacobian.turn), end.spin) +
           dot(real3(jacobian.other_turn), other.spin);
}

END_PORTABLE

#endif
