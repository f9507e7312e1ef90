// The triangles of a mesh, in a tree of boxes that is walked without a stack.
#ifndef SPUME_SHAPES_FACETS_H
#define SPUME_SHAPES_FACETS_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

// A signed distance, which is negative inside a solid, and the unit direction in which it grows.
DECLARE_VECTOR_PACK(Proximity, normal, distance);
// A facet is three of them. A sheet is not part of a closed surface.
DECLARE_VECTOR_PACK(Corner, position, is_sheet);

// Its children follow it. One more node ends the tree.
struct TreeNode {
    real3 low;
    real next;  // the node that follows all its descendants
    real3 high;
    real first_facet;
};

DECLARE_RECORDS(TreeNode);

struct Facets {
    TreeNodeArray nodes;
    CornerArray corners;
    uint first_node;
    uint first_facet;
    uint node_count;
};

FN uint first_facet_of(Facets tree, uint node) {
    return tree.first_facet + uint(tree.nodes.at[tree.first_node + node].first_facet);
}

// The first leaf from `node` on that comes within the radius of the point; else the count of nodes.
FN uint next_leaf(Facets tree, uint node, real3 point, real radius) {
    NO_UNROLL
    while (node < tree.node_count) {
        TreeNode box = tree.nodes.at[tree.first_node + node];
        real3 gap = max(max(box.low - point, point - box.high), real3(R(0.0)));
        bool is_near = dot(gap, gap) < radius * radius;
        if (is_near && uint(box.next) == node + 1U) break;
        node = is_near ? node + 1U : uint(box.next);
    }
    return node;
}

FN real3 from_segment(real3 offset, real3 segment) {
    return offset - clamp(dot(offset, segment) / dot(segment, segment), R(0.0), R(1.0)) * segment;
}

// Either side of a facet is outside.
FN Proximity facet_distance(Facets tree, uint facet, real3 point) {
    real3 corners[3];
    UNROLL
    for (uint corner = 0U; corner < 3U; ++corner)
        corners[corner] = tree.corners.at[3U * facet + corner].position;
    real3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    real area = length(normal);
    normal /= max(area, R(1.0e-30));
    bool is_over_face = area > R(0.0);
    real3 away = point - corners[0];
    UNROLL
    for (uint corner = 0U; corner < 3U; ++corner) {
        real3 edge = corners[(corner + 1U) % 3U] - corners[corner];
        real3 offset = point - corners[corner];
        is_over_face = is_over_face && dot(cross(edge, offset), normal) > R(0.0);
        real3 from_this = from_segment(offset, edge);
        if (dot(from_this, from_this) < dot(away, away)) away = from_this;
    }
    real distance = length(away);
    if (!is_over_face && distance > R(0.0)) return Proximity(away / distance, distance);
    real height = dot(away, normal);
    return height < R(0.0) ? Proximity(-normal, -height) : Proximity(normal, height);
}

struct NearestFacet {
    Proximity way;  // the radius, if none is within it
    uint facet;
};

FN NearestFacet nearest_facet(Facets tree, real3 point, real radius) {
    NearestFacet nearest;
    nearest.way = Proximity(real3(R(0.0)), radius);
    nearest.facet = 0U;
    NO_UNROLL
    for (uint leaf = next_leaf(tree, 0U, point, radius); leaf < tree.node_count;
         leaf = next_leaf(tree, leaf + 1U, point, nearest.way.distance)) {
        NO_UNROLL
        for (uint facet = first_facet_of(tree, leaf); facet < first_facet_of(tree, leaf + 1U); ++facet) {
            Proximity way = facet_distance(tree, facet, point);
            if (!(way.distance < nearest.way.distance)) continue;
            nearest.way = way;
            nearest.facet = facet;
        }
    }
    return nearest;
}

// How many of the parts hold the point: the facets that a ray leaves through, less those that it enters by.
FN int winding_number(Facets tree, real3 point, bool with_sheets) {
    // No lattice of points, and no drawing, has an edge in this direction.
    real3 askew = real3(R(0.2813907), R(0.1739511), R(0.9437263));
    int count = 0;
    NO_UNROLL
    for (uint node = 0U; node < tree.node_count; ++node) {
        TreeNode box = tree.nodes.at[tree.first_node + node];
        real3 enters = (box.low - point) / askew;
        real3 leaves = (box.high - point) / askew;
        if (max(max(enters.x, enters.y), max(enters.z, R(0.0))) > min(min(leaves.x, leaves.y), leaves.z)) {
            node = uint(box.next) - 1U;
            continue;
        }
        NO_UNROLL
        for (uint facet = first_facet_of(tree, node); facet < first_facet_of(tree, node + 1U); ++facet) {
            if (!with_sheets && tree.corners.at[3U * facet].is_sheet > R(0.0)) continue;
            real3 a = tree.corners.at[3U * facet].position - point;
            real3 b = tree.corners.at[3U * facet + 1U].position - point;
            real3 c = tree.corners.at[3U * facet + 2U].position - point;
            // Two facets give their common edge opposite signs, so no ray slips between them.
            real3 turns = real3(dot(askew, cross(b, c)), dot(askew, cross(c, a)), dot(askew, cross(a, b)));
            real volume = dot(a, cross(b, c));
            count += int(volume > R(0.0) && min(turns.x, min(turns.y, turns.z)) >= R(0.0)) -
                     int(volume < R(0.0) && max(turns.x, max(turns.y, turns.z)) <= R(0.0));
        }
    }
    return count;
}

END_PORTABLE

#endif
