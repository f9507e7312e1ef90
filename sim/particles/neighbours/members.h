// The members of a group, as the search tests a candidate against them.
#ifndef SPUME_PARTICLES_NEIGHBOURS_MEMBERS_H
#define SPUME_PARTICLES_NEIGHBOURS_MEMBERS_H

#include "sim/particles/neighbours/group.h"

BEGIN_PORTABLE

// A candidate at p from the first member is a neighbour of the member at m if |p|² - cutoff² + |m|² - 2 m·p
// is negative. That takes fewer operations than four distances.
struct Members {
    real3 first;
    real4 planes[group_size];  // -2 m, and |m|²
};

FN Members members_in(Real4Array places, uint group) {
    Members members;
    members.first = real3(places.at[first_of(group)]);
    UNROLL
    for (uint member = 1U; member < group_size; ++member) {
        real3 m = real3(places.at[member_of(group, member)]) - members.first;
        members.planes[member] = real4(R(-2.0) * m, member < members_of(group) ? dot(m, m) : R(1.0e30));
    }
    return members;
}

// A group of one.
FN Members member_at(real3 point) {
    Members members;
    members.first = point;
    UNROLL
    for (uint member = 1U; member < group_size; ++member)
        members.planes[member] = real4(real3(R(0.0)), R(1.0e30));
    return members;
}

FN Bounds bounds_at(real3 point) {
    Bounds bounds;
    bounds.low = point;
    bounds.high = point;
    return bounds;
}

END_PORTABLE

#endif
