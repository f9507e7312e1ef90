// The no-penetration constraint. Wall pressure does nearly all the work of keeping particles out of solids;
// this catches the lone or fast particle, which has too little.
#ifndef SPUME_SPH_WALLS_IMPENETRABLE_H
#define SPUME_SPH_WALLS_IMPENETRABLE_H

#include "sim/sph/walls/intrusion.h"

BEGIN_PORTABLE

// In spacings.
const real wall_clearance = R(0.2);

// Where bodies are told of the momentum that they take from particles: see impulse_words.
struct ImpulseSink {
    UintArray sums;
    real units;  // in 1 m/s; 0 if they are not told
};

FN void add_impulse(Solids solids, ImpulseSink sink, uint body, real3 arm, real3 change) {
    // Rounding leaves a trace of each impulse for the next sweep, which must not count as another.
    if (sink.units * length(change) < R(0.5)) return;
    real3 moment = cross(arm, change) / solids.plans.at[body].radius;
    UNROLL
    for (uint axis = 0U; axis < 3U; ++axis) {
        atomic_add(sink.sums.at[impulse_words * body + axis],
                   uint(int(floor(R(0.5) - sink.units * change[int(axis)]))));
        atomic_add(sink.sums.at[impulse_words * body + 4U + axis],
                   uint(int(floor(R(0.5) - sink.units * moment[int(axis)]))));
    }
    atomic_add(sink.sums.at[impulse_words * body + 3U], 1U);
}

const uint not_caught = ~0U;

// Takes from the velocity what would carry the particle into a solid. One that stands still never adds speed.
// Gives the carrier of the solid that has caught it if there is no way out, and else `not_caught`.
FN uint project_velocity(Solids solids, ImpulseSink sink, INOUT(Move) move, real tolerance) {
    // Sliding along one solid can lead into another, so go round until none objects.
    const int sweeps = 6;
    uint first_carrier = not_caught;
    NO_UNROLL
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        real deepest = R(0.0);
        FOR_PIECES_NEAR(index, solids, move) {
            Penetration way_out = intrusion(solids, index, seen_from(solids, index, move));
            if (!(way_out.depth > R(0.0))) continue;
            real3 change = way_out.depth / move.step * way_out.normal;
            uint carrier = carrier_of(solids, index);
            if (carrier != 0U) {
                BodyFrame frame = frame_of_carrier(solids, carrier);
                change = turned(frame.orientation, change);
                add_impulse(solids, sink, carrier - 1U, arm_to(frame, move.start, solids.period), change);
            }
            move.velocity += change;
            deepest = max(deepest, way_out.depth);
            first_carrier = min(first_carrier, carrier);
        }
        if (deepest <= tolerance) return not_caught;
    }
    return first_carrier;
}

// A particle that is caught stays with the solid that yields least. It pushes on none, or one that a gate has
// closed on would hold that up for ever. So bodies are told in a second round, once there is a way out.
FN real3 velocity_among(Solids solids, ImpulseSink sink, Move move, real tolerance) {
    real3 wanted = move.velocity;
    ImpulseSink told = sink;
    told.units = R(0.0);
    NO_UNROLL
    for (int turn = 0; turn < 2; ++turn) {
        move.velocity = wanted;
        uint carrier = project_velocity(solids, told, move, tolerance);
        if (carrier != not_caught) {
            if (!solids.is_general || carrier == 0U) return real3(R(0.0));
            BodyFrame frame = frame_of_carrier(solids, carrier);
            return velocity_at(frame, arm_to(frame, move.start, solids.period));
        }
        if (!solids.is_general || sink.units == R(0.0) || move.velocity == wanted) break;
        told = sink;
    }
    return move.velocity;
}

// To the start of a move, up to its reach.
FN Proximity nearest_solid(Solids solids, Move move) {
    Proximity nearest = Proximity(real3(R(0.0)), move.reach);
    FOR_PIECES_NEAR(index, solids, move) {
        Proximity surface =
            surface_near(solids, index, seen_from(solids, index, move).start, nearest.distance);
        if (surface.distance >= nearest.distance) continue;
        nearest = Proximity(in_scene(solids, index, surface.normal), surface.distance);
    }
    return nearest;
}

FN real3 collide_with_solids(Solids solids, ImpulseSink sink, Move move) {
    real gap = move.reach;
    bool is_close = false;
    FOR_PIECES_NEAR(index, solids, move) {
        Move relative = seen_from(solids, index, move);
        real distance = surface_near(solids, index, relative.start, range_of(relative)).distance;
        if (distance >= range_of(relative)) continue;
        gap = min(gap, distance);
        is_close = true;
    }
    // The first loads are found in a step of no length.
    if (!is_close || move.step == R(0.0)) return move.velocity;
    // What is tolerated in each step must not add up to the whole clearance. But what rounding leaves must
    // pass, or the particle would seem to be caught.
    real rounding = R(1.0e-6) * move.step * length(move.velocity);
    return velocity_among(solids, sink, move, max(R(1.0e-4) * (gap - R(0.5) * move.clearance), rounding));
}

END_PORTABLE

#endif
