// Keeps particles out of solids. Wall pressure does nearly all of that work; this catches the lone, fast
// particle that would slip between wall particles.
#ifndef SPUME_PHYSICS_IMPENETRABLE_H
#define SPUME_PHYSICS_IMPENETRABLE_H

#include "sim/physics/barrier.h"

BEGIN_PORTABLE

// In spacings.
const real wall_clearance = R(0.1);

struct Solids {
    BarrierArray pieces;
    Real4Array vertices;
    uint count;
};

struct Passage {
    real3 velocity;
    real wall_distance;  // from the start to the nearest solid, up to `reach`
};

// As barrier_distance, but only exact within `reach` of the barrier.
FN real4 surface_near(Solids solids, uint index, real3 point, real reach) {
    real3 low = real3(solids.pieces.at[index].low);
    real3 high = real3(solids.pieces.at[index].high);
    real3 gap = max(low - point, point - high);
    if (max(gap.x, max(gap.y, gap.z)) > reach) return real4(R(0.0), R(0.0), R(0.0), reach);
    return barrier_distance(solids.pieces.at[index], solids.vertices, point);
}

// The velocity nearest to the given one that keeps a particle clear of every solid for one step.
FN Passage pass_solids(Solids solids, real3 start, real3 velocity, real step, real spacing, real reach) {
    real clearance = wall_clearance * spacing;
    Passage passage;
    passage.wall_distance = reach;

    // Staying on this side of each tangent plane stops a particle at a plate of any thinness.
    NO_UNROLL
    for (uint index = 0U; index < solids.count; ++index) {
        real4 surface = surface_near(solids, index, start, reach);
        real3 normal = real3(surface);
        real overshoot = -step * dot(velocity, normal) - max(surface.w - clearance, R(0.0));
        if (overshoot > R(0.0)) velocity += overshoot / step * normal;
        passage.wall_distance = min(passage.wall_distance, surface.w);
    }

    // A concave wall, or sliding along one solid into another, can still bring it too close.
    const int sweeps = 4;
    bool clear = passage.wall_distance - step * length(velocity) > clearance;
    NO_UNROLL
    for (int sweep = 0; sweep < sweeps && !clear; ++sweep) {
        clear = true;
        NO_UNROLL
        for (uint index = 0U; index < solids.count; ++index) {
            real4 surface = surface_near(solids, index, start + step * velocity, reach);
            if (surface.w < clearance) velocity += (clearance - surface.w) / step * real3(surface);
            clear = clear && surface.w > R(0.9) * clearance;
        }
    }
    passage.velocity = clear ? velocity : real3(R(0.0));
    return passage;
}

END_PORTABLE

#endif
