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

struct Move {
    real3 start;
    real3 velocity;
    real step;
    real clearance;
    real reach;
};

// How far the move would go past the clearance of a plane at this distance; in xyz, the way out.
FN real4 past_plane(Move move, real3 normal, real distance) {
    return real4(normal, -move.step * dot(move.velocity, normal) - max(distance - move.clearance, R(0.0)));
}

FN real4 deeper(real4 a, real4 b) {
    if (b.w > a.w) return b;
    return a;
}

// A polygon may fold back on itself, so each of its edges has a say.
FN real4 past_edges(Move move, Real4Array vertices, uint first, uint count) {
    real4 deepest = real4(R(0.0));
    real2 start = real2(vertices.at[first + count - 1U]);
    for (uint index = first; index < first + count; ++index) {
        real2 end = real2(vertices.at[index]);
        real2 away = real2(from_edge(real2(move.start) - start, end - start));
        real distance = length(away);
        deepest = deeper(deepest, past_plane(move, real3(away / distance, R(0.0)), distance));
        start = end;
    }
    return deepest;
}

// The tangent plane at the start stops a particle at a plate of any thinness. The one at the end follows a
// concave wall.
FN real4 intrusion(Solids solids, uint index, Move move) {
    real4 before = surface_near(solids, index, move.start, move.reach);
    if (before.w >= move.reach) return real4(R(0.0));
    real4 shape = solids.pieces.at[index].a;
    if (int(solids.pieces.at[index].kind) == polygon_barrier)
        return past_edges(move, solids.vertices, uint(shape.x), uint(shape.y));

    real4 past = past_plane(move, real3(before), before.w);
    real4 after = surface_near(solids, index, move.start + move.step * move.velocity, move.reach);
    if (after.w >= move.clearance) return past;
    return deeper(past, past_plane(move, real3(after), before.w));
}

// Takes from the velocity what would carry the particle into a solid. It never adds speed.
FN real3 clear_velocity(Solids solids, Move move, real tolerance) {
    // Sliding along one solid can lead into another, so go round until none objects.
    const int sweeps = 6;
    NO_UNROLL
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        real deepest = R(0.0);
        NO_UNROLL
        for (uint index = 0U; index < solids.count; ++index) {
            real4 way_out = intrusion(solids, index, move);
            if (way_out.w > R(0.0)) move.velocity += way_out.w / move.step * real3(way_out);
            deepest = max(deepest, way_out.w);
        }
        if (deepest <= tolerance) return move.velocity;
    }
    return real3(R(0.0));
}

FN Passage pass_solids(Solids solids, real3 start, real3 velocity, real step, real spacing, real reach) {
    Passage passage;
    passage.velocity = velocity;
    passage.wall_distance = reach;
    NO_UNROLL
    for (uint index = 0U; index < solids.count; ++index) {
        passage.wall_distance = min(passage.wall_distance, surface_near(solids, index, start, reach).w);
    }

    Move move;
    move.start = start;
    move.velocity = velocity;
    move.step = step;
    move.clearance = wall_clearance * spacing;
    move.reach = reach;
    if (passage.wall_distance - step * length(velocity) < move.clearance) {
        // What is tolerated in each step must not add up to the whole clearance.
        real tolerance = R(1.0e-4) * max(passage.wall_distance - R(0.5) * move.clearance, R(0.0));
        passage.velocity = clear_velocity(solids, move, tolerance);
    }
    return passage;
}

END_PORTABLE

#endif
