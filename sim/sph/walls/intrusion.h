// How far a move would go into one piece of a solid.
#ifndef SPUME_SPH_WALLS_INTRUSION_H
#define SPUME_SPH_WALLS_INTRUSION_H

#include "sim/particles/neighbours/solid_index.h"
#include "sim/particles/rigid.h"
#include "sim/shapes/barrier.h"
#include "sim/shapes/facets.h"

BEGIN_PORTABLE

struct Solids {
    BarrierArray pieces;
    Real4Array vertices;
    uint count;

    // The rest is for meshes and bodies. Given as a constant, this spares other scenes their cost.
    bool is_general;
    TreeNodeArray mesh_nodes;
    CornerArray mesh_corners;
    RigidArray bodies;
    RigidPlanArray plans;
    SolidIndex index;
    real4 period;
};

struct Move {
    real3 start;
    real3 velocity;
    real step;
    real clearance;
    real reach;
    real push_back;  // the share of a lost clearance that is won back in a step
};

// The first piece from this one on that the move may meet.
FN uint next_piece(Solids solids, Move move, uint index) {
    return solids.is_general ? next_near(solids.index, move.start, move.reach, index, solids.count) : index;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_PIECES_NEAR(index, solids, move)                                \
    NO_UNROLL                                                               \
    for (uint index = next_piece(solids, move, 0U); index < (solids).count; \
         index = next_piece(solids, move, index + 1U))
// NOLINTEND(bugprone-macro-parentheses)

// 1 + the index of the body that carries a piece, or 0.
FN uint carrier_of(Solids solids, uint index) {
    return solids.is_general ? uint(solids.pieces.at[index].body) : 0U;
}

FN BodyFrame frame_of_carrier(Solids solids, uint carrier) {
    return frame_of(solids.bodies, solids.plans, carrier - 1U, solids.period);
}

// A direction of a piece, as it is turned now.
FN real3 in_scene(Solids solids, uint index, real3 drawn) {
    uint carrier = carrier_of(solids, index);
    return carrier == 0U ? drawn : turned(solids.bodies.at[carrier - 1U].orientation, drawn);
}

// The move relative to a piece, which is where it was drawn. A turning body's path is not quite straight.
FN Move seen_from(Solids solids, uint index, Move move) {
    if (carrier_of(solids, index) == 0U) return move;
    BodyFrame frame = frame_of_carrier(solids, carrier_of(solids, index));
    real3 arm = arm_to(frame, move.start, solids.period);
    move.start = as_drawn(frame, arm);
    move.velocity = turned_back(frame.orientation, move.velocity - velocity_at(frame, arm));
    move.push_back = R(0.1);
    return move;
}

FN bool is_mesh(Solids solids, uint index) {
    return solids.is_general && int(solids.pieces.at[index].kind) >= mesh_barrier;
}

FN Facets facets_of(Solids solids, uint index) {
    Facets tree;
    tree.nodes = solids.mesh_nodes;
    tree.corners = solids.mesh_corners;
    tree.first_node = uint(solids.pieces.at[index].first);
    tree.first_facet = uint(solids.pieces.at[index].first_facet);
    tree.node_count = uint(solids.pieces.at[index].count);
    return tree;
}

// As barrier_distance, but only exact within `reach` of the barrier. Either side of a mesh is outside.
FN Proximity surface_near(Solids solids, uint index, real3 point, real reach) {
    real3 low = solids.pieces.at[index].low;
    real3 high = solids.pieces.at[index].high;
    real3 gap = max(low - point, point - high);
    if (max(gap.x, max(gap.y, gap.z)) > reach) return Proximity(real3(R(0.0)), reach);
    if (is_mesh(solids, index))
        return nearest_facet(facets_of(solids, index), point - solids.pieces.at[index].a, reach).way;
    return barrier_distance(solids.pieces.at[index], solids.vertices, point);
}

// Nothing further from the start can be met.
FN real range_of(Move move) {
    return move.clearance + move.step * length(move.velocity);
}

// How far a move would go past the clearance of a surface, and the way out.
DECLARE_VECTOR_PACK(Penetration, normal, depth);

// Of a plane at this distance.
FN Penetration past_plane(Move move, real3 normal, real distance) {
    real room = distance - move.clearance;
    real push = -move.push_back * move.clearance;
    return Penetration(normal,
                       -move.step * dot(move.velocity, normal) - max(room, max(move.push_back * room, push)));
}

FN Penetration deeper(Penetration a, Penetration b) {
    if (b.depth > a.depth) return b;
    return a;
}

// A polygon may fold back on itself, so each of its edges has a say.
FN Penetration past_edges(Move move, Real4Array vertices, uint first, uint count) {
    Penetration deepest = Penetration(real3(R(0.0)), R(0.0));
    for (uint index = first; index < first + count; ++index) {
        real4 ends = vertices.at[index];
        real2 start = real2(ends);
        real2 end = real2(ends.z, ends.w);
        real2 away = real2(from_edge(real2(move.start) - start, end - start));
        real distance = length(away);
        deepest = deeper(deepest, past_plane(move, real3(away / distance, R(0.0)), distance));
    }
    return deepest;
}

// So has each facet of a mesh.
FN Penetration past_facets(Move move, Facets tree) {
    Penetration deepest = Penetration(real3(R(0.0)), R(0.0));
    real range = range_of(move);
    NO_UNROLL
    for (uint leaf = next_leaf(tree, 0U, move.start, range); leaf < tree.node_count;
         leaf = next_leaf(tree, leaf + 1U, move.start, range)) {
        NO_UNROLL
        for (uint facet = first_facet_of(tree, leaf); facet < first_facet_of(tree, leaf + 1U); ++facet) {
            Proximity way = facet_distance(tree, facet, move.start);
            deepest = deeper(deepest, past_plane(move, way.normal, way.distance));
        }
    }
    return deepest;
}

// The tangent plane at the start stops a particle at a plate of any thinness. The one at the end follows a
// concave wall.
FN Penetration intrusion(Solids solids, uint index, Move move) {
    if (is_mesh(solids, index)) {
        move.start -= solids.pieces.at[index].a;
        return past_facets(move, facets_of(solids, index));
    }
    Proximity before = surface_near(solids, index, move.start, move.reach);
    if (before.distance >= move.reach) return Penetration(real3(R(0.0)), R(0.0));
    if (int(solids.pieces.at[index].kind) == polygon_barrier)
        return past_edges(move, solids.vertices, uint(solids.pieces.at[index].first),
                          uint(solids.pieces.at[index].count));

    Penetration past = past_plane(move, before.normal, before.distance);
    Proximity after = surface_near(solids, index, move.start + move.step * move.velocity, move.reach);
    if (after.distance >= move.clearance) return past;
    return deeper(past, past_plane(move, after.normal, before.distance));
}

END_PORTABLE

#endif
